"""A game reads the same in whichever language it was written, and whoever opens it."""

import csv
import html
import io
import json
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prophecies
from prophecies import Card, Suit
from prophecies.core.errors import NotationError
from prophecies.core.languages import FOLDER, speaking
from prophecies.core.terms import codes
from prophecies.files import formats, saving
from prophecies.games.seven.engine.cards import deck
from prophecies.games.seven.engine.checks import read_cubes
from prophecies.games.seven.engine.moves import BIDS, Bid
from prophecies.games.seven.engine.spelling import AND, SUITS
from prophecies.games.seven.sheet import paper, terms
from prophecies.games.seven.sheet.entry import resume_entry
from prophecies.records.text import EncodingError
from scripts import catalogues
from tests import made_up
from tests.made import FOUR, SHEETS, read, stopped_anywhere

CLEAN = read(FOUR).record
GERMAN = {"round,trick,future,lead": "Runde,Stich,Zukunft,Ausspiel", ",bid,": ",Ansage,"}
SPANISH = {"round,trick,future,lead": "Ronda,Baza,Futuro,Sale", ",bid,": ",Apuesta,"}
JAPANESE = {"round,trick,future,lead": "ラウンド,トリック,未来,リード", ",bid,": ",ビッド,"}
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def as_csv(rows):
    csv.writer(out := io.StringIO()).writerows(rows)
    return out.getvalue()


def translated(words, suits="R Y G B"):
    text = FOUR
    for old, new in words.items():
        text = text.replace(old, new)
    letters = dict(zip("RYGB", suits.split(), strict=True))
    return re.sub(r"\b[RYGB](?=\d|\b)", lambda found: letters[found[0]], text)


def in_any_spellings(text, code, rng):
    def spelled(term, **values):
        ways = term.written(code)
        if term in SUITS.values():
            others = {way for suit in SUITS.values() if suit != term for way in suit.written(code)}
            ways = [way for way in ways if way not in others]
        way = rng.choice(ways).format(**values)
        return rng.choice([way, way.upper(), way.translate(WIDE)])

    def cards(cell):
        ways = ["{0}{1}", "{0} {1}", "{1} {0}"]
        each = (rng.choice(ways).format(spelled(SUITS[c[0]]), c[1:]) for c in cell.split())
        return rng.choice([" ", ", ", "、", f" {AND.written(code)[0]} "]).join(each)

    def bid(cell):
        with speaking(code):
            said = str(Bid(map(int, cell.split())).said)
        return rng.choice([cell, said, cell.translate(WIDE)])

    header, *rows = csv.reader(io.StringIO(text))
    header[:4] = (spelled(terms.HEADINGS[name]) for name in header[:4])
    for row in rows:
        number, line, future, lead, *cells = row
        label = {"bid": terms.BID, "unplayed": terms.UNPLAYED}.get(line, terms.NUMBERED["trick"])
        row[:] = [
            rng.choice([number, spelled(terms.NUMBERED["round"], number=number)]),
            spelled(label, number=line),
            future and spelled(SUITS[future]),
            lead,
            *((bid if line == "bid" else cards)(cell) for cell in cells),
        ]
    return as_csv([header, *rows])


def test_the_compiled_terms_are_those_of_the_catalogues():
    assert json.loads((FOLDER / "terms.json").read_bytes()) == catalogues.terms()


@settings(max_examples=40, derandomize=True, database=None, deadline=None)
@given(stopped_anywhere, st.sampled_from(codes()), st.sampled_from(codes()), st.integers(0, 999))
def test_a_game_in_any_language_reads_as_the_english_sheet_does(record, code, viewer, seed):
    english = saving.written(record, ".csv").decode("utf-8-sig")
    with speaking(viewer):
        assert read(in_any_spellings(english, code, Random(seed))) == read(english)


@pytest.mark.parametrize("code", codes())
def test_what_a_page_says_can_be_typed(code):
    with speaking(code):
        suits = {str(suit.said): suit for suit in Suit}
        cards = {str(said): card for card in deck(4) for said in (card.said, card.short)}
        bids = {str(bid.said): bid for bid in BIDS[4]}
    assert {text: Suit.parse(text) for text in suits} == suits
    assert {text: Card.parse(text) for text in cards} == cards
    assert {text: read_cubes(text, 4) for text in bids} == bids


@pytest.mark.parametrize("code", codes())
def test_the_printed_sheet_reads_back(code):
    played = {(row[0], row[1]): row[2:] for row in csv.reader(io.StringIO(FOUR))}
    with speaking(code):
        printed, letters = paper.blank(), {ord(key): str(term) for key, term in SUITS.items()}
    rules = re.search(r"<p>.*[:：](.*)[.。]</p>", printed)[1]
    lines = iter(["trick", "bid", *map(str, range(1, 11)), "unplayed", "score"] * 4)
    rows = []
    for drawn in re.findall("<tr>(.*?)</tr>", printed):
        row, line = re.findall("<t[dh][^>]*>(.*?)</t", html.unescape(drawn)), next(lines)
        if line == "trick":
            row[4:] = CLEAN.names
        elif cells := played.get((row[0], line)):
            row[2:] = (cell.translate(letters) for cell in cells)
        rows.append(row)
    reading = read(as_csv(rows))
    assert (reading.record.events, reading.slips, reading.warnings) == (CLEAN.events, (), ())
    ruled = read(as_csv([*rows[:2], [rules]])).record
    assert ruled.options == {"target": 10, "rounds": 1, "open_hands": 1}


@pytest.mark.parametrize(
    "text", ["Ｒ７", "赤7", "赤の7", "赤　７", "Rot 7", "ROT7", "7 rojo", "7 de Rojo", "r 07"]
)
def test_a_card_is_typed_in_any_language(text):
    assert Card.parse(text) == Card(Suit.RED, 7)


def test_in_a_program_g_is_green_and_a_is_asked_about():
    with speaking("de"):
        assert {Suit.parse(text) for text in ("G", "ｇ", "Grün", "gruen", "GRÜN", "緑")} == {"G"}
    with pytest.raises(NotationError, match=r"Amarillo or Azul.*Am or Az"):
        Card.parse("A7")


@pytest.mark.parametrize(
    "text",
    [
        *["1位×2、3位×5", "２ ０ ５", "2x1., 5x3.", "2×1º, 5×3º"],
        *["2× Platz 1 und 5× Platz 3", "2x1st, and 5x3rd", "2×1.º y 5×3.º", "1位×2と3位×5"],
    ],
)
def test_a_bid_is_played_in_any_language(text):
    games = [prophecies.new_game(3, seed=1) for _ in range(2)]
    games[0].play(text)
    games[1].play("2 0 5")
    assert games[0].view("North") == games[1].view("North")


@pytest.mark.parametrize("text", ["2× Platz 1 oder 5× Platz 3", "2x1st and 5x1st", "2x1st and 5"])
def test_a_bid_with_other_words_between_its_parts_is_not_guessed(text):
    assert Bid.from_words(text, 4) is None


@pytest.mark.parametrize(
    ("words", "suits"),
    [(GERMAN, "R Y G B"), (SPANISH, "R Y G B"), (JAPANESE, "R Y G B"), ({}, "Rot Gelb Grün Blau")],
)
def test_headings_and_suits_need_not_share_a_language(words, suits):
    assert read(translated(words, suits)) == read(FOUR)


@pytest.mark.parametrize(
    ("words", "suits", "advice"),
    [
        (GERMAN, "R G G B", "Gelb or Grün. Write Ge or Gr"),
        (GERMAN, "R G Gr B", "Gelb or Grün. Write Ge or Gr"),
        ({}, "Rot G Grün Blau", "Gelb or Grün. Write Ge or Gr"),
        (SPANISH, "R A V A", "Amarillo or Azul. Write Am or Az"),
    ],
)
def test_a_letter_of_two_suits_is_never_guessed(words, suits, advice):
    slips = read(translated(words, suits)).slips
    assert slips and all(advice in slip for slip in slips)


@pytest.mark.parametrize("name", ["Ronda", "Nota", "Stich", "メモ", "Sale"])
def test_a_player_in_an_english_sheet_may_have_another_languages_heading_for_a_name(name):
    assert read(FOUR.replace("North", name)).record.names[0] == name


def test_a_yellow_card_with_no_number_is_not_the_spanish_and():
    assert read("\n".join([*FOUR.splitlines()[:2], "1,unplayed,,,R7 Y B2"])).slips


def test_a_player_called_ronda_is_marked_in_a_spanish_sheet():
    text = translated(SPANISH)
    with pytest.raises(prophecies.PropheciesError, match='two "ronda"'):
        read(text.replace("North", "Ronda"))
    assert read(text.replace("North", "'Ronda")).record.names[0] == "Ronda"


@pytest.mark.parametrize(
    "row",
    [
        "Hausregeln: Ziel 10 Punkte und 6 Runden; offene Karten: ja",
        "Reglas de la casa: 10 puntos y 6 rondas y manos abiertas",
        "ハウスルール：目標１０点、６ラウンド、手札公開あり。",
    ],
)
def test_house_rules_are_read_as_people_write_them(row):
    assert read(f"{row}\n{FOUR}").record.options == {"target": 10, "rounds": 6, "open_hands": 1}


def test_a_sheet_in_shift_jis_is_read_once_its_encoding_is_chosen():
    data = translated(JAPANESE, "赤 黄 緑 青").encode("cp932")
    with pytest.raises(EncodingError) as doubt:
        read(data)
    assert "ラウンド" in doubt.value.previews["cp932"] and read(data, "cp932") == read(FOUR)


def test_mending_writes_in_the_sheets_own_language():
    text = translated(GERMAN, "R Ge Gr B")
    entry = resume_entry(formats.sheet_in(re.sub(r"\bG[er](?=\d)", "G", text, count=6).encode())[2])
    for _ in range(6):
        slip = entry.draft.slips[0]
        right = resume_entry(formats.sheet_in(FOUR.encode())[2]).draft.sheet.rounds[slip.round - 1]
        entry = entry.after(f"put:{right.cards[slip.line, slip.seat]}")
    assert entry.grid == formats.sheet_in(text.encode())[2]


@pytest.mark.parametrize("path", sorted((SHEETS / "broken").glob("*.csv")), ids=lambda p: p.stem)
def test_a_slip_that_was_found_in_english_is_said_in_another_language(path):
    try:
        said = formats.read_file(path).slips
    except prophecies.PropheciesError as refusal:
        said = [refusal.words]
    written = sorted({*re.findall(r"\w{2,}", path.read_text("utf-8", "replace")), path.name})
    with made_up.offered(), speaking(made_up.CODE):
        assert said and not made_up.plain_words("<br>".join(map(str, said)), written)
