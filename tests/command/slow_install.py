"""tusk works once installed, when its checkout is out of sight."""

import shutil

from support import BUILD, ROOT, CommandTest

WITHOUT_CHECKOUT = ["unshare", "--map-root-user", "--mount", "sh", "-c", 'mount -t tmpfs none "$0" && exec "$@"', ROOT]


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
        self.output_of("cpack", "-B", self.folder / "packages", cwd=BUILD)
        [deb], [tarball] = self.folder.glob("packages/*.deb"), self.folder.glob("packages/*.tar.gz")
        depends = self.output_of("dpkg-deb", "--field", deb, "Depends")
        self.output_of("dpkg-deb", "--extract", deb, "deb")
        self.output_of("tar", "xf", tarball, "--one-top-level=tarball", "--strip-components=1")
        (self.folder / "prefix").rename(self.folder / "moved prefix")

        self.assertLessEqual({"lld-19", "libc6-dev", "libsqlite3-dev", "libstdc++6"},
                             {each.split()[0] for each in depends.split(",")})
        for prefix in "moved prefix", "deb/usr", "tarball":
            with self.subTest(prefix):
                self.build_example_with(self.folder / prefix / "bin/tusk")
                for name in "man/man1/tusk.1", "bash-completion/completions/tusk", "tusk/tusk-gdb.py":
                    self.assertTrue((self.folder / prefix / "share" / name).is_file(), name)
