"""Pages in the states that strain a layout. Each scene is a name and a driver that shows it."""

from dataclasses import replace
from itertools import islice

import prophecies
from prophecies import bundled, catalog
from prophecies.api.game import record_of
from prophecies.files import formats
from prophecies.records import storage
from prophecies.tables import library
from tests.answers import taps
from tests.driver import Driver
from tests.made import FOUR, cut

LONG = ("North by North-West of the Harbour", "Eastnortheast" * 3, "South", "West Wind", "Centre")
BID = ["cube:1"] * 6 + ["cube:2"]


def saved(record, people=(0,), bot="easy"):
    """Save a game with long names, and return its name."""
    players = tuple(
        replace(player, name=LONG[seat], bot="" if seat in people else bot)
        for seat, player in enumerate(record.players)
    )
    file = library.Saved.new(library.PLAYED)
    file.write(storage.dumps(replace(record, players=players)))
    return file.name


def sample(name):
    return record_of(prophecies.sample(name))


def crowded(*bids):
    """Return a finished game in which every round has these bids."""
    game = prophecies.new_game(len(bids), seed=3)
    while not game.finished:
        seat = game.awaited[0]
        view = game.view(seat)
        game.play(bids[seat] if view.bidding else view.legal[0], seat)
    return record_of(game)


def tutorial(kind):
    page = Driver(f"learn?kind={kind}&step=1")
    for step in range(1, len(page.page.lesson.steps) + 2):
        yield f"step {step}", (page := Driver(f"learn?kind={kind}&step={step}"))
        attempt = page.page.attempt
        for pick in page.offered() if attempt else ():
            if (page := page.reloaded()).act("pick", pick).page.attempt.missed:
                yield f"step {step}, wrong", page
                break


def seven_play():
    record = sample("joint-finish")
    yield "new game", Driver("play?new=1")
    page = Driver(f"play?game={saved(cut(record, 1))}&coach=hints").wait()
    yield "bidding", page.pick(*BID).wait()
    page.pick("seal").wait()
    barred = [
        card for card in page.offered() if card not in map(str, page.page.table.look(0).legal)
    ]
    yield "a card refused", page.pick(barred[0])
    yield "a hint", page.click("hint").click("watch", 1)
    yield "passing", Driver(f"play?game={saved(cut(record, 20), range(4))}&coach=off")
    yield "the end", Driver(f"play?game={saved(record)}")


def seven_replay():
    for bids in (["3 2 1 1", "3 2 1 1", "3 2 1 1", "2 2 2 1"], ["7 0 0 0"] * 4):
        page = Driver(f"replay?game={saved(crowded(*bids))}")
        yield f"bids {bids[0]}", page.act("seek", 7)
    page = Driver(f"replay?game={saved(sample('joint-finish'))}")
    yield "late in a round", page.act("seek", 31)
    yield "a round's result", page.act("onward", 2)
    yield "as a player", page.act("seek", 12).act("watch_as", "1")
    yield "what if", page.click("what_if")
    yield "games", Driver("replay")
    page = Driver("replay?enter=1").click("start", **{f"name{n}": LONG[n] for n in range(4)})
    yield "entry", page.pick(*islice(taps(FOUR), 30))
    yield "puzzle", Driver("learn?puzzle=1")
    yield "rules", Driver("rules")


def prophecy(kind):
    name = next(path.stem for path in bundled.sample_paths() if path.stem.startswith(kind))
    record = sample(name)
    yield "new game", Driver(f"play?new=1&kind={kind}")
    yield "play", Driver(f"play?game={saved(cut(record, len(record.events) * 2 // 3))}").wait()
    page = Driver(f"replay?game={saved(record)}")
    yield "replay", page.act("seek", len(record.events) * 3 // 4)
    yield "the end", page.act("seek", len(record.events))
    yield "rules", Driver(f"rules?kind={kind}")
