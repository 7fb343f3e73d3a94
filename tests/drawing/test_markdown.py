"""Users' Markdown and formulas are typeset with nothing lost, and stay harmless."""

import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from prophecies.drawing.markdown import phrase, plainly, prose


def words(html):
    return "".join(unescape(re.sub("<[^>]*>", "", html)).split())


@pytest.mark.parametrize("set_", [prose, phrase])
@pytest.mark.parametrize(
    ("typed", "formulas", "shown"),
    [
        ("$3*4*5$", 1, "3*4*5"),
        ("3*4*5", 0, "3*4*5"),
        (r"$\{x_1,\, x_2\}$ and $ y_1 $", 2, "{x1,x2}andy1"),
        (r"$\Big\{ a \big\rangle$", 1, "{a⟩"),
        ("$5 and $10", 0, "$5and$10"),
        ("5 $ or 10 $, and 5$ or 10$", 0, "5$or10$,and5$or10$"),
        ("A$h beats Ro$e in H$_2$O", 1, "A$hbeatsRo$einH2O"),
        ("Price ($) and cost ($)", 0, "Price($)andcost($)"),
        ("$5 or $x$", 1, "$5orx"),
        (r"\$a\$", 0, "$a$"),
        (r"\(a_1\), \\(b\\), \[c^2\]", 3, "a1,b,c2"),
        ("$$\na\n- b\n=\nc\n$$", 1, "a−b=c"),
        ("\\begin{align}\na &= b \\\\\nc &= d\n\\end{align}", 1, "a=bc=d"),
        (r"$$\begin{aligned} a &= b \\[2pt] c &= d \end{aligned}$$", 1, "a=bc=d"),
        (r"\begin{eqnarray} a &=& b \end{eqnarray}", 1, "a=b"),
        (r"$\begin{pmatrix} {c} & 2 \\ 3 & 4 \end{pmatrix}$", 1, "(c234)"),
        (r"$\text{<b>25\%</b>} < 3$", 1, "<b>25%</b><3"),
        (r"$\newcommand{\twice}[1]{#1+#1}$ $\twice{ab}$", 1, "ab+ab"),
    ],
)
def test_formulas_are_typeset_and_prices_are_not(set_, typed, formulas, shown):
    html = set_(typed)
    assert (html.count("<math"), words(html)) == (formulas, shown)
    assert "<b>" not in html


@pytest.mark.parametrize(
    "tex",
    [r"\frac{1}{", r"\frac{1}", r"\fract{1}{2}", "x^", "{a", "50% of x", r"\def\a#1{\a{#1#1}}\a x"],
)
def test_a_formula_with_a_slip_is_shown_as_typed(tex):
    assert phrase(f"${tex}$ then $y$").startswith(
        f'<code class="pp-slip">${tex}$</code> then <span'
    )


@pytest.mark.parametrize(
    ("short", "long"),
    [
        (r"\binom42=6", r"\binom{4}{2}=6"),
        (r"\frac{1}23 + \sqrt23", r"\frac{1}{2}3 + \sqrt{2}3"),
        (r"\mathbb E", r"\mathbb{E}"),
        (r"\text{if $x$ is}", r"\text{if }x\text{ is}"),
    ],
)
def test_tex_means_the_same_in_its_short_forms(short, long):
    assert "<math" in phrase(f"$${short}$$") == phrase(f"$${long}$$")


def test_only_the_signs_that_our_font_has_are_set_in_it():
    """WebKit would leave the others out, a minus among them."""
    html = phrase(r"$$\sum_k \bar{x} - \hat{p} \pm \overline{AB} \to (1)$$")
    signs = re.findall(r'<mo( class="grows")?(?: [^>]*)?>(.)', html)
    assert "".join(sign for grows, sign in signs if grows) == "∑‾‾()"
    assert "".join(sign for grows, sign in signs if not grows) == "−^±→"


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        (r"Is $\frac{a+b}{2}$ < $5?", "Is (a+b)/2 < $5?"),
        (r"$2\frac12$, $\sqrt{n}$ or $\binom{4}{2}$?", "2 1/2, √n or (4 2)?"),
        (r"$\sqrt[3]{8}$", "8^(1/3)"),
        (r"$\bar{x}^{10}$ and $P(A \cup B)$", "x̄^10 and P(A∪B)"),
        ("$\\text{a\x01 <b>}$ $\\frac{$", r"a <b> $\frac{$"),
    ],
)
def test_where_only_text_can_stand_a_formula_is_one_line(typed, line):
    assert plainly(typed).replace("\xa0", " ") == line


def test_aligned_lines_are_rows():
    assert prose(r"$$\begin{aligned} a &= b \\ c &= d \end{aligned}$$").count("<mtd") == 4
    assert prose(r"$$a \\ b$$").count("<mtr") == 2


def test_a_formula_keeps_its_signs_in_a_table_or_a_quotation_and_code_has_none():
    assert prose("|a|b|\n|-|-|\n|$P(A|B)$|2|").count("<td>") == 2
    assert words(prose("> $$\n> a\n> $$")) == "a"
    for code in ("`$a$`", "```\n$a$\n```", "~~~\n$a$\n~~~", "    $a$"):
        assert words(prose(code)) == "$a$"


def test_a_comment_takes_markdown_and_a_question_stays_as_typed():
    typed = "**Bold** <i>\n[here](https://a.invalid/)"
    html = "<p><strong>Bold</strong> &lt;i&gt;<br />\nhere (https://a.invalid/)</p>\n"
    assert prose(typed) == html
    assert unescape(phrase(typed)) == typed


def test_a_comment_past_a_limit_is_shown_whole_as_text():
    for typed in (">" * 200 + " end", "|a" * 300 + "\n" + "|-" * 300 + "\nx" * 300):
        assert unescape(prose(typed)) == f'<p class="pp-text">{typed}</p>'


PIECES = [
    *(
        "<img src=x onerror=a()>",
        "![a](//a.invalid/a)",
        "[a](javascript:a())",
        "<http://a.invalid>",
    ),
    *(r"\href{//a.invalid}{a}", r"\style{a:url(b)}{a}", r"\text{<script>}", r'\color{" onload="}'),
    *("$", "$$", "```", "\n", " ", '"', "{", "}", "\\", "&", "x", "^", r"\frac", r"\unicode{3c}"),
]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_nothing_can_run_or_fetch(text):
    assert "<math" not in plainly(f"${text}$")
    for html in (prose(text), phrase(text), prose(f"${text}$")):
        for tag in re.findall("<([^>]*)>", html):
            name, *attributes = re.sub('"[^"]*"', "", tag).split()
            assert name not in ("a", "img", "script")
            assert not re.search("on\\w+=|src|href|\\bstyle", " ".join(attributes))
