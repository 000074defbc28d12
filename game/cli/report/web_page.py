"""The flight-test report of one aircraft or two, as a web page that needs no other file."""

import html
import re
from collections.abc import Iterator, Sequence
from functools import partial

from game.analysis import plots
from game.analysis.envelope import load_envelope, service_ceiling_m, speed_envelope
from game.analysis.mode_words import MEANINGS, mode_words
from game.analysis.modes import MODE_TITLES, root_of
from game.analysis.report import Report
from game.cli.report import pictures
from game.cli.report.figures import BALANCE, PERFORMANCE, SIZE, Measure, figure
from game.cli.report.text import distinct_names, sections
from game.errors import printable
from game.files.folders import ASSETS
from game.files.reading import read_text

# Nothing may be fetched or run, whatever an aircraft's file holds.
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_HEADLINES = (
    *(SIZE["mass"], SIZE["span"], PERFORMANCE["stall_clean_m_s"]),
    *(PERFORMANCE[key] for key in ("max_level_speed_m_s", "best_climb_m_s", "best_glide_ratio")),
    BALANCE["margin"],
)


def page_of(reports: Sequence[Report]) -> str:
    page = _Page(reports)
    parts = {
        "Three views": page.three_views(),
        "Advice": page.advice(),
        "Figures": page.figures(),
        "Polars": page.polars(),
        "Flight envelope": page.envelopes(),
        "How it moves when left alone": page.modes(),
    }
    body = (_tag("section", _tag("h2", title) + each) for title, each in parts.items() if each)
    return f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{" and ".join(page.names)}: flight test</title>
<style>
{read_text(ASSETS / "report.css")}</style>
</head>
<body>
{_tag("header", _tag("div", page.heading()))}
{_tag("main", *body)}
<footer>From <code>chandelle check</code>. These are the figures of the game's flight model, and no
basis for building or flying a real aircraft. Speeds are true airspeeds unless they say so.</footer>
</body>
</html>
"""


def _text(words: str) -> str:
    """The only way by which a file's words reach the page."""
    return html.escape(printable(words))


def _tag(name: str, *inner: str, kind: str = "") -> str:
    opening = f'{name} class="{kind}"' if kind else name
    return f"<{opening}>" + "\n".join(inner) + f"</{name}>"


def _squared(words: str) -> str:
    return words.replace("m2", "m²")


def _item(words: str, kind: str) -> str:
    return _tag("li", re.sub("`([^`]+)`", r"<code>\1</code>", _text(words)), kind=kind)


def _figure(picture: str, *caption: str) -> str:
    return _tag("figure", picture, _tag("figcaption", "<br>".join(caption)) if caption else "")


class _Page:
    def __init__(self, reports: Sequence[Report]) -> None:
        self._reports, self._paired = reports, len(reports) > 1
        self.names = [_text(each) for each in distinct_names(reports)]
        # Each aircraft's name, with the color of its curves. One alone needs neither.
        self._labels = [
            _tag("span", name, kind=kind) if self._paired else ""
            for name, kind in zip(self.names, ("first", "second"), strict=False)
        ]
        self._key = _tag("p", *self._labels, kind="key") if self._paired else ""

    def _each(self) -> Iterator[tuple[Report, str]]:
        return zip(self._reports, self._labels, strict=True)

    def _said(self, label: str, words: str) -> str:
        return f"{label}: {words}" if label else words

    def heading(self) -> str:
        kind = _tag("p", "Flight test", kind="kind")
        if self._paired:
            return kind + _tag("h1", " <small>beside</small> ".join(self._labels))
        (report,) = self._reports
        tiles = (
            _tag("div", _tag("dt", each.label), _tag("dd", each.words(value)))
            for each in _HEADLINES
            if (value := each.of(report)) is not None
        )
        about = _tag("p", _text(" ".join(report.aircraft.file.description.split())))
        return kind + _tag("h1", self.names[0]) + about + _tag("dl", *tiles, kind="tiles")

    def three_views(self) -> str:
        drawn = zip(self._labels, pictures.three_views(self._reports), strict=True)
        key = "The dot is the center of mass, and the cross is the neutral point."
        return "".join(
            _tag("h3", label) * self._paired + _figure(picture) for label, picture in drawn
        ) + _tag("p", key + " Both are to one scale." * self._paired, kind="soft")

    def advice(self) -> str:
        def items(report: Report) -> Iterator[str]:
            yield from (_item(each, "warning") for each in report.warnings)
            if not report.warnings:
                yield _item("The test found nothing to mend.", "good")
            yield from (_item(each, "soft") for each in report.absences)

        lists = (
            _tag("div", _tag("h3", label) * self._paired, _tag("ul", *items(report)))
            for report, label in self._each()
        )
        return _tag("div", *lists, kind="grid wide")

    def figures(self) -> str:
        tables = [self._table(*each) for each in sections(self._reports).items()]
        size, performance, balance, modes, derivatives = tables
        columns = (size, performance, self._drag()), (balance, modes, derivatives)
        return _tag(
            "div", *(_tag("div", *each, kind="scrolls") for each in columns), kind="grid wide"
        )

    def _drag(self) -> str:
        def area(part: str) -> Measure:
            return Measure(part.strip(), lambda report: report.drag_m2.get(part), "m2")

        parts = dict.fromkeys(part for each in self._reports for part in each.drag_m2)
        return self._table("Drag, as areas", {part: area(part) for part in parts})

    def _table(self, title: str, measures: dict[str, Measure]) -> str:
        rows = []
        for measure in measures.values():
            values = [measure.of(each) for each in self._reports]
            if all(each is None for each in values):
                continue
            cells = [_tag("td", _squared(measure.words(each))) for each in values]
            asides = (
                measure.change_words(*values) if self._paired else [measure.other_words(*values)]
            )
            cells += [_tag("td", _squared(each), kind="soft") for each in asides]
            under = "under" * measure.label.startswith(" ")
            rows.append(_tag("tr", _tag("th", _text(measure.label), kind=under), *cells))
        tops = "".join(_tag("th", each) for each in self._labels)
        tops += '<th colspan="2">Difference</th>' if self._paired else _tag("th")
        head = _tag("thead", _tag("tr", _tag("th", title), tops))
        return _tag("table", head, _tag("tbody", *rows)) if rows else ""

    def polars(self) -> str:
        reports = self._reports
        if not any(each.condition and each.aircraft.reference for each in reports):
            return ""
        lift, drag = pictures.charts(partial(plots.plot_polars, reports), 2)
        shown = [
            _figure(lift, "Lift grows with the angle until the wing stalls, at the peak."),
            _figure(drag, "What each amount of lift costs in drag, up to the stall."),
        ]
        if any(each.glide_polar or each.climb_curve for each in reports):
            (speed,) = pictures.charts(partial(plots.plot_climb_and_glide, reports))
            shown.append(_figure(speed, "How fast it climbs or sinks at each steady speed."))
        return self._key + _tag("div", *shown, kind="grid")

    def envelopes(self) -> str:
        loads = [load_envelope(each) for each in self._reports]
        if not any(loads):
            return ""
        levels = [speed_envelope(each) for each in self._reports]
        of_loads = ["The curves are the stall, with flaps up. Past a straight edge it breaks."]
        of_levels = ["The speeds that it can keep up at each altitude."]
        for (report, label), load, found in zip(self._each(), loads, levels, strict=True):
            if load:
                corner_m_s = min(load.corner_m_s, load.fastest_m_s)
                words = (
                    f"Its limits are {load.most_g:+.3g} g, {load.least_g:+.3g} g and "
                    f"{figure(load.fastest_m_s)} m/s. Below {figure(corner_m_s)} m/s it stalls "
                    "before a pull can break it."
                )
                if not all(report.aircraft.file.strength.model_dump().values()):
                    words += " Where its file gives no strength, the game's generous one stands in."
                of_loads.append(self._said(label, words))
            if found:
                of_levels.append(self._said(label, _top_words(report)))
        (by_load,) = pictures.charts(partial(plots.plot_loads, loads), wide_in=5.4)
        (by_height,) = pictures.charts(partial(plots.plot_levels, levels), wide_in=5.4)
        shown = [_figure(by_load, *of_loads), _figure(by_height, *of_levels) * any(levels)]
        return self._key + _tag("div", *shown, kind="grid wide")

    def modes(self) -> str:
        if not any(each.roots for each in self._reports):
            return ""
        blocks = []
        for mode, title in MODE_TITLES.items():
            lines = [_tag("h3", title), _tag("p", MEANINGS[mode], kind="soft")]
            for report, label in self._each():
                words, troubling = mode_words(report.modes, mode)
                lines.append(_tag("p", self._said(label, words), kind="troubling" * troubling))
            trace = pictures.trace([root_of(each.modes, mode) for each in self._reports])
            blocks.append(_tag("div", _tag("div", *lines), trace, kind="mode"))
        return "".join(blocks)


def _top_words(report: Report) -> str:
    if ceiling_m := report.performance["ceiling_m"]:
        return f"Its climb falls to 100 ft/min at {ceiling_m:.0f} m."
    if service_ceiling_m(report):
        return "It climbs on past the top of the chart."
    return "It has no climb to speak of, so these are its speeds in a glide, up to where it breaks."
