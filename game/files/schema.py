"""Building blocks for the file formats."""

from collections.abc import Iterator
from typing import Annotated, Any, get_args, get_origin

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from game.files.other_units import in_own_units

FORMAT = 1
Keys = dict[str, Any]  # a table as a file has it, before it is checked


class Table(BaseModel):
    """A TOML table that refuses unknown keys, nan, inf and values of the wrong type."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, strict=True, allow_inf_nan=False, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _in_own_units(cls, given: object) -> object:
        return in_own_units(given, cls.model_fields) if isinstance(given, dict) else given


def facts_of(table: Table) -> tuple[str, Keys]:
    """To cache under. A key that is given may mean more than its default does."""
    return repr(table), table.model_dump(exclude_unset=True, warnings=False)


def _known_format(number: int) -> int:
    if number != FORMAT:
        raise ValueError(
            f"is {number}, but this version of Chandelle reads format {FORMAT}. "
            "If the file comes from a newer version, update Chandelle"
        )
    return number


class Document(Table):
    """The top of a file."""

    format: Annotated[int, AfterValidator(_known_format)] = FORMAT


def _fold(value: object) -> object:
    return value.strip().casefold() if isinstance(value, str) else value


def _whole(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def names_a_share(path: str) -> bool:
    """Windows would sign in to its server, for a file that somebody else wrote."""
    return path.replace("\\", "/").startswith(("//", "/??/"))


def _on_this_machine(path: str) -> str:
    if names_a_share(path):
        raise ValueError("names a network share; give a name, or a path from this file's folder")
    if "\0" in path:
        raise ValueError("holds a NUL character, which no file's name can")
    return path


def numbers(*meanings: str) -> BeforeValidator:
    """Require a list with one number for each meaning."""

    def check(value: object) -> object:
        if not isinstance(value, list) or len(value) != len(meanings):
            raise ValueError(
                f"must be a list of {len(meanings)} numbers, [{', '.join(meanings)}], "
                "with a point in decimals"
            )
        return value

    return BeforeValidator(check)


AnyCase = BeforeValidator(_fold)
Whole = Annotated[int, BeforeValidator(_whole)]
Share = Annotated[float, Field(ge=0, le=1)]
SignedShare = Annotated[float, Field(ge=-1, le=1)]
Name = Annotated[str, Field(max_length=200)]
FileName = Annotated[str, Field(max_length=2000), AfterValidator(_on_this_machine)]


def kinds_in(annotation: Any) -> Iterator[Any]:
    """The types and the literal values within a key's annotation, outermost first."""
    origin, inner = get_origin(annotation), get_args(annotation)
    yield origin or annotation
    for each in inner[:1] if origin is Annotated else inner:
        yield from kinds_in(each)


def table_in(annotation: Any) -> type[Table] | None:
    kinds = (each for each in kinds_in(annotation) if isinstance(each, type))
    return next((each for each in kinds if issubclass(each, Table)), None)
