"""A tournament's settings, and who sits where in each of its games."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from numbers import Integral
from random import Random
from typing import NamedTuple, SupportsIndex

from prophecies import catalog
from prophecies.api.game import checked_seed
from prophecies.api.setting_up import Wish
from prophecies.core.errors import PropheciesError, quoted
from prophecies.core.words import counted, listed
from prophecies.pupil_bots.entrants import (
    BotSpec,
    Entrant,
    entrants_of,
    is_folder,
    labels_of,
    specs_in,
)
from prophecies.pupil_bots.seated import check_seconds
from prophecies.records.record import DEFAULT_NAMES, Player

GAMES_EACH = 400  # for each bot, unless told otherwise
MAX_GAMES = 100_000_000
MAX_BOTS = 1_000  # every pair is compared
FILLER = "random"


class Pairing(NamedTuple):
    number: int  # from 0
    deal: int
    seats: tuple[int, ...]  # by seat, the bot's place among the entrants


@dataclass(frozen=True)
class Plan:
    """All that decides a tournament's result."""

    game: str
    entrants: tuple[Entrant, ...]
    players: int
    games: int
    seed: int
    seconds: float
    options: Mapping[str, int]
    rotates: bool = True  # otherwise the seats are fixed, and each game has its own deal
    start: Wish | None = None  # what is given of each game's first round

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return labels_of(self.entrants)

    @cached_property
    def fingerprint(self) -> str:
        bots = [(bot.origin, hashlib.sha256(bot.code or b"").hexdigest()) for bot in self.entrants]
        numbers = (self.players, self.games, self.seed, self.seconds)
        text = json.dumps([self.game, bots, numbers, sorted(self.options.items())])
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def file_name(self, number: int) -> str:
        """Name a game so that two tournaments can share a folder."""
        return f"{self.game}-{self.fingerprint[:6]}-{number + 1:0{len(str(self.games))}}.json"

    def pairings(self, start: int = 0) -> Iterator[Pairing]:
        """On each deal, every bot plays every seat once."""
        bots = len(self.entrants)
        if not self.rotates:
            return (Pairing(n, n, tuple(range(bots))) for n in range(start, self.games))
        tables = (
            (deal, tuple((first + offset) % bots for offset in offsets))
            for deal, offsets in enumerate(self._offsets())
            for first in range(bots)
        )
        numbered = (Pairing(number, *table) for number, table in enumerate(tables))
        return islice(numbered, start, self.games)

    def _offsets(self) -> Iterator[list[int]]:
        """Stand the bots in a ring, and seat together those at the distances used least so far."""
        bots, rng = len(self.entrants), Random(0)
        used: Counter[int] = Counter()

        def distances(offsets: Iterable[int], other: int) -> Iterator[int]:
            return ((way * (other - offset)) % bots for offset in offsets for way in (1, -1))

        for _ in count():
            if bots == self.players:
                yield list(range(bots))
                continue
            offsets = [0]
            while len(offsets) < self.players:
                free = [other for other in range(bots) if other not in offsets]
                rng.shuffle(free)
                best = min(free, key=lambda to: sum(used[d] for d in distances(offsets, to)))
                used.update(distances(offsets, best))
                offsets.append(best)
            rng.shuffle(offsets)  # so that no bot always plays after the same neighbour
            yield offsets


def check_count(value: object, what: str, most: int) -> int:
    if not isinstance(value, Integral) or not 1 <= int(value) <= most:
        raise PropheciesError(f"The number of {what} is from 1 to {most:,}, not {quoted(value)}.")
    return int(value)


def make_plan(
    bots: BotSpec | Iterable[BotSpec],
    games: int | None,
    seed: int,
    game: str,
    players: int | None,
    seconds: float,
    options: Mapping[str, int] | None,
) -> Plan:
    """Check the settings, and fill in those left open."""
    kit, specs = catalog.kit_for(game), specs_in(bots)
    entrants, counts = entrants_of(specs, kit), listed(kit.engine.player_counts, "or")
    check_count(len(entrants), "bots", MAX_BOTS)
    if players is None and any(is_folder(spec, kit) for spec in specs):
        players = kit.engine.usual_players
    if players is None and len(entrants) not in kit.engine.player_counts:
        raise PropheciesError(
            f"{kit.title} is for {counts} players, and you gave {counted(len(entrants), 'bot')}. "
            "Give one bot for each seat, or a folder, or set the number of players."
        )
    players = len(entrants) if players is None else players
    if not isinstance(players, SupportsIndex) or players not in kit.engine.player_counts:
        raise PropheciesError(f"{kit.title} is for {counts} players, not {quoted(players)}.")
    players, seed = int(players), checked_seed(seed)
    entrants += [Entrant(FILLER)] * (players - len(entrants))
    games = GAMES_EACH * len(entrants) // players if games is None else games
    games = check_count(games, "games", MAX_GAMES)
    if len(entrants) > players:
        games += -games % len(entrants)  # whole deals, or some bots would play more than others
    blank = catalog.new_record(kit, list(map(Player, DEFAULT_NAMES[:players])), options or {})
    return Plan(game, tuple(entrants), players, games, seed, check_seconds(seconds), blank.options)
