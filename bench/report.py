#!/usr/bin/env python3
"""Measures what docs/performance.md shows, prints its tables, and draws its chart.

It needs PHP 8.5 to race, and for the applications the Debian packages that each lists in tests/apps.
"""

from __future__ import annotations

import argparse
import json
import math
import subprocess
import sys
from html import escape
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SETS = {
    "kernels": ["bench/kernels"],
    "programs": ["bench/programs"],
    "idioms": ["bench/idioms"],
    "apps": ["tests/apps"],
    "apps-pgo": ["tests/apps", "--pgo"],
}
TITLES = {"kernels": "Kernels", "programs": "Programs", "idioms": "Idioms",
          "apps": "Applications", "apps-pgo": "Applications, profiled"}
COLUMNS = {"tusk": "tusk, s", "speedup": "times PHP's speed", "over_c": "times C's time", "memory": "memory / PHP's",
           "build_s": "build, s"}

Rows = dict[str, dict[str, float]]


def table(rows: Rows, means: dict[str, float]) -> str:
    keys = [key for key in COLUMNS if any(key in row for row in rows.values())]
    lines = [["", *(COLUMNS[key] for key in keys)], ["---"] + ["---:"] * len(keys)]
    lines += [[name, *(f"{row[key]:.2f}" if key in row else "" for key in keys)] for name, row in rows.items()]
    lines.append(["**geometric mean**", *(f"**{means[key]:.2f}**" if key in means else "" for key in keys)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def chart(sets: dict[str, Rows]) -> str:
    """A bar for each speed-up, on a scale of doublings that starts from PHP's speed."""
    origin, doubling, y = 250, 90, 24
    shapes = []
    for title, rows in sets.items():
        y += 26
        shapes.append(f'<text x="10" y="{y}" font-weight="bold">{escape(title)}</text>')
        for name, row in rows.items():
            y += 17
            length = math.log2(row["speedup"]) * doubling
            shapes += [f'<text x="22" y="{y}">{escape(name)}</text>',
                       f'<rect x="{origin + min(length, 0):.0f}" y="{y - 11}" width="{abs(length):.0f}" height="13" '
                       f'fill="{"#3b7dbb" if length > 0 else "#c8553d"}"/>',
                       f'<text x="{origin + max(length, 0) + 5:.0f}" y="{y}">{row["speedup"]:.1f}×</text>']
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{y + 16}" '
        'font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{origin}" y="22">Speed, as a multiple of PHP 8.5\'s (logarithmic)</text>',
        f'<path d="M{origin} 32V{y + 6}" stroke="#444"/>', *shapes, "</svg>\n"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", help=f"to measure, of {', '.join(SETS)}; the others keep their last figures")
    parser.add_argument("--php", default="php")
    options = parser.parse_args()
    results = ROOT / "build/bench"
    results.mkdir(exist_ok=True)
    status = 0
    for name in options.sets or SETS:
        race = ["tools/race", *SETS[name], "--php", options.php, "--json", f"{results}/{name}.json"]
        status |= subprocess.run(race, cwd=ROOT, stdout=sys.stderr, check=False).returncode
    measured = {TITLES[name]: json.loads(path.read_text()) for name in SETS
                if (path := results / f"{name}.json").exists()}
    for title, figures in measured.items():
        print(f"### {title}\n\n{table(figures['rows'], figures['means'])}\n")
    (results / "performance.svg").write_text(chart({title: figures["rows"] for title, figures in measured.items()}))
    print(f"The chart is {results}/performance.svg", file=sys.stderr)
    return status


if __name__ == "__main__":
    sys.exit(main())
