"""Writes the tables of rt/ext/standard/charmap.h from glibc's descriptions of character sets.

Usage: charmaps.py CHARMAP_FOLDER LIST OUTPUT
"""

import gzip
import re
import sys
from pathlib import Path

LINE = re.compile(r"^(%IRREVERSIBLE%)?<U(\w{4})>[ \t]+((?:/x\w\w)+)\s", re.MULTILINE)


def code_of(escaped: str, identifier: str) -> int | None:
    """The code as charmap.h describes it, or None if this table leaves the character out."""
    parts = bytes.fromhex(escaped.replace("/x", ""))
    if identifier == "gb18030_long":
        if len(parts) < 4:
            return None
        return (((parts[0] - 0x81) * 10 + parts[1] - 0x30) * 126 + parts[2] - 0x81) * 10 + parts[3] - 0x30 + 1
    code = int.from_bytes(parts, "big")
    if len(parts) <= 2:
        return code
    return code & 0xFF7F if parts[:-2] in (b"\x8f", b"\x8e\xa2") else None


def write_charmap(identifier: str, path: Path) -> str:
    text = gzip.decompress(path.read_bytes()).decode("latin-1")
    rows = sorted(
        (code, int(point, 16), bool(one_way))
        for one_way, point, escaped in LINE.findall(text)
        if (code := code_of(escaped, identifier)) is not None
    )
    reversible = sorted((point, index) for index, (_, point, one_way) in enumerate(rows) if not one_way)
    pairs = ",".join(f"{{{code},{point}}}" for code, point, _ in rows)
    order = ",".join(str(index) for _, index in reversible)
    return (
        f"static const CharmapPair {identifier}_pairs[] = {{{pairs}}};\n"
        f"static const uint16_t {identifier}_order[] = {{{order}}};\n"
        f"const Charmap charmap_{identifier} = "
        f"{{{identifier}_pairs, {identifier}_order, {len(rows)}, {len(reversible)}}};\n"
    )


def main(folder: Path, listing: Path, output: Path) -> None:
    wanted = re.findall(r'^CHARMAP\((\w+), "(.+)"\)', listing.read_text(encoding="ascii"), re.MULTILINE)
    tables = "".join(write_charmap(identifier, folder / f"{name}.gz") for identifier, name in wanted)
    output.write_text('#include "rt/ext/standard/charmap.h"\n' + tables, encoding="ascii")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
