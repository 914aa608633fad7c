"""The recipes beside this file, and their sources. README.md here has the form of a recipe."""

import fcntl
import functools
import hashlib
import os
import subprocess
import tempfile
import threading
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
FLAGS = ["-O2", "-fPIE", "-ffunction-sections", "-fdata-sections", "-w"]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tusk-libraries"
SHOWN_LOG_LINES = 30
APT_LOCK = threading.Lock()


class Failure(Exception):
    pass


@dataclass(frozen=True)
class Recipe:
    name: str
    digest: str
    needs: list[str] = field(default_factory=list)
    systems: list[str] = field(default_factory=lambda: ["linux", "windows"])
    notice: list[str] = field(default_factory=lambda: ["debian/copyright"])
    suite: str = "trixie"
    source: str = ""
    version: str = ""
    sha256: str = ""
    folder: str = "."
    unpatched: bool = False
    files: dict[str, str] = field(default_factory=dict)
    edits: list[dict[str, str]] = field(default_factory=list)
    cmake: list[str] | None = None
    configure: list[str] | None = None
    commands: list[list[str]] = field(default_factory=list)
    compile: list[str] = field(default_factory=list)
    script: str = ""
    make: list[list[str]] = field(default_factory=list)
    archives: dict[str, str] = field(default_factory=dict)
    headers: dict[str, list[str]] = field(default_factory=dict)
    private_names: dict[str, list[str]] = field(default_factory=dict)


def read_recipe(path: Path, triple: str) -> Recipe:
    fields = tomllib.loads(path.read_text())
    variants = fields.pop("for", {})
    for part in triple.split("-"):
        for key, value in variants.get(part, {}).items():
            fields[key] = fields.get(key, []) + value if isinstance(value, list) else value
    # These change nothing that is built, and so not the digest.
    apart = {key: fields.pop(key) for key in ("needs", "systems", "notice") if key in fields}
    script = path.with_name(fields["script"]).read_text() if "script" in fields else ""
    digest = hashlib.sha256((repr((fields, FLAGS)) + script).encode()).hexdigest()[:16]
    return Recipe(path.stem, digest, **apart, **fields)


def read_recipes(triple: str, with_ports: bool) -> list[Recipe]:
    folder = Path(__file__).parent
    paths = [*folder.glob("*.toml"), *(folder.glob("ports/*.toml") if with_ports else [])]
    return [read_recipe(path, triple) for path in sorted(paths)]


def run(command: Sequence[str | Path], folder: Path | None = None) -> str:
    # A build that this script is part of must not lend its flags or its jobs.
    environment = {name: value for name, value in os.environ.items() if not name.endswith("FLAGS")}
    try:
        result = subprocess.run(command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                stderr=subprocess.STDOUT, text=True, errors="replace")
    except FileNotFoundError:
        raise Failure(f"this needs {command[0]}, which is not installed") from None
    if result.returncode:
        raise Failure("\n".join([f"{command[0]} failed:", *result.stdout.splitlines()[-SHOWN_LOG_LINES:]]))
    return result.stdout


@contextmanager
def making(result: Path) -> Iterator[Path | None]:
    """Gives a scratch folder whose `result` becomes the result, or None if some process has made that already."""
    result.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{result}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if result.exists():
            yield None
            return
        with tempfile.TemporaryDirectory(prefix="work-", dir=result.parent) as scratch:
            yield Path(scratch)
            (Path(scratch) / "result").rename(result)


# Sources.

def debian_address() -> str:
    addresses = run(["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)",
                     "Release: bookworm"]).split()
    if not addresses:
        raise Failure("this machine's apt sources name no archive of Debian 12")
    return addresses[0]


def apt_in(folder: Path) -> list[str]:
    """An apt that keeps its lists in this folder. The machine's hooks would act on the machine's."""
    (folder / "lists/partial").mkdir(parents=True)
    (folder / "status").touch()
    (folder / "apt.conf").write_text("".join(f"#clear APT::Update::{hook};\n"
                                             for hook in ("Pre-Invoke", "Post-Invoke", "Post-Invoke-Success")))
    settings = {"Dir::State": folder, "Dir::State::status": folder / "status", "Dir::Cache": folder,
                "APT::Sandbox::User": run(["id", "-un"]).strip(), "Acquire::Retries": 3}
    options = (f"-o{name}={value}" for name, value in settings.items())
    return ["apt-get", "-qq", "-c", str(folder / "apt.conf"), *options]


def private_apt(folder: Path, suites: list[str]) -> list[str]:
    """An apt that sees only the source packages of these suites, each an address and a name, and checks signatures."""
    apt = [*apt_in(folder), f"-oDir::Etc::SourceList={folder / 'sources.list'}", "-oDir::Etc::SourceParts=-"]
    (folder / "sources.list").write_text("".join(f"deb-src [signed-by={KEYRING}] {suite} main\n" for suite in suites))
    run([*apt, "update", "--error-on=any"])
    return apt


@functools.cache
def apt_of_suite(suite: str) -> tuple[list[str], object]:
    """A list of packages is 20 MB, so a process fetches it once. It lasts as long as the second item."""
    folder = tempfile.TemporaryDirectory(prefix="tusk-")
    return private_apt(Path(folder.name), [f"{debian_address()} {suite}"]), folder


def download(recipe: Recipe, folder: Path) -> Path:
    """Gives the upstream tarball."""
    with APT_LOCK:
        apt, _ = apt_of_suite(recipe.suite)
        run([*apt, "source", "--only-source", "--download-only", recipe.source], folder)
    originals = [path for path in folder.glob(f"{recipe.source}_{recipe.version}*.orig.tar.*") if path.suffix != ".asc"]
    if len(originals) != 1:
        raise Failure(f"Debian no longer has {recipe.source} {recipe.version}")
    if recipe.sha256 and hashlib.sha256(originals[0].read_bytes()).hexdigest() != recipe.sha256:
        raise Failure(f"{originals[0].name} is not the file that the recipe pins")
    return originals[0]


def unpack(recipe: Recipe, original: Path) -> Path:
    unpacked = original.with_name("unpacked")
    if recipe.unpatched:
        unpacked.mkdir()
        run(["tar", "xf", original, "--strip-components=1", "--wildcards", f"*/{recipe.folder}"], unpacked)
        run(["tar", "xf", next(original.parent.glob("*.debian.tar.*"))], unpacked)
    else:
        run(["dpkg-source", "--no-copy", "--extract", next(original.parent.glob("*.dsc")), unpacked])
    return unpacked


def fetch(recipe: Recipe) -> Path:
    """With Debian's patches, and its `debian` folder, which has the version and the copyright notice."""
    kept = [recipe.folder] if recipe.folder == "." else [recipe.folder, "debian"]
    key = hashlib.sha256(" ".join([recipe.sha256, *kept]).encode()).hexdigest()[:8]
    result = CACHE / "sources" / f"{recipe.source}-{recipe.version}-{key}"
    with making(result) as scratch:
        if scratch:
            unpacked = unpack(recipe, download(recipe, scratch))
            (unpacked / recipe.folder).rename(scratch / "result")
            for name in kept[1:]:
                (unpacked / name).rename(scratch / "result" / name)
    return result
