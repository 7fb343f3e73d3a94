"""The limits on input, each far above real use. docs/score-sheets.md lists them."""

from prophecies.core.errors import RecordError
from prophecies.core.messages import Message

MAX_BYTES = 5_000_000  # a widget message over about 10 MB never arrives
MAX_UNPACKED_BYTES = 10_000_000
MAX_WORKBOOK_PARTS = 1_000
MAX_WORKBOOK_TAGS = 250_000  # a cell takes up to four; parsing many more would take seconds
MAX_WORKBOOK_CELLS = 250_000  # filled ones, which ODS and XLS can pack far tighter than XLSX
MAX_WORKBOOK_SPAN = 5_000_000  # rows and cells, empty or not, up to the last that is written
MAX_CELL = 131_072  # characters; the csv module's own limit
MAX_ROWS = 2_000  # with anything in them; a whole game has 49
MAX_COLUMNS = 100
MAX_GAMES = 200  # in one file
MAX_JSON_DEPTH = 100
MAX_SIDE_LINE_DEPTH = 20
MAX_NAME = 100
MAX_COMMENT = 10_000  # typed on a page; a spreadsheet cell holds three times as much
MAX_EXPORTED_STEPS = 20_000  # each is drawn in advance; the longest games have about 2,000
MAX_LINK = 64_000  # characters of a game in an address; browsers take 80,000 or more
MAX_FILES = 1_000  # in one upload
MAX_UPLOAD_BYTES = 50_000_000  # likewise
MAX_NOTEBOOK_BYTES = 25_000_000  # a phone's photo takes up to 10 of them
MAX_NOTEBOOK_VALUES = 1_000_000  # in its JSON
MAX_CELLS = 500
MAX_OUTPUTS = 5_000  # as they are saved; each print may be one
MAX_PICTURE_BYTES = 10_000_000  # as they are shown
MAX_PIXELS = 60_000_000  # that are unpacked to scale them down, and a third of it in one picture
MAX_LESSON_PARTS = 600  # its headings, outputs, and the widgets within them
MAX_LESSON_TEXT = 200_000
MAX_LESSON_EVENTS = 20_000
MAX_LESSON_OUTPUT = 2_000_000  # characters, before tags and replaced lines are taken out
MAX_UNCLOSED = 200  # tags of one name; the time to clean them grows with the square
MAX_MARKUP = 100_000  # tags and signs in all its text; each takes microseconds to read
MAX_LIST_DEPTH = 30
MAX_CHOICES = 20
MAX_ANSWERS = 1_000  # that one question accepts, or has feedback on


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RecordError(
            Message(
                "The file is larger than the limit of {most} MB. "
                "A game takes a few kilobytes, so this is probably another kind of file.",
                most=MAX_BYTES // 10**6,
            )
        )
