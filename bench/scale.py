#!/usr/bin/env python3
"""Checks that time and memory grow in step with a program's size, and with the size of its data.

Each case is built and run at its stated size and at ten times that. A site is built once, and its run is the life of
its server, with all of its processes. A case passes if the smaller takes at most 30 s, and neither the CPU time nor the
peak memory grows more than 15 times.
"""

from __future__ import annotations

import argparse
import os
import resource
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from http.client import HTTPResponse
from pathlib import Path

LONGEST_SECONDS, MOST_GROWTH, NOISE_SECONDS = 30, 15, 0.05
MOST_RUNS, REPEATING_SECONDS = 3, 10
MOST_AT_ONCE = 1000  # requests, since the server refuses those that would make too long a queue

Cost = tuple[float, float]  # CPU seconds and peak MB
Client = Callable[[int], None]  # it is given the port


class Failure(Exception):
    pass


def repeat(count: int, template: str) -> str:
    return "".join(template.replace("#", str(number)) for number in range(count))


def loop(setup: str, body: str, end: str) -> Callable[[int], str]:
    return lambda n: f"{setup} for ($i = 0; $i < {n}; $i++) {{ {body} }} {end}"


def classes(count: int) -> str:
    """Each has a parent, an interface and a trait, and is used."""
    shared = "interface Sized { function size(); } trait Named { public $name = ''; } class Base { public $a = 1; }"
    declaration = "class C# extends Base implements Sized { use Named; function size() { return $this->a + #; } }\n"
    use = loop("$sum = 0;", '$sum += new ("C$i")()->size();', "echo $sum;")
    return shared + repeat(count, declaration) + use(count)


def includes(count: int) -> dict[str, str]:
    files = {f"parts/{number}.php": f"function f{number}() {{ return {number}; }}" for number in range(count)}
    return files | {"main.php": repeat(count, "require_once __DIR__ . '/parts/#.php';\n") + "echo f7();"}


ROWS = loop("""$db = new PDO('sqlite::memory:'); $db->exec('create table t (id integer primary key, name text)');
            $insert = $db->prepare('insert into t values (?, ?)');""", '$insert->execute([$i, "name $i"]);',
            "echo count($db->query('select * from t')->fetchAll(PDO::FETCH_ASSOC));")

# The code of the one file, or of each.
CASES: dict[str, tuple[int, Callable[[int], str | dict[str, str]]]] = {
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
    "classes": (2_000, classes),
    "includes": (2_000, includes),
    "rows": (100_000, ROWS),
}

SITE = "echo count($_POST, COUNT_RECURSIVE) + count($_FILES) + array_sum(array_column($_FILES, 'size'));"
SITE_SETTINGS = ["post_max_size=0", "upload_max_filesize=0", "max_input_vars=10000000", "max_file_uploads=10000000"]
PART = '--cut\r\nContent-Disposition: form-data; name="f#"; filename="f"\r\n\r\n%s\r\n'


def post(kind: str, body: str) -> bytes:
    return f"POST / HTTP/1.1\r\nHost: a\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()


def fields(body: str) -> bytes:
    return post("application/x-www-form-urlencoded", body)


def uploads(count: int, size: int) -> bytes:
    return post("multipart/form-data; boundary=cut", repeat(count, PART) % (("x" * size,) * count) + "--cut--")


# A request, the number of connections that are open at once to send it, and the answer.
VISITS: dict[str, tuple[int, Callable[[int], tuple[bytes, int, int]]]] = {
    "form fields": (100_000, lambda n: (fields(repeat(n // 2, "a#=1&b[#]=2&")), 1, n + 1)),
    "uploads": (1_000, lambda n: (uploads(n, 1000), 1, n * 1001)),
    "upload size": (20_000_000, lambda n: (uploads(1, n), 1, n + 1)),
    "connections": (1_000, lambda n: (fields("a=1"), n, 1)),
}


def visit(port: int, request: bytes, connection_count: int, answer: int) -> None:
    address = "127.0.0.1", port
    with ExitStack() as stack:
        clients = [stack.enter_context(socket.create_connection(address, 60)) for _ in range(connection_count)]
        for start in range(0, connection_count, MOST_AT_ONCE):
            for client in clients[start:start + MOST_AT_ONCE]:
                client.sendall(request)
            for client in clients[start:start + MOST_AT_ONCE]:
                response = HTTPResponse(client)
                response.begin()
                if (body := response.read()) != str(answer).encode():
                    raise Failure(f"the site answers {body[:80]!r}")


def cost(command: list[str], client: Client | None) -> Cost:
    """Through time(1), since the peak of a child of this process would be at least this one's own."""
    without_cache = {**os.environ, "XDG_CACHE_HOME": "/dev/null"}
    with subprocess.Popen(["time", "--format=%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                          env=without_cache, process_group=0 if client else None) as process:
        assert process.stderr
        if client:
            try:
                client(int(process.stderr.readline().rpartition(b":")[2]))
            finally:
                os.killpg(process.pid, signal.SIGINT)  # which time(1) ignores
        remarks = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise Failure(f"{command[0]} ends with {remarks[-300:]!r}")
    return usage.ru_utime + usage.ru_stime, int(remarks.split()[-1]) / 1024


def least_cost(command: list[str], client: Client | None = None) -> Cost:
    """Noise only ever adds, so a command is repeated while there is time, and its cheapest run counts."""
    costs = [cost(command, client)]
    while len(costs) < MOST_RUNS and sum(seconds for seconds, _ in costs) < REPEATING_SECONDS:
        costs.append(cost(command, client))
    return min(costs)


def measure(tusk: str, flags: list[str], name: str, size: int) -> list[Cost]:
    """Of the build and of the run."""
    code = CASES[name][1](size) if name in CASES else SITE
    with tempfile.TemporaryDirectory() as folder:
        for path, text in ({"main.php": code} if isinstance(code, str) else code).items():
            Path(folder, path).parent.mkdir(exist_ok=True)
            Path(folder, path).write_text(f"<?php {text}")
        source, program = f"{folder}/main.php", f"{folder}/main"
        build = [tusk, "build", *flags, "-d", "memory_limit=-1"]
        if name in CASES:
            return [least_cost([*build, source, "-o", program]), least_cost([program])]
        building = cost([*build, *(f"-d{setting}" for setting in SITE_SETTINGS), "--web", source, "-o", program], None)
        return [building, least_cost([program, "--listen", "127.0.0.1:0", "--workers", "2"],
                                     lambda port: visit(port, *VISITS[name][1](size)))]


def check(tusk: str, flags: list[str], name: str) -> bool:
    size = CASES[name][0] if name in CASES else VISITS[name][0]
    try:
        small, large = measure(tusk, flags, name, size), measure(tusk, flags, name, 10 * size)
    except (Failure, OSError) as error:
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
    parser.add_argument("names", nargs="*", default=[*CASES, *VISITS])
    parser.add_argument("--tusk", default="build/tusk")
    parser.add_argument("--flags", default="-O1")
    options = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    print(f"{'':<15} {'size':>9} {'build s':>8} {'run s':>8} {'time x':>8} {'memory x':>8}")
    passed = sum(check(options.tusk, options.flags.split(), name) for name in options.names)
    print(f"{passed} passed, {len(options.names) - passed} failed")
    return int(passed < len(options.names))


if __name__ == "__main__":
    sys.exit(main())
