"""Score sheets as people save them, and as they get them wrong."""

import csv
import io
import json
import re
from dataclasses import replace
from datetime import datetime
from random import Random

import openpyxl
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from prophecies import Card, PropheciesError, RecordError, Suit
from prophecies.api.game import Game
from prophecies.core.events import Notes
from prophecies.files import formats, saving
from prophecies.records.record import Player, check_names
from prophecies.records.text import EncodingError
from tests.made import (
    AWKWARD_NAMES,
    EXPECTED,
    FOUR,
    SHEETS,
    bot_game,
    cut,
    read,
    result,
    stopped_anywhere,
)

seeded = st.integers(0, 2**32).map(Random)
REFUSED = json.loads((SHEETS / "refused.json").read_text())
THREE = (SHEETS / "clean/three-players.csv").read_text()
WHOLE = EXPECTED["clean/four-players.csv"]


def cells(text):
    return list(csv.reader(io.StringIO(text)))


def workbook(*tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in tabs:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    book.save(out := io.BytesIO())
    return out.getvalue()


def renamed(*names):
    text = FOUR
    for old, new in zip(WHOLE["players"], names, strict=False):
        text = text.replace(old, new)
    return text


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sheet_replays_to_its_expected_result(name):
    reading = formats.read_file(SHEETS / name, "cp1252" if "german" in name else None)
    assert Game(reading.require_no_slips(name)).result() == EXPECTED[name]
    assert bool(reading.warnings) == (name == "messy/extra-column.csv")


@pytest.mark.parametrize("name", REFUSED)
def test_a_broken_sheet_is_refused_with_file_row_and_rule(name):
    with pytest.raises(RecordError, match=rf"^{name}: row \d+ ") as refusal:
        formats.read_file(SHEETS / name).require_no_slips(name)
    assert all(word.lower() in str(refusal.value).lower() for word in REFUSED[name])


@pytest.mark.parametrize("ending", [".json", ".csv", ".tsv", ".xlsx"])
@pytest.mark.parametrize("name", ["own-hand-only", "played-cards-only", "stops-mid-trick"])
def test_unknown_cards_stay_unknown(name, ending):
    record = formats.read_file(SHEETS / f"clean/{name}.csv").record
    assert "?" in record.events[0].move
    assert read(saving.written(record, ending)).require_no_slips(name) == record


def test_a_clean_sheet_is_written_as_it_was_read():
    original = (SHEETS / "clean/played-cards-only.csv").read_bytes()
    assert saving.written(read(original).record, ".csv") == original


def spelled(cell, column, rng, typed):
    """Spell one clean cell in any of the ordinary ways."""

    def card(text):
        suit, number = Card.parse(text)
        return rng.choice(
            [
                text,
                f"{number}{suit}",
                f"{suit} {number}",
                f"{suit.word} {number}",
                f"{number} {suit.word}",
            ]
        )

    if cell.isdigit():
        return rng.choice([int(cell), float(cell)] if typed else [cell, f"{cell}.0"])
    if column == 2 and cell:
        cell = rng.choice([cell, Suit(cell).word])
    elif column > 3 and cell[:1].isdigit():
        digits = cell.replace(" ", "")
        if rng.random() < 0.3:
            return int(digits) if typed else rng.choice([str(int(digits)), f"{int(digits)}.0"])
        cell = rng.choice([" ", "/", "-", ""]).join(digits)
    elif column > 3:
        cell = rng.choice([" ", ", "]).join(map(card, cell.split()))
    pad = rng.choice(["", "", " ", "\xa0"])
    return pad + rng.choice([str.lower, str.upper, str])(cell) + pad


@given(stopped_anywhere, seeded, st.booleans())
def test_any_game_in_any_mix_of_spellings_reads_back_the_same(record, rng, as_workbook):
    clean = saving.written(record, ".csv")
    header, *body = cells(clean.decode())
    rows = [
        [rng.choice([name, name.upper(), f" {name.title()} "]) for name in header[:4]] + header[4:]
    ]
    for row in body:
        first = row[1] == "bid"
        row = [spelled(cell, column, rng, as_workbook) for column, cell in enumerate(row)]
        row[0] = row[0] if first or rng.random() < 0.5 else ""
        rows += [row, *[[""] * len(row)] * (rng.random() < 0.1)]
    rows.append(["", rng.choice(["total", "Score"]), "", "", *Game(record).result()["totals"]])
    order = list(range(4, len(header)))
    for column in (0, 1, 2, 3, None, None):
        order.insert(rng.randrange(len(order) + 1), column)
    rows = [["" if column is None else row[column] for column in order] for row in rows]
    rows[:0] = rng.choice([[], [["Club night; table 2, round robin"], []]])
    if as_workbook:
        content = workbook(rows)
    else:
        delimiter, end = rng.choice(",;\t"), rng.choice(["\n", "\r\n", "\r"])
        out = io.StringIO()
        out.write(rng.choice(["", f"sep={delimiter}{end}"]))
        csv.writer(
            out,
            delimiter=delimiter,
            lineterminator=end,
            quoting=rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
        ).writerows(rows)
        content = out.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))
    again = read(content).require_no_slips("sheet")
    assert (again.names, again.events) == (record.names, record.events)


@given(st.sampled_from([".csv", ".json", ".xlsx"]), seeded)
def test_mangled_bytes_only_ever_give_our_own_error(ending, rng):
    original = saving.written(bot_game(), ending)
    for _ in range(10):
        data = bytearray(original)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(data))
            data[at : at + rng.choice([0, 1, 1, 9, 200])] = rng.choice(
                [b"", b",", b'"', b"\n", b"1", b"?", b"\xff", b"{", rng.randbytes(3)]
            )
        try:
            record = read(bytes(data)).record
        except PropheciesError as error:
            assert str(error)
        else:
            assert read(saving.written(record, ".json")).require_no_slips("again") == record


@pytest.mark.slow
@given(st.sampled_from([3, 4]), seeded)
def test_mangled_cells_leave_a_legal_game_up_to_the_first_slip(players, rng):
    header, *clean = cells(saving.written(bot_game(players), ".csv").decode())
    pool = [cell for row in clean for cell in row] + ["?", "0", "11", "B11", "total", "R1 R2 R3 R4"]
    for _ in range(10):
        rows = [list(row) for row in clean if rng.random() > 0.01]
        for _ in range(rng.randint(1, 4)):
            rng.choice(rows)[rng.randrange(len(header))] = rng.choice(pool)
        reading = read("\n".join(map(",".join, [header, *rows])))
        assert read(saving.written(reading.record, ".json")).slips == ()
        assert not any(slip.startswith("event") for slip in reading.slips)  # the audit saw it first


def test_all_slips_are_listed_at_once_and_the_game_is_kept_up_to_the_first():
    text = (
        FOUR.replace("G8,G10,G6,G11", "G8,Z10,G6,G11")
        .replace("4 1 1 1", "4 1 1 2")
        .replace("3,2,R,North", "3,2,R,East")
    )
    reading = read(text)
    assert [slip.partition(":")[0] for slip in reading.slips] == [
        "row 6 (round 1, trick 4), East",
        "row 14 (round 2, bid), East",
        "row 28 (round 3, trick 2), East",
    ]
    assert Game(reading.record).result()["rounds"] == [
        {"places": WHOLE["rounds"][0]["places"][:3], "points": None}
    ]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "1,9,Y,,,,,\n1,10,Y,,,,,\n1,unplayed,,,B6 B7,",
            "1,9,Y,,B6,,,\n1,10,Y,,,,,\n1,unplayed,,,B7,",
            "North: B6 is played after the round ended",
        ),
        ("1,1,B,South", "1,1,B,", "needs its leader"),
        ("1,1,B,South", "1,1,B,Soth", '"Soth" is none of'),
        ("2,1,R,West", "2,1,R,East", "one seat to the left"),
        ("1,3,R,West,R5,R3", "1,3,R,West,R5,", "East: The card is missing"),
        ("1,3,R,West", "1,3,,West", "Future card is missing"),
        ("1,9,Y", "1,9,R", "only 3 Red Future cards"),
        ("B6 B7,", "B6 B7 B10,", "has 11 cards"),
        ("B6 B7,", "B6 and junk,", "not a list of cards"),
        ("1,bid,,,1 1 2 3", "1,bad,,,1 1 2 3", '"bad" is not a trick'),
        ("1,bid,,,1 1 2 3", "1,bid,,,", "North: The bid is missing"),
        ("1,8,B,South,B11,Y3,B4,B3\n", "", "trick 8: This trick is missing"),
        ("1,9,Y,,,,,", "1,8,Y,,,,,", "already has its trick 8 row"),
        ("1,9,Y,,,,,", "1,9,Y,,,,,,R1", "column that has no heading"),
    ],
)
def test_one_slip_gives_one_message(old, new, words):
    (slip,) = read(FOUR.replace(old, new)).slips
    assert words in slip


def test_a_round_after_the_game_ended_is_a_slip():
    text = (SHEETS / "clean/joint-finish.csv").read_text() + "3,bid,,,2 2 2 1,,,\n"
    assert "after the game ended" in read(text).slips[0]


@pytest.mark.parametrize(
    "date",
    [
        "02/03/2002",
        "2002-03-02",
        "02.03.02",
        "2/3/02",
        "2-Mar",
        "37317",
        "2:03:02",
        datetime(2002, 3, 2),
    ],
)
def test_a_bid_that_became_a_date_is_never_guessed(date):
    rows = cells((SHEETS / "clean/three-players.csv").read_text())
    rows[1][4] = date
    (slip,) = read(workbook(rows)).slips
    assert "North" in slip and "date" in slip


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        ("just words", "No header row"),
        (renamed("Same", "same"), "Two players"),
        (FOUR.replace("West\n", "West,Extra\n", 1).replace("B8,B9", "B8,B9,R1"), "header has 5"),
        (FOUR.replace("1,2,G,West,G1", '1,2,G,West,"G1'), "row 4: A quotation mark"),
        (b"\xd0\xcf\x11\xe0 old", "not a readable XLS "),
        (re.sub(r"(?m)^(\d.*),.*$", r"\1,", FOUR), 'column "West" has no bid'),
        (b"PK\x03\x04 damaged", "not a readable XLSX"),
    ],
)
def test_a_file_that_is_no_sheet_is_refused(text, words):
    with pytest.raises(RecordError, match=words):
        read(text)


def test_a_wrong_total_in_a_workbook_is_warned_about():
    reading = read(workbook([["Notes"]], cells(FOUR + ",total,,,4,4,9,11")))
    assert Game(reading.require_no_slips("book")).result() == WHOLE
    (warning,) = reading.warnings
    assert "4 4 8 11" in warning


def test_what_pandas_and_r_write_is_read():
    import pandas

    frame = pandas.read_csv(io.StringIO(FOUR))
    assert result(frame.to_csv(na_rep="NA")) == WHOLE


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Zürich", "cp1252"),
        ("Côte d’Or", "cp1252"),
        ("Kėdainiai", "cp1257"),
        ("Zürich", "utf-16-le"),
        ("東京", "utf-16-be"),
        ("東京", "cp932"),
        ("北", "cp932"),
        ("さくら", "cp932"),
        ("東京", "iso2022_jp"),
        ("北京", "gb18030"),
        ("台北", "cp950"),
        ("서울", "cp949"),
        ("Київ", "cp1251"),
        ("Αθήνα", "cp1253"),
        ("İzmir", "cp1254"),
        ("Łódź", "cp1250"),
        ("Toruń", "cp1250"),
        ("Plzeň", "cp1250"),
        ("Győr", "cp1250"),
        ("Třebíč", "cp1250"),
        ("Rīga", "cp1257"),
        ("Zürich", "mac_roman"),
        ("Orléans", "cp850"),
    ],
)
def test_other_encodings_are_asked_about_and_never_garbled(name, encoding):
    data = renamed(name).encode(encoding)
    with pytest.raises(EncodingError, match="--encoding") as doubt:
        read(data)
    assert doubt.value.previews[encoding] == name
    assert result(data, encoding)["players"][0] == name


words = st.text(min_size=1, max_size=12) | st.sampled_from(
    [*AWKWARD_NAMES, "'=x", "'note", "007", "-", "?", "total", "_x000D_", "@a", "a\r\nb"]
)
tidy = words.filter(
    lambda text: (
        text == text.strip()
        and text[0] not in "\u200b\ufeff"
        and text[-1] not in "\u200b\ufeff\x00\x1a"
    )
)


@given(
    st.lists(tidy, min_size=4, max_size=4),
    tidy,
    st.sampled_from([".csv", ".tsv", ".xlsx", ".json"]),
)
def test_names_and_comments_survive_the_round_trip(names, comment, ending):
    try:
        check_names(names)
    except RecordError:
        assume(False)
    record = replace(cut(bot_game(), 13), players=tuple(map(Player, names)))
    record = record.annotated((), 9, lambda _: Notes(comment))
    assert read(saving.written(record, ending)).require_no_slips("sheet") == record


def test_a_spreadsheet_is_never_handed_a_formula():
    record = bot_game(names=tuple(AWKWARD_NAMES)).annotated((), 5, lambda _: Notes("+SUM(A1)"))
    in_csv = [
        cell for row in cells(saving.written(record, ".csv").decode("utf-8-sig")) for cell in row
    ]
    assert {"'=1+1", "'+SUM(A1)"} <= set(in_csv)
    assert not any(cell.startswith(tuple("=+-@")) for cell in in_csv)
    sheet = openpyxl.load_workbook(io.BytesIO(saving.written(record, ".xlsx"))).active
    assert (sheet["E1"].value, sheet["E1"].data_type) == ("=1+1", "s")
    assert not any(cell.data_type == "f" for row in sheet for cell in row)
