"""chandelle new"""

import argparse
import filecmp
import shutil
from pathlib import Path

from game.aircraft.reading import airfoil_files, read_aircraft
from game.cli.output import own_command
from game.errors import UserError, printable
from game.files.folders import ASSETS, find, named_files, user_folder
from game.files.reading import read_text
from game.files.saving import check_stem, write_new
from game.workshop.rewriting import rewritten


def run(options: argparse.Namespace) -> None:
    name = check_stem(options.name.strip().removesuffix(".toml"))
    if taken := named_files("aircraft").get(name.casefold()):
        raise UserError(
            printable(f"there is already an aircraft of that name, {taken}; choose another.")
        )
    source = find("aircraft", options.source) if options.source else ASSETS / "new_aircraft.toml"
    read_aircraft(source)
    path = user_folder() / "aircraft" / f"{name}.toml"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _copy_airfoils(source, path.parent)
    except OSError as error:
        raise UserError(printable(f"{path}: can't be written: {error.strerror}.")) from None
    write_new(path, rewritten(read_text(source), {("name",): name}))
    word = f'"{name}"' if " " in name else name
    print(printable(f"Wrote {path}"))
    command = own_command()
    print("Open it in any editor, and then:")
    print(f"  {command} check {word}   for a flight test, with advice")
    print(f"  {command} fly {word}     to fly it; each time you save, it reloads in flight")


def _copy_airfoils(source: Path, folder: Path) -> None:
    for airfoil in airfoil_files(source):
        copy = folder / airfoil.name
        if not copy.exists():
            shutil.copyfile(airfoil, copy)
        elif not filecmp.cmp(airfoil, copy, shallow=False):
            raise UserError(
                printable(f"{copy} is another airfoil than {airfoil}; rename one of them.")
            )
