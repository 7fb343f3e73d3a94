from prophecies.lessons.handout import handout
from prophecies.lessons.reading import read_lesson
from prophecies.widgets import Question
from tests.answers import TUTORIAL
from tests.lessons.made import notebook, to_lead


def test_a_newcomer_on_a_phone_goes_from_the_front_page_through_the_tutorial(host, visit):
    host.hurries = True
    you = visit(host.url, 360, 740)
    assert you.fits()
    you.page.locator(".pp-door", has_text="Learn").tap()
    you.pick("choice:2")
    you.sees("under the number 5", ".pp-verdict")
    for picks in TUTORIAL:
        you.pick(*picks.split())
        assert you.fits()
        you.button("Next")
    you.pick(*["cube:1", "cube:1", "cube:2", "cube:2", "cube:3", "cube:3", "cube:4", "seal"])
    while you.page.wait_for_selector(".legal, .pp-recap") and not you.count(".pp-recap"):
        you.press(".legal")
    you.button("Next")
    you.sees("You passed 17 of 17 steps")
    you.button("Play a game")
    you.sees("New game")


def test_a_printed_handout_cuts_no_table(visit, tmp_path):
    rows = "|a|" + "a_long_heading|" * 9 + "\n" + "|-" * 10 + "|\n" + "|1" * 10 + "|"
    book = notebook(rows, Question("Sure?", to_lead(), accept="R11"))
    (path := tmp_path / "a.html").write_text(handout(read_lesson(book)), "utf-8")
    page = visit(path.as_uri(), 720, 1000).page
    page.emulate_media(media="print")
    last, room = (page.locator(it).last.bounding_box() for it in ("td", ".pp-prose:has(td)"))
    assert last["x"] + last["width"] <= room["x"] + room["width"] + 1
