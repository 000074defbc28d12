"""Run AVL on what is in tests/samples/lattices and tests/samples/avl, and write its figures there.

It needs `optvl` beside the game: pip install . optvl && python -m benchmarks.lattices
"""

import contextlib
import tempfile
from pathlib import Path

from optvl import OVLSolver

from game.aircraft.loading import load_aircraft
from game.aircraft.shape import Reference
from game.exchange.avl_export import Lattice, export_avl

FOLDER = Path(__file__).resolve().parent.parent / "tests" / "samples" / "lattices"
DESIGNS = FOLDER.parent / "avl"
REFERENCE = Reference(area_m2=14.0, span_m=10.0, chord_m=1.4)
# All is one component, so that AVL joins what touches and gives no vortex a core.
LATTICE = Lattice(strips_per_m=5, fewest_strips=8, all_joined=True)
NAMES = {
    **{"CL_alpha": "dCL/dalpha", "Cm_alpha": "dCm/dalpha", "Cm_q": "dCm/dq'"},
    **{"CY_beta": "dCY/dbeta", "Cl_beta": "dCl'/dbeta", "Cn_beta": "dCn'/dbeta"},
    **{"Cl_p": "dCl'/dp'", "Cn_r": "dCn'/dr'", "Cl_r": "dCl'/dr'"},
}
HEADING = """\
# Computed with AVL (Drela and Youngren) through optvl, by benchmarks/lattices.py: 3° of attack,
# stability axes, per radian, on {}.
"""


def figures(path):
    with contextlib.chdir(path.parent):  # where AVL looks for outlines
        solver = OVLSolver(geo_file=path.name)
    solver.set_variable("alpha", 3.0)
    solver.set_parameter("Mach", 0.0)
    solver.execute_run()
    slopes, forces = solver.get_stab_derivs(), solver.get_total_forces()
    found = {name: slopes[theirs] for name, theirs in NAMES.items()}
    found["static_margin"] = -found.pop("Cm_alpha") / found["CL_alpha"]
    found["induced_per_lift_squared"] = forces["CDff"] / forces["CL"] ** 2
    rows = "".join(f"{name} = {value:.4f}\n" for name, value in found.items())
    return rows, solver.get_reference_data()


def layout_table(path):
    export = export_avl(load_aircraft(path), "layout", LATTICE, REFERENCE)
    with tempfile.TemporaryDirectory() as folder:
        for name, text in (export.outlines | {"layout.avl": export.geometry}).items():
            Path(folder, name).write_text(text, "utf-8")
        rows, _ = figures(Path(folder, "layout.avl"))
    return f"[{path.stem}]\n{rows}"


def design_table(path):
    rows, given = figures(path)
    sizes = f"area = {given['Sref']:g}, span = {given['Bref']:g}, chord = {given['Cref']:g}"
    reference = f"{{ {sizes}, center = {given['XYZref'].tolist()} }}"
    return f'[{path.stem}]\nfile = "{path.name}"\nreference = {reference}\n{rows}'


if __name__ == "__main__":
    layouts = sorted(set(FOLDER.glob("*.toml")) - {FOLDER / "avl.toml"})
    tables = [HEADING.format("an area of 14 m², a span of 10 m and a chord of 1.4 m")]
    (FOLDER / "avl.toml").write_text("\n".join([*tables, *map(layout_table, layouts)]), "utf-8")
    tables = [
        HEADING.format("each file's own area, span and chord"),
        *map(design_table, sorted(DESIGNS.glob("*.avl"))),
    ]
    (DESIGNS / "derivatives.toml").write_text("\n".join(tables), "utf-8")
