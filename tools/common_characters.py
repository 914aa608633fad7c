"""Writes the set of rt/ext/mbstring/detect.c as bits.

Usage: common_characters.py LIST OUTPUT
"""

import re
import sys
from pathlib import Path


def main(listing: Path, output: Path) -> None:
    text = re.sub("#.*", "", listing.read_text(encoding="utf-8"))
    points = [ord(character) for character in text if not character.isascii()]
    for first, last in re.findall("([0-9A-F]+)(?:-([0-9A-F]+))?", text):
        points += range(int(first, 16), int(last or first, 16) + 1)
    bits = sum(1 << point for point in set(points)).to_bytes(0x10000 // 8, "little")
    output.write_text(
        f"#include <stdint.h>\nconst uint8_t common_character_bits[] = {{{','.join(map(str, bits))}}};\n",
        encoding="ascii",
    )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
