"""The calendar, which nothing below the services may read."""

import datetime

from game.replay.file import TIME_FORMAT


def now_utc() -> str:
    return datetime.datetime.now(datetime.UTC).strftime(TIME_FORMAT)


def today() -> str:
    """In UTC, so that it is the same day for everybody."""
    return now_utc()[:10]


def local_words(time_utc: str) -> str:
    try:
        return f"{datetime.datetime.fromisoformat(time_utc).astimezone():%d %B %Y at %H:%M}"
    except (ValueError, OverflowError, OSError):
        return time_utc


def file_stamp() -> str:
    return datetime.datetime.now().strftime("%Y-%m-%d-%H%M%S")
