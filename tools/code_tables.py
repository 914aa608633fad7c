"""Writes the amended tables of rt/ext/mbstring/encoding.h from a list of amendments, whose head gives its format.

Usage: code_tables.py AMENDMENTS OUTPUT
"""

import re
import sys
from pathlib import Path

ENTRY = re.compile(r"^(\w+) (\w+):(.*(?:\n +.*)*)", re.MULTILINE)
CHANGE = re.compile(r"(\w+)([=<>])(\w+)(?:\+(\w+))?(?:\*(\d+))?")


def amendment(change: str) -> str:
    match = CHANGE.fullmatch(change)
    if not match:
        raise ValueError(f"malformed amendment {change}")
    code, direction, point, second, count = match.groups()
    points = f"POINT_PAIR(0x{point},0x{second})" if second else f"0x{point}"
    return f"{{{points},0x{code},{count or 1},{int(direction != '<')},{int(direction != '>')}}}"


def main(listing: Path, output: Path) -> None:
    tables: dict[str, tuple[str, list[str]]] = {}
    text = '#include "rt/ext/mbstring/codec.h"\n'
    for name, base, changes in ENTRY.findall(listing.read_text(encoding="ascii")):
        charmap, inherited = tables.get(base, (base, []))
        amendments = inherited + [amendment(change) for change in changes.split()]
        tables[name] = charmap, amendments
        long_codes = f"&table_{name}_long" if f"{name}_long" in tables else "NULL"
        text += (
            f"static const Amendment {name}[] = {{{','.join(amendments)},{{0}}}};\n"
            f"PER_PROCESS CodeTable table_{name} = "
            f"{{.charmap=&charmap_{charmap},.amendments={name},.long_codes={long_codes}}};\n"
        )
    output.write_text(text, encoding="ascii")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
