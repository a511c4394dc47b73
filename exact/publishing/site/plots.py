"""A sweep's house edges as an SVG chart, by matplotlib."""

import io
import warnings

from exact.publishing.sweeps import Chart
from exact.reports.formats.escaping import plain

# A fixed salt and no date keep the file the same from run to run; users' $ is no mathematics.
_SETTINGS = {"svg.hashsalt": "exact", "svg.fonttype": "none", "text.parse_math": False}
_WIDEST_RATIO = 4  # series further apart than this would flatten each other


def chart_svg(chart: Chart) -> str:
    from matplotlib import style
    from matplotlib.figure import Figure

    labels = list(dict.fromkeys(label for points in chart.series.values() for label in points))
    sizes = {name: max(map(abs, points.values())) for name, points in chart.series.items()}
    small = [name for name in sizes if sizes[name] <= _WIDEST_RATIO * min(sizes.values())]
    panels = [names for names in ([name for name in sizes if name not in small], small) if names]
    joined = "-" if chart.axis not in ("Game", "Bet") else ""
    with style.context(["default", _SETTINGS]), warnings.catch_warnings(action="ignore"):
        figure = Figure((6.4, 1.4 + 2 * len(panels)), layout="constrained")
        for axes, names in zip(
            figure.subplots(len(panels), sharex=True, squeeze=False)[:, 0], panels, strict=True
        ):
            lines = []
            for name in names:
                at, points = list(sizes).index(name), chart.series[name]
                edges = [100 * float(edge) for edge in points.values()]
                lines += axes.plot(
                    [float(chart.prices.get(label, labels.index(label))) for label in points],
                    edges,
                    f"C{at}{'osD^vP*X'[at]}{joined}",
                )
            axes.legend(lines, [plain(name)[:40] for name in names])
            axes.set_ylabel("House edge (%)")
            axes.ticklabel_format(axis="y", useOffset=False)
            axes.grid(alpha=0.3)
        if not chart.prices:
            axes.set_xticks(
                range(len(labels)),
                [plain(label)[:24] for label in labels],
                rotation=30 * (len(labels) > 8),
            )
        axes.set_xlabel(chart.axis)
        text = io.StringIO()
        figure.savefig(
            text,
            format="svg",
            metadata={"Date": None, "Creator": None, "Format": None, "Type": None},
        )
    return text.getvalue()
