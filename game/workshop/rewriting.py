"""Making edits in an aircraft's text. Its comments, order and units stay as they are."""

import math
import tomllib
from typing import Any, NamedTuple

import tomlkit
from tomlkit.items import Array, InlineTable

from game.design.edits import Edits, Key
from game.files.toml_text import literal, pair
from game.workshop.blocks import Block, blocks_of, text_of
from game.workshop.spelling import Spelling, own_ending, rounded


class Inserted(NamedTuple):
    """A value that goes before the one at its place in a list."""

    value: Any


def rewritten(text: str, edits: Edits, grain_m: float = 0.0) -> str:
    """A length that changes is rounded, in the file's unit, by no more than `grain_m`."""
    ending = "" if text.endswith("\n") else "\n"
    writer = _Writer(text + ending, grain_m)
    for key, value in edits.items():
        writer.put(key, value)
    return writer.text().removesuffix(ending)


class _Writer:
    def __init__(self, text: str, grain_m: float) -> None:
        self._grain_m = grain_m
        self._read(text)

    def _read(self, text: str) -> None:
        self._blocks, self._spelling = blocks_of(text), Spelling(tomllib.loads(text))
        self._parsed: dict[int, tomlkit.TOMLDocument] = {}  # by the block's number

    def text(self) -> str:
        for number, document in self._parsed.items():
            self._blocks[number].body = document.as_string()
        return text_of(self._blocks)

    def put(self, key: Key, value: Any) -> None:
        spelled, size, old = self._spelling.of(key)
        if isinstance(value, Inserted):
            self._add(spelled, self._converted(key, value.value, size))
        elif value is None:
            if old is not None:
                self._remove(spelled)
        elif old is None:
            if len(key) > 1 and self._spelling.of(key[:-1]).value is None:
                self.put(key[:-1], [value] if isinstance(key[-1], int) else {key[-1]: value})
            else:
                self._add(spelled, self._converted(key, value, size))
        elif isinstance(value, dict):
            kept = {self._spelling.name_for(name, old)[0] for name in value}
            for name in [name for name in old if name not in kept]:
                self._remove((*spelled, name))
            for name, each in value.items():
                self.put((*key, name), each)
        elif isinstance(value, list):
            for index, each in enumerate(value):
                self.put((*key, index), each)
            for index in range(len(old) - 1, len(value) - 1, -1):
                self._remove((*spelled, index))
        elif isinstance(value, float) and math.isclose(value, old * size, abs_tol=1e-12):
            return  # so that rounding doesn't touch it
        elif (new := self._converted(key, value, size)) != old:
            self._holder(spelled)[spelled[-1]] = tomlkit.value(literal(new))

    def _converted(self, key: Key, value: Any, size: float) -> Any:
        if isinstance(value, list):
            return [self._converted(key, each, size) for each in value]
        if isinstance(value, dict):
            names = {name: self._spelling.name_for(name) for name in value}
            return {
                spelled: self._converted((name,), value[name], size * factor)
                for name, (spelled, factor) in names.items()
                if value[name] is not None
            }
        if isinstance(value, bool | str):
            return value
        name = next(step for step in reversed(key) if isinstance(step, str))
        return rounded(value / size, self._grain_m / size * (own_ending(name) == "_m"))

    def _holder(self, key: Key) -> Any:
        """tomlkit's table or list in which this key is."""
        outer = [
            at for at, each in enumerate(self._blocks) if key[:-1][: len(each.key)] == each.key
        ]
        number = max(outer, key=lambda at: len(self._blocks[at].key))
        block = self._blocks[number]
        if number not in self._parsed:
            self._parsed[number] = tomlkit.parse(block.body)
        holder: Any = self._parsed[number]
        for step in key[len(block.key) : -1]:
            holder = holder[step]
        return holder

    def _remove(self, key: Key) -> None:
        if any(each.is_under(key) for each in self._blocks):
            self.text()
            self._blocks, self._parsed = [b for b in self._blocks if not b.is_under(key)], {}
        else:
            del (holder := self._holder(key))[key[-1]]
            self._tidy(key[:-1], holder)
        self._read(self.text())

    def _add(self, key: Key, value: Any) -> None:
        listed = [at for at, each in enumerate(self._blocks) if each.is_under(key[:-1])]
        if isinstance(key[-1], int) and listed:
            after = [at for at in listed if self._blocks[at].is_under(key)]
            self._add_blocks(key[:-1], [value], after[0] if after else listed[-1] + 1)
        elif len(key) == 1 and isinstance(value, list) and value and isinstance(value[0], dict):
            self._add_blocks(key, value, len(self._blocks))
        elif isinstance(holder := self._holder(key), Array):
            holder.insert(int(key[-1]), tomlkit.value(literal(value)))
        else:
            holder[key[-1]] = tomlkit.value(
                literal(value, lines=isinstance(holder, tomlkit.TOMLDocument))
            )
            self._tidy(key[:-1], holder)
        self._read(self.text())

    def _add_blocks(self, key: Key, tables: list[dict[str, Any]], at: int) -> None:
        self.text()
        heading = f"[[{'.'.join(step for step in key if isinstance(step, str))}]]\n"
        bodies = ("".join(f"{pair(*each, True)}\n" for each in table.items()) for table in tables)
        self._blocks[at:at], self._parsed = [Block(key, "\n", heading, b) for b in bodies], {}

    def _tidy(self, key: Key, table: object) -> None:
        """tomlkit leaves odd spaces in an inline table that has gained or lost a key."""
        if isinstance(table, InlineTable):
            pairs = (f"{n.as_string().strip()} = {v.as_string()}" for n, v in table.value.body if n)
            if not any(name and name.is_dotted() for name, _ in table.value.body):
                self._holder(key)[key[-1]] = tomlkit.value(f"{{ {', '.join(pairs)} }}")
