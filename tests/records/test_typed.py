from dataclasses import asdict, dataclass, field
from typing import Literal, NamedTuple

import pytest

from prophecies import RecordError
from prophecies.records.shapes import shaped
from prophecies.records.typed import shape_of


class Row(NamedTuple):
    seat: int | None
    by_bot: bool


@dataclass
class Sums:
    name: str
    shown: int | Literal["all"] = 0
    wins: dict[str, float] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)


def test_a_value_comes_back_as_its_own_type_and_a_later_key_is_passed_over():
    sums = Sums("North", "all", {"R7": 0.5}, [Row(None, True)])
    assert shaped(asdict(sums), shape_of(Sums), "file") == sums
    found = shaped({"name": "East", "rows": [[2, 0]], "later": 1}, shape_of(Sums), "file")
    assert found == Sums("East", rows=[Row(2, False)]) and found.rows[0].by_bot is False


@pytest.mark.parametrize(
    ("data", "place"),
    [
        ({}, "name"),
        ({"name": 1}, "name"),
        ({"name": "", "shown": "some"}, "shown"),
        ({"name": "", "wins": {"R7": "half"}}, "wins.*R7"),
        ({"name": "", "rows": [[1, 1], [1]]}, "rows.*item 2"),
        ({"name": "", "rows": [[1, 2]]}, "rows.*item 1"),
    ],
)
def test_a_fault_is_named_by_its_place(data, place):
    with pytest.raises(RecordError, match=place):
        shaped(data, shape_of(Sums), "file")
