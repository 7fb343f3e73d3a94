"""Small operations on the notes of a position."""

from dataclasses import replace

from prophecies.core.events import Line, Notes
from prophecies.records.record import Record, bare

EARLIER = "earlier"  # marks the first event of a side line that was once the game itself


def is_earlier(line: Line) -> bool:
    return EARLIER in line[0].notes.annotations


def with_topic(notes: Notes, topic: str, value: object) -> Notes:
    return replace(notes, annotations={**notes.annotations, topic: value})


def without(notes: Notes, topic: str) -> Notes:
    return replace(notes, annotations={k: v for k, v in notes.annotations.items() if k != topic})


def marked(line: Line, topic: str, value: object) -> Line:
    """Annotate a line's first event."""
    return (replace(line[0], notes=with_topic(line[0].notes, topic, value)), *line[1:])


def unmarked(line: Line, topic: str) -> Line:
    return (replace(line[0], notes=without(line[0].notes, topic)), *line[1:])


def without_notes(record: Record) -> Record:
    return record.with_notes([Notes()] * (len(record.events) + 1))


def joined_comments(first: str, second: str) -> str:
    if f"\n{second}\n" in f"\n{first}\n":
        return first
    return second if f"\n{first}\n" in f"\n{second}\n" else f"{first}\n{second}".strip("\n")


def both(first: Notes, second: Notes) -> Notes:
    """Keep all that either has. What they share stands once."""
    annotations = {**second.annotations, **first.annotations}
    for topic, value in second.annotations.items():
        if isinstance(value, dict) and isinstance(annotations[topic], dict):  # reviews, by seat
            annotations[topic] = {**value, **annotations[topic]}
    lines = list(first.lines)
    for line in (line for line in second.lines if line not in first.lines):
        twin = next((n for n, old in enumerate(first.lines) if _is_twin(old, line)), None)
        if twin is None or not _is_twin(lines[twin], line):
            lines.append(line)
        else:
            pairs = zip(lines[twin], line, strict=False)
            shared = tuple(replace(old, notes=both(old.notes, new.notes)) for old, new in pairs)
            lines[twin] = shared + max(lines[twin], line, key=len)[len(shared) :]
    comment = joined_comments(first.comment, second.comment)
    return Notes(comment, tuple(lines), annotations, {**second.extra, **first.extra})


def _is_twin(a: Line, b: Line) -> bool:
    """One of two twins may go further."""
    marks = [line[0].notes.annotations.get(EARLIER) for line in (a, b)]
    return marks[0] == marks[1] and bare(a[: len(b)]) == bare(b[: len(a)])
