"""What the teacher has chosen. The store keeps each field of `Settings` as JSON, by its name."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from prophecies import catalog
from prophecies.core.rules import Seat

LOBBY, GAMES, LESSON, REPLAY = "lobby", "games", "tutorial", "replay"
Projected: TypeAlias = int | Literal["debrief", "invitation"] | None  # a number is a table's id


@dataclass(frozen=True)
class Activity:
    """What all screens are doing. The teacher sets it."""

    kind: str = LOBBY
    id: int = 0
    game: str = catalog.DEFAULT_GAME
    step: int = 1
    viewer: str = "0"  # of a replay: a seat, "all" or "public"
    asked: Seat | None = None  # the seat whose move the class is asked for
    rated: list[dict[str, object]] | None = None  # the coach's stored ratings, once revealed

    def asking(self, seat: Seat | None) -> "Activity":
        """Open a replay's question, or close it."""
        return replace(self, asked=seat, rated=None)

    @property
    def question(self) -> str:
        return f"{self.step}" if self.asked is None else f"{self.step}:{self.asked}"


@dataclass(frozen=True)
class Settings:
    code: str  # pupils join with it
    key: str  # the teacher's secret
    name: str = ""  # in the list of classes
    club: bool = False  # a club has no teacher, and its sittings are evenings
    closed: bool = False
    asks_ids: bool = False
    adapters: dict[str, str] | None = None  # names by address; None if there is nothing to choose
    host: str = ""  # the one of those addresses that was chosen for the QR code
    sitting: int = 0  # the number of the latest game
    bot: str = ""
    same_deal: bool = False
    next_seed: str = ""  # if the next game's has been drawn already
    hints: bool = False
    spoilers: bool = False  # the latest game's deals may be shown before all have passed them
    shown: bool = False  # some of them may have been, so a latecomer's table gets other cards
    projected: Projected = None  # with None, the wall follows the activity
    debriefed: int = 0  # the number of the game whose debrief is projected; 0 is the latest
    activity: Activity = Activity()
