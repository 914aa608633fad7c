"""Writes the tables of rt/ext/date/zone_database.h from tzdata.

Usage: zone_database.py TZDATA_ZI ABBREVIATIONS OUTPUT
"""

import json
import math
import re
import struct
import sys
from dataclasses import dataclass
from pathlib import Path

NAME = r"(<[^>]+>|[A-Za-z]+)"
TIME = r"([-+]?[\d:]+)"
UNLISTED = re.compile(r"(?!UTC$)[^/]*|US/.*|Etc/GMT.+")  # the zones that PHP's list of abbreviations leaves out
CHANGE = rf",M(\d+)\.(\d)\.(\d)(?:/{TIME})?"


@dataclass(frozen=True)
class Phase:
    offset: int
    is_dst: bool
    abbreviation: str

    def __str__(self) -> str:
        return f'{{{self.offset}, {int(self.is_dst)}, "{self.abbreviation}"}}'


@dataclass(frozen=True)
class Rules:
    times: tuple[int, ...]
    indexes: bytes
    phases: tuple[Phase, ...]
    footer: str


def read_rules(path: Path) -> Rules:
    """Reads the 64-bit part of a TZif file (RFC 9636)."""
    data = path.read_bytes()
    universal, standard, leaps, times, phases, letters = struct.unpack_from(">6I", data, 20)
    data = data[44 + 5 * times + 6 * phases + letters + 8 * leaps + standard + universal:]
    times, phases = struct.unpack_from(">2I", data, 32)
    start = 44 + 9 * times
    names = data[start + 6 * phases:]
    return Rules(
        struct.unpack_from(f">{times}q", data, 44),
        data[44 + 8 * times:start],
        tuple(
            Phase(offset, is_dst, names[name:].split(b"\0")[0].decode())
            for offset, is_dst, name in struct.iter_unpack(">i?B", data[start:start + 6 * phases])
        ),
        data.split(b"\n")[-2].decode(),
    )


def without_idle_changes(rules: Rules) -> Rules:
    """zic adds a change at the end of 32-bit time that changes nothing."""
    phases = [rules.phases[index] for index in rules.indexes]
    kept = [i for i, time in enumerate(rules.times) if time != 2**31 - 1 or phases[i] != phases[i - 1]]
    return Rules(tuple(rules.times[i] for i in kept), bytes(rules.indexes[i] for i in kept), rules.phases, rules.footer)


def seconds(text: str) -> int:
    total = sum(int(part) * scale for part, scale in zip(text.lstrip("+-").split(":"), (3600, 60, 1)))
    return -total if text.startswith("-") else total


def yearly_changes(footer: str) -> str:
    if "," not in footer:
        return "{0}"
    match = re.fullmatch(rf"{NAME}{TIME}{NAME}{TIME}?{CHANGE}{CHANGE}", footer)
    if not match:
        sys.exit(f"cannot read the rule {footer}")
    standard = Phase(-seconds(match[2]), False, match[1].strip("<>"))
    daylight = Phase(-seconds(match[4]) if match[4] else standard.offset + 3600, True, match[3].strip("<>"))
    return ", ".join(
        f"{{{match[at]}, {match[at + 1]}, {match[at + 2]}, {seconds(match[at + 3] or '2')}, {phase}}}"
        for at, phase in ((5, daylight), (9, standard))
    )


def degrees(text: str, width: int, bias: int) -> int:
    """Hundred-thousandths of a degree from the south pole or the date line, which is the precision that PHP has."""
    digits = text[1:].ljust(width + 4, "0")
    value = int(digits[:width]) + int(digits[width:width + 2]) / 60 + int(digits[width + 2:]) / 3600
    return math.floor(((-value if text[0] == "-" else value) + bias) * 100000)


def read_places(path: Path) -> dict[str, str]:
    places = {}
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            country, position, name, comment = (line.split("\t") + [""])[:4]
            latitude, longitude = re.findall(r"[-+]\d+", position)
            comment = json.dumps(comment, ensure_ascii=False)
            places[name] = f'"{country}", {degrees(latitude, 2, 90)}, {degrees(longitude, 3, 180)}, {comment}'
    return places


def rules_definition(number: int, rules: Rules) -> str:
    def array(kind: str, items: object) -> str:
        return f"(const {kind}[]){{{items or 0}}}"

    times = array("int64_t", ", ".join(map(str, rules.times)))
    indexes = array("uint8_t", ", ".join(map(str, rules.indexes)))
    phases = array("ZonePhase", ", ".join(map(str, rules.phases)))
    changes = yearly_changes(rules.footer)
    fields = f"{len(rules.times)}, {times}, {indexes}, {phases}, {{{changes}}}"
    return f"static const ZoneRules rules_{number} = {{{fields}}};"


def abbreviation_rows(path: Path, zones: dict[str, Rules]) -> tuple[list[str], list[str]]:
    """Each abbreviation's default meaning, and then every use of it with that one first."""
    uses: dict[str, set[tuple[int, bool, str]]] = {}
    for name, rules in zones.items():
        for phase in () if UNLISTED.fullmatch(name) else rules.phases:
            uses.setdefault(phase.abbreviation.lower(), set()).add((phase.offset, phase.is_dst, name))
    defaults, rows = [], []
    for line in path.read_text().splitlines()[1:]:
        abbreviation, offset, kind, zone = line.split()
        default = (int(offset), kind == "dst", zone)
        others = sorted(uses.get(abbreviation, set()) - {default}, key=lambda use: (use[0] != default[0], use))
        defaults.append(str(Phase(default[0], default[1], abbreviation)))
        for seconds_east, is_dst, name in [default, *others]:
            zone = "NULL" if name == "-" else json.dumps(name)
            rows.append(f"{{{Phase(seconds_east, is_dst, abbreviation)}, {zone}}}")
    return defaults, rows


def table(declaration: str, rows: list[str]) -> str:
    return f"const {declaration}[] = {{\n" + ",\n".join(rows) + "};"


def main() -> None:
    source, abbreviations, output = map(Path, sys.argv[1:])
    text = source.read_text()
    names = sorted(re.findall(r"^(?:Z|L \S+) (\S+)", text, flags=re.M), key=str.lower)
    zones = {name: without_idle_changes(read_rules(source.parent / name)) for name in names}
    numbers = {rules: number for number, rules in enumerate(dict.fromkeys(zones.values()))}
    places = read_places(source.with_name("zone.tab"))
    defaults, uses = abbreviation_rows(abbreviations, zones)
    release = text.split()[2]
    nowhere = '"??", 0, 0, ""'
    lines = [
        '#include "rt/ext/date/zone_database.h"',
        f'const char zone_database_version[] = "{release[:4]}.{ord(release[4]) - ord("a") + 1}";',
        f"const size_t zone_count = {len(names)}, abbreviation_count = {len(defaults)};",
        f"const size_t abbreviation_use_count = {len(uses)};",
        *(rules_definition(number, rules) for rules, number in numbers.items()),
        table("char *const zone_names", [json.dumps(name) for name in names]),
        table("ZoneRules *const zone_rules", [f"&rules_{numbers[zones[name]]}" for name in names]),
        table("ZonePlace zone_places", [f"{{{places.get(name, nowhere)}}}" for name in names]),
        table("ZonePhase abbreviations", defaults),
        table("AbbreviationUse abbreviation_uses", uses),
    ]
    output.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
