#!/usr/bin/env python3
"""Writes the certificates that an executable trusts on a machine that has none.

    built_in_roots.py FOLDER OUTPUT.c

The folder is Mozilla's in Debian's ca-certificates. The bundle in /etc would also hold what this machine has added.
"""

import sys
from pathlib import Path


def main(folder: Path, output: Path) -> None:
    lines = [line for path in sorted(folder.glob("*.crt")) for line in path.read_text(encoding="ascii").splitlines()]
    if not lines:
        sys.exit(f"built_in_roots: there are no certificates in {folder}")
    literal = "".join(f'\n"{line}\\n"' for line in lines)
    output.write_text(f"const char built_in_roots[] ={literal};\n", encoding="ascii")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
