import pytest
from voluptuous import Optional

from prophecies.core.errors import RecordError
from prophecies.records.shapes import by_key, number, one_of, only, shape, shaped, whole

SHAPE = shape({"seat": whole, "wins": by_key(number), Optional("moves", default=list): [str]})


def test_defaults_are_filled_in_and_unknown_keys_kept():
    found = shaped({"seat": 1.0, "wins": {"R7": 1}, "later": 2}, SHAPE, "It")
    assert found == {"seat": 1, "wins": {"R7": 1}, "moves": [], "later": 2}
    assert type(found["seat"]) is int


@pytest.mark.parametrize(
    ("data", "told"),
    [
        ([], 'It must be an object, not "[]".'),
        ({"wins": {}}, 'It has no "seat".'),
        ({}, 'It has no "seat" or "wins".'),
        ({"seat": True, "wins": {}}, 'It: "seat" must be a whole number, not "true".'),
        ({"seat": 0, "wins": {"R7": "x"}}, 'It: "wins", "R7" must be a number, not "x".'),
        ({"seat": 0, "wins": {}, "moves": ["a", 2]}, 'It: "moves", item 2 must be text, not "2".'),
    ],
)
def test_a_fault_is_told_with_its_place(data, told):
    with pytest.raises(RecordError) as refusal:
        shaped(data, SHAPE, "It")
    assert str(refusal.value) == told


def test_a_closed_shape_refuses_a_misspelt_key_and_an_unknown_word():
    closed = shape({"card": only({"slot": one_of(("gear", "potion"))})})
    assert shaped({"card": {"slot": "gear"}}, closed, "It") == {"card": {"slot": "gear"}}
    for card, told in (
        ({"solt": "gear"}, 'It: "card" cannot have "solt". It can have "slot".'),
        ({"slot": []}, 'It: "card", "slot" can be gear or potion, not "[]".'),
    ):
        with pytest.raises(RecordError) as refusal:
            shaped({"card": card}, closed, "It")
        assert str(refusal.value) == told
