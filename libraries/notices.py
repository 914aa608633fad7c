#!/usr/bin/env python3
"""Makes the folder of licences that comes with tusk, and that `tusk build --emit=licences` reads.

It has Debian's copyright file of each source package, under the package's name, and the licences that those cite. Each
line of its `index` says that an archive calls for a file: the archive's name, the file's, and the package's version,
separated by tabs. The licences come last, and have no version.
"""

import argparse
import re
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from recipe import Failure, Recipe, fetch, run
from target import Target

COMMON_LICENCES = Path("/usr/share/common-licenses")


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    notice: list[Path]  # its parts


def owners_of(paths: set[Path]) -> dict[Path, Package]:
    """Of installed files and folders."""
    lines = run(["dpkg-query", "--search", *{path.resolve() for path in paths}]).splitlines()
    binaries = {Path(line.partition(": ")[2]): re.split("[:,]", line)[0] for line in lines}
    listing = run(["dpkg-query", "--show", "--showformat=${Package} ${source:Package} ${source:Version}\n",
                   *binaries.values()])
    packages = {binary: Package(source, version, [Path("/usr/share/doc") / binary / "copyright"])
                for binary, source, version in map(str.split, listing.splitlines())}
    return {path: packages[binaries[path.resolve()]] for path in paths}


def unpacked_package(recipe: Recipe) -> Package:
    folder = fetch(recipe)
    name, version = (folder / "debian/changelog").read_text(errors="replace").split(maxsplit=2)[:2]
    return Package(name, version.strip("()"), [folder / part for part in recipe.notice])


def origins(target: str, installed: list[tuple[str, Path]]) -> Iterator[tuple[str, Package]]:
    """A recipe's script only packs the data of a library that is linked with it."""
    for recipe in Target(target).recipes():
        if recipe.source:
            yield from ((archive, unpacked_package(recipe)) for archive in recipe.archives)
        elif recipe.compile:
            installed += [(archive, Path(recipe.folder)) for archive in recipe.archives]
        else:
            installed += [(archive, Path(f"/usr/lib/{target}/lib{archive}.a")) for archive in recipe.private_names]
    owners = owners_of({path for _, path in installed})
    yield from ((archive, owners[path]) for archive, path in installed)


def cited_licences(notice: str) -> Iterator[Path]:
    for name in re.findall(r"common-licenses/([\w.-]*\w)", notice):
        if (COMMON_LICENCES / name).exists():
            yield (COMMON_LICENCES / name).resolve()


def origins_elsewhere(target: Target, archives: set[str], host_folder: Path) -> Iterator[tuple[str, Package]]:
    """Of these archives of another target. Debian's have this machine's notices, with the versions that were fetched.
    An extension's tables were made on this machine."""
    sysroot = Path(target.sysroot)
    fetched = dict(line.split("\t") for line in (sysroot / "versions").read_text().splitlines())
    made = {name: recipe for recipe in target.recipes() if recipe.source for name in recipe.archives}
    yield from ((name, unpacked_package(made[name])) for name in archives & made.keys())
    for archive, name, version in (line.split("\t") for line in (host_folder / "index").read_text().splitlines()):
        if version and archive in archives - made.keys():
            is_table = archive.startswith("ext_")
            yield archive, Package(name, version if is_table else fetched.get(name, version), [host_folder / name])
    for archive, (name, binary) in target.port.c_notices.items() if target.port else ():
        yield archive, Package(name, fetched[name], [sysroot / "usr/share/doc" / binary / "copyright"])


def write(folder: Path, uses: list[tuple[str, Package]]) -> None:
    lines = set()
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for archive, package in uses:
        notice = b"".join(part.read_bytes() for part in package.notice)
        (folder / package.name).write_bytes(notice)
        lines.add((False, package.name, archive, package.version))
        for licence in cited_licences(notice.decode(errors="replace")):
            shutil.copyfile(licence, folder / licence.name)
            lines.add((True, licence.name, archive, ""))
    (folder / "index").write_text("".join(f"{archive}\t{name}\t{version}\n"
                                          for _, name, archive, version in sorted(lines)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--target", required=True, help="this machine's triple")
    parser.add_argument("--into", required=True, type=Path, help="a folder, which is emptied first")
    parser.add_argument("uses", nargs="+", metavar="ARCHIVE=PATH",
                        help="an archive is, or is made from, an installed file or folder. The recipes' need no naming")
    options = parser.parse_args()
    installed = [(use.partition("=")[0], Path(use.partition("=")[2])) for use in options.uses]
    try:
        write(options.into, list(origins(options.target, installed)))
    except Failure as failure:
        sys.exit(f"tusk: cannot gather the libraries' licences: {failure}")


if __name__ == "__main__":
    main()
