"""A position as SVG, for notebooks. It has a ground of its own, so it reads on light and dark pages."""

import json

from . import _native

STEP = 30
INK, FAINT, GROUND = "#2b2a27", "#77736a", "#f7f4ec"
SIDES = {"0": "#1f63c6", "1": "#c2570c", " ": INK}


def stroke(one: tuple[int, int], other: tuple[int, int], style: str) -> str:
    ends = f'x1="{one[1] * STEP}" y1="{one[0] * STEP}" x2="{other[1] * STEP}" y2="{other[0] * STEP}"'
    return f'<line {ends} stroke-linecap="round" {style}/>'


def text(row: int, column: int, words: object, colour: str, size: int) -> str:
    return f'<text x="{column * STEP}" y="{row * STEP}" fill="{colour}" font-size="{size}">{words}</text>'


def cell(row: int, column: int, symbol: str, side: str) -> str:
    down, across = int(symbol == "|"), int(symbol == "-")
    if down or across:
        return stroke((row - down, column - across), (row + down, column + across), f'stroke="{INK}" stroke-width="4"')
    if symbol == "+":
        return f'<circle cx="{column * STEP}" cy="{row * STEP}" r="4" fill="{INK}"/>'
    return text(row, column, symbol, SIDES[side], 20) if symbol != " " else ""


def svg(position: _native.Position) -> str:
    """Free lines show their numbers, and an SOS board shows those of its rows and columns."""
    drawing, free = json.loads(position.drawing())
    grid, sides = drawing["grid"], drawing["sides"]
    parts = [stroke(word["ends"][0], word["ends"][1], 'stroke="#f2c230" stroke-width="8"') for word in drawing["words"]]
    for row, symbols in enumerate(grid):
        parts += [cell(row, column, symbol, sides[row][column]) for column, symbol in enumerate(symbols)]
    if drawing["game"] == "dots":
        margin = STEP // 2
        parts += [
            text(row, column, line, FAINT, 12) for (row, column), line in zip(free, position.moves(), strict=True)
        ]
    else:
        margin = 3 * STEP // 2
        parts += [text(row, column, "-", FAINT, 20) for row, column in free[::2]]
        parts += [text(row, -1, row + 1, FAINT, 12) for row in range(len(grid))]
        parts += [text(-1, column, column + 1, FAINT, 12) for column in range(len(grid[0]))]
    width, height = ((cells - 1) * STEP + margin + 2 * STEP // 3 for cells in (len(grid[0]), len(grid)))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" role="img"'
        f' viewBox="{-margin} {-margin} {width} {height}" style="background:{GROUND}" font-family="sans-serif"'
        f' text-anchor="middle" dominant-baseline="central">{"".join(parts)}</svg>'
    )
