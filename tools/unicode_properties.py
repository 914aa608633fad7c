"""Writes the tables of rt/ext/mbstring/unicode.h from the Unicode Character Database.

Usage: unicode_properties.py UNICODE_FOLDER OUTPUT
"""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

UPPER, LOWER, TITLE, FOLD = range(4)
BLOCK_SIZE = 128
Item = TypeVar("Item")


def rows(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if content := line.partition("#")[0].strip():
            yield [field.strip() for field in content.split(";")]


def points(text: str) -> list[int]:
    return [int(word, 16) for word in text.split()]


def having(path: Path, *values: str) -> set[int]:
    spans = (points(row[0].replace("..", " ")) for row in rows(path) if row[1] in values)
    return {point for span in spans for point in range(span[0], span[-1] + 1)}


def case_mappings(folder: Path) -> tuple[dict[int, dict[int, int]], dict[int, dict[int, list[int]]]]:
    simple: dict[int, dict[int, int]] = defaultdict(dict)
    full: dict[int, dict[int, list[int]]] = defaultdict(dict)
    for row in rows(folder / "UnicodeData.txt"):
        for case, target in ((UPPER, row[12]), (LOWER, row[13]), (TITLE, row[14] or row[12])):
            if target:
                simple[int(row[0], 16)][case] = int(target, 16)
    for source, lower, title, upper, condition, *_ in rows(folder / "SpecialCasing.txt"):
        if not condition:
            full[int(source, 16)] = {UPPER: points(upper), LOWER: points(lower), TITLE: points(title)}
    for source, status, target, _ in rows(folder / "CaseFolding.txt"):
        if status in "CS":
            simple[int(source, 16)][FOLD] = int(target, 16)
        elif status == "F":
            full[int(source, 16)][FOLD] = points(target)
    return simple, full


def unsettled_by_form(folder: Path) -> list[set[int]]:
    marks = {int(row[0], 16) for row in rows(folder / "UnicodeData.txt") if row[3] != "0"}
    checks = ("NFD_QC", "NFKD_QC", "NFC_QC", "NFKC_QC")
    return [marks | having(folder / "DerivedNormalizationProps.txt", check) for check in checks]


def braces(items: Iterable[object]) -> str:
    return "{" + ",".join(map(str, items)) + "}"


def number(item: Item, numbers: dict[Item, int]) -> int:
    return numbers.setdefault(item, len(numbers))


def main(folder: Path, output: Path) -> None:
    simple, full = case_mappings(folder)
    cased = having(folder / "DerivedCoreProperties.txt", "Cased")
    ignorable = having(folder / "DerivedCoreProperties.txt", "Case_Ignorable")
    wide = having(folder / "EastAsianWidth.txt", "W", "F")
    unsettled = unsettled_by_form(folder)
    expansions, records = {"{{0}}": 0}, {"{{0,0,0,0},0,0,0,0,0}": 0}
    record_of = [0] * 0x110000
    for point in sorted({*simple, *full, *cased, *ignorable, *wide}.union(*unsettled)):
        offsets = braces(simple.get(point, {}).get(case, point) - point for case in range(4))
        expansion = braces(braces(full[point].get(case, [0])) for case in range(4)) if point in full else "{{0}}"
        flags = (int(point in group) for group in (cased, ignorable, wide))
        forms = sum(1 << bit for bit, group in enumerate(unsettled) if point in group)
        record_of[point] = number(braces((offsets, number(expansion, expansions), *flags, forms)), records)
    blocks: dict[str, int] = {}
    index = [number(braces(record_of[at:at + BLOCK_SIZE]), blocks) for at in range(0, len(record_of), BLOCK_SIZE)]
    output.write_text(
        '#include "rt/ext/mbstring/unicode.h"\n'
        f"const uint8_t unicode_block_numbers[] = {braces(index)};\n"
        f"const uint16_t unicode_blocks[][UNICODE_BLOCK_SIZE] = {braces(blocks)};\n"
        f"const Character unicode_characters[] = {braces(records)};\n"
        f"const uint16_t unicode_expansions[][CASE_COUNT][LONGEST_EXPANSION] = {braces(expansions)};\n",
        encoding="ascii",
    )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
