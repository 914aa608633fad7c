"""Builds lose nothing, and the cache changes nothing but their speed."""

import os
import pty
import resource
import signal
import subprocess
import time
from pathlib import Path

from support import MEMORY_CAP, TIME_CAP, CappedTest, CommandTest, many_functions


class LargeProgramTest(CappedTest):
    def setUp(self):
        super().setUp()
        for name in "abc":
            self.write(f"lib/{name}.php", "<?php " + many_functions(name, 800))
        self.write("main.php", "<?php require __DIR__ . '/lib/b.php'; echo b7(1);")
        self.command = [self.compiler, "build", "-O0", "main.php", "--include", "lib", "-o"]

    def start(self, output, **options):
        command = [*MEMORY_CAP, *self.command, output]
        return subprocess.Popen(command, cwd=self.folder, env=self.environment, **options)

    def built(self, output="program", **options):
        self.output_of(*self.command, output, **options)
        return (self.folder / output).read_bytes()


class CacheTest(LargeProgramTest):
    def test_an_edit_recompiles_little_and_gives_the_bytes_of_a_cold_build(self):
        self.built()
        before = set(self.cache_entries())
        source = self.folder / "lib/b.php"
        source.write_text(source.read_text().replace("* 7 +", "* 7 + 1 +"))
        warm = self.built()
        self.assertEqual(self.output_of("./program"), "16")
        self.assertLess(len(set(self.cache_entries()) - before), len(before))
        self.assertRegex(self.output_of(self.compiler, "cache", "clean"), r"Removed [\d.]+ MB")
        self.assertEqual(self.cache_entries(), [])
        self.assertTrue(warm == self.built())

    def test_a_damaged_cache_is_rebuilt(self):
        whole = self.built()
        for number, entry in enumerate(self.cache_entries()):
            data = entry.read_bytes()
            entry.write_bytes([b"", data[:-1], data[:99] + bytes([data[99] ^ 1]) + data[100:]][number % 3])
        self.assertTrue(whole == self.built())

    def test_two_builds_share_one(self):
        builds = [self.start(name) for name in ("one", "two")]
        self.assertEqual([build.wait(TIME_CAP) for build in builds], [0, 0])
        self.assertTrue((self.folder / "one").read_bytes() == (self.folder / "two").read_bytes())

    def test_it_is_private_bounded_and_optional(self):
        (self.cache / "tusk").mkdir(mode=0o755)
        self.built()
        self.assertGreater(sum(entry.stat().st_size for entry in self.cache_entries()), 1_000_000)
        self.built(variables={"TUSK_CACHE_MB": "1"})
        self.assertEqual((self.cache / "tusk").stat().st_mode & 0o777, 0o700)
        self.assertIn(sum(entry.stat().st_size for entry in self.cache_entries()), range(1, 1_000_001))
        self.built(variables={"XDG_CACHE_HOME": "/dev/null/cache"})
        self.assertEqual(self.output_of("./program"), "15")


class RunCacheTest(CommandTest):
    def run_main(self, *flags, **options):
        return self.output_of(self.compiler, "run", *flags, "main.php", **options)

    def test_an_unchanged_program_is_not_built_again(self):
        self.write("main.php", "<?php echo 1;")
        self.run_main()
        inodes = [entry.stat().st_ino for entry in self.cache_entries()]
        self.assertEqual(self.run_main(), "1")
        self.assertEqual([entry.stat().st_ino for entry in self.cache_entries()], inodes)

    def test_any_change_is_seen(self):
        self.write("main.php", "<?php echo @include __DIR__ . '/part.php', @include 'lib/' . strrev('php.a'), 1 / 3;")
        (self.folder / "lib").mkdir()
        flags = ["--include=lib", "--no-eval", "-dprecision=1"]
        self.write("part.php", "<?php return 'a';")
        self.assertIn("without eval", self.tusk("run", *flags, "main.php").stdout)
        self.write("lib/a.php", "<?php return 'b';")
        self.assertEqual(self.run_main(*flags), "ab0.3")
        times = (self.folder / "part.php").stat()
        os.utime(self.write("part.php", "<?php return 'c';"), ns=(times.st_atime_ns, times.st_mtime_ns))
        self.assertEqual(self.run_main(*flags), "cb0.3")
        self.assertEqual(self.run_main(*flags, "-dprecision=2"), "cb0.33")


class FaultTest(LargeProgramTest):
    def setUp(self):
        super().setUp()
        self.write("program", "old")
        self.environment["TMPDIR"] = str(self.folder)

    def assert_nothing_changed(self):
        self.assertEqual(sorted(os.listdir(self.folder)), ["lib", "main.php", "program"])
        self.assertEqual((self.folder / "program").read_text(), "old")

    def test_a_stopped_build_leaves_nothing(self):
        for number in signal.SIGINT, signal.SIGKILL:
            build = self.start("program", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
            children = Path(f"/proc/{build.pid}/task/{build.pid}/children")
            while not children.read_text():
                time.sleep(0.001)
            build.send_signal(number)
            self.assertEqual(build.wait(TIME_CAP), -number)
            self.assert_nothing_changed()

    def test_a_limit_on_file_size_leaves_nothing(self):
        result = self.execute(*self.command, "program",
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)))
        self.assert_fails(result, 1, "File too large")
        self.assert_nothing_changed()

    def test_a_full_disk_leaves_nothing(self):
        script = """mount -t tmpfs -o size=64k none "$0"; echo old >"$0/out"
            "$@" "$0/out"; echo $?; ls -A "$0"; cat "$0/out" """
        result = self.execute("unshare", "--map-root-user", "--mount", "sh", "-c", script, self.cache, *self.command)
        self.assertIn("No space left", result.stderr)
        self.assertEqual([word for word in result.stdout.split() if word != "tusk"], ["1", "out", "old"])

    def test_output_never_replaces_php_or_what_is_embedded(self):
        self.write("lib/data.txt", "data")
        self.write("other.php", "<?php ")
        (self.folder / "link").symlink_to("main.php")
        for name in "lib/data.txt", "other.php", "link":
            self.assert_fails(self.execute(*self.command, name), 1, "will not overwrite")

    def test_building_runs_none_of_the_code(self):
        self.write("main.php", "<?php const A = new Trap; class Trap { function __construct() { touch('ran'); } }")
        self.built("/dev/null")
        self.assert_nothing_changed()

    def test_a_crash_names_what_was_being_compiled(self):
        self.write("main.php", "<?php function culprit() {}")
        commands = ["break generic_define", "run", "signal SIGSEGV"]
        result = self.execute("gdb", "-nx", "-batch", *(f"-ex={each}" for each in commands), "--args", *self.command,
                              "program")
        self.assertRegex(result.stderr, r"internal error: Segmentation fault while compiling culprit in .*main\.php")
        self.assert_nothing_changed()


class TerminalTest(LargeProgramTest):
    def test_a_summary_ends_every_build(self):
        self.assertRegex(self.execute(*self.command, "program").stderr, r"\ABuilt program: .*\n\Z")
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.assertEqual(self.start("program", stderr=terminal).wait(TIME_CAP), 0)
        self.assertRegex(os.read(screen, 4096), rb"Built program: 4 files compiled, 0 embedded, [\d.]+ MB, [\d.]+ s")
