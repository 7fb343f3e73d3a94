from dataclasses import replace

from prophecies.files import formats
from prophecies.library import hidden
from prophecies.records.notes import without_notes
from prophecies.records.reading import Reading
from tests.driver import Driver
from tests.made import FIXTURES, bot_game


def comment(page, text, step=None):
    page = page if step is None else page.act("seek", step)
    return page.click("edit").click("comment", comment=text)


def comments(record):
    """List every comment, in side lines too."""
    aside = (event.notes for _, line in record.side_lines() for event in line)
    return [notes.comment for notes in (*record.all_notes, *aside) if notes.comment]


def upload(content, name="club night.csv"):
    return Driver("replay").upload(
        "upload", {name: content.encode() if isinstance(content, str) else content}
    )


def tiles(kind="seven"):
    return Driver(f"replay?kind={kind}").frame["html"].count("pp-tile own")


def whole_game(kind):
    """Return a finished game in which North was a person."""
    if kind == "seven":
        record = bot_game()
    else:
        file = {
            "biblical": "biblical/deck-version-1.json",
            "adventure": "adventure/finished-v1.json",
        }
        record = formats.read_file(FIXTURES / file[kind]).record
    players = [replace(p, bot="random" if seat else "") for seat, p in enumerate(record.players)]
    return replace(without_notes(record), players=tuple(players))


def own_move(record, after):
    return next(n for n, event in enumerate(record.events, 1) if n > after and event.seat == 0)


def play_on(saved, whole):
    """Make the rest of a game's moves, as the play page would."""
    with saved.editing():
        record = saved.stored().record
        events = record.events + whole.events[len(record.events) :]
        saved.store(Reading(replace(record, events=events)))


def shown(record):
    return hidden.parted(record).shown


def bot_line(page):
    """Let a bot make the first move of a side line."""
    steps = page.click("what_if").page.table.steps
    page.click("toggle_bots")
    while page.page.table.steps == steps:
        page.act("tick", page.frame["tick"][1])
    return page.click("done")
