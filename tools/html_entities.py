"""Writes the tables of rt/ext/standard/html_entities.h from the W3C's entity sets.

Usage: html_entities.py DTD_FOLDER PREFERRED_NAMES OUTPUT
"""

import re
import sys
from pathlib import Path

Entities = dict[str, str]


def expand(text: str) -> str:
    return re.sub(r"&#(x?)(\w+);", lambda match: chr(int(match[2], 16 if match[1] else 10)), text)


def read_entities(paths: list[Path]) -> Entities:
    text = "".join(path.read_text(encoding="utf-8") for path in paths)
    # Markup characters are escaped twice, and combining marks are given a space to sit on.
    return {
        name: expand(expand(value.lstrip(" ")))
        for name, value in re.findall(r'^<!ENTITY (\w+) +"([^"]*)"', text, re.MULTILINE)
    }


def write_set(identifier: str, entities: Entities, preferred: set[str]) -> str:
    names = sorted(entities)
    written: dict[str, str] = {}
    for name in sorted(names, key=lambda name: (name not in preferred, len(name), name)):
        written.setdefault(entities[name], name)
    rows = "".join(
        f'    {{"{name}", {ord(entities[name][0])}, {ord(entities[name][1:] or chr(0))}}},\n' for name in names
    )
    order = "".join(f"    {names.index(written[text])},\n" for text in sorted(written))
    return (
        f"static const Entity {identifier}_by_name[] = {{\n{rows}}};\n"
        f"static const uint16_t {identifier}_by_character[] = {{\n{order}}};\n"
        f"const EntitySet {identifier}_entities = "
        f"{{{identifier}_by_name, {identifier}_by_character, {len(names)}, {len(written)}}};\n"
    )


def main(folder: Path, preferred_names: Path, output: Path) -> None:
    xhtml = folder / "REC-xhtml-modularization-20100729"
    html4 = read_entities([xhtml / f"xhtml-{part}.ent" for part in ("lat1", "special", "symbol")])
    basic = {name: html4[name] for name in ("amp", "apos", "gt", "lt", "quot")}
    del html4["apos"]
    html5 = read_entities([folder / "REC-xml-entity-names-20100401" / "htmlmathml-f.ent"])
    preferred = set(re.sub("#.*", "", preferred_names.read_text(encoding="ascii")).split())
    output.write_text(
        '#include "rt/ext/standard/html_entities.h"\n'
        + write_set("basic", basic, set())
        + write_set("html4", html4, set())
        + write_set("html5", html5, preferred),
        encoding="ascii",
    )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
