"""chandelle export, for an aircraft"""

import os
from pathlib import Path

from game.aircraft.aircraft import Aircraft
from game.aircraft.loading import load_aircraft
from game.cli.output import remark, writing
from game.errors import UserError, printable
from game.exchange.avl_export import export_avl
from game.exchange.gltf import GENERATOR, gltf_bytes
from game.exchange.stamps import refuse_to_replace, stamped
from game.files.saving import write_whole


def export_aircraft(source: Path, path: Path) -> None:
    aircraft = load_aircraft(source)
    make = _avl_files if path.suffix.casefold() == ".avl" else _gltf_files
    for each, content in make(aircraft, path).items():
        with writing(str(each)):
            write_whole(each, content)
        print(printable(f"Wrote {each}"))


def _avl_files(aircraft: Aircraft, path: Path) -> dict[Path, bytes]:
    export = export_avl(aircraft, path.stem)
    texts = {path: export.geometry, path.with_suffix(".mass"): export.mass}
    texts |= {path.with_name(name): text for name, text in export.outlines.items()}
    refuse_to_replace(texts)
    remark(export.left_out and f"AVL has no word for its {export.left_out}.")
    return {each: stamped(text).encode() for each, text in texts.items()}


def _gltf_files(aircraft: Aircraft, path: Path) -> dict[Path, bytes]:
    if os.path.isfile(path):  # noqa: PTH113 (Path's version raises on odd names)
        with writing(str(path)), path.open("rb") as file:
            if f'"generator": "{GENERATOR}"'.encode() not in file.read(200):
                raise UserError(
                    printable(f"{path}: is another program's; choose another name, or move it.")
                )
    return {path: gltf_bytes(aircraft, binary=path.suffix.casefold() == ".glb")}
