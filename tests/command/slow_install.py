"""tusk works once installed, when its checkout is out of sight, and as it is released, on a machine that has nothing.

The targets for Linux in build/data that have SQLite are packed, and s390x must be among them. `./dev test-release` adds
it first.
"""

import functools
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from support import BUILD, ROOT, CommandTest
from web_support import WebTest

WITHOUT_CHECKOUT = ["unshare", "--map-root-user", "--mount", "sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"', ROOT]
TARGET = "s390x-linux-gnu"
PROGRAM = """<?php
$row = (new PDO('sqlite::memory:'))->query("select 'tusk ' || (6 * 7)")->fetchColumn();
echo preg_replace('/[0-9]+/', '<$0>', $row), ' ', bin2hex(pack('S', 1));
"""


@functools.cache
def release():
    """The folder of a release, which is made once."""
    folder = Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))
    version = (BUILD / "data/tusk" / TARGET / "runtime/version").read_text()
    triples = [path.parents[1].name for path in BUILD.glob("data/tusk/*-linux-gnu/runtime/version")
               if path.read_text() == version and path.with_name("libext_pdo_sqlite.a").exists()]
    subprocess.run(["env", f"XDG_DATA_HOME={BUILD}/data", ROOT / "packaging/release", BUILD, folder, *triples],
                   check=True, stderr=subprocess.STDOUT)
    return folder


def released(pattern):
    [path] = release().glob(pattern)
    return path


class InstallTest(CommandTest):
    def build_example_with(self, compiler):
        example = self.folder / "example"
        shutil.rmtree(example, ignore_errors=True)
        shutil.copytree(ROOT / "examples/wordstat", example)
        self.output_of("composer", "dump-autoload", "--quiet", cwd=example,
                       variables={"COMPOSER_HOME": str(self.cache), "COMPOSER_ALLOW_SUPERUSER": "1"})
        self.output_of(*WITHOUT_CHECKOUT, compiler, "build", cwd=example)
        self.assertEqual(self.run_alone(example / "wordstat", input="The tusk of a walrus is a Tusk"),
                         "     2 tusk\n     1 walrus\n")

    def test_as_a_tree_a_deb_and_a_tarball(self):
        self.output_of("cmake", "--install", BUILD, "--prefix", self.folder / "prefix")
        self.output_of("dpkg-deb", "--extract", released("*.deb"), "deb")
        self.output_of("tar", "xf", released("*.tar.gz"), "--one-top-level=tarball", "--strip-components=1")
        (self.folder / "prefix").rename(self.folder / "moved prefix")

        self.assertEqual(self.output_of("dpkg-deb", "--field", released("*.deb"), "Depends", "Recommends"), "")
        for prefix in "moved prefix", "deb/usr", "tarball":
            with self.subTest(prefix):
                self.build_example_with(self.folder / prefix / "bin/tusk")
                for name in ("man/man1/tusk.1", "bash-completion/completions/tusk", "tusk/tusk-gdb.py",
                             "doc/tusk/licences/llvm-toolchain-19", "doc/tusk/licences/LGPL-2.1"):
                    self.assertTrue((self.folder / prefix / "share" / name).is_file(), name)

    def test_every_file_has_its_checksum(self):
        checked = re.findall("(.*): OK", self.output_of("sha256sum", "--check", "SHA256SUMS", cwd=release()))
        self.assertEqual({*checked, "SHA256SUMS"}, {path.name for path in release().iterdir()})


class EmptyMachineTest(WebTest):
    """The root has only the tarball's files, /proc and /tmp, and the user is not root."""

    def setUp(self):
        super().setUp()
        self.output_of("tar", "xf", released("*.tar.gz"), "--one-top-level=my tools", "--strip-components=1")
        (self.folder / "proc").mkdir()
        self.write("tmp/app.php", PROGRAM)
        self.write("tmp/public/index.php", "<?php echo 'Hello, ', $_GET['name'];")
        self.inside = ["env", "-i", "HOME=/tmp/home", shutil.which("unshare"), "--map-user=1000", "--map-group=1000",
                       "--pid", "--kill-child", "--mount-proc", f"--root={self.folder}", "--wd=/tmp"]
        self.tusk_inside = [*self.inside, "/my tools/bin/tusk"]

    def test_a_program(self):
        self.output_of(*self.tusk_inside, "build", "--release", "app.php")
        self.assertEqual(self.output_of(*self.inside, "./app"), "tusk <42> 0100")
        self.assertEqual(self.output_of(*self.tusk_inside, "run", "app.php"), "tusk <42> 0100")
        self.assertIn("======== sqlite3 ", self.output_of(*self.tusk_inside, "build", "app.php", "--emit=licences"))

    def test_a_site(self):
        self.output_of(*self.tusk_inside, "build", "--release", "--web", "public", "-o", "site")
        for command in [*self.inside, "./site"], [*self.tusk_inside, "serve"]:
            server = self.start(*command, "--listen", "127.0.0.1:0", "--workers", 1)
            self.assertEqual(server.fetch("/?name=walrus").text, "Hello, walrus")

    def test_other_processors(self):
        triples = ["x86_64-linux-gnu"]
        for pack in release().glob("*.pack"):
            shutil.copy(pack, self.folder / "tmp")
            triples += re.findall(r"Added (\S+)\.", self.output_of(*self.tusk_inside, "target", "add", pack.name))
            (self.folder / "tmp" / pack.name).unlink()
        self.assertIn(TARGET, triples)
        self.write("tmp/data/notes", "")
        self.write("tmp/app.php", PROGRAM + "echo ' ', implode(array_slice(scandir(__DIR__ . '/data'), 2));")
        self.output_of(*self.tusk_inside, "build", "--release", "app.php", "--embed", "data", "-o", "data/app",
                       *(f"--target={triple}" for triple in triples))
        for triple in triples:
            emulator = "qemu-" + triple.partition("-")[0].replace("powerpc", "ppc")
            self.assertEqual(self.output_of(emulator, f"tmp/data/app-{triple}"),
                             f"tusk <42> {'0001' if triple == TARGET else '0100'} notes")


class PackTest(CommandTest):
    """The packs here are put together as docs/releasing.md describes."""

    def setUp(self):
        super().setUp()
        self.environment["XDG_DATA_HOME"] = str(self.folder / "data")
        self.whole = released(f"*-{TARGET}.pack").read_bytes()
        self.runtime_version = self.whole.split(b"\n", 5)[4]
        self.runtime = self.folder / "data/tusk" / TARGET / "runtime"

    def pack(self, files, runtime_version=None):
        # A zstd frame of one block that is not compressed.
        frame = b"\x28\xb5\x2f\xfd\x20" + bytes([len(files)]) + (len(files) << 3 | 1).to_bytes(3, "little") + files
        rest = b"\n".join([TARGET.encode(), b"0.0.9", runtime_version or self.runtime_version, frame])
        self.write("rest", rest)
        checksum = self.output_of(BUILD / "tusk-eval", "-r", "echo hash_file('xxh128', 'rest');")
        return b"tusk target pack 1\n" + checksum.encode() + b"\n" + rest

    def add(self, contents):
        return self.tusk("target", "add", self.write("my target.pack", contents))

    def test_a_bad_pack_is_refused_and_changes_nothing(self):
        self.assertEqual(self.add(self.pack(b"3 system/libc.a\nold")).returncode, 0)
        before = sorted(self.folder.rglob("*"))
        middle = len(self.whole) // 2
        for name, contents, complaint in [
            ("cut short", self.whole[:middle], "is damaged"),
            ("only its first line", self.whole[:19], "is damaged"),
            ("a bit changed", self.whole[:middle] + bytes([self.whole[middle] ^ 1]) + self.whole[middle + 1:],
             "is damaged"),
            ("its heading changed", self.whole.replace(b"s390x", b"s391x", 1), "is damaged"),
            ("a file cut short", self.pack(b"1 a\na9 b\nb"), "is damaged"),
            ("a file above the folder", self.pack(b"1 ../a\na"), "is damaged"),
            ("an absolute path", self.pack(f"1 {self.folder}/a\na".encode()), "is damaged"),
            ("another tusk's", self.pack(b"1 a\na", b"0" * 32), "another version of tusk: 0.0.9"),
            ("a later format", b"tusk target pack 2\n", "another version of tusk: it has format 2"),
        ]:
            with self.subTest(name):
                self.assert_fails(self.add(contents), 1, "my target.pack", complaint)
                self.assertEqual(sorted(self.folder.rglob("*")), before)
                self.assertEqual((self.runtime / "system/libc.a").read_text(), "old")

    def test_a_pack_replaces_what_was_there_unless_the_disk_is_full(self):
        self.add(self.pack(b"3 system/stale.a\nold"))
        pack = released(f"*-{TARGET}.pack")
        self.assert_fails(self.execute("prlimit", "--fsize=100000", self.compiler, "target", "add", pack), 1,
                          "cannot write")
        self.assertEqual((self.runtime / "system/stale.a").read_text(), "old")
        self.output_of(self.compiler, "target", "add", pack)
        self.output_of("diff", "-r", self.runtime, BUILD / "data/tusk" / TARGET / "runtime")
