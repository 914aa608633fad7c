"""A target whose libraries are built from source, and which lacks intl. `./dev test-release` adds it first."""

from support import BUILD, CommandTest

TARGET = "--target=riscv64-linux-gnu"


class PortTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.environment["XDG_DATA_HOME"] = str(BUILD / "data")

    def build_for_port(self, code, *flags):
        result = self.tusk("build", self.write("app.php", f"<?php {code}"), TARGET, *flags)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stderr

    def test_a_lacked_extension_is_absent(self):
        code = """
            if (!function_exists('grapheme_strlen')) { function grapheme_strlen($text) { return 'polyfill'; } }
            echo grapheme_strlen('a'), json_encode([extension_loaded('intl'), extension_loaded('json'),
                eval('return class_exists("Collator");'), defined('GRAPHEME_EXTR_COUNT'), PHP_BINARY !== '']);"""
        self.assertRegex(self.build_for_port(code), r"riscv64-linux-gnu does not have extensions .*: intl \(")
        self.assertEqual(self.output_of("qemu-riscv64", "./app"), "polyfill[false,true,false,false,true]")
        self.assertNotIn("warning", self.build_for_port(code, "--without", "intl"))

    def test_a_program_that_cannot_start_without_it(self):
        self.assertIn("cannot start", self.build_for_port("new Collator('de');"))
        self.assertIn('Class "Collator" not found', self.execute("qemu-riscv64", "./app").stdout)

    def test_doubles_cross_calls_and_fibers_in_a_release(self):
        self.build_for_port("""
            function grow(float $x): float { return $x < 100 ? grow(fmod($x, 64) * 2.5 + Fiber::suspend($x)) : $x; }
            $fiber = new Fiber(grow(...));
            for ($x = $fiber->start($argc + 0.5); $x; $x = $fiber->resume($x / 4)) echo round($x, 2), ' ';""",
                            "--release")
        self.assertEqual(self.output_of("qemu-riscv64", "./app"), "1.5 4.13 11.34 31.2 85.79 75.91 48.77 ")

    def test_the_notices_are_of_what_was_built(self):
        self.write("app.php", "<?php echo md5($argv[0]);")
        listing = self.output_of(self.compiler, "build", "app.php", TARGET, "--emit=licences")
        self.assertRegex(listing, r"\n  glibc 2\.36-[\s\S]*\n  nettle 3\.10\.")
