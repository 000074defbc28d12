"""Saving files in the background, so that no frame waits for the disk."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from game.files.saving import cannot_save


class Writer:
    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell, self._worker = tell, ThreadPoolExecutor(1)

    def later(self, place: Path, work: Callable[[], object]) -> None:
        """In the order given. A failure is reported as one to save `place`."""

        def guarded() -> None:
            try:
                work()
            except OSError as error:
                self._tell(cannot_save(place, error))

        # Any other failure is a fault of the game's, which the callback's log then shows.
        self._worker.submit(guarded).add_done_callback(Future.result)

    def wait(self) -> None:
        self._worker.submit(lambda: None).result()

    def close(self) -> None:
        self._worker.shutdown()
