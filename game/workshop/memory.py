"""What the workshop remembers between visits, in workshop.toml."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field

from game.files.folders import user_folder
from game.files.saving import Store
from game.files.schema import Document, FileName, Table, Whole, numbers

FlatView = Literal["Top", "Side", "Front"]


class Placing(Table):
    """Of the picture in one view."""

    # Of its middle from the datum: to the right of the view, and down it.
    middle_m: Annotated[list[Annotated[float, Field(ge=-1e6, le=1e6)]], numbers("right", "down")]
    quarter_turns: Annotated[Whole, Field(ge=0, le=3)] = 0
    flipped: bool = False


class TracingTable(Table):
    picture: FileName
    width_m: Annotated[float, Field(ge=1e-3, le=1e5)]
    views: dict[FlatView, Placing] = Field(default={})


class WorkshopFile(Document):
    last: FileName = ""  # the aircraft's path
    tracing: dict[str, TracingTable] = Field(default={})  # by the aircraft's path
    designs: dict[str, FileName] = Field(default={})  # the aircraft's path, by the challenge's name


def workshop_store(tell: Callable[[str], None]) -> Store[WorkshopFile]:
    return Store(user_folder() / "workshop.toml", WorkshopFile, tell)
