"""The real game, with a virtual gamepad that is worked from standard input."""

import sys
import threading

from game.cli.main import main


def obey():
    from tests.support.pads import VirtualDevice

    for line in sys.stdin:
        verb, *numbers = line.split()
        if verb == "plug":
            pad = VirtualDevice()
        else:
            getattr(pad, verb)(*map(float, numbers))


if __name__ == "__main__":
    threading.Thread(target=obey, daemon=True).start()
    sys.exit(main())
