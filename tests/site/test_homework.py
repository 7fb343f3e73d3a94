"""Homework as it is built, and in Chromium. tests/homework has all that needs no browser."""

import csv
import io
import zipfile

import pytest
from lxml import etree
from playwright.sync_api import expect

from prophecies import cli
from prophecies.lessons.reading import read_lesson
from prophecies.site.homework import building
from tests.classroom.conftest import teacher_page  # noqa: F401
from tests.homework.made import quiz
from tests.site import lms
from tests.site.hosting import static_host


def build(folder, name, data):
    (notebook := folder / f"{name}.ipynb").write_bytes(data)
    assert cli.main(["homework", str(notebook), str(folder / name)]) == 0
    return folder / name


@pytest.fixture(scope="module")
def made(tmp_path_factory, built):
    folder = tmp_path_factory.mktemp("homework")
    return build(folder, "a.html", quiz()), build(folder, "a.zip", quiz())


def test_the_file_is_the_same_for_another_answer_and_smaller_than_a_site(made, built, tmp_path):
    assert build(tmp_path, "b.html", quiz(cubes=8)).read_bytes() == made[0].read_bytes()
    assert made[0].stat().st_size < built.file.stat().st_size


def test_the_lesson_tab_offers_both(made, teacher_page, home):  # noqa: F811
    teacher = teacher_page().click("tab", "lesson").upload("add_lesson", {"quiz.ipynb": quiz()})
    teacher.act("choose_homework", own := "own/quiz.ipynb")
    teacher.click("homework_file", own).click("scorm_package", own)
    assert [data for _, data in teacher.downloads] == [path.read_bytes() for path in made]


def test_a_pupil_answers_from_a_disk_goes_on_later_and_is_marked(made, visit, tmp_path):
    you = visit(made[0].as_uri(), 390, 800)
    you.page.get_by_label("Your name").fill("北 North")
    you.button("Start")
    (field := you.page.get_by_label("Your answer")).press_sequentially("14/")
    you.button("Hint")
    expect(you.page.locator(".pp-hint msqrt")).to_be_visible()  # typeset by the browser's Python
    you.button("Next")
    expect(you.page.locator(".pp-verdict")).to_contain_text('"14/"')
    expect(field).to_have_value("14/")
    field.fill("14/2")
    you.button("Next")
    chosen = "role=button[name='Blue'][pressed]"
    you.button("Blue")
    you.page.wait_for_selector(chosen)  # the last answer may have been to the typing
    you.page.close()
    you = you.another_tab(made[0].as_uri())
    expect(you.page.locator(chosen)).to_be_visible()
    for picks in ((), (), ("R11",), ()):
        you.pick(*picks)
        assert you.fits()
        you.button("Next")
    handed = you.download("Hand in", tmp_path)
    assert you.fits() and not you.page.inner_text("#news")
    arguments = [f"{made[0]}.ipynb", str(handed), "--out", str(out := tmp_path / "marks.csv")]
    assert cli.main(["marks", *arguments]) == 0
    _, row = csv.reader(io.StringIO(out.read_text("utf-8-sig")))
    assert row == ["北 North", "", "2", "4", "1", "0", "1", ""]


def test_the_manifest_is_valid_and_lists_every_file(made, tmp_path):
    schema = lms.manifest_schema(tmp_path)
    with zipfile.ZipFile(made[1]) as package:
        manifest = etree.fromstring(package.read("imsmanifest.xml"))
        others = set(package.namelist()) - {"imsmanifest.xml"}
    schema.assertValid(manifest)
    assert {file.get("href") for file in manifest.iterfind(".//{*}file")} == others
    awkward = read_lesson(quiz(title="# A & B \\<c> {d} \x0b\x1b" + "長" * 300))
    schema.assertValid(etree.fromstring(building.manifest(awkward)))
    wrong = building.manifest(awkward).replace(b'"sco"', b'"SCO"')
    assert not schema.validate(etree.fromstring(wrong))


def test_the_package_gives_feedback_reports_and_resumes(made, visit, tmp_path):
    def press(name):
        frame.get_by_role("button", name=name, exact=True).click()

    def leave():
        """Return what the system keeps."""
        page.evaluate("document.querySelector('iframe').src = 'about:blank'")
        page.wait_for_function("calls.at(-1)[0] === 'LMSFinish'")
        assert [call for call in page.evaluate("calls") if call[-1] != "true"] == []
        return page.evaluate("JSON.parse(JSON.stringify(API.cmi))")

    lms.install(made[1], tmp_path, {"core": {"student_id": "1", "student_name": "North"}})
    with static_host(tmp_path) as host:
        page = visit(host.url, 900, 520).page
        frame = page.frame_locator("iframe")
        frame.get_by_label("Your answer").fill("7")
        assert page.evaluate("API.cmi.core.lesson_status") == "incomplete"
        press("Answer")
        expect(frame.locator(".pp-verdict")).to_contain_text("The rulebook says so.")
        press("Next")
        press("Blue")
        expect(frame.locator(".pp-verdict .wrong")).to_be_visible()
        kept = leave()
        assert (kept["core"]["score"]["raw"], kept["core"]["exit"]) == ("20", "suspend")

        lms.install(made[1], tmp_path, {**kept, "core": {"lesson_status": "incomplete"}})
        page.goto(f"{host.url}?again")
        press("Red")  # which is right, and too late
        expect(frame.locator(".pp-verdict .right").first).to_be_visible()
        page.evaluate("window.isDown = true")
        press("Next")
        press("Red 11")
        expect(frame.locator("#unkept")).to_be_visible()
        page.evaluate("[window.isDown, calls.length] = [false, 0]")
        for name in ("Next", "Red 11", "Next", "Red 2", "That is my answer"):
            press(name)
        expect(frame.locator(".pp-verdict .wrong")).to_be_visible()
        expect(frame.locator("#unkept")).to_be_hidden()
        kept = leave()
    assert (kept["core"]["score"]["raw"], kept["core"]["lesson_status"]) == ("60", "completed")
    answers = [(each["student_response"], each["result"]) for each in kept["interactions"].values()]
    assert answers == [
        ("7", "correct"),
        ("Blue", "wrong"),
        ("R11", "correct"),
        ("Red 11", "correct"),
        ("Red 2", "wrong"),
    ]
    assert {path for path, _ in host.sent if "package" in path} == {"/package/index.html"}
