"""The project's own checks must fail when they should."""

import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class ToolTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def tool(self, name, *arguments):
        return subprocess.run([ROOT / "tools" / name, *arguments], capture_output=True, text=True)


class LayerTest(ToolTest):
    def test_accepts_includes_of_lower_layers(self):
        self.write("sema/a.c", '#include "rt/core/values/value.h"\n#include "base/map.h"\n#include <stdio.h>\n')
        self.assertEqual(self.tool("check-layers", self.folder).returncode, 0)

    def test_names_each_include_that_points_the_wrong_way(self):
        self.write("rt/core/a.c", '#include "rt/ext/json/json.h"\n#include "spl_stubs.h"\n')
        self.write("eval/b.h", '\n#include "codegen/gen.h"\n')
        result = self.tool("check-layers", self.folder)
        self.assertEqual(result.returncode, 1)
        self.assertEqual([line.split(": ")[0] for line in result.stdout.splitlines()],
                         ["rt/core/a.c:1", "rt/core/a.c:2", "eval/b.h:2"])

    def test_lets_only_the_platform_name_the_operating_system(self):
        for name in "rt/platform/a.c", "rt/ext/posix/a.c", "driver/a.c", "rt/sapi/a.c":
            self.write(name, "#include <errno.h>\n#include <sys/stat.h>\n")
        self.write("eval/b.c", '#ifdef __linux__\nchar path[] = "/proc/self/exe";\n')
        result = self.tool("check-layers", self.folder)
        self.assertEqual(result.returncode, 1)
        self.assertEqual([line.split(": ")[0] for line in result.stdout.splitlines()],
                         ["rt/sapi/a.c:2", "eval/b.c:1", "eval/b.c:2"])

    def test_holds_the_order_of_rooms(self):
        self.write("sema/lower/a.c", '#include "sema/check/check.h"\n#include "sema/infer/plan.h"\n')
        self.write("rt/core/values/b.c", '#include "rt/core/errors/errors.h"\n')
        self.write("rt/core/values/b.h", '#include "rt/core/errors/errors.h"\n')
        self.write("codegen/attic/c.c", "")
        result = self.tool("check-layers", self.folder)
        self.assertEqual([line.split(": ")[0] for line in result.stdout.splitlines()],
                         ["codegen/attic", "rt/core/values/b.h:1", "sema/lower/a.c:2"])


class StaticsTest(ToolTest):
    def test_names_a_variable_that_no_reset_knows(self):
        self.write("a.c", '#include "rt/core/memory/lifetime.h"\n'
                          "PER_REQUEST int own; PER_PROCESS int kept; const int fixed = 1; int missed;\n")
        (self.folder / "rt").mkdir()
        subprocess.run(["clang-19", "-I", ROOT, "-c", "a.c", "-o", "rt/a.c.o"], cwd=self.folder, check=True)
        result = self.tool("check-statics", self.folder)
        self.assertEqual((result.returncode, result.stdout), (1, "a.c: mark missed PER_REQUEST or PER_PROCESS\n"))


class SymbolTest(ToolTest):
    def archive(self, name, source):
        self.write(f"{name}.c", source)
        subprocess.run(["clang-19", "-c", f"{name}.c"], cwd=self.folder, check=True)
        subprocess.run(["ar", "rcs", f"{name}.a", f"{name}.o"], cwd=self.folder, check=True)
        return self.folder / f"{name}.a"

    def test_names_what_two_libraries_share(self):
        one = self.archive("one", "int twice, outside; static int hidden; int *use = &hidden;")
        two = self.archive("two", "int twice, hidden;")
        three = self.archive("three", "int outside, theirs;")
        script = self.write("script.a", f"GROUP ( {three} )")
        result = self.tool("check-symbols", one, two, "--system", script, self.archive("four", "int theirs;"))
        self.assertEqual(result.returncode, 1)
        self.assertEqual(result.stdout.splitlines(), ["twice is defined by both one.a and two.a",
                                                      "outside is defined by both one.a and script.a",
                                                      "theirs is defined by both script.a and four.a"])


class RatchetTest(ToolTest):
    def setUp(self):
        super().setUp()
        self.write("suite/right.phpt", "--TEST--\nright\n--FILE--\nsame\n--EXPECT--\nsame\n")
        self.write("suite/wrong.phpt", "--TEST--\nwrong\n--FILE--\none\n--EXPECT--\nother\n")
        self.echo = self.write("echo", '#!/bin/bash\ncat "${!#}"\n')
        self.echo.chmod(0o755)

    def ratchet(self, *arguments):
        return self.tool("phpt", self.folder / "suite", "--php", self.echo, "--known-failures", self.folder / "known",
                         *arguments)

    def test_fails_on_a_failure_outside_the_list(self):
        self.write("known", "right.phpt\n")
        result = self.ratchet()
        self.assertEqual(result.returncode, 1)
        self.assertIn("wrong: wrong.phpt", result.stdout)

    def test_tolerates_a_listed_failure(self):
        self.write("known", "wrong.phpt\n")
        self.assertEqual(self.ratchet().returncode, 0)

    def test_rewrites_only_the_entries_of_tests_that_ran(self):
        known = self.write("known", "other.phpt\nright.phpt\n")
        self.assertEqual(self.ratchet("--rewrite").returncode, 0)
        self.assertEqual(known.read_text(), "other.phpt\nwrong.phpt\n")
