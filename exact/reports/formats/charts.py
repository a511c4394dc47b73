"""Every chart, as SVG that takes its ink from the page around it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor, log10

from exact.reports.formats.escaping import for_html
from exact.reports.report import Chart, Series

_WIDTH, _LEFT, _RIGHT = 480, 52, 466
_LINE = 18  # of text
_LETTER = 6.6  # about the width of one
_COLOURS = ("#2e9468", "#d9772b", "#4a86cf", "#c257a0", "#8f8f2a", "#8a6fd6", "#d1504b", "#2a9fb0")
_WIDEST_RATIO = 4  # series further apart than this would flatten each other
_LEAST_GAP = 0.04  # of a panel's height, between two lines
_LONGEST_LABEL = 26
_FAINT = 'stroke="currentColor" stroke-opacity=".18"'


def _text(x: float, y: float, text: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"{more}>{for_html(text)}</text>'


def _short(text: str, letters: int) -> str:
    return text if len(text) <= letters else text[: letters - 1] + "…"


def _ticks(low: float, high: float, most: int) -> dict[float, str]:
    """Round numbers from `low` or below to `high` or above, each with its text."""
    if high - low <= 1e-9 * max(abs(low), abs(high)):
        low, high = low - (abs(low) or 1) / 2, high + (abs(low) or 1) / 2
    powers = count(floor(log10((high - low) / most)))
    steps = ((times * 10.0**power, power) for power in powers for times in (1, 2, 5))
    step, power = next(each for each in steps if each[0] * most >= high - low)
    ticks = [step * at for at in range(floor(low / step + 1e-9), ceil(high / step - 1e-9) + 1)]
    for size, mark in ((9, "bn"), (6, "m"), (3, "k")):
        if size <= power < 12:
            return {tick: f"{tick / 10**size:,.0f}{mark}" if tick else "0" for tick in ticks}
    return {it: f"{it:,.{max(-power, 0)}f}" if abs(power) < 7 else f"{it:.3g}" for it in ticks}


@dataclass(frozen=True)
class _Scale:
    low: float
    high: float
    start: float
    end: float

    def __call__(self, value: float) -> float:
        return self.start + (self.end - self.start) * (value - self.low) / (self.high - self.low)


def _can_share(panel: Sequence[Series]) -> bool:
    """Whether none would flatten or hide another."""
    drawn = [series for series in panel if series.drawn_as != "marks"]
    sizes = [max(map(abs, series.heights.values())) for series in drawn]
    if max(sizes) > _WIDEST_RATIO * min(sizes):
        return False
    heights = [height for series in drawn for height in series.heights.values()]
    least = _LEAST_GAP * (max(heights) - min(heights))
    lines = [series.heights for series in drawn if series.drawn_as == "line"]
    for at, one in enumerate(lines):
        for other in lines[:at]:
            gaps = [abs(one[label] - other[label]) for label in one if label in other]
            if sum(gap <= least for gap in gaps) > 1:  # they may cross once
                return False
    return True


def _panels(chart: Chart) -> list[list[Series]]:
    panels: list[list[Series]] = []
    for series in chart.series:
        if room := next((panel for panel in panels if _can_share([*panel, series])), None):
            room.append(series)
        else:
            panels.append([series])
    return panels


class _Drawing:
    """Fills the chart from the top down."""

    def __init__(self, chart: Chart) -> None:
        self._chart, self.parts, self.height = chart, list[str](), 0.0
        labels = list(dict.fromkeys(label for it in chart.series for label in it.heights))
        places = chart.places or {label: at for at, label in enumerate(labels)}
        low, high = min(places.values()), max(places.values())
        step = (high - low) / max(len(places) - 1, 1) or 1
        across = _Scale(low - step / 2, high + step / 2, _LEFT, _RIGHT)
        self._room = across(low + step) - across(low)
        self._x = {label: across(place) for label, place in places.items()}
        ticks: Mapping[float, str] = {place: label for label, place in places.items()}
        if chart.places:
            ticks = _ticks(low, high, 6)
        self._ticks = {
            across(it): text for it, text in ticks.items() if _LEFT <= across(it) <= _RIGHT
        }

    def _colour(self, series: Series) -> str:
        if series.drawn_as == "marks":
            return "currentColor"
        return _COLOURS[self._chart.series.index(series) % len(_COLOURS)]

    def line_of_text(self, x: float, text: str, anchor: str, more: str = "") -> None:
        self.height += _LINE
        self.parts.append(_text(x, self.height - 4, text, anchor, more))

    def _legend(self, panel: Sequence[Series]) -> None:
        left = float(_WIDTH)
        for series in (series for series in panel if series.name):
            name = _short(series.name, 56)
            if left + 16 + _LETTER * len(name) > _WIDTH:
                left, self.height = _LEFT, self.height + _LINE
            thick = 10 if series.drawn_as == "bars" else 3
            self.parts += [
                f'<path d="M{left:.1f} {self.height - 8:.1f}h12" stroke="{self._colour(series)}" '
                f'stroke-width="{thick}"/>',
                _text(left + 16, self.height - 4, name, "start"),
            ]
            left += 30 + _LETTER * len(name)

    def _shapes(self, panel: Sequence[Series], level: _Scale) -> Iterator[str]:
        bars = [series for series in panel if series.drawn_as == "bars"]
        for series in panel:
            colour, wide = self._colour(series), 0.8 * self._room
            points = [(self._x[label], level(it)) for label, it in series.heights.items()]
            if series.drawn_as == "line":
                path = " ".join(f"{x:.1f},{y:.1f}" for x, y in sorted(points))
                yield f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>'
                yield from (
                    f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3" fill="{colour}"/>' for x, y in points
                )
            elif series.drawn_as == "marks":
                path = "".join(f"M{x - wide / 2:.1f} {y:.1f}h{wide:.1f}" for x, y in points)
                yield f'<path d="{path}" stroke="{colour}" stroke-width="2"/>'
            else:
                wide = min(wide / len(bars), 60)
                shift = wide * (bars.index(series) - (len(bars) - 1) / 2)
                path = "".join(f"M{x + shift:.1f} {level(0):.1f}V{y:.1f}" for x, y in points)
                yield f'<path d="{path}" stroke="{colour}" stroke-width="{wide:.1f}"/>'

    def panel(self, panel: Sequence[Series], tall: int) -> None:
        self._legend(panel)
        heights = [height for series in panel for height in series.heights.values()]
        if any(series.drawn_as == "bars" for series in panel):
            heights.append(0)
        ticks, top = _ticks(min(heights), max(heights), tall // 30), self.height + 8
        level = _Scale(min(ticks), max(ticks), top + tall, top)
        for tick, text in ticks.items():
            ink = _FAINT if tick else 'stroke="currentColor"'
            self.parts.append(f'<path d="M{_LEFT} {level(tick):.1f}H{_RIGHT}" {ink}/>')
            self.parts.append(_text(_LEFT - 6, level(tick) + 4, text, "end"))
        self.parts += self._shapes(panel, level)
        self.height = top + tall + 4

    def bottom(self) -> None:
        labels = {x: _short(text, _LONGEST_LABEL) for x, text in self._ticks.items()}
        longest, y = _LETTER * max(map(len, labels.values()), default=0), self.height + 12
        if longest * len(labels) <= _RIGHT - _LEFT:
            self.parts += [_text(x, y, text) for x, text in labels.items()]
            self.height += _LINE
        else:
            for x, text in labels.items():
                turned = f' transform="rotate(-60 {x + 4:.1f} {y - 6:.1f})"'
                self.parts.append(_text(x + 4, y - 6, text, "end", turned))
            self.height += 0.87 * longest + 6
        self.line_of_text((_LEFT + _RIGHT) / 2, self._chart.across, "middle")


def chart_svg(chart: Chart, as_file: bool = False) -> str:
    """A file has no page around it, and so brings its own paper."""
    drawing, panels = _Drawing(chart), _panels(chart)
    drawing.line_of_text(0, chart.title, "start", ' font-weight="bold"')
    for panel in panels:
        drawing.panel(panel, 180 if len(panels) == 1 else 120)
    drawing.bottom()
    parts, size, own = drawing.parts, f"{_WIDTH + 12} {ceil(drawing.height) + 12}", ""
    if as_file:
        own = f' xmlns="http://www.w3.org/2000/svg" width="{_WIDTH + 12}" color="#1b1f23"'
        parts = ['<rect x="-6" y="-6" width="100%" height="100%" fill="#fff"/>', *parts]
    lines = "\n".join(parts)
    return (
        f'<svg{own} viewBox="-6 -6 {size}" role="img" aria-label="{for_html(chart.title)}" '
        f'font-family="system-ui, sans-serif" font-size="13" fill="currentColor">\n{lines}\n</svg>'
    )
