"""Who is in the class, and where they sit."""

import math
import re
import secrets
import unicodedata
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import zip_longest
from random import Random
from typing import Any

from prophecies import catalog
from prophecies.core.errors import PropheciesError, quoted
from prophecies.core.events import Event, Notes
from prophecies.core.messages import Message, in_english
from prophecies.kit import AnyKit
from prophecies.kit.question import Situation
from prophecies.live.model import spoilers
from prophecies.live.model.room import TITLE, Room
from prophecies.live.model.settings import GAMES, Activity, Settings
from prophecies.live.model.store import Store
from prophecies.records.record import DEFAULT_NAMES, Player, Record, name_key

MAX_NICKNAME, MAX_ID = 20, 40
_INVISIBLE = ("Cc", "Cs", "Co", "Zl", "Zp")
_REVERSING = re.compile("[\u202a-\u202e\u2066-\u2069]")


def _is_odd(text: str) -> bool:
    return bool(_REVERSING.search(text)) or any(unicodedata.category(c) in _INVISIBLE for c in text)


def free_nickname(room: Room, text: str, own: int | None = None) -> str:
    name = " ".join(text.split())
    if len(name) > MAX_NICKNAME:
        long = Message("That nickname has {count} characters. Shorten it to {most} or fewer.")
        raise PropheciesError(long.filled(count=len(name), most=MAX_NICKNAME))
    if _is_odd(name) or not any(unicodedata.category(c)[0] in "LNPS" for c in name):
        raise PropheciesError(
            Message("A nickname has 1 to {most} visible characters.", most=MAX_NICKNAME)
        )
    taken = {name_key(pupil.name) for pupil in room.everyone.values() if pupil.id != own}
    if name_key(name) in taken or re.fullmatch(r"bot \d", name_key(name)):
        raise PropheciesError(
            Message("The nickname {name} is taken. Choose another.", name=quoted(name))
        )
    return name


def join(room: Room, nickname: str, address: str = "") -> str:
    """Add a pupil, and return the token that is their seat."""
    token = secrets.token_urlsafe(24)
    room.store.add_pupil(free_nickname(room, nickname), token, address)
    room.refresh()
    return token


def rename(room: Room, pupil_id: int, nickname: str) -> None:
    room.store.rename_pupil(pupil_id, free_nickname(room, nickname, pupil_id))


def school_id(text: str) -> str:
    """A gradebook would not match the wide digits that a Japanese keyboard types."""
    typed = " ".join(unicodedata.normalize("NFKC", text).split())
    if len(typed) > MAX_ID or _is_odd(typed):
        refusal = Message("An ID has at most {most} visible characters.", most=MAX_ID)
        raise PropheciesError(refusal)
    return typed


def set_removed(room: Room, pupil_id: int, removed: bool) -> None:
    """Remove a pupil, or let them back. Their seat stays theirs, and a bot plays it meanwhile."""
    with room.store.writing():
        stand_in(room, pupil_id, removed)
        room.store.set_removed(pupil_id, removed)


def stand_in(room: Room, pupil_id: int, by_bot: bool) -> None:
    """Let a bot play for a pupil, or give the seat back."""
    if (seated := room.seat_of(pupil_id)) and not seated[0].is_over:
        table, seat = seated
        bot = room.settings.bot or table.kit.bots.default  # a club has chosen none
        room.store.set_seat(table.id, seat, pupil_id, bot if by_bot else "")


def table_sizes(pupils: int, counts: Sequence[int], size: int) -> list[tuple[int, int]]:
    """Return each table's seats and pupils: the fewest tables of at most `size`, evenly filled."""
    tables = -(-pupils // size)
    shares = [len(range(n, pupils, tables)) for n in range(tables)]  # dealt round, as cards are
    return [(min(count for count in counts if count >= share), share) for share in shares]


def _next_sitting(old: Settings, bot: str, same_deal: bool) -> Settings:
    unseen = replace(old, projected=None, spoilers=False, shown=False, next_seed="")
    return replace(unseen, sitting=old.sitting + 1, bot=bot, same_deal=same_deal)


def _shuffled(room: Room) -> list[int]:
    """Only those who are here get a seat, or their tables would wait for them."""
    pupils = list(room.here)
    if not pupils:
        raise PropheciesError(Message("No pupil's phone is connected, so nobody can be seated."))
    Random().shuffle(pupils)
    return pupils


def next_seed(room: Room) -> str:
    """Draw the next game's seed ahead of time, so that the coach can prepare for its first deal."""
    if not room.settings.next_seed:
        room.change(replace(room.settings, next_seed=secrets.token_hex(16)))
    return room.settings.next_seed


def seat_everyone(
    room: Room,
    kit: AnyKit,
    size: int,
    bot: str,
    same_deal: bool,
    options: Mapping[str, int],
    content: Mapping[str, Any] | None = None,
) -> None:
    """Begin a new sitting. Earlier ones stay in the class's history."""
    pupils = _shuffled(room)
    old, seed = room.settings, room.settings.next_seed or secrets.token_hex(16)
    new = _next_sitting(old, bot, same_deal)
    sizes = table_sizes(len(pupils), kit.engine.player_counts, size)
    with room.store.writing():
        room.store.end_games()
        for number, (seats, share) in enumerate(sizes, 1):
            # The same deal needs the same deck, so bots fill every table to one size.
            players = list(map(Player, DEFAULT_NAMES[: size if same_deal else seats]))
            head = replace(
                catalog.new_record(kit, players, options, content), date=str(date.today())
            )
            _add_table(room.store, new, number, head, seed, [pupils.pop() for _ in range(share)])
        room.store.change(old, replace(new, activity=Activity(GAMES, game=kit.id)))


def deal_position(room: Room, at: Situation, alone: bool) -> None:
    """Begin a sitting from a question's position. If `alone`, all get the seat asked about."""
    pupils = _shuffled(room)
    assert at.record
    events, seats = at.record.events, len(at.names)
    if filling := at.rules.fill_gaps([at.state], Random()):
        events += (Event(None, str(filling)),)
    head = replace(at.record, events=events, date=str(date.today()))
    old, seed = room.settings, secrets.token_hex(16)
    tables = len(pupils) if alone else math.ceil(len(pupils) / seats)
    bot = old.bot if old.bot in at.kit.bots.by_name else at.kit.bots.default
    new = _next_sitting(old, bot, same_deal=True)
    with room.store.writing():
        room.store.end_games()
        for number in range(tables):
            seated = deque([*pupils[number::tables], *[None] * seats][:seats])
            seated.rotate(at.seat)
            _add_table(room.store, new, number + 1, head, seed, seated)
        room.store.change(old, replace(new, activity=Activity(GAMES, game=at.kit.id)))


def _add_table(
    store: Store,
    settings: Settings,
    number: int,
    head: Record,
    seed: str,
    pupils: Iterable[int | None],
) -> None:
    head = replace(head, title=in_english(TITLE.filled(game=settings.sitting, table=number)))
    seed = seed if settings.same_deal else secrets.token_hex(16)
    table_id = store.add_table(settings.sitting, number, head, seed)
    for seat, pupil_id in zip_longest(range(len(head.players)), pupils):
        store.set_seat(table_id, seat, pupil_id, settings.bot if pupil_id is None else "")


def admit(room: Room, pupil_id: int) -> None:
    """Seat a latecomer in a bot's place, or else at a new table with bots."""
    if not room.tables or pupil_id not in room.pupils or room.seat_of(pupil_id):
        return
    tables = sorted(room.tables.values(), key=lambda table: table.game.steps)
    # Whoever sat at a damaged table has seen a hand, so must get other cards.
    lost = [gone.seed for gone in room.damaged.values() if gone.sitting == room.settings.sitting]
    for table in (table for table in tables if not (table.is_over or table.seed in lost)):
        for seat, place in enumerate(table.places):
            if not place.pupil:
                room.store.set_seat(table.id, seat, pupil_id, "")
                return
    first = min(tables, key=lambda table: table.number)
    head, seed = first.head, first.seed
    if lost or spoilers.are_known(room, first):
        head, seed = replace(head, events=(), notes=Notes()), secrets.token_hex(16)
    with room.store.writing():
        _add_table(room.store, room.settings, len(tables) + len(lost) + 1, head, seed, [pupil_id])
