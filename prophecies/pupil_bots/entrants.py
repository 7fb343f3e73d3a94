"""Who plays: a built-in bot, a pupil's file, or functions from a notebook."""

import io
import linecache
import marshal
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from types import CodeType
from typing import Any, TypeAlias

from prophecies import catalog
from prophecies.core.errors import PropheciesError, quoted
from prophecies.core.words import listed, printable
from prophecies.kit import AnyKit
from prophecies.records.limits import MAX_BYTES, MAX_NAME
from prophecies.records.record import name_key


@dataclass(frozen=True, repr=False)
class Entrant:
    """A bot as data, so that a worker needs neither the teacher's disk nor the notebook."""

    name: str
    code: bytes | None = None  # a file's contents or pickled functions; None for a built-in bot
    path: str = ""  # of the file
    lines: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the pupil's, by file name

    @property
    def origin(self) -> str:
        """What a record calls the bot. A pupil's `easy` must not pass for the built-in one."""
        if self.code is None:
            return self.name
        return f"{self.name}.py" if self.path else f"{self.name} (notebook)"

    def __repr__(self) -> str:
        return f"<Bot {self.name}>"


BotSpec: TypeAlias = Entrant | str | os.PathLike[str]


def built_in_bots(game: str = catalog.DEFAULT_GAME) -> list[str]:
    """List the names of a game's built-in bots, weakest first.

    >>> lab.built_in_bots()
    ['random', 'easy', 'medium', 'expert']
    """
    return list(catalog.kit_for(game).bots.by_name)


def make_bot(name: str, **functions: Callable[[Any], object]) -> Entrant:
    """Make a bot of functions, as they are now.

    >>> mine = lab.make_bot("mine", bid=lambda view: (3, 2, 2), play=lambda view: view.legal[0])
    >>> game = prophecies.new_game(3, bots={"East": mine, "South": "easy"})
    """
    if not isinstance(name, str):
        raise PropheciesError('A bot begins with its name: make_bot("mine", bid=bid, play=play).')
    for role, function in functions.items():
        if not callable(function):
            raise PropheciesError(f"{role} must be a function, not {quoted(function)}.")
    try:
        code, files = _pickled(functions)
    except Exception as error:  # pickling runs the objects' own code, which may raise anything
        raise PropheciesError(
            f"The bot {quoted(name)} uses something that cannot be copied to its process: {error}"
        ) from None
    return Entrant(_tidy(name), code, lines={file: linecache.getlines(file) for file in files})


def _pickled(functions: Mapping[str, Callable[[Any], object]]) -> tuple[bytes, set[str]]:
    """Copy functions with all that they use, and name the cells or files that they come from."""
    import cloudpickle

    files = {each.__code__.co_filename for each in functions.values() if hasattr(each, "__code__")}

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, item: object) -> Any:
            if not isinstance(item, CodeType):
                return super().reducer_override(item)
            files.add(item.co_filename)  # which cloudpickle would drop, and a fault needs
            return marshal.loads, (marshal.dumps(item),)

    data = io.BytesIO()
    Pickler(data).dump(functions)
    return data.getvalue(), files


def from_file(path: Path, kit: AnyKit) -> Entrant:
    _check_scripted(kit)
    try:
        with path.open("rb") as file:
            code = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise PropheciesError(f"{path}: The bot cannot be read: {error.strerror}.") from None
    if len(code) > MAX_BYTES:
        raise PropheciesError(f"{path}: A bot file can have at most {MAX_BYTES // 10**6} MB.")
    where = str(path.absolute())
    lines = [line.decode("utf-8-sig", "replace") for line in code.splitlines()]
    return Entrant(_tidy(path.stem), code, where, {where: lines})


def is_folder(spec: BotSpec, kit: AnyKit) -> bool:
    if isinstance(spec, Entrant) or spec in kit.bots.by_name or spec == "":
        return False
    return os.path.isdir(spec)  # noqa: PTH112 (Path.is_dir raises on a name that is too long)


def specs_in(bots: Any) -> list[BotSpec]:
    specs = list(bots) if isinstance(bots, Iterable) and not isinstance(bots, str) else [bots]
    for spec in specs:
        if not isinstance(spec, Entrant | str | os.PathLike):
            raise PropheciesError(
                f"{quoted(spec)} is not a bot. Give a built-in name, a file, or "
                'make_bot("mine", bid=bid, play=play).'
            )
    return specs


def entrants_of(specs: Iterable[BotSpec], kit: AnyKit) -> list[Entrant]:
    """Find the bots. A folder stands for its Python files, in the order of their names."""
    found: list[Entrant] = []
    for spec in specs:
        if isinstance(spec, Entrant):
            _check_scripted(kit)
            found.append(spec)
        elif isinstance(spec, str) and spec in kit.bots.by_name:
            found.append(Entrant(spec))
        elif is_folder(spec, kit):
            found += (from_file(path, kit) for path in _files_in(Path(spec)))
        elif Path(spec).suffix.lower() == ".py":
            found.append(from_file(Path(spec), kit))
        else:
            others = ", a Python file, or a folder of them" if kit.bots.scripting else ""
            raise PropheciesError(
                f"There is no bot {quoted(spec)}. Choose {listed(kit.bots.by_name, 'or')}{others}."
            )
    return found


def labels_of(entrants: Iterable[Entrant]) -> tuple[str, ...]:
    """Number the repeats of a name, since the players of a record must differ."""
    labels: dict[str, str] = {}
    for entrant in entrants:
        tries = (f"{entrant.name} {n}" if n > 1 else entrant.name for n in count(1))
        label = next(label for label in tries if name_key(label) not in labels)
        labels[name_key(label)] = label
    return tuple(labels.values())


def _files_in(folder: Path) -> list[Path]:
    paths = [
        path
        for path in sorted(folder.glob("*.[pP][yY]"))
        if not path.name.startswith(("_", ".")) and not path.is_dir()
    ]
    if not paths:
        raise PropheciesError(f"{folder}: The folder has no Python files.")
    return paths


def _check_scripted(kit: AnyKit) -> None:
    if kit.bots.scripting is None:
        raise PropheciesError(
            f"{kit.title} takes only its built-in bots: {listed(kit.bots.by_name)}."
        )


def _tidy(name: str) -> str:
    """Make a name that a record and a terminal can hold, with room for a number after it."""
    return printable(name.encode(errors="replace").decode()).strip()[: MAX_NAME - 8] or "bot"
