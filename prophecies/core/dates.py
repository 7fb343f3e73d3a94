"""Dates as a page says them. The names and their order come from the catalogue."""

from datetime import datetime

from prophecies.core.messages import Message

_MONTHS = (
    Message.within("a month in a date", "January"),
    Message.within("a month in a date", "February"),
    Message.within("a month in a date", "March"),
    Message.within("a month in a date", "April"),
    Message.within("a month in a date", "May"),
    Message.within("a month in a date", "June"),
    Message.within("a month in a date", "July"),
    Message.within("a month in a date", "August"),
    Message.within("a month in a date", "September"),
    Message.within("a month in a date", "October"),
    Message.within("a month in a date", "November"),
    Message.within("a month in a date", "December"),
)


def dated(moment: datetime) -> Message:
    """Say a day and its time, as in "5 March 2026, 14:05"."""
    return Message(
        "{day} {month} {year}, {time}",
        day=moment.day,
        month=_MONTHS[moment.month - 1],
        year=moment.year,
        time=moment.strftime("%H:%M"),
    )
