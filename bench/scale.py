#!/usr/bin/env python3
"""Checks that time and memory grow in step with a program's size, and with the size of its data.

Each case is built and run at its stated size and at ten times that. It passes if the smaller takes at most 30 s, and
neither the CPU time nor the peak memory grows more than 15 times.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

LONGEST_SECONDS, MOST_GROWTH, NOISE_SECONDS = 30, 15, 0.05
MOST_RUNS, REPEATING_SECONDS = 3, 10


def repeat(count: int, template: str) -> str:
    return "".join(template.replace("#", str(number)) for number in range(count))


def loop(setup: str, body: str, end: str) -> Callable[[int], str]:
    return lambda n: f"{setup} for ($i = 0; $i < {n}; $i++) {{ {body} }} {end}"


CASES: dict[str, tuple[int, Callable[[int], str]]] = {
    "functions": (10_000, lambda n: repeat(n, "function f#($a) { return $a + #; }\n") + "echo f7($argc);"),
    "statements": (20_000, lambda n: "function f($a) {" + repeat(n, "$a = ($a * 3 + #) % 1001;\n") + "} f(1);"),
    "locals": (2_000, lambda n: "function f($a) {" + repeat(n, "$v# = $a + #;\n") + "return $v7; } echo f($argc);"),
    "switch": (5_000, lambda n: "switch ($argc) {" + repeat(n, "case #: echo 'arm #'; break;\n") + "}"),
    "match": (5_000, lambda n: "echo match ('k' . $argc) {" + repeat(n, "'k#' => 'arm #',\n") + "};"),
    "literal": (50_000, lambda n: "$a = [" + repeat(n, "'key#' => #,\n") + "]; echo count($a);"),
    "concatenation": (5_000, lambda n: "echo strlen(" + repeat(n // 2, "$argc . '#' .\n") + "'');"),
    "string appends": (5_000_000, loop("$s = '';", "$s .= 'x';", "echo strlen($s);")),
    "array appends": (1_000_000, loop("$a = [];", "$a[] = $i;", "echo count($a);")),
    "queue": (1_000_000, loop("$a = [];", "array_push($a, $i, $i); array_shift($a);", "echo count($a);")),
    "queue by key": (1_000_000, loop("$a = [];", "array_push($a, $i, $i); unset($a[array_key_first($a)]);",
                                     "echo count($a);")),
    "array unions": (1_000_000, loop("$a = [];", "$a += [$i => $i];", "echo count($a);")),
    "iterators": (100_000, loop("$all = [];", "$all[] = $it = new ArrayIterator([$i, 1]); $it[0] = 2; $it->next();",
                                "$all = $it = null; echo $i;")),
    "exceptions": (1_000_000, loop("", "try { throw new Exception; } catch (Exception) {}", "echo $i;")),
    "cycles": (2_000_000, loop("", "$o = new stdClass; $o->self = $o;", "echo $i;")),
    "list": (100_000, loop("class Link { public $next; } $head = null;",
                           "$link = new Link; $link->next = $head; $head = $link;", "$head = $link = null; echo $i;")),
    "recursion": (100_000, lambda n: f"function down($n) {{ return $n ? down($n - 1) + 1 : 0; }} echo down({n});"),
}


def cost(command: list[str]) -> tuple[float, float]:
    """CPU seconds and peak MB."""
    without_cache = {**os.environ, "XDG_CACHE_HOME": "/dev/null"}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=without_cache) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command[0])
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def least_cost(command: list[str]) -> tuple[float, float]:
    """Noise only ever adds, so a command is repeated while there is time, and its cheapest run counts."""
    costs = [cost(command)]
    while len(costs) < MOST_RUNS and sum(seconds for seconds, _ in costs) < REPEATING_SECONDS:
        costs.append(cost(command))
    return min(costs)


def measure(tusk: str, flags: list[str], code: str) -> list[tuple[float, float]]:
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "main.php"), f"{folder}/main"
        source.write_text(f"<?php {code}")
        build = [tusk, "build", *flags, "-d", "memory_limit=-1", str(source), "-o", program]
        return [least_cost(build), least_cost([program])]


def check(tusk: str, flags: list[str], name: str) -> bool:
    size, write = CASES[name]
    try:
        small, large = measure(tusk, flags, write(size)), measure(tusk, flags, write(10 * size))
    except subprocess.CalledProcessError as error:
        print(f"{name:<15} FAILED {error}", flush=True)
        return False
    time = max(after[0] / max(before[0], NOISE_SECONDS) for before, after in zip(small, large))
    memory = max(after[1] / before[1] for before, after in zip(small, large))
    holds = small[0][0] + small[1][0] <= LONGEST_SECONDS and max(time, memory) <= MOST_GROWTH
    print(f"{name:<15} {size:>9} {small[0][0]:>8.2f} {small[1][0]:>8.2f} {time:>8.1f} {memory:>8.1f}",
          "" if holds else "FAILED", flush=True)
    return holds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(CASES))
    parser.add_argument("--tusk", default="build/tusk")
    parser.add_argument("--flags", default="-O1")
    options = parser.parse_args()
    print(f"{'':<15} {'size':>9} {'build s':>8} {'run s':>8} {'time x':>8} {'memory x':>8}")
    passed = sum(check(options.tusk, options.flags.split(), name) for name in options.names)
    print(f"{passed} passed, {len(options.names) - passed} failed")
    return int(passed < len(options.names))


if __name__ == "__main__":
    sys.exit(main())
