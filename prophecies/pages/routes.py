"""From an address to a page."""

from contextlib import suppress

from prophecies import catalog
from prophecies.core.errors import PropheciesError, quoted
from prophecies.core.messages import Message
from prophecies.core.words import parse_count
from prophecies.files import formats, links
from prophecies.kit import AnyKit
from prophecies.library.importing import NotesOnFile
from prophecies.pages.choosers import UnfinishedGames
from prophecies.pages.context import Context
from prophecies.pages.framework.page import Page, Query
from prophecies.pages.learn.lesson import LearnPage, PracticePage
from prophecies.pages.learn.puzzles import PuzzlePage, collection
from prophecies.pages.learn.rules import RulesPage
from prophecies.pages.play.game import PlayPage
from prophecies.pages.play.seating import SeatingPage
from prophecies.pages.replay.entry import EntryPage
from prophecies.pages.replay.game import ReplayPage
from prophecies.pages.replay.game_list import GameListPage
from prophecies.pages.replay.season import SeasonPage
from prophecies.pages.replay.study import Study


def open_page(context: Context, section: str, query: Query) -> Page:
    """Open a page. If its game cannot be opened, open the section's first page and say why."""
    kit = catalog.kit_or_default(str(query.get("kind")))
    if section == "learn" and "puzzle" in query and kit.coach:
        return PuzzlePage(
            kit, collection(kit, context.library), parse_count(query["puzzle"]), context
        )
    if section == "learn" and query.get("lesson") in context.lessons:
        return PracticePage(str(query["lesson"]), query, context)
    if section == "learn" and "lesson" in query:
        tutorial = LearnPage(kit, {}, context)
        tutorial.notice = Message("There is no lesson {name} here.", name=quoted(query["lesson"]))
        return tutorial
    if section == "learn":
        return LearnPage(kit, query, context)
    if section == "rules":
        return RulesPage(kit)
    home = (
        SeatingPage(
            context.library,
            kit,
            False,
            context.bot_files,
            unfinished=UnfinishedGames(context.library),
        )
        if section == "play"
        else GameListPage(context, kit, query)
    )
    try:
        return (
            _play(context, query) if section == "play" else _replay(context, kit, query)
        ) or home
    except PropheciesError as error:
        home.notice = error.words
        return home


def _play(context: Context, query: Query) -> Page | None:
    if "game" in query:
        page = PlayPage(context, context.library.at(str(query["game"])), query)
        return (page.quiz() if "quiz" in query else None) or page
    if "like" in query:
        name = str(query["like"])
        like = context.library.at(name).stored().record
        kit = catalog.kit_for(like.game)
        return SeatingPage(
            context.library, kit, False, context.bot_files, like=like, like_name=name
        )
    if "new" not in query:
        for saved, _ in context.library.under_way(str(query.get("kind") or "")):
            with suppress(PropheciesError):  # the list in Replay says what is wrong with it
                return PlayPage(context, saved, query)
    return None


def _replay(context: Context, kit: AnyKit, query: Query) -> Page | None:
    if "sample" in query:
        study = Study(context.library, context.library.sample(str(query["sample"])))
    elif "game" in query:
        study = Study(context.library, context.library.at(str(query["game"])))
    elif "link" in query:
        with formats.naming(Message("The link")):
            found = formats.one_game(links.unpacked(text := str(query["link"])))
            study = Study(context.library, NotesOnFile(context.library, found, ""))
        study.origin = {"link": text}
    elif "entry" in query:
        return EntryPage(context.library.at(str(query["entry"])))
    elif "enter" in query and kit.sheet:
        return SeatingPage(context.library, kit, for_entry=True)
    elif "season" in query and kit.stats.summaries:
        return SeasonPage.at(context.library, kit, str(query["season"]))
    else:
        return None
    page = ReplayPage(context, study)
    if not study.restore(query):
        page.notice = Message("That side line is no longer here. This is the game where it began.")
    elif "retry" in query:
        seat, number = parse_count(query["retry"]), parse_count(query.get("mistake"), 1)
        return page.reviewing.mistakes(seat, number)
    return page
