"""One sample game of each kind, word for word. Other tests assert what happened, not how it is put.

After a change of wording, write the files anew with `python -m tests.games.test_transcripts`, and
read the difference.
"""

from itertools import pairwise
from pathlib import Path

import pytest

from prophecies import bundled, catalog
from prophecies.core.events import states_along
from prophecies.core.rules import Audience, Waiting
from prophecies.kit.board import Scene

FOLDER = Path(__file__).with_name("transcripts")
SAMPLES = {
    "seven": "joint-finish",
    "biblical": "biblical-wandering-daniel",
    "adventure": "adventure-final-battle",
}


def transcript(game):
    """Give the news of each event, and each prompt the first time that it is shown."""
    record = bundled.sample_records()[SAMPLES[game]]
    board, rules, names = catalog.kit_for(game).board, catalog.rules_for(record), record.names
    lines, shown = [], set()
    for states in pairwise(states_along(rules, record.events)):
        before, after = (rules.view(state, Audience.ALL) for state in states)
        lines += board.news(before, after, names)
        prompts = [board.prompt(after, Scene(names))]
        if isinstance(turn := rules.turn(states[1]), Waiting):
            prompts.append(board.prompt(rules.view(states[1], turn.seats[0]), Scene(names, True)))
        lines += (f"> {prompt}" for prompt in prompts if prompt not in shown)
        shown.update(prompts)
    return "".join(f"{line}\n" for line in lines)


@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_sample_game_is_told_as_its_transcript(game):
    assert transcript(game).splitlines() == (FOLDER / f"{game}.txt").read_text("utf-8").splitlines()


if __name__ == "__main__":
    for game in catalog.GAMES:
        (FOLDER / f"{game}.txt").write_text(transcript(game), "utf-8")
