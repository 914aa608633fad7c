"""Writes the table of rt/ext/iconv/converter.h from the rules that glibc's C.UTF-8 locale has for //TRANSLIT.

Usage: transliterations.py LOCALE_FOLDER OUTPUT
"""

import re
import sys
from pathlib import Path

RULE = re.compile(r"^<U(\w+)> +([^%\n]+)", re.MULTILINE)
INCLUDE = re.compile(r'^include "(\w+)"', re.MULTILINE)


def ascii_rules(path: Path) -> dict[int, str]:
    """A file's own rules come before those that it includes. Of each, the first choice that is ASCII."""
    text = path.read_text(encoding="utf-8")
    rules: dict[int, str] = {}
    for point, choices in RULE.findall(text):
        for choice in choices.split(";"):
            spelling = "".join(chr(int(digits, 16)) for digits in re.findall(r"<U(\w+)>", choice))
            if spelling.isascii():
                rules.setdefault(int(point, 16), spelling)
    for name in INCLUDE.findall(text):
        rules = ascii_rules(path.with_name(name)) | rules
    return rules


def main(folder: Path, output: Path) -> None:
    spellings, rows = "", []
    for point, spelling in sorted(ascii_rules(folder / "C").items()):
        if spelling + "\0" not in spellings:
            spellings += spelling + "\0"
        offset = spellings.index(spelling + "\0")
        rows.append(f"{{{point},{offset}}}")
    output.write_text(
        '#include "rt/ext/iconv/converter.h"\n'
        f"const Transliteration transliterations[] = {{{','.join(rows)}}};\n"
        f"const size_t transliteration_count = {len(rows)};\n"
        f"const char transliteration_spellings[] = {{{','.join(str(ord(letter)) for letter in spellings)}}};\n",
        encoding="ascii",
    )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
