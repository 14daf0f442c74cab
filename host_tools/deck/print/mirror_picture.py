"""The picture of how to stand the mirror, drawn with one of the deck's own halves.

Lengths are in half-lengths. On the table, x runs across the cut, away from the half, and y runs down
the cut. Seen from a corner and from above, a reflection is just the table drawn again inside the glass.
"""

import base64
from pathlib import Path

_TABLE = "matrix(0.74 -0.5 0.74 0.5 0 0)"
_UPRIGHT = "matrix(0.74 0.5 0 -1 0 0)"
"""The mirror's plane: along the cut, and up."""
_GLASS = 'x="-0.6" y="0" width="1.6" height="0.95" rx="0.03"'


def standing_mirror(half_file: Path, depth: float) -> str:
    """An SVG document. `depth` is the half's, as a share of its length."""
    kind = "svg+xml" if half_file.suffix == ".svg" else "png"
    address = f"data:image/{kind};base64,{base64.b64encode(half_file.read_bytes()).decode()}"
    length = min(1, 0.5 / depth)
    half = (
        f'<image href="{address}" x="{-depth * length}" y="{-length / 2}" width="{depth * length}" '
        f'height="{length}" preserveAspectRatio="none"/>'
    )
    card = '<rect x="-0.8" y="-0.75" width="1.45" height="1.9" fill="#fff6e0" stroke="#c9bfa5"/>'
    return f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1.2 -1.3 2.6 2.32" stroke-width="0.015">
  <clipPath id="glass"><rect {_GLASS} transform="{_UPRIGHT}"/></clipPath>
  <g transform="{_TABLE}">{card}{half}</g>
  <g clip-path="url(#glass)">
    <rect x="-2" y="-2" width="4" height="4" fill="white"/>
    <g transform="{_TABLE} scale(-1 1)">{card}{half}</g>
  </g>
  <g transform="{_UPRIGHT}">
    <rect {_GLASS} fill="#4db5f0" fill-opacity="0.2" stroke="#2b2140" stroke-width="0.025"/>
    <path d="M-0.5 0.62l0.3 0.26M-0.5 0.76l0.14 0.12" stroke="white" stroke-width="0.04"/>
  </g>
</svg>"""
