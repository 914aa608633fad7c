"""Follows the recipes. What is built from source is kept under $XDG_CACHE_HOME/tusk-libraries, by target and recipe."""

import filecmp
import shutil
import sys
import tempfile
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from recipe import CACHE, Failure, Recipe, fetch, making, run
from target import COMPILER, Target

Command = list[str]


# Building.

def edited(recipe: Recipe, source: Path, copy: Path) -> Path:
    shutil.copytree(source, copy)
    for edit in recipe.edits:
        text = (copy / edit["file"]).read_text()
        if text.count(edit["old"]) != 1:
            raise Failure(f"{edit['file']} does not have this once: {edit['old']}")
        (copy / edit["file"]).write_text(text.replace(edit["old"], edit["new"]))
    return copy


def cmake_command(options: list[str], target: Target, source: Path) -> Command:
    cross = [f"-DCMAKE_SYSTEM_NAME={target.system.title()}", f"-DCMAKE_SYSTEM_PROCESSOR={target.processor}",
             f"-DCMAKE_SYSROOT={target.compiler_root}", f"-DCMAKE_FIND_ROOT_PATH={target.sysroot}",
             f"-DCMAKE_C_COMPILER_TARGET={target.triple}", f"-DCMAKE_LIBRARY_ARCHITECTURE={target.triple}",
             f"-DCMAKE_LIBRARY_PATH=/usr/lib/{target.triple}", "-DCMAKE_INCLUDE_PATH=/usr/include",
             "-DCMAKE_RC_COMPILER=llvm-windres-19", "-DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER",
             *(f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY" for kind in ("LIBRARY", "INCLUDE", "PACKAGE"))]
    flags = [flag for flag in target.flags if not flag.startswith("--")]
    return ["cmake", "-G", "Ninja", "-S", str(source), "-B", ".", f"-DCMAKE_C_COMPILER={COMPILER}",
            f"-DCMAKE_C_FLAGS={' '.join(flags)} -DNDEBUG", "-DCMAKE_BUILD_TYPE=None", "-DBUILD_SHARED_LIBS=OFF",
            f"-DCMAKE_EXE_LINKER_FLAGS={target.link_flags}", *(cross if target.sysroot else []), *options]


def tool_variables(target: Target) -> list[str]:
    return [f"CC={COMPILER} {' '.join(target.flags)}", "CFLAGS=", f"LDFLAGS={target.link_flags}", "AR=llvm-ar-19",
            "RANLIB=llvm-ranlib-19"]


def configure_command(options: list[str], target: Target, source: Path) -> Command:
    cross = [f"--host={target.gnu_triple}", "NM=llvm-nm-19"] if target.sysroot else []
    return [str(source / "configure"), *tool_variables(target), *cross, *options]


def expanded(words: Command, target: Target, source: Path) -> Command:
    return [each.replace("{source}", str(source)) for word in words
            for each in (tool_variables(target) if word == "{tools}" else [word])]


def compile_commands(recipe: Recipe, target: Target, source: Path) -> list[Command]:
    """A file that the source does not have is one that the recipe makes, or a package's."""
    names = [word for word in recipe.compile if word.endswith((".c", ".S"))]
    files = [path for name in names
             for path in ([] if name.startswith("/") else sorted(source.glob(name))) or [Path(name)]]
    flags = expanded([word for word in recipe.compile if word not in names], target, source)
    return [[COMPILER, *target.flags, "-c", *flags, *map(str, files)],
            ["llvm-ar-19", "rcsD", f"lib{recipe.name}.a", *(f"{path.stem}.o" for path in files)]]


def commands(recipe: Recipe, target: Target, source: Path, jobs: int) -> list[Command]:
    if recipe.script:
        script = Path(__file__).resolve().with_name(recipe.script)
        return [[sys.executable, str(script), str(target.library_folder), COMPILER, *target.flags]]
    first = [expanded(command, target, source) for command in recipe.commands]
    if recipe.cmake is not None:
        first.append(cmake_command(recipe.cmake, target, source))
    if recipe.configure is not None:
        first.append(configure_command(recipe.configure, target, source))
    maker = "make" if recipe.cmake is None else "ninja"
    return [*first, *([maker, f"-j{jobs}", *expanded(arguments, target, source)] for arguments in recipe.make),
            *(compile_commands(recipe, target, source) if recipe.compile else [])]


def collect(recipe: Recipe, source: Path, build: Path, result: Path) -> None:
    (result / "lib").mkdir(parents=True)
    for name, path in recipe.archives.items():
        shutil.copy(build / path, result / "lib" / f"lib{name}.a")
    for folder, patterns in recipe.headers.items():
        (result / "include" / folder).mkdir(parents=True, exist_ok=True)
        for pattern in patterns:
            for header in (*source.glob(pattern), *build.glob(pattern)):
                shutil.copy(header, result / "include" / folder)


def build_in(work: Path, recipe: Recipe, target: Target, jobs: int, result: Path) -> None:
    source, build = fetch(recipe) if recipe.source else Path(recipe.folder), work / "build"
    # configure and make split their variables into words, which a path with a space would not survive.
    if target.sysroot:
        (work / "sysroot").symlink_to(target.sysroot)
        target = replace(target, sysroot=str(work / "sysroot"))
    if recipe.edits:
        source = edited(recipe, source, work / "edited")
    elif recipe.source:
        (work / "sources").symlink_to(source.parent)
        source = work / "sources" / source.name
    build.mkdir()
    for name, text in recipe.files.items():
        (build / name).write_text(text)
    for command in commands(recipe, target, source, jobs):
        run(command, build)
    collect(recipe, source, build, result)


def build_from_source(recipe: Recipe, target: Target, jobs: int) -> Path:
    result = CACHE / target.triple / f"{recipe.name}-{recipe.digest}"
    with making(result) as scratch:
        if scratch:
            print(f"Building {recipe.name} for {target.triple}", file=sys.stderr)
            with tempfile.TemporaryDirectory(prefix="tusk-") as work:
                build_in(Path(work), recipe, target, jobs, scratch / "result")
    return result


# Installing.

def install(file: Path, destination: Path) -> None:
    """A file that is the same keeps its time, so that nothing is built again for it."""
    if not destination.exists() or not filecmp.cmp(file, destination, shallow=False):
        destination.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, destination)


def install_archive(archive: Path, private_names: list[str], archives: Path) -> None:
    """Renames what another library defines too, since the linker would silently take the first."""
    if not private_names:
        return install(archive, archives / archive.name)
    with tempfile.NamedTemporaryFile() as copy:
        run(["llvm-objcopy-19", *(f"--redefine-sym={name}={archive.stem}_{name}" for name in private_names), archive,
             copy.name])
        install(Path(copy.name), archives / archive.name)


@dataclass
class Builder:
    target: Target
    archives: Path  # where to put them
    headers: Path
    jobs: int = 1

    def __post_init__(self) -> None:
        recipes = self.target.recipes()
        self.recipe_of = {name: recipe for recipe in recipes for name in recipe.archives}
        self.private_names = {name: names for recipe in recipes for name, names in recipe.private_names.items()}

    def can_have(self, name: str) -> bool:
        if name in self.recipe_of:
            return all(map(self.can_have, self.recipe_of[name].needs))
        return (self.target.library_folder / f"lib{name}.a").exists() or not self.target.port

    def make(self, recipe: Recipe, needed: list[Future[None]]) -> None:
        for each in needed:
            each.result()
        try:
            built = build_from_source(recipe, self.target, self.jobs)
        except Failure as failure:
            raise Failure(f"cannot make {recipe.name} for {self.target.triple}: {failure}") from None
        for header in (built / "include").rglob("*.h"):
            install(header, self.headers / header.relative_to(built / "include"))
        for name in recipe.archives:
            install_archive(built / "lib" / f"lib{name}.a", self.private_names.get(name, []), self.archives)

    def make_all(self, names: Iterable[str]) -> None:
        """Makes these archives and those that they need. Debian's are left alone, unless they have private names."""
        started: dict[str, Future[None]] = {}

        # The pool takes work in order, so whatever a recipe waits for has begun.
        def start(wanted: Iterable[str]) -> list[Future[None]]:
            recipes = [self.recipe_of[name] for name in wanted if name in self.recipe_of]
            for recipe in recipes:
                if recipe.name not in started:
                    started[recipe.name] = pool.submit(self.make, recipe, start(recipe.needs))
            return [started[recipe.name] for recipe in recipes]

        for name in self.private_names.keys() - self.recipe_of.keys():
            if self.can_have(name):
                install_archive(self.target.library_folder / f"lib{name}.a", self.private_names[name], self.archives)
        # Configuring uses one core, so two libraries go at a time.
        with ThreadPoolExecutor(min(2, self.jobs)) as pool:
            start(names)
        failures = {str(each.exception()) for each in started.values() if each.exception()}
        if failures:
            raise Failure("\ntusk: ".join(sorted(failures)))
