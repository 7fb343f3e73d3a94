import re
from pathlib import Path

import prophecies


def test_a_child_that_a_has_rule_styles_is_named_by_more_than_its_position():
    """Or Chromium restyles every such child on the page at each move, whether or not it matches."""
    sheets = [path.read_text("utf-8") for path in Path(prophecies.__file__).parent.rglob("*.css")]
    unnamed = r":has\([^{\n]*\) (?:> )?(?:\*|:(?:nth|first|last)-)[^{\n]*"
    assert sheets and [rule for css in sheets for rule in re.findall(unnamed, css)] == []
