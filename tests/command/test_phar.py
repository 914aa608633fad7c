"""Programs that are published as phars, and archives among a program's files."""

import zipfile

from support import CommandTest

# The stub is set last, since compressing the whole archive leaves it behind.
PACKER = r"""<?php
$stub = <<<'STUB'
#!/usr/bin/env php
<?php Phar::mapPhar('tool'); require 'phar://tool/bin/tool'; __HALT_COMPILER();
STUB;
$phar = new Phar($argv[1]);
$phar['bin/tool'] = <<<'CODE'
<?php
require __DIR__ . '/../src/Greeter.php';
require_once 'phar://' . Phar::running(false) . '/src/Greeter.php';
echo Greeter::greet(), ' ', Phar::running();
if ($argc > 1) file_put_contents('phar://tool/src/Greeter.php', '<?php class Greeter { static function greet() {} }');
CODE;
$phar['src/Greeter.php'] = <<<'CODE'
<?php class Greeter { static function greet() { return file_get_contents(__DIR__ . '/../greeting.txt'); } }
CODE;
$phar['greeting.txt'] = 'hello';
if (str_ends_with($argv[1], '.tar')) $phar = $phar->compress(Phar::GZ); else $phar->compressFiles(Phar::BZ2);
$phar->setStub($stub);
"""


class PharTest(CommandTest):
    def pack(self, name):
        self.write("pack.php", PACKER)
        self.output_of(self.compiler.parent / "tusk-eval", "-d", "phar.readonly=0", "pack.php", name)

    def test_each_form_is_compiled_and_runs_without_the_archive(self):
        self.write("composer.json", "not the tool's, and so not read")
        for packed, name in ("a.phar", "a.phar"), ("b.phar.tar", "b.phar.tar.gz"), ("c.phar.zip", "c.phar.zip"):
            with self.subTest(name):
                self.pack(packed)
                listing = self.output_of(self.compiler, "build", "--emit=files", name)
                self.assertRegex(listing, f"compiled\tphar://.*/{name}/src/Greeter.php")
                self.build(name, "-O0")
                (self.folder / name).unlink()
                self.assertRegex(self.output_of("./program"), f"^hello phar:///tusk/[^/]+/{name}$")

    def test_a_member_that_the_tool_changes_is_run_as_it_is_now(self):
        self.pack("tool.phar")
        self.build("tool.phar", "-O0", "-d", "phar.readonly=0")
        self.assertEqual(self.output_of("./program", "update"), "hello phar:///tusk/tool/tool.phar")
        self.assertEqual(self.output_of("./program"), " phar:///tusk/tool/tool.phar")

    def test_a_damaged_phar_is_reported(self):
        self.pack("tool.phar")
        archive = self.folder / "tool.phar"
        archive.write_bytes(archive.read_bytes().replace(b"greeting", b"GREETING"))
        self.assertIn("broken signature", self.tusk("build", "--emit=files", "tool.phar").stderr)

    def test_a_shipped_zip_is_read_and_its_changes_last(self):
        with zipfile.ZipFile(self.folder / "data.zip", "w") as archive:
            archive.writestr("a.txt", "one")
        self.write("main.php", """<?php
            $zip = new ZipArchive;
            $zip->open(__DIR__ . '/data.zip');
            echo file_get_contents('zip://' . __DIR__ . '/data.zip#a.txt'), count($zip);
            $zip->addFile(__FILE__, 'file' . count($zip), 2, 3);
            $zip->close();
            echo file_get_contents('zip://' . __DIR__ . '/data.zip#file1');""")
        self.build("main.php", "-O0")
        (self.folder / "data.zip").unlink()
        self.assertEqual([self.output_of("./program") for _ in range(2)], ["one1php", "one2php"])

    def test_opening_a_path_brings_no_archives(self):
        self.write("main.php", "<?php echo @file_get_contents($argv[1]), implode(' ', stream_get_wrappers());")
        self.build("main.php", "-O0")
        self.assertNotRegex(self.output_of("./program", "none"), "phar|zip")
