"""The notebooks and sample games, whether installed from a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

NOTEBOOKS = _ROOT / "notebooks"
SAMPLE_GAMES = _ROOT / "data" / "sample_games"


def sample_paths() -> dict[str, Path]:
    """Return each annotated sample's file by its name."""
    return {path.stem: path for path in sorted(SAMPLE_GAMES.glob("*.json"))}
