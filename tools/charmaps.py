"""Writes the tables of rt/ext/standard/charmap.h from glibc's descriptions of character sets.

Usage: charmaps.py CHARMAP_FOLDER LIST OUTPUT
"""

import gzip
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

LINE = re.compile(r"^(%IRREVERSIBLE%)?<U(?:000(?=2))?(2?\w{4})>[ \t]+((?:/x\w\w)+)\s", re.MULTILINE)
WORTH_A_RUN = 9
MASKS_BY_PREFIX = {b"\x8f": 0xFF7F, b"\x8e\xa2": 0xFF7F, b"\x8e\xa3": 0x7FFF}


class Row(NamedTuple):
    code: int
    point: int
    is_one_way: bool


def code_of(escaped: str, identifier: str) -> int | None:
    """The code as charmap.h describes it, or None if this table leaves the character out."""
    parts = bytes.fromhex(escaped.replace("/x", ""))
    if identifier == "gb18030_long":
        if len(parts) < 4 or parts[0] > 0x84:
            return None
        return (((parts[0] - 0x81) * 10 + parts[1] - 0x30) * 126 + parts[2] - 0x81) * 10 + parts[3] - 0x30 + 1
    code = int.from_bytes(parts, "big")
    if len(parts) <= 2:
        return code
    mask = MASKS_BY_PREFIX.get(parts[:-2])
    return code & mask if mask else None


def split_runs(rows: list[Row], follows: Callable[[Row, Row], bool]) -> list[list[Row]]:
    runs: list[list[Row]] = []
    for row in rows:
        if runs and follows(runs[-1][-1], row):
            runs[-1].append(row)
        else:
            runs.append([row])
    return runs


def plane(row: Row) -> int:
    return row.point >> 16


def is_next_code(previous: Row, row: Row) -> bool:
    return row.code == previous.code + 1 and row.is_one_way == previous.is_one_way and plane(row) == plane(previous)


def is_next_point(previous: Row, row: Row) -> bool:
    return is_next_code(previous, row) and row.point == previous.point + 1


def read_rows(identifier: str, path: Path) -> list[Row]:
    text = gzip.decompress(path.read_bytes()).decode("latin-1")
    return sorted(
        Row(code, int(point, 16), bool(one_way))
        for one_way, point, escaped in LINE.findall(text)
        if (code := code_of(escaped, identifier)) is not None
    )


def write_charmap(identifier: str, path: Path) -> str:
    rows = read_rows(identifier, path)
    stretches = split_runs(rows, is_next_point)
    runs = [(run, run[0].point & 0xFFFF, True) for run in stretches if len(run) >= WORTH_A_RUN]
    points = [0]
    for run in split_runs([row for run in stretches if len(run) < WORTH_A_RUN for row in run], is_next_code):
        runs.append((run, len(points), False))
        points += (row.point & 0xFFFF for row in run)
    items = ",".join(
        f"{{{run[0].code},{len(run)},{first},{plane(run[0])},{int(is_stretch)},{int(run[0].is_one_way)}}}"
        for run, first, is_stretch in sorted(runs)
    )
    return (
        f"static const CharmapRun {identifier}_runs[] = {{{items}}};\n"
        f"static const uint16_t {identifier}_points[] = {{{','.join(map(str, points))}}};\n"
        f"const Charmap charmap_{identifier} = {{{identifier}_runs, {identifier}_points, {len(runs)}}};\n"
    )


def main(folder: Path, listing: Path, output: Path) -> None:
    wanted = re.findall(r'^CHARMAP\((\w+), "(.+)"\)', listing.read_text(encoding="ascii"), re.MULTILINE)
    tables = "".join(write_charmap(identifier, folder / f"{name}.gz") for identifier, name in wanted)
    output.write_text('#include "rt/ext/standard/charmap.h"\n' + tables, encoding="ascii")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
