#!/usr/bin/env python3
"""Copies the system's archives and start-up objects that programs are linked with into one folder, so that a build
takes nothing from the machine."""

import argparse
import re
import shutil
import sys
from pathlib import Path

from target import Target

ABSOLUTE_PATH = re.compile(r"/usr/\S+/(\S+\.a)\b")


def gather(name: str, folders: list[Path], destination: Path) -> None:
    path = next((folder / name for folder in folders if (folder / name).exists()), None)
    if not path:
        sys.exit(f"tusk: there is no {name} in {' or '.join(map(str, folders))}")
    contents = path.read_bytes()
    # On x86-64, libm.a is a linker script that names two archives by their paths.
    if contents.startswith(b"/*"):
        for part in ABSOLUTE_PATH.findall(contents.decode()):
            gather(part, folders, destination)
        contents = ABSOLUTE_PATH.sub(r"-l:\1", contents.decode()).encode()
    (destination / name).write_bytes(contents)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", required=True, help="this machine's triple")
    parser.add_argument("--gcc", required=True, help="the version of libgcc")
    parser.add_argument("--into", required=True, type=Path, help="a folder, which is emptied first")
    parser.add_argument("names", nargs="+", help="such as libc.a")
    options = parser.parse_args()
    shutil.rmtree(options.into, ignore_errors=True)
    options.into.mkdir(parents=True)
    for name in options.names:
        gather(name, Target(options.target).link_folders(options.gcc), options.into)


if __name__ == "__main__":
    main()
