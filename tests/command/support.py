"""What the tests of the `tusk` command share: a scratch folder, and a cache of their own."""

import http.server
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
MEMORY_CAP = ["prlimit", f"--as={2 << 30}"]
TIME_CAP = 60


class Greeter(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Length", "5")
        self.end_headers()
        self.wfile.write(b"hello")

    def log_message(self, *_):
        pass


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.cache = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.state = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(self.cache), "XDG_STATE_HOME": str(self.state)}
        self.compiler = BUILD / "tusk"

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def execute(self, *command, variables={}, **options):
        options = {"cwd": self.folder, "input": "", "timeout": 600, **options}
        return subprocess.run([str(word) for word in command], capture_output=True, text=True, errors="replace",
                              env={**self.environment, **variables}, **options)

    def output_of(self, *command, **options):
        result = self.execute(*command, **options)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def tusk(self, *arguments, **options):
        return self.execute(self.compiler, *arguments, **options)

    def build(self, *arguments, output="program"):
        self.output_of(self.compiler, "build", *arguments, "-o", output)
        return self.folder / output

    def compile(self, code, *flags):
        return self.build(self.write("main.php", f"<?php {code}"), *flags)

    def assert_fails(self, result, status, *fragments):
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        for fragment in fragments:
            self.assertIn(fragment, result.stderr)

    def run_alone(self, program, *arguments, **options):
        """Runs it in a root folder that holds nothing else."""
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copy(program, root / "program")
        as_root = ["unshare", "--map-root-user"] if os.geteuid() else []
        return self.output_of(*as_root, "/usr/sbin/chroot", root, "/program", *arguments, **options)

    def cache_entries(self):
        return sorted((self.cache / "tusk").iterdir())


class CappedTest(CommandTest):
    """Runs everything under a cap on memory and time."""

    def execute(self, *command, **options):
        return super().execute(*MEMORY_CAP, *command, **{"timeout": TIME_CAP, **options})


def many_functions(prefix, count):
    """Enough code that it is compiled in parallel and cached."""
    return "".join(f"function {prefix}{n}($a) {{ return strlen($a . '{n}') * {n} + count([$a, {n}]) - abs($a); }}\n"
                   for n in range(count))
