#!/usr/bin/env python3
"""Runs generated programs in each of tusk's modes, and in PHP if it is named, and shrinks any on which they differ.

    compare.py --seeds 0:300                    -O0, -O2, -O2 with failing guards, and the interpreter
    compare.py --seeds 0:300 --modes profiled   -O2 with the profile of a run that took other paths
    compare.py --seeds 0:300 --php php          the same, against real PHP
    compare.py --seeds 17:18 --print            show a program

Programs are built fifty to a file. What differs is written to the --keep folder, as a test if PHP gave its output.
"""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from programs import Statement, ending, generate

MODES = ["-O0", "-O2", "-O2 --fail-guards", "interpreted"]
SECONDS = 60
PROGRAMS_IN_FILE = 50


def output_of(command: list[str]) -> bytes:
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=SECONDS, check=False)
    except subprocess.TimeoutExpired:
        return b"timed out"
    output = re.sub(rb"/\S*/program\.php", b"program.php", done.stdout + done.stderr)  # which a build moves
    return output + (f"exit {done.returncode}".encode() if done.returncode else b"")


def build_and_run(options: argparse.Namespace, flags: list[str], source: Path, *arguments: str) -> bytes:
    executable = str(source.with_suffix(""))
    remarks = output_of([options.tusk, "build", "-j1", *flags, str(source), "-o", executable])
    is_only_summary = remarks.startswith(b"Built ") and remarks.count(b"\n") == 1
    return output_of([executable, *arguments]) if is_only_summary else remarks


def run(options: argparse.Namespace, mode: str, source: Path) -> bytes:
    if mode == "php":
        return output_of([options.php, "-n", str(source)])
    if mode == "interpreted":
        return output_of([f"{options.tusk}-eval", str(source)])
    if mode != "profiled":
        return build_and_run(options, mode.split(), source)
    profile = source.with_suffix(".profile")
    profile.unlink(missing_ok=True)
    build_and_run(options, [f"--profile-generate={profile}"], source, "training")
    return build_and_run(options, ["-O2", f"--profile-use={profile}"], source)


def differs(options: argparse.Namespace, mode: str, program: Statement, source: Path) -> bool:
    source.write_text(program.text())
    return run(options, mode, source) != run(options, options.reference, source)


def shrink(options: argparse.Namespace, mode: str, program: Statement, parent: Statement, source: Path) -> None:
    for index in reversed(range(len(parent.body))):
        statement = parent.body.pop(index)
        if statement.is_needed or not differs(options, mode, program, source):
            parent.body.insert(index, statement)
            shrink(options, mode, program, statement, source)


def keep(options: argparse.Namespace, name: str, source: Path) -> Path:
    options.keep.mkdir(parents=True, exist_ok=True)
    kept: Path = options.keep / f"{name}.php"
    kept.write_text(source.read_text())
    if options.php:
        test = f"--TEST--\nA generated program, shrunk\n--FILE--\n{source.read_text()}--EXPECT--\n".encode()
        kept.with_suffix(".phpt").write_bytes(test + run(options, "php", source))
    return kept


def isolate(options: argparse.Namespace, mode: str, file: Statement, source: Path) -> None:
    """Halves the file's programs for as long as one half differs."""
    while len(file.body) > 1:
        whole, middle = file.body, len(file.body) // 2
        for file.body in whole[:middle], whole[middle:]:
            if differs(options, mode, file, source):
                break
        else:
            file.body = whole
            return


def check(options: argparse.Namespace, seeds: range) -> int:
    """Returns how many programs ran to their end and agreed."""
    file, name = generate(seeds), f"{seeds.start}:{seeds.stop}"
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "program.php")
        source.write_text(file.text())
        expected = run(options, options.reference, source)
        if ending(seeds[-1]).encode() not in expected:
            print(f"seeds {name}: {options.reference} stopped early: {expected[-200:]!r}", flush=True)
            return 0
        for mode in options.modes:
            if mode == options.reference or run(options, mode, source) == expected:
                continue
            if options.shrinks:
                isolate(options, mode, file, source)
                shrink(options, mode, file, file, source)
                source.write_text(file.text())
            kept = keep(options, str(seeds.start), source)
            print(f"seeds {name}: {mode} differs from {options.reference}: {kept}", flush=True)
            return 0
    return len(seeds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", default="0:100", metavar="FIRST:END")
    parser.add_argument("--tusk", default="build/tusk")
    parser.add_argument("--php", help="PHP 8.5; without it the interpreter is the reference")
    parser.add_argument("--modes", default=MODES, type=lambda text: text.split(","), help="separated by commas")
    parser.add_argument("--keep", default=Path("build/differences"), type=Path)
    parser.add_argument("--no-shrink", dest="shrinks", action="store_false")
    parser.add_argument("--print", action="store_true")
    parser.add_argument("-j", dest="jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    options.reference = "php" if options.php else "interpreted"
    seeds = range(*map(int, options.seeds.split(":")))
    files = [seeds[start:start + PROGRAMS_IN_FILE] for start in range(0, len(seeds), PROGRAMS_IN_FILE)]
    if options.print:
        print(*(generate(file).text() for file in files))
        return 0
    with ThreadPoolExecutor(options.jobs) as pool:
        passed = sum(pool.map(lambda file: check(options, file), files))
    print(f"{passed} passed, {len(seeds) - passed} failed")
    return int(passed < len(seeds))


if __name__ == "__main__":
    sys.exit(main())
