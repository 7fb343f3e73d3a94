"""The samples' texts follow the viewer's language, and a person's own never do."""

import pytest

from prophecies import bundled
from prophecies.core.languages import names, speaking
from prophecies.files import saving
from prophecies.records import storage
from scripts import catalogues
from tests import made_up
from tests.driver import Driver

SAMPLE = bundled.sample_records()["joint-finish"]
COMMENT = SAMPLE.events[4].notes.comment


@pytest.fixture
def page(monkeypatch):
    monkeypatch.setitem(names(), made_up.CODE, "")
    with made_up.offered():
        yield Driver("replay?sample=joint-finish&step=5").act("speak", made_up.CODE)


def stored(page):
    return storage.loads(page.click("download", ".json").downloads[-1][1].decode())


def test_a_samples_texts_are_translated_on_the_page_and_not_in_its_record(page):
    assert made_up.made_up(COMMENT) in page.text and made_up.made_up(SAMPLE.title) in page.text
    page.click("edit")
    assert page.page.draft == made_up.made_up(COMMENT)
    assert stored(page.click("comment", comment=page.page.draft)) == SAMPLE
    assert made_up.plain_words(page.act("go", "replay").frame["html"]) == []


def test_a_persons_own_comment_and_title_stay_as_written(page):
    page.click("edit").click("comment", comment="Next note")
    assert "Next note" in page.text and stored(page).events[4].notes.comment == "Next note"
    sheet = (bundled.SAMPLE_GAMES / "score-sheet.csv").read_bytes()
    assert (
        SAMPLE.title
        in page.act("go", "replay").upload("upload", {f"{SAMPLE.title}.csv": sheet}).text
    )


def test_the_catalogues_are_offered_the_translated_games_samples(monkeypatch):
    monkeypatch.setattr(catalogues, "sources", tuple)
    offered = {entry.id for entry in catalogues.template() if entry.id}
    seven = (record for record in bundled.sample_records().values() if record.game == "seven")
    assert {COMMENT, SAMPLE.title} < offered
    assert offered == {text for record in seven for text in bundled.sample_texts(record)}
    assert all(str(bundled.said(text)) == text for text in offered)  # so none has a brace


def test_a_shared_page_is_in_the_language_of_whoever_shares_it(page):
    shared = page.click("share", False).downloads[-1][1].decode()
    assert f'<html lang="{made_up.CODE}">' in shared and made_up.made_up(SAMPLE.title) in shared
    assert COMMENT not in shared and '"Pause"' not in shared
    assert made_up.plain_words(shared, SAMPLE.names) == []
    with speaking(made_up.CODE):
        other = saving.written(bundled.sample_records()["biblical-close-race"], ".html").decode()
    assert '<html lang="en">' in other and made_up.made_up("Autoplay") not in other
