"""Bring each language's catalogue in step with the source, and compile it.

    python -m scripts.catalogues        # every language
    python -m scripts.catalogues fr     # one language, which may be new

It lists what is left to translate or to mend. docs/languages.md says how to add a language.
"""

import ast
import io
import json
import sys
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from string import Formatter

from babel import Locale
from babel.messages import Catalog, Message, mofile, pofile
from babel.messages.extract import extract_from_file

from prophecies import bundled, catalog
from prophecies.core.languages import ENGLISH, FOLDER
from prophecies.core.terms import TYPED

PACKAGE = FOLDER.parent
ONLY_ENGLISH = ("games/adventure/", "games/biblical/", "lab/", "cli.py")
# What makes a message, and how many texts each takes.
_MAKERS = {"Message": 1, "Message.counted": 2, "Message.within": 2, "Term.within": 2}
_KEYWORDS = {"Message": None, "counted": (1, 2), "within": ((1, "c"), 2)}
_HOW_TYPED = (
    "List what people type for this, with | between the spellings. The first is the one that we "
    "write. Letter case and width do not matter."
)


def sources() -> Iterator[Path]:
    for path in sorted(PACKAGE.rglob("*.py")):
        is_english = path.relative_to(PACKAGE).as_posix().startswith(ONLY_ENGLISH)
        if not is_english or path.name == "kit.py":  # the front page offers every game
            yield path


def hidden_sentences(source: str) -> Iterator[int]:
    """Give the lines where a message is made of something that Babel cannot read."""
    for call in ast.walk(ast.parse(source)):
        if not isinstance(call, ast.Call):
            continue
        texts = call.args[: _MAKERS.get(ast.unparse(call.func), 0)]
        is_passed_on = ast.unparse(call.func) == "partial" and ast.unparse(call.args[0]) in _MAKERS
        if is_passed_on or not all(isinstance(text, ast.Constant) for text in texts):
            yield call.lineno


def template() -> Catalog:
    found = Catalog()
    for path in sources():
        where = path.relative_to(PACKAGE.parent).as_posix()
        for _, text, notes, context in extract_from_file(
            "python", path, _KEYWORDS, ["Translators:"], strip_comment_tags=True
        ):
            notes = [_HOW_TYPED, *notes] if (context or "").startswith(TYPED) else notes
            found.add(text, None, [(where, 0)], auto_comments=notes, context=context)
    for name, record in bundled.sample_records().items():
        if catalog.kit_for(record.game).is_translated:
            note = "In a sample game. Leave the players' names, such as North, as they are."
            for text in bundled.sample_texts(record):
                found.add(text, None, [(f"data/sample_games/{name}.json", 0)], auto_comments=[note])
    return found


def codes() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob("*/messages.po"))


def read(code: str) -> Catalog:
    with (FOLDER / code / "messages.po").open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    """Leave out what is unfinished, or has a wrong value and so would break its page."""
    sound = deepcopy(catalogue)
    for entry in catalogue:
        if entry.id and not (all(_forms(entry.string)) and _has_its_values(entry)):
            sound.delete(entry.id, entry.context)
    mofile.write_mo(written := io.BytesIO(), sound)
    return written.getvalue()


def names() -> dict[str, str]:
    """Name each language in itself, for the menu."""
    own = {code: Locale.parse(code, sep="-").display_name or code for code in (ENGLISH, *codes())}
    return {code: name[0].upper() + name[1:] for code, name in own.items()}


def terms() -> dict[str, dict[str, str]]:
    """Gather what may be typed in each language, for readers that take any of them."""
    return {
        code: {
            entry.context: str(entry.string)
            for entry in read(code)
            if entry.context and entry.context.startswith(TYPED) and entry.string
        }
        for code in codes()
    }


def faults(catalogue: Catalog, source: Catalog) -> Iterator[str]:
    """List the entries that are missing or stale, and those whose values are not the source's."""
    wanted = {(entry.context, entry.id) for entry in source if entry.id}
    held = {(entry.context, entry.id): entry for entry in catalogue if entry.id}
    yield from (f"stale: {text!r}" for _, text in held.keys() - wanted)
    for key in wanted:
        entry = held.get(key)
        if entry is None or entry.fuzzy or not all(_forms(entry.string)):
            yield f"missing: {key[1]!r}"
        elif not _has_its_values(entry):
            yield f"other values than its source: {entry.id!r}"


def _forms(text: object) -> tuple[str, ...]:
    return tuple(text) if isinstance(text, tuple | list) else (str(text or ""),)


def _fields(text: str) -> set[tuple[str, str | None, str | None]]:
    return {(name, spec, how) for _, name, spec, how in Formatter().parse(text) if name is not None}


def _has_its_values(entry: Message) -> bool:
    """A plural's form for one may spell its count out, as in "one cube"."""
    source = set().union(*map(_fields, _forms(entry.id)))
    try:
        *early, last = map(_fields, _forms(entry.string))
    except ValueError:  # a brace with no partner
        return False
    return last == source and all({f[0] for f in form ^ source} <= {"count"} for form in early)


def update(code: str, source: Catalog) -> Catalog:
    path = FOLDER / code / "messages.po"
    catalogue = read(code) if path.exists() else Catalog(code.replace("-", "_"), fuzzy=False)
    catalogue.update(source, no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    catalogue = read(code)
    path.with_suffix(".mo").write_bytes(compiled(catalogue))
    return catalogue


def main() -> None:
    source = template()
    for code in sys.argv[1:] or codes():
        for fault in sorted(faults(update(code, source), source)):
            print(f"{code}: {fault}")
    for name, listing in (("names.json", names()), ("terms.json", terms())):
        text = json.dumps(listing, ensure_ascii=False, indent=1)
        (FOLDER / name).write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
