"""Makes libicuitems.a, in the working folder, from Debian's libicudata.a for a target, which has that byte order.

    pack_icu.py LIBRARY_FOLDER COMPILER [FLAG...]

Each item of the data is compressed by itself. Each language is a member of the archive, which the index refers to only
weakly. So a program has those that the linker is asked for, by `-u icu_language_NAME` or `-u icu_every_language`.
What belongs to no language comes with `-u icu_shared_items`, but for the table of domain names, which is always there.
rt/ext/intl/data.c declares what the index holds.
"""

import ctypes
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

LEVEL = 19
SHARED = ""  # in place of a language, for what every user of intl needs
DOMAINS = "idna"  # the same, for all that the uri extension needs
# Languages whose bundles inherit from another's, or are aliases of them. English is ICU's last resort.
NEEDS = {"ars": ["ar"], "ar": ["ars"], "fil": ["tl"], "he": ["iw"], "id": ["in"], "in": ["id"], "iw": ["he"],
         "mo": ["ro"], "nb": ["no"], "nn": ["no"], "no": ["nb"], "ro": ["mo"], "sh": ["sr"], "sr": ["sh"],
         "tl": ["fil"], "yue": ["zh"]}
ALWAYS = "en"


def read_items(archive: Path) -> Iterator[tuple[str, bytes]]:
    """The archive's one object has one symbol, which is a package: a header, a table of contents and the items."""
    subprocess.run(["llvm-ar-19", "x", archive], check=True)
    (member,) = Path().glob("icudt*.o")
    subprocess.run(["llvm-objcopy-19", "--dump-section", ".rodata=package", member], check=True)
    package = Path("package").read_bytes()
    order: Literal["big", "little"] = "big" if package[8] else "little"
    body = package[int.from_bytes(package[:2], order):]

    def word(index: int) -> int:
        return int.from_bytes(body[4 * index:4 * index + 4], order)

    count = word(0)
    starts = [*(word(2 + 2 * index) for index in range(count)), len(body)]
    for index in range(count):
        name = body[word(1 + 2 * index):body.index(0, word(1 + 2 * index))].decode()
        yield name.partition("/")[2], body[starts[index]:starts[index + 1]]


def compress(zstd: ctypes.CDLL, item: bytes) -> bytes:
    target = ctypes.create_string_buffer(2 * len(item) + 1024)
    size = zstd.ZSTD_compress(target, ctypes.c_size_t(len(target)), item, ctypes.c_size_t(len(item)), LEVEL)
    if not 0 < size <= len(target):
        sys.exit("pack_icu.py: zstd failed")
    return target.raw[:size]


def language_of(name: str) -> str:
    match = re.fullmatch(r"(?:\w+/)?(?!res_index)([a-z]{2,3})(?:_\w*)?\.res", name)
    return match[1] if match else DOMAINS if name == "uts46.nrm" else SHARED


def symbol_of(language: str) -> str:
    return f"icu_language_{language}" if language else "icu_shared_items"


def write_member(symbol: str, contents: bytes, needs: list[str]) -> str:
    """To name a symbol brings its member into the link, and yet lets the linker drop it if the index is not used."""
    Path(f"{symbol}.bin").write_bytes(contents)
    lines = [*(f".globl {symbol_of(language)}" for language in needs), f'.section .rodata.{symbol},"a"',
             f".globl {symbol}", f"{symbol}:", f'.incbin "{symbol}.bin"', '.section .note.GNU-stack,""']
    Path(f"{symbol}.s").write_text("\n".join(lines) + "\n")
    return f"{symbol}.s"


def write_index(items: list[tuple[str, str, int, int, int]], languages: list[str]) -> str:
    lines = [f"extern const char {symbol_of(language)}[]{' __attribute__((weak))' * (language != DOMAINS)};"
             for language in languages]
    lines.append("const struct { char name[8]; const char *items; } icu_languages[] = {")
    lines += [f'{{"{language}", {symbol_of(language)}}},' for language in languages]
    lines.append("};\nconst struct { char name[40]; unsigned language, offset, stored_size, size; } icu_items[] = {")
    lines += [f'{{"{name}\\0", {languages.index(language)}, {offset}, {stored_size}, {size}}},'
              for name, language, offset, stored_size, size in items]
    lines.append(f"}};\nconst unsigned icu_language_count = {len(languages)}, icu_item_count = {len(items)};")
    Path("index.c").write_text("\n".join(lines) + "\n")
    return "index.c"


def main() -> None:
    folder, *compiler = sys.argv[1:]
    zstd = ctypes.CDLL("libzstd.so.1")
    stored: defaultdict[str, bytearray] = defaultdict(bytearray)
    items = []
    for name, item in sorted(read_items(Path(folder) / "libicudata.a")):
        language, packed = language_of(name), compress(zstd, item)
        items.append((name, language, len(stored[language]), len(packed), len(item)))
        stored[language] += packed
    languages = sorted(stored)
    needs = {**NEEDS, SHARED: [ALWAYS]}
    sources = [write_index(items, languages), write_member("icu_every_language", b"\0", languages),
               *(write_member(symbol_of(name), bytes(stored[name]), needs.get(name, [])) for name in languages)]
    subprocess.run([*compiler, "-c", *sources], check=True)
    objects = [Path(source).with_suffix(".o") for source in sources]
    subprocess.run(["llvm-ar-19", "rcsD", "libicuitems.a", *objects], check=True)


if __name__ == "__main__":
    main()
