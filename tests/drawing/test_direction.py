"""People's right-to-left text is isolated wherever it is shown, and nowhere else."""

import json
import re
from dataclasses import replace

import pytest

import prophecies
from prophecies import catalog
from prophecies.api.game import Game, record_of
from prophecies.cli import main
from prophecies.drawing.direction import isolated, isolated_in_markup
from prophecies.files import saving
from prophecies.records import storage
from prophecies.widgets import Board, Stepper
from tests.driver import Driver
from tests.made import FOUR
from tests.pages.test_mending import mending
from tests.shelf import stored

NAMES = ("צפון", "شرق 2", "דרום & <b>", "צפון מערב", "مركز")
SAMPLES = ("joint-finish", "biblical-close-race", "adventure-first-artifact")
MARKS = re.compile("[\u2066-\u2069]")


def renamed(sample):
    record = record_of(prophecies.sample(sample))
    players = (replace(player, name=NAMES[n]) for n, player in enumerate(record.players))
    return replace(record, players=tuple(players))


def loose(markup):
    """List the right-to-left words that can reorder their neighbours. A cube has one letter."""
    fenced = "<(bdi|script|style|textarea)\\b.*?</\\1>|<[^>]*>|\u2068[^\u2069]*\u2069"
    return re.findall("[\u0590-\u06ff]{2,}", re.sub(fenced, " ", markup, flags=re.S))


@pytest.mark.parametrize("sample", SAMPLES)
def test_no_name_is_loose_on_a_page_or_in_a_picture(sample):
    record = renamed(sample)
    page = Driver(f"replay?game={stored(record).key}")
    for step in (len(record.events) // 2, len(record.events)):
        stepper = Stepper(Game(record), step=step)
        shown = [page.act("seek", step).frame["html"], Driver(stepper).frame["html"]]
        shown += [w._for_saving().picture for w in (stepper, Board(Game(record), step=step))]
        assert list(map(loose, shown)) == [[]] * 4
    assert MARKS.search(shown[0]) and not loose(Driver("replay").frame["html"])
    assert not loose(Game(record)._repr_html_())


def test_nor_in_an_export_a_slip_or_a_swap():
    page = saving.written(renamed(SAMPLES[0]), ".html", 1).decode()
    reel = json.loads(re.search('id="game">(.*?)</script>', page)[1])
    assert not loose(page.partition("<body")[2]) and not loose("".join(reel["pieces"]))
    text = FOUR.replace("East", NAMES[1]).replace("South", NAMES[0])
    assert not loose(mending(text.replace("1 2 1 3", "1 2 1 4")).frame["html"])
    swapped = mending(text).pick("round:1", "cell:card:4:1", "put:G6").frame["html"]
    said = re.search('pp-said">(.*?)</small>', swapped)[1]
    assert NAMES[0] in said and not loose(said)


def test_a_decks_own_words_count_too():
    record = catalog.new_record(catalog.kit_for("biblical"), renamed(SAMPLES[1]).players, {})
    assert "Daniel" in record.own_words


def test_a_terminal_and_a_file_get_no_marks(tmp_path, capsys):
    (path := tmp_path / "game.json").write_bytes(storage.dumps(record := renamed(SAMPLES[0])))
    assert main(["replay", str(path)]) == main(["replay", str(path), "--json"]) == 0
    written = [
        capsys.readouterr().out,
        saving.written(record, ".csv").decode(),
        path.read_text("utf-8"),
    ]
    assert all(
        NAMES[0] in text and not MARKS.search(text) and "u2068" not in text for text in written
    )


def test_a_field_an_attribute_and_a_longer_word_are_left_alone():
    name = NAMES[0]
    for markup in (f'<input value="{name}">', f"<textarea>{name}</textarea>", f"<p>{name}י</p>"):
        assert isolated_in_markup(markup, NAMES) == markup
    once = isolated(f"{NAMES[3]}, {name} 3", NAMES)
    assert once == f"\u2068{NAMES[3]}\u2069, \u2068{name}\u2069 3" == isolated(once, NAMES)
