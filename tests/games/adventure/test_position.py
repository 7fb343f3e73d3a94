"""A position in place of the draft."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import prophecies
from prophecies import IllegalMove
from prophecies.api.game import record_of
from prophecies.games.adventure.kit import KIT

THREE, TWO = "artifacts=dawn-shard,star-loom,horizon-key", "artifacts=moon-sextant,rain-chalice"


def position(words, **more):
    return prophecies.setup(2, game="adventure", moves=[f"position {words}"], seed=1, **more)


def test_a_position_is_played_out_saved_and_read_again(tmp_path):
    words = "ranger strength=8 items=oak-shield mystic space=3 magic=0 next=fight 3=ash-wolf"
    start = position(words)
    ranger, mystic = start.view().world.heroes
    assert (ranger.health, ranger.items, mystic.magic) == (8, ("oak-shield",), 0)
    assert start.awaited == (1,) and str(start.moves()[0]) == "fight ash-wolf strength"
    events = record_of(start).events
    assert KIT.engine.conceal(start._table.rules, events, 0) == events
    game = position(words, bots={0: "expert", 1: "expert"}, options={"artifacts": 1})
    game.save(tmp_path / "game.json")
    assert game.finished and prophecies.load(tmp_path / "game.json").result() == game.result()


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("ranger", "2 different"),
        ("ranger ranger", "2 different"),
        ("gold=3 ranger mystic", "gold=3"),
        ("ranger gold=16 mystic", "gold=16"),
        ("ranger health=6 mystic", "never above"),
        ("ranger items=ash-wolf mystic", "ash-wolf"),
        ("ranger mystic 15=ash-wolf", "ash-wolf"),
        ("ranger mystic 3=ash-wolf 4=ash-wolf", "twice"),
        ("ranger mystic 3=ash-wolf,ogre-calf,fen-hydra", "room"),
        ("ranger next=duel mystic", "final battle"),
        (f"ranger {THREE} next=duel mystic {TWO}", "final battle"),
        (f"ranger {THREE},moon-sextant mystic", "over"),
    ],
)
def test_an_impossible_position_says_why(words, why):
    with pytest.raises(IllegalMove, match=why):
        position(words)


SETTINGS = st.lists(
    st.sampled_from(
        f"""space=9 space=15 space=20 health=1 strength=1 magic=0 gold=15 gold=-1 = 9= {THREE} {TWO}
        next=round next=fight next=use next=duel items=pepper-brandy abilities=blink 9=fen-hydra
        15=oak-shield 18=sword-drill 0=ash-wolf druid""".split()
    ),
    max_size=4,
).map(" ".join)


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(SETTINGS, SETTINGS)
def test_any_position_is_refused_or_can_be_played_and_drawn(one, other):
    game = None
    with suppress(IllegalMove):
        game = position(f"ranger {one} mystic {other}")
    for _ in range(15):
        if game and not game.finished:
            game.play(game.moves()[-1])
    assert not game or game.position()._repr_svg_().startswith("<svg")
