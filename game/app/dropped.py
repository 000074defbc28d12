"""Where a file leads when it is dropped on the window."""

from functools import partial
from itertools import islice
from pathlib import Path
from zipfile import is_zipfile

from game.errors import UserError, printable
from game.files.reading import read_toml
from game.files.saving import write_new
from game.missions.challenge import load_challenge
from game.missions.tasks.cup import Cup
from game.missions.tasks.setting import cup_challenge
from game.replay.file import read_replay
from game.replay.igc.playing import played_log
from game.replay.igc.reading import is_log
from game.screens import destinations as to
from game.world.description import elevation_kind

_KINDS = ".replay, .igc, .cup, .avl, an aircraft's or a challenge's .toml, or elevation"
_MOST_LOOKED_AT = 1000  # in a folder, for one that is a tile


def destination_of(path: Path) -> to.Elsewhere:
    if any(elevation_kind(each.name) for each in (path, *islice(path.rglob("*"), _MOST_LOOKED_AT))):
        return to.ToTitle(elevation=path)
    if path.suffix.casefold() == ".avl":
        from game.exchange.avl_import import free_path, import_avl

        imported = import_avl(path)
        write_new(own := free_path(path), imported.text)
        return to.ToWorkshop(str(own), notes=imported.sentences)
    if path.suffix.casefold() == ".toml" and _is_an_aircraft(read_toml(path)):
        return to.ToWorkshop(str(path))
    if path.suffix.casefold() == ".toml":
        return to.ToChallenge(load_challenge(str(path)))
    if path.suffix.casefold() == ".cup":
        return to.ToChallenge(cup_challenge(Cup(path), 1)[0])
    if is_log(path):
        return to.ToReplay(partial(played_log, path))
    if path.is_file() and path.suffix.casefold() != ".replay" and not is_zipfile(path):
        raise UserError(printable(f"{path}: is of no kind that can be dropped here: {_KINDS}."))
    replay = read_replay(path)
    return (to.ToRace if replay.heading.course else to.ToReplay)(lambda: replay)


def _is_an_aircraft(data: dict[str, object]) -> bool:
    """Even a faulty one, so that its own problems are what is shown."""
    return "goal" not in data and bool(data.keys() & {"mass", "surface", "body"})
