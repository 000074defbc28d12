"""Writing small AVL designs, and importing them."""

import tomllib

from game.exchange.avl_import import import_avl
from tests.support import SAMPLES

DESIGNS = SAMPLES / "avl"


def surface(name, *lines):
    """A line that starts with a number is a SECTION's, and a semicolon parts lines."""
    rows = [f"SECTION;{line}" if line[0] in "-.0123456789" else line for line in lines]
    return ";".join(["SURFACE", name, "8 1", *rows]).replace(";", "\n") + "\n"


def wing(*extra):
    """Of 10 m span. The extra lines follow each section."""
    return surface("wing", "YDUP;0", "0 0 0 1.5 0", *extra, "0 5 .3 1.5 0", *extra)


def tailplane(*extra, rise=0):
    return surface("tail", "YDUP;0", "4 0 0 1 0", *extra, f"4 1.5 {rise} 1 0", *extra)


def fin(*extra):
    return surface("fin", "4 0 0 1 0", *extra, "4.2 0 1.4 .8 0", *extra)


def design(*parts, title="Test", mach=0, symmetry=0, xref=0.5):
    return f"{title}\n{mach}\n{symmetry} 0 0\n15 1.5 10\n{xref} 0 0\n" + "".join(parts)


def imported(folder, text, files=None, **options):
    """The aircraft file's keys, and all that the import said."""
    for name, content in ({"test.avl": text} | (files or {})).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content, "utf-8")
    result = import_avl(folder / "test.avl", **options)
    return tomllib.loads(result.text), " ".join(result.sentences)
