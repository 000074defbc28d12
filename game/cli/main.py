"""The command line. A command's module is imported only when it runs."""

import gc
import importlib
import os
import re
import sys
from collections.abc import Sequence

from game.cli.flags import make_parser
from game.cli.streams import ReaderLeft, guarded_errors, guarded_output
from game.errors import UserError


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    flags = {each.partition("=")[0] for each in arguments if each.startswith("--")}
    if not arguments or (arguments[0].startswith("--") and not flags & {"--help", "--version"}):
        arguments = ["menu" if flags <= {"--size", "--quality"} else "fly", *arguments]
    # argparse would take a southern latitude for a flag.
    southern = r"-[\d.]+[^\d.].*" if arguments[0] == "place" else "(?!)"
    arguments = [" " * bool(re.fullmatch(southern, each)) + each for each in arguments]
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    gc.set_threshold(50_000)  # starting up makes many objects, and hardly any garbage
    with guarded_errors():
        try:
            with guarded_output():
                options = make_parser().parse_args(arguments)
                importlib.import_module(f"game.cli.{options.module}").run(options)
        except UserError as error:
            print(f"chandelle: {error}", file=sys.stderr)
            return 2
        except ReaderLeft:
            pass
        except KeyboardInterrupt:
            return 130
    return 0
