"""Small bar charts as SVG, for reports that must not need matplotlib."""

from collections.abc import Iterable, Sequence

from exact.reports.formats.escaping import for_html

_WIDTH, _HEIGHT, _TOP, _BOTTOM = 640, 230, 48, 206


def _text(x: float, y: float, text: str, more: str = 'text-anchor="middle"') -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {more}>{for_html(text)}</text>'


def bar_chart(
    title: str,
    labels: Sequence[str],
    heights: Sequence[float],
    captions: Sequence[str],
    marks: Sequence[float] = (),
) -> str:
    """A captioned bar for each label; `marks` are drawn across the bars as lines."""
    step, most = _WIDTH / len(labels), max(*heights, *marks, 1e-12)

    def level(height: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * max(height, 0) / most

    parts = [_text(0, 16, title, 'font-size="15" font-weight="bold"')]
    for at, (label, height, caption) in enumerate(zip(labels, heights, captions, strict=True)):
        left, top = step * (at + 0.15), level(height)
        parts.append(
            f'<rect x="{left:.1f}" y="{top:.1f}" width="{0.7 * step:.1f}" '
            f'height="{_BOTTOM - top:.1f}" fill="#7fb89d"/>'
        )
        if marks:
            path = f"M{left - 0.05 * step:.1f} {level(marks[at]):.1f}h{0.8 * step:.1f}"
            parts.append(f'<path d="{path}" stroke="#1b1f23" stroke-width="2"/>')
            top = min(top, level(marks[at]))
        parts += [
            _text(step * (at + 0.5), top - 6, caption),
            _text(step * (at + 0.5), _BOTTOM + 17, label),
        ]
    return (
        f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" width="{_WIDTH}" height="{_HEIGHT}" role="img" '
        f'font-size="12" aria-label="{for_html(title)}">{"".join(parts)}</svg>'
    )


def comparison_chart(
    title: str, labels: Sequence[str], observed: Iterable[float], exact: Iterable[float]
) -> str:
    shares = list(observed)
    captions = [f"{share:.2%}" for share in shares]
    return bar_chart(
        f"{title}: observed (bars) and exact (lines)", labels, shares, captions, list(exact)
    )
