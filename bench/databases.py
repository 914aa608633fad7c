#!/usr/bin/env python3
"""Checks that inserting and fetching 100,000 rows takes no more of the client's CPU time than in PHP, with each driver.

It starts the servers that the drivers need. The rival is the first PHP that has the driver, and each figure is the
least of several runs.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = ROOT / "bench/databases.php"
SERVERS = {"sqlite3": None, "pdo_sqlite": None, "mysqli": "mariadb", "pdo_mysql": "mariadb", "pgsql": "postgres",
           "pdo_pgsql": "postgres"}


def measure(command: list[str | Path]) -> tuple[float, bytes]:
    """CPU seconds, and the output."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def find_rival(candidates: list[str], driver: str) -> str:
    for php in candidates:
        if subprocess.run([php, "-r", "exit(extension_loaded($argv[1]) ? 0 : 1);", driver]).returncode == 0:
            return php
    sys.exit(f"None of {', '.join(candidates)} has {driver}")


def race(executable: Path, php: str, driver: str, runs: int) -> bool:
    rounds = [(measure([executable, driver]), measure([php, PROGRAM, driver])) for _ in range(runs)]
    if len({output for pair in rounds for _, output in pair}) != 1:
        sys.exit(f"With {driver}, the results differ from PHP's")
    ours, theirs = (min(seconds for seconds, _ in results) for results in zip(*rounds))
    print(f"| {driver} | {ours:.3f} | {theirs:.3f} | {ours / theirs:.2f} | {Path(php).name} |", flush=True)
    return bool(ours <= theirs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tusk", default=str(ROOT / "build/tusk"))
    parser.add_argument("--php", action="append", help="may be repeated (default: $TUSK_PHP or php, and then php8.2)")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("drivers", nargs="*", default=list(SERVERS), help=f"some of {', '.join(SERVERS)}")
    options = parser.parse_args()
    if unknown := set(options.drivers) - set(SERVERS):
        parser.error(f"unknown driver: {', '.join(sorted(unknown))}")

    servers = {server for driver in options.drivers if (server := SERVERS[driver])}
    if any(f"TUSK_TEST_{server.upper()}_PORT" not in os.environ for server in servers):
        starter = [str(ROOT / "tools/with-servers"), "--only", ",".join(servers)]
        return subprocess.run([*starter, sys.executable, *sys.argv]).returncode

    candidates = options.php or [os.environ.get("TUSK_PHP", "php"), "php8.2"]
    with tempfile.TemporaryDirectory() as scratch:
        executable = Path(scratch) / "databases"
        subprocess.run([options.tusk, "build", PROGRAM, "-o", executable], check=True)
        print("| driver | tusk, s | PHP, s | tusk / PHP | rival |\n| --- | --- | --- | --- | --- |")
        verdicts = [race(executable, find_rival(candidates, name), name, options.runs) for name in options.drivers]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
