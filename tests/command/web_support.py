"""What the tests of web servers share: starting one on loopback, and talking to it."""

import http.client
import re
import socket
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from support import CommandTest

WAIT_SECONDS = 20


def wait_for(condition):
    deadline = time.monotonic() + WAIT_SECONDS
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(condition)
        time.sleep(0.01)
    return result


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()


@dataclass
class Server:
    process: subprocess.Popen
    log_path: Path
    port: int = 0

    @property
    def log(self):
        return self.log_path.read_text(errors="replace")

    def port_after(self, label):
        return int(wait_for(lambda: re.search(rf"{label}[^\s]*:(\d+)", self.log))[1])

    def fetch(self, target, method=None, body=None, headers={}, port=None):
        connection = http.client.HTTPConnection("127.0.0.1", port or self.port, timeout=WAIT_SECONDS)
        try:
            connection.request(method or ("GET" if body is None else "POST"), target, body, headers)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), WAIT_SECONDS)

    def send(self, request):
        """Gives all that comes back."""
        with self.connect() as connection:
            connection.sendall(request)
            connection.shutdown(socket.SHUT_WR)
            return connection.makefile("rb").read()

    def children(self):
        return [
            int(word)
            for word in Path(f"/proc/{self.process.pid}/task/{self.process.pid}/children").read_text().split()
        ]

    def stop(self):
        self.process.terminate()
        return self.process.wait(WAIT_SECONDS)


class WebTest(CommandTest):
    def start(self, *command, variables={}, label="://"):
        """The command must make it listen on port 0 of loopback."""
        log_path = self.cache / f"server-{time.monotonic_ns()}.log"
        with log_path.open("w") as log:
            process = subprocess.Popen([str(word) for word in command], cwd=self.folder, stdin=subprocess.DEVNULL,
                                       stdout=log, stderr=log, env={
                                           **self.environment,
                                           **variables
                                       })
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        server = Server(process, log_path)
        server.port = server.port_after(label)
        return server

    def serve(self, program, *flags, workers=2, **options):
        return self.start(program, "--listen", "127.0.0.1:0", "--workers", workers, *flags, **options)

    def build_site(self, files, *flags):
        for name, contents in files.items():
            self.write(name, contents)
        return self.build("-O0", "--web", "public", *flags, output="site")
