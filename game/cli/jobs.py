"""chandelle jobs"""

import argparse
import contextlib
import json
import os
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli.output import remark
from game.errors import UserError, printable
from game.files.saving import cannot_save, write_numbered

if TYPE_CHECKING:
    from game.missions.jobs.board import Job


def run(options: argparse.Namespace) -> None:
    from game.missions.jobs import board
    from game.services.dates import today

    if options.daily:
        jobs = [board.daily(today())]
    else:
        jobs = board.offer(options.aircraft, options.world, options.seed, options.count)
        if not jobs:
            raise UserError(board.why_none(options.aircraft, options.world))
        if len(jobs) < options.count:
            remark(f"only {len(jobs)} jobs were found that this aircraft can do there.")
    rows = []
    for job in jobs:
        file = job.challenge.file
        assert file.job
        path = None if options.write is None else str(_saved(job, Path(options.write)))
        rows.append(
            {"kind": file.job.kind, "name": file.name, "file": path} | file.job.model_dump()
        )
        if not options.json:
            facts = (
                f"{board.KIND_WORDS[file.job.kind]}, level {file.job.level}, pays {file.job.pay}"
            )
            lines = [
                f"{file.name} ({facts})",
                *file.description.splitlines(),
                *filter(None, [path]),
            ]
            print("\n  ".join(map(printable, lines)))
    if options.json:
        print(json.dumps(rows, indent=2))


def _saved(job: "Job", folder: Path) -> Path:
    """A file that holds anything else is left alone, and this one gets a number."""
    content, stem = job.text.encode(errors="replace"), job.challenge.path.stem
    path = folder / f"{stem}-{job.challenge.course[:6]}.toml"
    try:
        for old in folder.glob(f"{path.stem}*.toml") if os.path.lexists(path) else ():
            with contextlib.suppress(OSError):
                if (
                    old.is_file()
                    and old.stat().st_size == len(content)
                    and old.read_bytes() == content
                ):
                    return old
        return write_numbered(folder, path.stem, ".toml", content)
    except OSError as error:
        raise UserError(cannot_save(path, error)) from None
