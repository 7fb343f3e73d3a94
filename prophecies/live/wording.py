"""What a class and a club call the same things."""

from typing import NamedTuple


class Wording(NamedTuple):
    group: str
    keeper: str
    member: str
    screen: str


def wording(is_club: bool) -> Wording:
    if is_club:
        return Wording("club", "host", "friend", "host's screen")
    return Wording("class", "teacher", "pupil", "projector")
