"""chandelle import"""

import argparse
import os
import shlex
import textwrap
from pathlib import Path

from game.cli.output import own_command
from game.errors import UserError, printable
from game.exchange.avl_file import read_avl
from game.files.saving import write_new


def run(options: argparse.Namespace) -> None:
    source, named = Path(options.file), options.output and Path(options.output)
    if source.suffix.casefold() in (".mass", ".dat", ".xfl", ".xml", ".toml"):
        raise UserError(
            printable(f"{source}: give the design's .avl file. XFLR5 writes one by Export to AVL.")
        )
    if named and os.path.lexists(named):
        raise UserError(printable(f"{named}: exists already; choose another name, or remove it."))
    if named and named.suffix.casefold() != ".toml":
        raise UserError(printable(f"{named}: must end in .toml."))
    read_avl(source)
    # After the file is read once, so that errors are quick.
    from game.exchange.avl_import import free_path, import_avl

    imported = import_avl(source, options.mass, options.unit)
    write_new(path := named or free_path(source), imported.text)
    print(printable(f"Wrote {path}"))
    for heading, sentences in imported.notes.headed:
        print(f"\n{heading}")
        for each in map(printable, sentences):
            print(textwrap.fill(each, 100, initial_indent="  - ", subsequent_indent="    "))
    command = own_command()
    word = printable(shlex.quote(path.as_posix() if named else path.stem))
    print("\nNext:")
    print(f"  {command} check {word}   for a flight test, with advice")
    print(f"  {command} edit {word}    to add an engine or wheels")
    print(f"  {command} fly {word}")
