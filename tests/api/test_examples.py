"""Every public name has a docstring with an example, and the example runs."""

import doctest
import inspect
import shutil

import pytest

import prophecies
from prophecies import bundled, lab, rl, widgets

MODULES = (prophecies, lab, rl, widgets)
GIVEN = {"prophecies": prophecies, "lab": lab, "rl": rl}
GIVEN |= {name: getattr(widgets, name) for name in widgets.__all__}


def is_ours(kind):
    return kind.__module__.startswith("prophecies")


def members(kind):
    """Yield what we add to a class, and not what overrides a library's own method."""
    libraries = [base for base in kind.__mro__ if not is_ours(base)]
    for name in dir(kind):
        if name[0] != "_" and not any(name in vars(base) for base in libraries):
            yield inspect.getattr_static(kind, name)


NAMES = [getattr(module, name) for module in MODULES for name in module.__all__]
MEMBERS = [member for kind in NAMES if inspect.isclass(kind) for member in members(kind)]
METHODS = [m for m in MEMBERS if inspect.isfunction(m) or isinstance(m, classmethod)]
PUBLIC = {thing.__qualname__: thing for thing in (*NAMES, *METHODS)}


@pytest.mark.slow
@pytest.mark.parametrize("name", PUBLIC)
def test_the_example_runs(name, tmp_path, monkeypatch):
    import altair

    monkeypatch.chdir(tmp_path)
    if name == "load_lesson":
        shutil.copy(bundled.NOTEBOOKS / "tutorial.ipynb", tmp_path)
    text = PUBLIC[name].__doc__ or ""
    examples = doctest.DocTestParser().get_doctest(text, dict(GIVEN), name, name, 0)
    with altair.renderers.enable():  # puts back the renderer, which `offline_charts` changes
        outcome = doctest.DocTestRunner().run(examples)
    assert outcome.attempted and not outcome.failed


def test_every_public_property_is_described():
    assert [m.fget.__qualname__ for m in MEMBERS if isinstance(m, property) and not m.__doc__] == []
