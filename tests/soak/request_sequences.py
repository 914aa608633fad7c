#!/usr/bin/env python3
"""Sends generated requests to one worker, and wants the response that a fresh process gives to each.

A request changes some of the state in site/changes.php, and ends in one of the ways in site/endings.php. It carries a
secret in all its parts, which no other response may show. Starting a process costs more than a request, so each request
is used again, with other secrets and after other requests.
"""

import difflib
import http.client
import json
import random
import re
import shlex
import socket
import subprocess
import sys
import tempfile
from collections import deque
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import chain, count, cycle, islice
from pathlib import Path
from urllib.parse import urlencode

from soaking import HERE, WAIT_SECONDS, Holdings, build, children, make_parser, shrink

SECRET = re.compile(rb"secret\d{8}")
SETTINGS = ["display_errors=1", "html_errors=0", "log_errors=0", "session.gc_probability=0", "output_buffering=4096",
            "zend.exception_string_param_max_len=0"]  # which could show a part of the secret
UNSTEADY_HEADERS = "Date", "Content-Length", "Transfer-Encoding"  # a body may come in one piece or in several
BODIES = ["none", "none", "form", "upload", "raw", "large"]
MOST_CHANGES, MOST_REPORTS, REMEMBERED, LOOKING_PERIOD = 12, 4, 200, 100
secrets = (f"secret{number:08}" for number in count())  # short enough for a trace to show whole


@dataclass(frozen=True)
class Request:
    changes: tuple  # of names, each with a choice
    caller: str
    ending: str
    body: str
    is_abandoned: bool  # its client leaves without reading

    @classmethod
    def draw(cls, chance, names):
        changes = chance.sample(names["changes"], chance.randint(1, MOST_CHANGES))
        return cls(tuple((name, chance.randrange(6)) for name in changes), chance.choice(names["callers"]),
                   chance.choice(names["endings"]), chance.choice(BODIES), chance.random() < 0.02)

    def compose(self, secret):
        query = {f"changes[{name}]": choice for name, choice in self.changes}
        query |= {"caller": self.caller, "ending": self.ending, "secret": secret}
        kind, body = {
            "none": ("text/plain", ""),
            "form": ("application/x-www-form-urlencoded", f"a[]={secret}&{secret}=1"),
            "upload": ("multipart/form-data; boundary=cut",
                       f'--cut\r\nContent-Disposition: form-data; name="a"; filename="{secret}"\r\n\r\n'
                       f"{secret}\r\n--cut--"),
            "raw": ("application/json", secret),
            "large": ("text/plain", secret * 20_000 if self.body == "large" else ""),
        }[self.body]
        headers = {"Content-Type": kind, "Cookie": f"secret={secret}", "Authorization": f"Bearer {secret}"}
        return "POST" if body else "GET", f"/{secret}?{urlencode(query)}", body or None, headers


class Connection(http.client.HTTPConnection):
    """Over a local socket, since a port would show in the response."""

    def __init__(self, path):
        super().__init__("site")
        self.path = path

    def connect(self):
        self.sock = socket.socket(socket.AF_UNIX)
        self.sock.settimeout(WAIT_SECONDS)
        self.sock.connect(str(self.path))


class Server:
    """With one worker. Only one of each `name` may run at a time. Names are of one length, which sizes would show."""

    def __init__(self, command, scratch, name):
        self.folder = scratch / name
        self.folder.mkdir(exist_ok=True)
        self.connection = Connection(self.folder / "socket")
        self.connection.path.unlink(missing_ok=True)  # the last server's front may still be dying
        variables = {"TUSK_LISTEN": "./socket", "TUSK_WORKERS": "1", "TUSK_STATE": str(scratch), "PATH": "/bin",
                     "TMPDIR": str(self.folder), "TUSK_INI": "\n".join(SETTINGS)}
        self.process = subprocess.Popen(["setpriv", "--pdeathsig", "KILL", *command], cwd=self.folder, env=variables,
                                        stdin=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        if not (line := self.process.stderr.readline()).startswith("Serving"):
            raise SystemExit(line + self.close())
        self.worker = children(self.process.pid)[-1]

    def close(self):
        """Gives its log."""
        self.connection.close()
        self.process.kill()
        return self.process.communicate(timeout=WAIT_SECONDS)[1]

    def names(self):
        self.connection.request("GET", "/")
        return json.loads(self.connection.getresponse().read())

    def ask(self, request):
        """The response, with the request's own secret masked."""
        secret = next(secrets)
        self.connection.request(*request.compose(secret))
        if request.is_abandoned:
            self.connection.close()
            return b""
        try:
            response = self.connection.getresponse()
            head = [field for field in response.getheaders() if field[0] not in UNSTEADY_HEADERS]
            text = f"{response.status} {response.reason} {head}\n".encode() + response.read()
        except (OSError, http.client.HTTPException) as error:
            self.connection.close()
            return f"broken: {error!r}".encode()
        text = re.sub(rb"posix_kill\(\d+", b"posix_kill(<process>", text)
        return text.replace(secret.encode(), b"<secret>").replace(bytes(self.folder), b"<folder>")

    def has_lost_worker(self):
        """It waits for the last request to end, which may be after its response. A worker may retire, though."""
        try:
            self.names()
        except (OSError, ValueError):
            return True
        if (worker := children(self.process.pid)[-1]) == self.worker:
            return False
        self.worker = worker
        print(line := self.process.stderr.readline(), end="")
        return "retires" not in line

    def holdings(self):
        return Holdings.of(self.worker)


class Trial:
    def __init__(self, command, scratch):
        self.command, self.scratch, self.fresh = command, scratch, {}

    def start(self, name="fresh"):
        return closing(Server(self.command, self.scratch, name))

    def play(self, requests):
        """Gives the last response of a new server."""
        with self.start() as server:
            responses = [server.ask(request) for request in requests]
            return b"broken: the worker died or hangs" if server.has_lost_worker() else responses[-1]

    def expected(self, request):
        if request not in self.fresh:
            self.fresh[request] = self.play([request])
        return self.fresh[request]

    def is_wrong(self, request, response):
        return response != self.expected(request) or response.startswith(b"broken") or SECRET.search(response)

    def fails(self, requests):
        return bool(requests) and self.is_wrong(requests[-1], self.play(requests))

    def simplify(self, requests, index):
        def having(**fields):
            return [*requests[:index], replace(requests[index], **fields), *requests[index + 1:]]

        for plain in {"caller": "script"}, {"ending": "return"}, {"body": "none"}, {"changes": (("umask", 0),)}:
            if self.fails(having(**plain)):
                requests = having(**plain)
        needed = shrink(requests[index].changes, lambda fewer: fewer and self.fails(having(changes=fewer)))
        return having(changes=needed)

    def report(self, requests, response):
        if self.fails(requests):
            earlier = [] if self.fails(requests[-1:]) else requests[:-1]
            requests = shrink(earlier, lambda fewer: self.fails(fewer + requests[-1:])) + requests[-1:]
            for index in range(len(requests)):
                requests = self.simplify(requests, index)
            response = self.play(requests)
        else:
            print("It does not fail again, and came after:")
        print(*requests[-5:], sep="\n")
        texts = [text.decode(errors="replace").splitlines() for text in (self.expected(requests[-1]), response)]
        lines = list(difflib.unified_diff(*texts, "fresh", "used", n=1, lineterm="")) or texts[1]
        print(*(line[:300] for line in lines[:20]), "", sep="\n", flush=True)

    def endure(self, requests):
        """Sends them to one server, until something is wrong. Gives how many were right, and whether all were."""
        recent, usual, number = deque(maxlen=REMEMBERED), None, 0
        with self.start("tired") as server:
            for number, request in enumerate(requests, 1):
                recent.append(request)
                if self.is_wrong(request, response := server.ask(request)):
                    self.report(list(recent), response)
                    return number - 1, False
                if number % LOOKING_PERIOD:
                    continue
                if server.has_lost_worker():
                    return number, False
                usual = usual or server.holdings()
                if (held := server.holdings()).descriptors > usual.descriptors or number % (100 * LOOKING_PERIOD) == 0:
                    print(f"After {number} requests the worker has {held}. It had {usual}.", flush=True)
                if held.descriptors > usual.descriptors:
                    return number, False
            return number, not server.has_lost_worker()

    def run(self, chance, total, distinct):
        """Gives the numbers of right responses and of faults. After a fault, it goes on with a new server."""
        with self.start() as server:
            names = server.names()
        pool = [Request.draw(chance, names) for _ in range(distinct)]
        # It opens with each change and each caller twice in a row, so that even a short run misses none.
        opening = [Request(((change, choice),), caller, "compile error", "none", False)
                   for change, caller in zip(names["changes"], cycle(names["callers"])) for choice in (2, 1)]
        requests, right = islice(chain(opening, (chance.choice(pool) for _ in count())), total), 0
        for faults in range(MOST_REPORTS):
            number, is_over = self.endure(requests)
            right += number
            if is_over:
                return right, faults
        return right, MOST_REPORTS


def main():
    parser = make_parser(__doc__, 500)
    parser.add_argument("--distinct", type=int, default=100, help="how many are drawn (default: 100)")
    parser.add_argument("--flags", default="-O1", help="passed to `tusk build` (default: -O1)")
    parser.add_argument("--interpreted", action="store_true", help="use `tusk serve`")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        command = [options.tusk, "serve", HERE / "site/public"] if options.interpreted else [f"{scratch}/built"]
        if not options.interpreted:
            build(options, *shlex.split(options.flags), "--web", HERE / "site/public", "--include", HERE / "site",
                  "-o", *command)
        trial = Trial(command, Path(scratch).resolve())
        right, faults = trial.run(random.Random(options.seed), options.count, options.distinct)
    print(f"{right} responses are right, and there are {faults} faults")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
