"""Draws medians as an SVG bar chart, one panel for each piece of work."""

from xml.sax.saxutils import escape

COLUMNS, PANEL, NAMES, BAR, ROW = 2, 440, 120, 230, 20
STYLE = """text { font: 13px sans-serif; fill: #222 } .work { font-weight: bold }
rect { fill: #aab } .ours { fill: #3a8a1c } .page { fill: #fff }"""


def duration(seconds, digits=3):
    return f"{seconds:.{digits}g} s" if seconds >= 1 else f"{seconds * 1e3:.{digits}g} ms"


def panel(work, medians):
    """Each panel has its own scale, which starts at zero. Ours is the first bar."""
    yield f'<text class="work">{escape(work)}</text>'
    for row, (name, seconds) in enumerate(medians.items(), 1):
        width, y = BAR * seconds / max(medians.values()), row * ROW
        yield (f'<text y="{y}">{escape(name)}</text>'
               f'<rect class="{"ours" * (row == 1)}" x="{NAMES}" y="{y - 12}" width="{width:.1f}" height="15"/>'
               f'<text x="{NAMES + width + 6:.1f}" y="{y}">{duration(seconds)}</text>')


def chart(machine, works):
    works, y = list(works.items()), 3 * ROW
    parts = [f'<text x="{ROW}" y="{ROW + 6}">{escape(machine)}. Shorter is faster.</text>']
    for first in range(0, len(works), COLUMNS):
        line = works[first:first + COLUMNS]
        for column, (work, medians) in enumerate(line):
            parts += [f'<g transform="translate({ROW + column * PANEL} {y})">', *panel(work, medians), "</g>"]
        y += ROW * (2 + max(len(medians) for _, medians in line))
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" width="{COLUMNS * PANEL + ROW}" height="{y - ROW}">',
                      f"<style>{STYLE}</style>", '<rect class="page" width="100%" height="100%"/>', *parts, "</svg>\n"])
