import re
from pathlib import Path

import prophecies
from prophecies import catalog


def test_a_child_that_a_has_rule_styles_is_named_by_more_than_its_position():
    """Or Chromium restyles every such child on the page at each move, whether or not it matches."""
    sheets = [path.read_text("utf-8") for path in Path(prophecies.__file__).parent.rglob("*.css")]
    unnamed = r":has\([^{\n]*\) (?:> )?(?:\*|:(?:nth|first|last)-)[^{\n]*"
    assert sheets and [rule for css in sheets for rule in re.findall(unnamed, css)] == []


def test_no_has_rule_reaches_into_the_cards_of_a_game_that_is_played():
    """Or Chromium restyles them all at each move. It skips a rule whose first class is absent."""
    rules = re.findall(r"^ *([^/@{\n][^{\n]*)\{", catalog.kit_for("seven").board.css(), re.M)
    reaching = [rule for rule in rules if re.search(r":has\([^()]*\)+ [^{]", rule.strip())]
    assert reaching and [rule for rule in reaching if not rule.startswith(".lesson ")] == []
