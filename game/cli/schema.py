"""chandelle schema"""

import argparse
import json
from typing import Any

from game.aircraft.description import AircraftFile
from game.career.career import CareerFile
from game.career.records import RecordsFile
from game.controls.bindings import Bindings
from game.files.other_units import spellings
from game.files.schema import Document
from game.missions.challenge import ChallengeFile
from game.services.settings import Settings
from game.sim.scenario import ScenarioFile
from game.world.description import WorldFile

KINDS: dict[str, type[Document]] = {
    "aircraft": AircraftFile,
    "world": WorldFile,
    "scenario": ScenarioFile,
    "challenge": ChallengeFile,
    "controls": Bindings,
    "settings": Settings,
    "records": RecordsFile,
    "career": CareerFile,
}


def run(options: argparse.Namespace) -> None:
    print(json.dumps(schema_of(options.kind), indent=1))


def schema_of(kind: str) -> dict[str, Any]:
    """The loader's own model, with each key's other units."""
    schema = KINDS[kind].model_json_schema()
    for table in (schema, *schema.get("$defs", {}).values()):
        for key, given in list(table["properties"].items()):
            others = list(spellings(key))
            loose = {"type": given["type"]} if "type" in given else {}
            table["properties"] |= {
                name: loose | {"description": f"In place of {key}"} for name in others
            }
            if others and key in table.get("required", ()):
                table["required"].remove(key)
                choice = {"oneOf": [{"required": [name]} for name in (key, *others)]}
                table.setdefault("allOf", []).append(choice)
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
