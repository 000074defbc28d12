"""A value that can be typed, stepped or chosen, and the edits that give it a new one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from game.aircraft.description import AircraftFile
from game.aircraft.sections.names import catalog
from game.design.edits import Edits, Key
from game.files.schema import kinds_in, table_in
from game.workshop.labels import label_of
from game.workshop.outlines import reach_of
from game.workshop.parts import table_at
from game.workshop.quantities import OTHER_ENDINGS, size_of, value_in, words_for
from game.workshop.spelling import Spelling, own_ending, round_step

Kind = Literal["number", "whole", "text", "switch", "choice", "color", "airfoil"]

_NACA = (
    "NACA 0009",
    "NACA 0012",
    "NACA 2412",
    "NACA 2415",
    "NACA 4412",
    "NACA 23012",
    "NACA 65-415",
)
_SHARES = ("flap_fraction", "thickness", "squareness", "suction", "span_efficiency", "ballast")


@dataclass(frozen=True)
class Field:
    label: str
    kind: Kind
    value: Any  # in the unit `own`; None while the game works it out
    edits: Callable[[Any], Edits]
    about: str = ""
    own: str = ""  # as a key ends, such as `_m`; or `%`
    shown: str = ""
    step: float = 0.0  # in the unit `own`
    options: tuple[str, ...] = ()
    optional: bool = False  # its key may be left out
    grain_m: float = 0.0  # for the lengths that follow from it

    @property
    def words(self) -> str:
        if self.value is None:
            return "auto" if self.kind in ("number", "whole", "switch") else "default"
        if self.kind == "switch":
            return "Yes" if self.value else "No"
        if self.kind in ("number", "whole"):
            return words_for(self.value, self.own, self.shown)
        return str(self.value)

    def typed(self, text: str) -> Edits:
        if self.optional and text.strip().casefold() in ("", "auto", "default"):
            return self.edits(None)
        if self.kind in ("number", "whole"):
            return self.edits(value_in(text, self.own, self.shown))
        return self.edits(text.strip())

    def stepped(self, steps: int) -> Edits:
        """Numbers land on round values of the unit shown."""
        if self.kind == "switch":
            return self.edits(not self.value)
        if self.options:
            at = self.options.index(self.value) if self.value in self.options else -(steps > 0)
            return self.edits(self.options[(at + steps) % len(self.options)])
        size = size_of(self.own, self.shown)
        step = round_step(self.step / size)
        return self.edits((round((self.value or 0.0) / size / step) + steps) * step * size)


class Fields:
    """Makes the fields of one file."""

    def __init__(self, file: AircraftFile, spelling: Spelling) -> None:
        self.file, self._spelling, self.reach_m = file, spelling, reach_of(file)
        self._made: set[Key] = set()

    def measure(
        self, label: str, value: float, own: str, edits: Callable[[Any], Edits], about: str = ""
    ) -> Field:
        """One that no single key holds."""
        shown, step = self._spelling.usual(own), self._step(own, value)
        grain_m = 1e-4 * self.reach_m
        return Field(label, "number", value, edits, about, own, shown, step, grain_m=grain_m)

    def key(self, label: str, key: Key, about: str = "") -> Field:
        self._made.add(key)
        table, name = table_at(self.file, key[:-1]), str(key[-1])
        facts, value = type(table).model_fields[name], getattr(table, name)
        kind, options = _kind_of(name, list(kinds_in(facts.annotation)))
        own = own_ending(name) or next((end for end in OTHER_ENDINGS if name.endswith(end)), "")
        own = "%" if name in _SHARES else own
        shown = str(self._spelling.of(key).key[-1]).removeprefix(name.removesuffix(own))
        return Field(
            label,
            kind,
            value,
            lambda new: {key: new},
            about,
            own,
            shown if own_ending(name) else own,
            1.0 if kind == "whole" else self._step(own, value) if kind == "number" else 0.0,
            options,
            not facts.is_required(),
        )

    def others(self, key: Key, *but: str) -> list[Field]:
        """Each plain key of a table that has no field yet."""
        table = table_at(self.file, key)
        return [
            self.key(label, (*key, name), about)
            for name, facts in (type(table).model_fields.items() if table else ())
            if (*key, name) not in self._made and name not in but and _is_plain(facts.annotation)
            for label, about in [label_of(name)]
        ]

    def _step(self, own: str, value: float | None) -> float:
        usual = {"_m": 0.004 * self.reach_m, "_deg": 0.5, "%": 0.01}
        if own == "_m" and value:
            return min(usual[own], max(0.05 * abs(value), usual[own] / 4))
        return usual.get(own) or 0.025 * abs(value or 4)


def _is_plain(annotation: Any) -> bool:
    return not (table_in(annotation) or {list, dict} & {*kinds_in(annotation)})


def _kind_of(name: str, held: list[Any]) -> tuple[Kind, tuple[str, ...]]:
    if name == "airfoil":
        return "airfoil", (*_NACA, *catalog()["section"])
    if name.endswith("color"):
        return "color", ()
    if options := tuple(each for each in held if isinstance(each, str)):
        return "choice", options
    kinds: dict[type, Kind] = {bool: "switch", int: "whole", float: "number", str: "text"}
    return next(kind for each, kind in kinds.items() if each in held), ()
