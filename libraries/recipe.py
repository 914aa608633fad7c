"""The recipes beside this file, and their sources. README.md here has the form of a recipe."""

import fcntl
import hashlib
import os
import subprocess
import tempfile
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"
FLAGS = ["-O2", "-fPIE", "-ffunction-sections", "-fdata-sections", "-w"]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tusk-libraries"
SHOWN_LOG_LINES = 30


class Failure(Exception):
    pass


@dataclass(frozen=True)
class Recipe:
    name: str
    digest: str
    suite: str = "trixie"
    source: str = ""
    version: str = ""
    sha256: str = ""
    folder: str = "."
    edits: list[dict[str, str]] = field(default_factory=list)
    cmake: list[str] | None = None
    configure: list[str] | None = None
    compile: list[str] = field(default_factory=list)
    script: str = ""
    make: list[list[str]] = field(default_factory=list)
    archives: dict[str, str] = field(default_factory=dict)
    headers: dict[str, list[str]] = field(default_factory=dict)
    private_names: dict[str, list[str]] = field(default_factory=dict)


def read_recipe(path: Path) -> Recipe:
    fields = tomllib.loads(path.read_text())
    script = path.with_name(fields["script"]).read_text() if "script" in fields else ""
    return Recipe(path.stem, hashlib.sha256((repr((fields, FLAGS)) + script).encode()).hexdigest()[:16], **fields)


def read_recipes() -> list[Recipe]:
    return [read_recipe(path) for path in sorted(Path(__file__).parent.glob("*.toml"))]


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


def private_apt(folder: Path, suites: list[str]) -> list[str]:
    """An apt that sees only the source packages of these suites, each an address and a name, and checks signatures."""
    (folder / "lists/partial").mkdir(parents=True)
    (folder / "status").touch()
    (folder / "sources.list").write_text("".join(f"deb-src [signed-by={KEYRING}] {suite} main\n" for suite in suites))
    (folder / "apt.conf").write_text("".join(f"#clear APT::Update::{hook};\n"
                                             for hook in ("Pre-Invoke", "Post-Invoke", "Post-Invoke-Success")))
    settings = {"Dir::State": folder, "Dir::State::status": folder / "status", "Dir::Cache": folder,
                "Dir::Etc::SourceList": folder / "sources.list", "Dir::Etc::SourceParts": "-",
                "APT::Sandbox::User": run(["id", "-un"]).strip(), "Acquire::Retries": 3}
    apt = ["apt-get", "-qq", "-c", str(folder / "apt.conf"), *(f"-o{name}={value}" for name, value in settings.items())]
    run([*apt, "update", "--error-on=any"])
    return apt


def check_pin(recipe: Recipe, folder: Path) -> None:
    originals = [path for path in folder.glob(f"{recipe.source}_{recipe.version}*.orig.tar.*") if path.suffix != ".asc"]
    if len(originals) != 1:
        raise Failure(f"Debian no longer has {recipe.source} {recipe.version}")
    if recipe.sha256 and hashlib.sha256(originals[0].read_bytes()).hexdigest() != recipe.sha256:
        raise Failure(f"{originals[0].name} is not the file that the recipe pins")


def fetch(recipe: Recipe) -> Path:
    """With Debian's patches, and its `debian` folder, which has the version and the copyright notice."""
    kept = [recipe.folder] if recipe.folder == "." else [recipe.folder, "debian"]
    key = hashlib.sha256(" ".join([recipe.sha256, *kept]).encode()).hexdigest()[:8]
    result = CACHE / "sources" / f"{recipe.source}-{recipe.version}-{key}"
    with making(result) as scratch:
        if scratch:
            apt = private_apt(scratch / "apt", [f"{debian_address()} {recipe.suite}"])
            run([*apt, "source", "--only-source", "--download-only", recipe.source], scratch)
            check_pin(recipe, scratch)
            run(["dpkg-source", "--no-copy", "--extract", next(scratch.glob("*.dsc")), "unpacked"], scratch)
            (scratch / "unpacked" / recipe.folder).rename(scratch / "result")
            for name in kept[1:]:
                (scratch / "unpacked" / name).rename(scratch / "result" / name)
    return result
