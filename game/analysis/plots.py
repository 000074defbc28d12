"""The curves of one report or two, each on its own axes, and a sheet of them all."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from game.analysis.balance import Airframe, stability_axes
from game.analysis.envelope import Level, LoadEnvelope
from game.analysis.modes import MODE_TITLES, root_of
from game.analysis.report import Report
from game.analysis.three_view import VIEWS, Drawing
from game.errors import printable

BLUE, ORANGE, _GRAY = "#1f63b0", "#d9601a", "#8a909a"
COLORS = BLUE, ORANGE  # of the first aircraft and the second


def save_plots(reports: Sequence[Report], path: Path) -> None:
    figure = Figure(figsize=(14, 8 if len(reports) == 1 else 10), dpi=100, layout="constrained")
    grid = figure.add_gridspec(4, 4) if len(reports) == 1 else figure.add_gridspec(3, 12)
    if len(reports) == 1:
        figure.suptitle(printable(reports[0].aircraft.name), fontsize=18, parse_math=False)
        views = [[grid[:2, :2], grid[0, 2:], grid[1, 2:]]]
        curves = [grid[2:, at] for at in range(4)]
    else:
        views = [[grid[row, 4 * at : 4 * at + 4] for at in range(3)] for row in range(2)]
        curves = [grid[2, 3 * at : 3 * at + 3] for at in range(4)]
    for report, places, color in zip(reports, views, COLORS, strict=False):
        drawing, panes = Drawing(report), [figure.add_subplot(each) for each in places]
        for view, pane in zip(VIEWS, panes, strict=True):
            drawing.draw(pane, view)
            pane.set(title=f"{view} (m)", aspect="equal")
            pane.autoscale_view()
        if len(reports) == 1:
            panes[0].legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
        else:
            name = printable(report.aircraft.name)[:30]
            panes[0].set_ylabel(name, color=color, fontsize=16, parse_math=False)
    lift, drag, speed, modes = (ruled(figure.add_subplot(each)) for each in curves)
    plot_polars(reports, lift, drag)
    plot_climb_and_glide(reports, speed)
    _modes(reports, modes)
    figure.savefig(path)


def ruled(pane: Axes, zero: bool = True) -> Axes:
    pane.grid(alpha=0.25)
    if zero:
        pane.axhline(0, color=_GRAY, linewidth=0.8)
    pane.spines[["top", "right"]].set_visible(False)
    return pane


def _inks(reports: Sequence[Report]) -> Iterator[tuple[Report, tuple[str, str]]]:
    """The colors of a solid line and a dashed one. With two aircraft, color tells whose."""
    for report, color in zip(reports, COLORS, strict=False):
        yield report, (color, ORANGE if len(reports) == 1 else color)


def _key(pane: Axes, aircraft: int) -> None:
    """Each label once. With two aircraft it explains only the dashes."""
    lines, labels = pane.get_legend_handles_labels()
    if entries := dict(zip(labels, lines, strict=True)):
        legend = pane.legend(entries.values(), entries.keys(), frameon=False)
        for line in legend.get_lines() if aircraft > 1 else ():
            line.set_color(_GRAY)


def plot_polars(reports: Sequence[Report], by_alpha: Axes, by_drag: Axes) -> None:
    by_alpha.set(title="Lift curve", xlabel="angle of attack (°)", ylabel="CL")
    by_drag.set(title="Drag polar", xlabel="CD", ylabel="CL")
    alphas_rad = np.radians(np.linspace(-20, 35, 111))
    for report, inks in _inks(reports):
        aircraft, at = report.aircraft, report.condition
        if not (aircraft.reference and at):
            continue
        tunnel = Airframe(aircraft, report.altitude_m).tunnel
        size_n = tunnel.density_kg_m3 * at.airspeed_m_s**2 * aircraft.reference.area_m2 / 2
        settings = [("clean", 0.0, inks[0], "-"), ("flaps", 1.0, inks[1], "--")]
        for label, flaps, color, style in settings[: 1 + aircraft.has("flaps")]:
            forces_n, attached = [], []
            for alpha in alphas_rad.tolist():
                forces_n.append(
                    stability_axes(alpha) @ tunnel.loads(at.airspeed_m_s, alpha, flaps=flaps)[0]
                )
                attached.append(not tunnel.wing_is_stalled())
            drag, _, lift = -np.transpose(forces_n) / size_n
            by_alpha.plot(np.degrees(alphas_rad), lift, style, color=color, label=label)
            by_drag.plot(drag[attached], lift[attached], style, color=color)
    _key(by_alpha, len(reports))


def plot_climb_and_glide(reports: Sequence[Report], pane: Axes) -> None:
    pane.set(title="Climb and glide", xlabel="true airspeed (m/s)", ylabel="rate of climb (m/s)")
    for report, inks in _inks(reports):
        if report.climb_curve:
            pane.plot(*np.transpose(report.climb_curve), color=inks[0], label="full throttle")
        if report.glide_polar:
            speeds, sinks = np.transpose(report.glide_polar)
            shown = sinks < 6 * sinks.min()
            pane.plot(speeds[shown], -sinks[shown], "--", color=inks[1], label="gliding")
    _key(pane, len(reports))


def plot_loads(envelopes: Sequence[LoadEnvelope | None], pane: Axes) -> None:
    pane.set(title="Speed and load (V-n)", xlabel="indicated airspeed (m/s)", ylabel="load (g)")
    for each, color in zip(envelopes, COLORS, strict=False):
        if not each:
            continue
        corner_m_s = min(each.corner_m_s, each.fastest_m_s)
        speeds_m_s = np.union1d(np.linspace(0, each.fastest_m_s, 200), corner_m_s)
        least_g, most_g = each.loads_g(speeds_m_s)
        outline = np.append(speeds_m_s, speeds_m_s[::-1]), np.append(most_g, least_g[::-1])
        pane.fill(*outline, color=color, alpha=0.12)
        pane.plot(*outline, color=color)
        pane.plot(each.stall_m_s, 1, "o", color=color, label="stall")
        if each.corner_m_s < each.fastest_m_s:
            pane.plot(each.corner_m_s, each.most_g, "s", color=color, label="corner")
    pane.set_xlim(left=0)
    _key(pane, len(envelopes))


def plot_levels(envelopes: Sequence[Sequence[Level]], pane: Axes) -> None:
    pane.set(title="Speed and altitude", xlabel="true airspeed (m/s)", ylabel="altitude (m)")
    for levels, color in zip(envelopes, COLORS, strict=False):
        if not levels:
            continue
        altitudes_m, slowest_m_s, best_m_s, fastest_m_s = np.transpose(levels)
        outline = (
            np.append(slowest_m_s, fastest_m_s[::-1]),
            np.append(altitudes_m, altitudes_m[::-1]),
        )
        pane.fill(*outline, color=color, alpha=0.12)
        pane.plot(*outline, color=color)
        pane.plot(best_m_s, altitudes_m, "--", color=color, label="best climb, or glide")
    pane.set(xlim=(0, None), ylim=(0, 1.18 * pane.get_ylim()[1]))  # with room for the key
    _key(pane, len(envelopes))


def _modes(reports: Sequence[Report], pane: Axes) -> None:
    pane.set(title="Modes (stable on the left)", xlabel="growth (1/s)", ylabel="frequency (rad/s)")
    pane.axvline(0, color=_GRAY, linewidth=0.8)
    pane.set_xscale("symlog", linthresh=0.02)
    pane.margins(0.15)
    for mode, title in MODE_TITLES.items():
        roots = [(root_of(report.modes, mode), inks) for report, inks in _inks(reports)]
        points = [(root.real, root.imag, inks) for root, inks in roots if root is not None]
        for growth, swing, inks in points:
            pane.plot(growth, swing, "o", color=inks[growth >= 0])
        if len(points) > 1:
            pane.plot(*zip(*(each[:2] for each in points), strict=True), ":", color=_GRAY)
        if points:
            offset = (4, -13) if mode == "spiral" else (4, 5)
            pane.annotate(title.lower(), points[0][:2], offset, textcoords="offset points")


def save_sweep(
    title: str,
    key: str,
    values: Sequence[float],
    curves: dict[str, list[float | None]],
    path: Path,
) -> None:
    """A pane for each curve, by its title, with a gap where it has no figure."""
    across = min(max(len(curves), 1), 4)
    down = max(-(-len(curves) // across), 1)
    figure = Figure(figsize=(max(3.5 * across, 7), 2.8 * down + 0.9), dpi=100, layout="constrained")
    figure.suptitle(printable(title), fontsize=18, parse_math=False)
    figure.supxlabel(printable(key), parse_math=False)
    for number, (label, figures) in enumerate(curves.items(), start=1):
        found = np.array(figures, float)
        crosses = bool(np.nanmin(found) < 0 < np.nanmax(found))
        pane = ruled(figure.add_subplot(down, across, number), crosses)
        pane.plot(values, found, "o-", color=BLUE, markersize=4)
        pane.update_datalim([(each, np.nanmin(found)) for each in values])
        pane.set_title(label)
        pane.ticklabel_format(useOffset=False)
        pane.locator_params(nbins=5)
    figure.savefig(path)
