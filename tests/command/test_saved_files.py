"""Files as people save them, as sources and as data. What is expected is what PHP 8.5 prints."""

from support import CommandTest

BOM = b"\xef\xbb\xbf"

READER = """
libxml_use_internal_errors(true);
function rows($file) { while ($row = fgetcsv($file, escape: '')) yield $row; }
$path = $argv[1];
echo serialize(match (pathinfo($path, PATHINFO_EXTENSION)) {
    'csv' => [...rows(fopen($path, 'r'))],
    'ini' => @parse_ini_file($path, true),
    'json' => json_decode(file_get_contents($path), true) ?? json_last_error_msg(),
    'xml' => ($tree = simplexml_load_file($path)) ? (string) $tree->a : 'refused',
});
"""

DATA = [
    ("csv", b'a,"b\r\nc"\r\n\r\n', b'a:2:{i:0;a:2:{i:0;s:1:"a";i:1;s:4:"b\r\nc";}i:1;a:1:{i:0;N;}}'),
    ("csv", BOM + b'"a",b', b'a:1:{i:0;a:2:{i:0;s:6:"\xef\xbb\xbf"a"";i:1;s:1:"b";}}'),
    ("csv", b'caf\xe9,\xe9\n', b'a:1:{i:0;a:2:{i:0;s:4:"caf\xe9";i:1;s:1:"\xe9";}}'),
    ("csv", b'', b'a:0:{}'),
    ("ini", b'[s]\r\na = b ; c\r\nd = "e"\r\n', b'a:1:{s:1:"s";a:2:{s:1:"a";s:1:"b";s:1:"d";s:1:"e";}}'),
    ("ini", BOM + b'[s]\na=1', b'a:1:{s:1:"s";a:1:{s:1:"a";s:1:"1";}}'),
    ("ini", b'caf\xe9=\xe9', b'a:1:{s:4:"caf\xe9";s:1:"\xe9";}'),
    ("ini", b'', b'a:0:{}'),
    ("json", b'[\r\n1\r\n]\r\n', b'a:1:{i:0;i:1;}'),
    ("json", BOM + b'[1]', b's:12:"Syntax error";'),
    ("json", b'"\xe9"', b's:56:"Malformed UTF-8 characters, possibly incorrectly encoded";'),
    ("json", b'', b's:12:"Syntax error";'),
    ("xml", b'<r>\r\n<a>1\r\n2</a></r>', b's:3:"1\n2";'),
    ("xml", BOM + b'<r><a>1</a></r>', b's:1:"1";'),
    ("xml", b'<?xml version="1.0" encoding="latin1"?><r><a>\xe9</a></r>', b's:2:"\xc3\xa9";'),
    ("xml", b'<r><a>\xe9</a></r>', b's:7:"refused";'),
    ("xml", "<r><a>é</a></r>".encode("utf-16"), b's:2:"\xc3\xa9";'),
    ("xml", b'', b's:7:"refused";'),
]


class SavedFileTest(CommandTest):
    def bytes_from(self, *command):
        self.output_of("sh", "-c", '"$@" > printed', "sh", *command)
        return (self.folder / "printed").read_bytes()

    def assert_source_prints(self, source, expected):
        self.write("saved.php", source)
        self.assertEqual(self.bytes_from(self.build("saved.php")), expected)

    def test_crlf_stays_in_strings_and_counts_as_one_line(self):
        source = b"<?php\r\n// note\r\necho <<<END\r\n  a\r\n  b\r\n  END, '\r\n', __LINE__;\r\n?>\r\nend"
        self.assert_source_prints(source, b"a\r\nb\r\n7end")

    def test_a_bom_is_output(self):
        self.assert_source_prints(BOM + b"<?php echo 1;", BOM + b"1")
        self.write("saved.php", BOM + b"<?php namespace App;")
        self.assert_fails(self.tusk("build", "saved.php"), 1, "Namespace declaration statement has to be the")

    def test_latin_1_is_left_alone(self):
        self.assert_source_prints(b"<?php function caf\xe9($\xe9) { return $\xe9; } echo caf\xe9('\xe9'); ?>\xff",
                                  b"\xe9\xff")

    def test_a_shebang_is_skipped(self):
        self.assert_source_prints(b"#!/usr/bin/env php\r\n<?php declare(strict_types=1); echo __LINE__;", b"2")

    def test_an_empty_file_prints_nothing(self):
        self.assert_source_prints(b"", b"")

    def test_paths_may_hold_anything(self):
        folder = "it's a \"café\" $(x) ;"
        self.write(f"{folder}/-a b.php", "<?php return basename(__DIR__);")
        main = self.write(f"{folder}/main é.php", "<?php echo require __DIR__ . '/-a b.php', ' ', basename(__FILE__);")
        for flags in ["--in-place"], ["-g", "--map-path", f".={self.folder}"], ["--release", "--in-place"]:
            self.assertEqual(self.output_of(self.build(main, *flags, output=f"{folder}/a 'b'")), f"{folder} main é.php")

    def test_data(self):
        reader = self.compile(READER)
        for name, contents, expected in DATA:
            with self.subTest(name=name, contents=contents):
                self.assertEqual(self.bytes_from(reader, self.write(f"my \"é\" d'ata.{name}", contents)), expected)
