"""Every sign of a formula leaves ink, in Firefox and in WebKit."""

from prophecies.drawing.html import document
from prophecies.drawing.markdown import prose
from prophecies.drawing.theme import formula_css
from tests.elsewhere.browsers import you  # noqa: F401

FORMULA = r"$$\sum_k \bar{x} - \hat{p} \to \int_0^1 \prod_k \vec{v} \pm \underbrace{a+b}_2$$"


def test_every_sign_of_a_formula_is_drawn(you, tmp_path):  # noqa: F811
    (page := tmp_path / "formula.html").write_text(
        document("A formula", formula_css(), prose(FORMULA)), "utf-8"
    )
    you.open(page.as_uri(), 800)
    you.driver.execute_async_script("document.fonts.ready.then(() => arguments[0]())")
    signs, pictures = you.all("mo"), [you.driver.get_screenshot_as_png()]
    for sign in signs:
        you.driver.execute_script("arguments[0].style.color = 'red'", sign)
        pictures.append(you.driver.get_screenshot_as_png())
    assert len(set(pictures)) == len(signs) + 1 > 10
