import json
import pickle
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from voluptuous import Invalid

from prophecies.core.languages import speaking
from prophecies.core.messages import Message, all_of, figure, in_english, ordinal, paragraph
from prophecies.drawing.html import marked_up
from prophecies.games.seven.engine.cards import deck
from prophecies.records.stored_words import stored_words, words_data
from tests import made_up

QUICK = settings(derandomize=True, deadline=None, max_examples=80, database=None)
WORDS = st.recursive(
    st.text(max_size=8)
    | st.sampled_from([card.said for card in deck(4)])
    | st.builds(ordinal, st.integers(1, 9))
    | st.builds(figure, st.floats(-1e6, 1e6), st.sampled_from(["", ".0%", "+.2f", ",.1f", "g"])),
    lambda inner: (
        st.builds(all_of, st.lists(inner, max_size=4))
        | st.builds(paragraph, inner, inner)
        | st.builds(
            lambda n, who: Message.counted("{who}: one", "{who}: {count}", n, who=who),
            st.integers(0, 3),
            inner,
        )
    ),
    max_leaves=8,
)
SENTENCES = st.lists(
    st.sampled_from(
        ["{a}", "{a:.0%}", "{a:d}", "{a:.2}", "{count}", "{", "}", "<", "Red", "{a.b}"]
    ),
    max_size=3,
).map("".join)
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | SENTENCES,
    lambda inner: st.tuples(
        SENTENCES, st.fixed_dictionaries({"a": inner, "count": inner}), SENTENCES, SENTENCES
    ).flatmap(lambda whole: st.integers(0, 4).map(lambda size: list(whole[:size]))),
    max_leaves=6,
)


def in_each_language(words):
    for code in ("en", "de", "ja", made_up.CODE):
        with made_up.offered(), speaking(code):
            said = str(words), isinstance(words, Message) and marked_up(words)
        yield said


@QUICK
@given(WORDS)
def test_words_stored_in_one_language_are_read_in_any_other(words):
    with speaking("de"):
        data = json.loads(json.dumps(words_data(words)))
    read = pickle.loads(pickle.dumps(stored_words(data)))
    assert list(in_each_language(read)) == list(in_each_language(words))
    assert words_data(read) == data and isinstance(data, str) == isinstance(words, str)


@QUICK
@given(JUNK)
def test_whatever_is_accepted_can_be_said(data):
    try:
        words = stored_words(data)
    except Invalid:
        return
    assert all(len(text) < 10_000 for text, _ in in_each_language(words))


def nested(sentence, depth):
    return [sentence, {"a": nested(sentence, depth - 1)}] if depth else ""


@pytest.mark.parametrize(
    "data",
    [
        *([text, {"a": 1}] for text in ("{a.real}", "{a[0]}", "{a!r}", "{}", "{b}", "{a", "")),
        *([text, {"a": 1.5}] for text in ("{a:999999}", "{a:.9999f}", "{a:{a}}", "{a:d}")),
        *(["{a:.0%}", {"a": value}] for value in ("1", ["Red"], None, 1e300, float("nan"))),
        ["one", {"count": 1.5}, "", "many"],
        ["one", {}, "", "many"],
        ["a", {}, "", "", "more"],
        ["a" * 10_001],
        nested("{a}", 21),
        nested("{a}" * 9, 9),
        *(None, 1, [], {}, [1], ["a", []]),
    ],
)
def test_what_could_fail_or_flood_is_refused(data):
    with pytest.raises(Invalid):
        stored_words(data)


def test_a_value_that_is_not_said_is_not_stored():
    assert words_data(Message("Not {worse}.", worse="R1", better="R2")) == [
        "Not {worse}.",
        {"worse": "R1"},
    ]


def test_a_message_that_could_not_be_read_back_is_stored_as_english():
    assert words_data(Message("{name!r:>5}", name="a")) == "  'a'"


@pytest.mark.parametrize("entry", ["{count} {a}", "{a:.0%}", "{a} {a}"])
def test_a_sentence_whose_entry_no_longer_fits_is_said_in_english(entry):
    words = stored_words(["Gone: {a}", {"a": "long " * 20}])
    with speaking("de"):
        assert str(words) == in_english(words)
    with (
        made_up.offered(),
        speaking(made_up.CODE),
        patch.object(made_up, "made_up", lambda _: entry),
    ):
        assert str(words) == in_english(words)


def test_words_in_the_documented_form_are_read():
    card = ["{suit} {number}", {"suit": ["Red", {}, "a suit"], "number": 7}, "a card"]
    values = {"card": card, "share": 0.25, "count": 2}
    words = stored_words(["{card}: once", values, "", "{card}: {count} times, {share:.0%}"])
    assert str(words) == "Red 7: 2 times, 25%"
    with speaking("ja"):
        assert "赤" in str(words)
