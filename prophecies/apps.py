"""Pages and lessons for a notebook. They are slow to import, so that waits for a call."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from prophecies.api.game import Game
from prophecies.api.position import checked_path
from prophecies.core.rules import Seat
from prophecies.pupil_bots.entrants import BotSpec

if TYPE_CHECKING:
    from prophecies.kit.question import Lesson
    from prophecies.widgets.pages import Dashboard


def tutorial(step: int | None = None) -> "Dashboard":
    """Show the tutorial, at the step given or where the learner left it.

    >>> page = prophecies.tutorial(step=3)
    """
    from prophecies.widgets import pages

    return pages.learning(step)


def play(game: Game | None = None, *, bots: Sequence[BotSpec] = ()) -> "Dashboard":
    """Show the play page for a game. With none: the latest unfinished one, or a new one.

    The page's trait `game` is the game on it. `bots` are offered for a new game's seats: files, or
    what `lab.make_bot` returns.

    >>> game = prophecies.new_game(3, bots={"East": "easy", "South": "easy"})
    >>> prophecies.play(game).game is game
    True
    """
    from prophecies.pages.play.bot_files import checked
    from prophecies.widgets import pages

    offered = checked(bots)
    return pages.section("play", offered) if game is None else pages.playing(game, offered)


def replay(
    game: Game | str | os.PathLike[str] | None = None,
    *,
    step: int | None = None,
    player: Seat | str | None = None,
) -> "Dashboard":
    """Show the replay page for a game, a sample's name or a file, or else with games to choose.

    The page has the traits `game` and `step`. With no `player`, all hands are open.

    >>> page = prophecies.replay("joint-finish", step=12, player="North")
    >>> page.step, page.game.players[0]
    (12, 'North')
    """
    from prophecies.widgets import pages

    return pages.section("replay", {}) if game is None else pages.replaying(game, step, player)


def load_lesson(path: str | os.PathLike[str]) -> "Lesson":
    """Read a notebook that has been run and saved. None of its code is run.

    The lesson has a `title`, its `questions` in order, each with `text` and `check(answer)`, and
    `left_out`: a sentence for each output that a class cannot show.

    >>> lesson = prophecies.load_lesson("tutorial.ipynb")  # `prophecies lab` copies this one
    >>> bool(lesson.questions[0].check("Yellow"))
    True
    """
    from prophecies.lessons.reading import lesson_at

    return lesson_at(checked_path(path))


def offline_charts() -> None:
    """From now on, show every Altair chart with no network, and interactive.

    >>> import altair as alt
    >>> prophecies.offline_charts()
    >>> frame = prophecies.sample("joint-finish").to_frame()
    >>> chart = alt.Chart(frame).mark_bar().encode(x="place:O", y="count()").interactive()
    """
    from prophecies.widgets import own_charts

    own_charts.enable()
