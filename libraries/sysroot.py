"""Unpacks a target's libraries from Debian's packages, which needs no root.

Whatever the packages, the headers end up in `usr/include`, and the archives in `usr/lib/TRIPLE`. The file `packages`
lists what was unpacked, and `versions` has a line for each source package in it: its name, a tab and its version.
"""

import re
import shutil
import sys
import tempfile
from pathlib import Path

from recipe import Failure, apt_in, run
from target import Port, Target


def download(packages: list[str], architecture: str, work: Path) -> list[Path]:
    apt = [*apt_in(work / "apt"), f"-oAPT::Architecture={architecture}", f"-oAPT::Architectures={architecture}",
           "-oAcquire::Languages=none"]
    try:
        run([*apt, "update"])
    except Failure as failure:  # a source without this architecture is no obstacle
        print(failure, file=sys.stderr)
    run([*apt, "download", *packages], work)
    return sorted(work.glob("*.deb"))


def origins_of(package: Path) -> list[tuple[str, str]]:
    """A cross compiler's packages are made from the sources of others, which they name."""
    fields = "${source:Package}\t${source:Version}\t${Built-Using}"
    name, version, others = run(["dpkg-deb", "--show", f"--showformat={fields}", package]).split("\t")
    return [(name, version), *re.findall(r"([^\s,]+) \(= ([^)]+)\)", others)]


def arrange(root: Path, triple: str, port: Port) -> None:
    """A cross compiler's files are made to lie beside the machine's own. Here they are the machine's own."""
    own = root / "usr" / port.gnu_triple
    shutil.copytree(own / "include", root / "usr/include")
    shutil.rmtree(own / "include")
    (own / "lib").rename(root / "usr/lib" / triple)
    (own / "lib").symlink_to(f"../lib/{triple}")


def fetch_sysroot(target: Target, architecture: str, debian_packages: list[str]) -> None:
    """Does nothing if it is there. A port has packages of its own, which are of this machine's architecture."""
    folder, packages = Path(target.sysroot), target.port.packages if target.port else debian_packages
    listing = " ".join(packages) + "\n"
    if (folder / "versions").exists() and (folder / "packages").read_text() == listing:
        return
    print(f"Fetching {len(packages)} packages for {target.triple}", file=sys.stderr)
    if target.port:
        architecture = run(["dpkg", "--print-architecture"]).strip()
    with tempfile.TemporaryDirectory(prefix="work-", dir=folder.parent) as work:
        root, origins = Path(work) / "sysroot", set()
        for package in download(packages, architecture, Path(work)):
            run(["dpkg-deb", "--extract", package, root])
            origins.update(origins_of(package) if target.port else origins_of(package)[:1])
        if target.port:
            arrange(root, target.triple, target.port)
        (root / "packages").write_text(listing)
        (root / "versions").write_text("".join(f"{name}\t{version}\n" for name, version in sorted(origins)))
        shutil.rmtree(folder, ignore_errors=True)
        root.rename(folder)
