#!/usr/bin/env python3
"""Puts a small site under load on loopback, and shows how it bears hard clients, an upgrade and the loss of a copy.

It needs wrk, nginx and redis-server. The exit status is 1 if a request fails, or the 99th percentile more than doubles.
"""

import re
import resource
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

TUSK = Path(__file__).resolve().parent.parent / "build/tusk"
IDLE_COUNT, SLOW_COUNT, SECONDS, ROUNDS = 5000, 200, 3, 3

SITE = """<?php
if (isset($_GET['sleep'])) sleep(10);
if (isset($_GET['login']) || isset($_COOKIE['PHPSESSID'])) {
    session_start();
    if (isset($_GET['login'])) $_SESSION['user'] = 'ada';
    if (!isset($_SESSION['user'])) http_response_code(403);
}
echo md5(json_encode(range(1, 1000)));
"""

NGINX = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off; client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    upstream copies { server 127.0.0.1:%d; server 127.0.0.1:%d; keepalive 8; }
    server {
        listen 127.0.0.1:%d;
        location / { proxy_pass http://copies; proxy_http_version 1.1; proxy_set_header Connection ""; }
    }
}
"""


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port: int = probe.getsockname()[1]
    return port


@contextmanager
def running(command: Sequence[str | Path], port: int, folder: Path) -> Iterator["subprocess.Popen[bytes]"]:
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.02)
            yield process
        finally:
            process.terminate()


@contextmanager
def serving(folder: Path) -> Iterator[tuple["subprocess.Popen[bytes]", int]]:
    port = free_port()
    with running([folder / "site", "--listen", str(port), "--workers", "4"], port, folder) as process:
        yield process, port


def load(port: int, *flags: str) -> tuple[int, int, float]:
    """Gives the number of requests, how many failed, and the 99th percentile in milliseconds."""
    report = subprocess.run(
        ["wrk", "-t1", "-c8", f"-d{SECONDS}", "--latency", *flags, f"http://127.0.0.1:{port}/"],
        check=True,
        capture_output=True,
        text=True,
    ).stdout
    (count,), ((percentile, unit),) = re.findall(r"(\d+) requests in", report), re.findall(
        r"99%\s+([\d.]+)(\w+)", report
    )
    failures = re.findall(r"\d+", " ".join(re.findall(r"(?:Socket errors|responses): (.*)", report)))
    return int(count), sum(map(int, failures)), float(percentile) * {"us": 0.001, "ms": 1, "s": 1000}[unit]


@contextmanager
def hard_clients(port: int) -> Iterator[None]:
    with ExitStack() as stack:
        sleeper, *others = [
            stack.enter_context(socket.create_connection(("127.0.0.1", port)))
            for _ in range(1 + SLOW_COUNT + IDLE_COUNT)
        ]
        sleeper.sendall(b"GET /?sleep HTTP/1.1\r\nHost: a\r\n\r\n")
        is_over = threading.Event()

        def trickle() -> None:
            for byte in b"GET / HTTP/1.1\r\nHost: a":
                for client in others[:SLOW_COUNT]:
                    client.send(bytes([byte]))
                    if is_over.wait(1 / SLOW_COUNT):
                        return

        thread = threading.Thread(target=trickle)
        thread.start()
        yield
        is_over.set()
        thread.join()


def bears_hard_clients(folder: Path) -> bool:
    calm, hard = [], []
    for _ in range(ROUNDS):
        with serving(folder) as (process, port):
            calm.append(load(port))
            with hard_clients(port):
                hard.append(load(port))
            process.kill()
    before, after = (min(percentile for _, _, percentile in runs) for runs in (calm, hard))
    failed = sum(failures for _, failures, _ in calm + hard)
    print(f"hard clients: the 99th percentile goes from {before:.2f} to {after:.2f} ms; {failed} failed")
    return after <= 2 * before and not failed


def survives(title: str, port: int, event: threading.Timer, *flags: str) -> bool:
    event.start()
    count, failed, _ = load(port, *flags)
    event.join()
    print(f"{title}: {count} requests, {failed} failed")
    return not failed


def survives_upgrade(folder: Path) -> bool:
    with serving(folder) as (process, port):
        Path(shutil.copy(folder / "site", folder / "new")).rename(folder / "site")
        return survives("an upgrade", port, threading.Timer(1, process.send_signal, [signal.SIGHUP]))


def survives_loss_of_copy(folder: Path, redis_port: int) -> bool:
    port = free_port()
    with ExitStack() as stack:
        stack.enter_context(
            running(
                ["redis-server", "--bind", "127.0.0.1", "--port", str(redis_port), "--save", ""], redis_port, folder
            )
        )
        (first, first_port), (_, second_port) = (stack.enter_context(serving(folder)) for _ in range(2))
        (folder / "nginx.conf").write_text(NGINX % (first_port, second_port, port))
        stack.enter_context(
            running(["/usr/sbin/nginx", "-p", folder, "-e", "stderr", "-c", "nginx.conf"], port, folder)
        )
        with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{first_port}/?login") as reply:
            cookie = reply.headers["Set-Cookie"].partition(";")[0]
        stop = threading.Timer(1, first.terminate)
        has_survived = survives("one of two copies stops", port, stop, "-H", f"Cookie: {cookie}")
    return has_survived


def main() -> int:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    redis_port = free_port()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "index.php").write_text(SITE)
        subprocess.run(
            [
                TUSK,
                "build",
                "--web",
                "index.php",
                "-o",
                "site",
                "-d",
                "session.save_handler=redis",
                "-d",
                f"session.save_path=tcp://127.0.0.1:{redis_port}",
            ],
            cwd=folder,
            check=True,
        )
        results = [bears_hard_clients(folder), survives_upgrade(folder), survives_loss_of_copy(folder, redis_port)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
