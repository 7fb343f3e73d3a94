"""XLSX, ODS and XLS, read alike and within the same limits."""

import io
import zipfile
from datetime import date
from random import Random

import openpyxl
import pytest
import xlwt
from hypothesis import given
from hypothesis import strategies as st

from prophecies import RecordError
from prophecies.files import formats
from tests.made import FOUR, SHEETS, read

ROWS = [line.split(",") for line in FOUR.splitlines()]
ODS = (SHEETS / "messy/libreoffice.ods").read_bytes()
XLS = (SHEETS / "messy/libreoffice.xls").read_bytes()
WORD = '<table:table-cell office:value-type="string" {}><text:p>{}</text:p></table:table-cell>'


def ods(*changes):
    """The LibreOffice file, with these replacements in its XML."""
    source, out = zipfile.ZipFile(io.BytesIO(ODS)), io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            content = source.read(name)
            for old, new in changes if name == "content.xml" else ():
                assert old.encode() in content
                content = content.replace(old.encode(), new.encode(), 1)
            archive.writestr(name, content)
    return out.getvalue()


def ods_ending_in(cells, repeats=1, tables=0):
    row = f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'
    end = "</table:table>"
    return ods(
        (end, end + f'<table:table table:name="T">{row}{end}' * tables if tables else row + end)
    )


def workbook(ending, rows, merges=()):
    """`merges` are top, bottom, left and right, from 0."""
    covered = {
        (r, c) for t, b, le, ri in merges for r in range(t, b + 1) for c in range(le, ri + 1)
    }
    covered -= {(top, left) for top, _, left, _ in merges}
    cells = [
        (r, c, value)
        for r, row in enumerate(rows)
        for c, value in enumerate(row)
        if value and (r, c) not in covered
    ]
    if ending == ".xls":
        book = xlwt.Workbook()
        sheet = book.add_sheet("Game", cell_overwrite_ok=True)
        dated = xlwt.easyxf(num_format_str="M/D/YY")
        for merge in merges:
            sheet.merge(*merge)
        for r, c, value in cells:
            sheet.write(r, c, value, *([dated] if isinstance(value, date) else []))
    else:
        book = openpyxl.Workbook()
        for r, c, value in cells:
            book.active.cell(r + 1, c + 1, value)
        for top, bottom, left, right in merges:
            book.active.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    book.save(out := io.BytesIO())
    return out.getvalue()


@pytest.mark.parametrize("ending", [".xlsx", ".xls"])
def test_merged_rounds_suits_leaders_bids_labels_and_notes(ending):
    rows = [["Club night"], [*ROWS[0], "note"], [*ROWS[1], "Slow start"], *map(list, ROWS[2:])]
    rows[2][5] = rows[2][4]
    plain = read("\n".join(map(",".join, rows)))
    merges = [(0, 0, 0, 7), (2, 13, 0, 0), (7, 8, 2, 2), (4, 8, 3, 3), (2, 2, 4, 5)]
    assert read(workbook(ending, rows, [*merges, (2, 2, 1, 3), (2, 5, 8, 8)])) == plain


@pytest.mark.parametrize("ending", [".xlsx", ".xls"])
def test_a_bid_that_became_a_date_is_a_slip(ending):
    rows = list(map(list, ROWS))
    rows[1][4] = date(2002, 3, 2)
    assert "date" in read(workbook(ending, rows)).slips[0]


def test_a_formula_that_was_never_worked_out_is_no_empty_cell():
    rows = list(map(list, ROWS))
    rows[3][4] = "=A99"
    assert '"=A99"' in read(workbook(".xlsx", rows)).slips[0]


def test_the_zero_that_a_formula_makes_of_an_empty_cell_is_empty():
    assert read(FOUR.replace("1,9,Y,,,,,", "1,9,Y,0,0,0,0,0")) == read(FOUR)


def test_an_ods_comment_and_a_million_empty_rows_change_nothing():
    comment = "<office:annotation><text:p>Sure?</text:p></office:annotation>"
    empty = '<table:table-cell table:number-columns-repeated="16384"/>'
    assert read(ods(("<text:p>R9", comment + "<text:p>R9"))) == read(FOUR)
    assert read(ods_ending_in(empty, 1_048_000)) == read(FOUR)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: ods_ending_in(WORD.format("", "x"), 10**6), "2,000 filled rows"),
        (
            lambda: ods_ending_in(WORD.format('table:number-columns-repeated="999999999"', "x")),
            "100 columns",
        ),
        (lambda: ods_ending_in(WORD.format("", '<text:s text:c="999999999"/>')), "cell is longer"),
        (lambda: ods_ending_in(WORD.format("", "x" * 10**5), 1_000), "000 characters"),
        (
            lambda: ods_ending_in(
                WORD.format('table:number-columns-repeated="99"', "x"), 1_900, 500
            ),
            "filled cells",
        ),
        (lambda: ods_ending_in(" " * 10**7), "unpacks to more"),
        (lambda: ods_ending_in(" " * 9 * 10**6), "times its size"),
        (lambda: workbook(".xls", [["x"]] * 2_001), "2,000 filled rows"),
        (lambda: workbook(".xls", [["x"] * 101]), "100 columns"),
        (lambda: FOUR[: FOUR.index("1,1,B")] * 201, "200 games"),
    ],
    ids=range(10),
)
def test_a_workbook_past_a_limit_is_refused(make, words):
    with pytest.raises(RecordError, match=words):
        read(make())


@given(st.integers(0, 2**32).map(Random))
def test_a_damaged_xls_only_ever_gives_our_own_error(rng):
    data = bytearray(XLS)
    for _ in range(rng.randint(1, 6)):
        data[rng.randrange(4, len(data))] = rng.choice([0, 1, 255, rng.randrange(256)])
    try:
        assert formats.read(bytes(data)).record.game == "seven"
    except RecordError as error:
        assert str(error)
