"""chandelle list"""

import argparse
from pathlib import Path

from game.errors import UserError, printable
from game.files.folders import CONFIGS, FOLDER_NAMES, named_files, user_folder
from game.files.reading import read_toml


def run(options: argparse.Namespace) -> None:
    for kind, heading in FOLDER_NAMES.items():
        files = sorted(named_files(kind).items())
        width = max((len(name) for name, _ in files), default=0)
        print(heading.capitalize())
        for name, path in files:
            mark = "" if path.is_relative_to(CONFIGS) else "(yours) "
            print(printable(f"  {name:{width}}  {mark}{_summary(path)}".rstrip()))
        print()
    print(
        printable(
            f"Your own files go in {user_folder()}, under {', '.join(FOLDER_NAMES.values())}."
        )
    )


def _summary(path: Path) -> str:
    try:
        data = read_toml(path)
    except UserError:
        return "can't be read; use it to see why"
    return " ".join(str(data.get("description") or data.get("name") or "").split())[:200]
