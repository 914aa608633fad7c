"""`tusk check` and `--emit=deps`."""

import json
import re

from support import CommandTest

# A comment at the end of a line gives the gravity and kind of what is found there.
FAULTS = """<?php
namespace App;
interface Shape { function area(): float; }
abstract class Base { const SIDES = 1; abstract function name(); static function make(int $size) {} }
trait Named { function name() {} }
class Square extends Base implements Shape { use Named; }  // error abstract-method
class Bag implements \\Countable {}  // error abstract-method
final class Circle extends Base { function __construct(public float $radius) {} function name($long = false) {} }
class Orphan extends Gone {}  // error undefined-class
function add(int $a, int $b = 1): int { return $a + $b; }
function draw(Shape $shape, array $options) {
    add($options);  // error argument-type
    return $shape instanceof Blob;  // warning undefined-class
}
nothing();  // error undefined-function
echo NOWHERE;  // error undefined-constant
echo Circle::CORNERS, Circle::SIDES;  // error undefined-constant
new Nobody;  // error undefined-class
new Base;  // error not-instantiable
new Circle;  // error argument-count
add();  // error argument-count
add(b: 2);  // error argument-count
add(1, c: 2);  // error argument-name
add(1, 2, 3);  // warning argument-count
strlen('a', 'b');  // error argument-count
strlen([]);  // error argument-type
add('many');  // error argument-type
add(null);  // error argument-type
Circle::make(explode(' ', 'a b'));  // error argument-type
$circle = new Circle(1);
draw($circle, []);  // error argument-type
$circle->roll();  // error undefined-method
\\ftp_connect("host");  // error missing-builtin
function run() { eval('echo 1;'); }  // note run-time-code
include $argv[1];  // note run-time-code
include __DIR__ . '/gone.php';  // warning missing-file
"""

SOUND = """<?php
define('DEFINED', 1);
class_alias(Magic::class, 'Wizard');
class Magic { function __call($name, $arguments) {} function __toString() { return ''; } }
class Narrow { function take(int $a) {} function go() { $this->take(); } }
class Wide extends Narrow { function take($a = 1) {} }
trait Greets { function hello() { $this->elsewhere(self::ANY); } }
interface Greeter { function greet(); }
class Host implements Greeter { use Greets { hello as greet; } }
function any() { return func_get_args(); }
function fill(&$value) { $value = 'text'; }
function guarded() {
    if (!function_exists('maybe')) return;
    maybe();
}
if (function_exists('maybe')) maybe(MAYBE);
echo defined('MAYBE') ? MAYBE : DEFINED, class_exists(Maybe::class) && new Maybe;
if (extension_loaded('gd')) imagecreate(1, 1);
if (PHP_VERSION_ID < 80000) each($argv);
if (!function_exists('strlen')) { function strlen() { polyfill(); } }
$text = [];
fill($text);
echo strlen($text), strlen(new Magic), strlen(5), abs('5'), any(1, 2), strlen(...$argv), max(1, 2, 3);
(new Magic)->anything(new Wizard, strlen(...));
"""


class CheckTest(CommandTest):
    def findings(self, *arguments):
        result = self.tusk("check", "--format=json", *arguments)
        report = json.loads(result.stdout)
        self.assertEqual(result.returncode, 1 if report["errors"] else 0)
        return report["findings"]

    def test_finds_each_kind_of_fault_on_its_line(self):
        expected = [(number, *line.split("// ")[1].split()) for number, line in enumerate(FAULTS.splitlines(), 1)
                    if "// " in line]
        found = self.findings(self.write("a.php", FAULTS))
        self.assertEqual([(each["line"], each["severity"], each["kind"]) for each in found], expected)

    def test_keeps_quiet_about_what_works_or_is_guarded(self):
        self.assertEqual(self.findings(self.write("a.php", SOUND)), [])

    def test_strict_types_narrow_what_fits(self):
        source = self.write("a.php", "<?php declare(strict_types=1); strlen(5); sin(5);")
        self.assertEqual([each["message"].split("(")[0] for each in self.findings(source)], ["strlen"])

    def test_text_has_positions_and_nothing_is_run_or_written(self):
        source = self.write("a.php", "<?php\r\ntouch('ran');\r\n  nothing();\r\nrequire __DIR__ . '/b.php';")
        other = self.write("b.php", "<?php\necho 1 +;")
        result = self.tusk("check", "a.php")
        self.assertEqual((result.returncode, result.stdout), (1, (
            f"{source}:3:3: error: Undefined function nothing()\n"
            f'{other}:2:9: error: syntax error, unexpected token ";"\n2 errors and 0 warnings in 2 files\n')))
        self.assertEqual(sorted(self.folder.iterdir()), [source, other])

    def test_reports_a_dependency_only_where_it_is_reached(self):
        self.write("a.php", "<?php used(); (new Tool)->work();")
        self.write("vendor/broken.php", "<?php class {")
        self.write("vendor/library.php", """<?php
            function used($flag = false) { certain(); if ($flag) possible(); }
            function unused() { dead(); }
            class Tool { function work() { method(); } function idle() { dead(); } }
            class Bridge extends Absent {}""")
        self.assertEqual([(each["severity"], each["message"].split()[-1])
                          for each in self.findings("a.php", "--include", "vendor")],
                         [("error", "certain()"), ("warning", "possible()"), ("error", "method()")])

    def test_reports_an_extension_that_the_program_insists_on(self):
        source = self.write("a.php", """<?php
            if (!extension_loaded('json')) exit(1);
            if (!extension_loaded('ldap')) echo 'slower';
            function connect() { extension_loaded('ldap') or throw new Exception; }
            if (!extension_loaded('json') || !extension_loaded('imagick')) { echo 'no'; die(1); }""")
        self.assertEqual([(each["line"], each["severity"], each["kind"]) for each in self.findings(source)],
                         [(4, "warning", "missing-extension"), (5, "error", "missing-extension")])

    def test_reports_each_absent_extension_of_a_list(self):
        source = self.write("a.php", """<?php
            foreach (['json', 'ldap'] as $name) if (!extension_loaded($name)) exit("no $name");
            foreach (['pcov'] as $name) if (!extension_loaded($name)) echo "slower";
            $needed = ['dom', 'soap'];
            $absent = array_filter($needed, static function ($one) { return !extension_loaded($one); });
            if ([] !== $absent) { echo 'no'; die(1); }
            foreach (['tidy', 'intl'] as $each) { if (!extension_loaded($each)) { $lacking[] = $each; } }
            if (!empty($lacking)) throw new Exception;""")
        self.assertEqual([(each["line"], each["message"]) for each in self.findings(source, "--without", "intl")], [
            (2, "This requires the extension ldap, which tusk does not have"),
            (4, "This requires the extension soap, which tusk does not have"),
            (7, "This requires the extension tidy, which tusk does not have"),
            (7, "This requires the extension intl, which --without intl leaves out")])

    def test_reports_a_wrapper_or_transport_that_is_absent(self):
        source = self.write("a.php", """<?php
            stream_wrapper_register('mine', stdClass::class);
            fopen('mine://a', 'r'); fopen('phar://a', 'r'); fsockopen('tcp://a', 1); curl_init('sftp://a');
            if (in_array('rar', stream_get_wrappers())) fopen('rar://a', 'r');
            file_get_contents("ssh2.sftp://$argv[1]");
            function connect($host) { return stream_socket_client('quic://' . $host); }
            fsockopen('tls://a', 1);
            if (!in_array('ogg', stream_get_wrappers(), true)) exit(1);""")
        always = [(5, "error", "missing-wrapper"), (6, "warning", "missing-transport"), (8, "error", "missing-wrapper")]
        without_tls = [(7, "error", "missing-transport")]
        for flags, more in ([], []), (["--without", "openssl", "--without", "curl", "--without", "Phar"], without_tls):
            found = [(each["line"], each["severity"], each["kind"]) for each in self.findings(source, *flags)]
            self.assertEqual([each for each in found if each[0] != 3 or not flags], sorted(always + more))

    def test_leaves_scripts_that_nothing_loads_to_all(self):
        self.write("a.php", "<?php echo 1;")
        self.write("tools/release.php", "<?php publish();")
        self.write("tools/Tool.php", "<?php class Tool { function work() { gone(); } }")
        for flags, names in ([], ["gone()"]), (["--all"], ["gone()", "publish()"]):
            found = self.findings("a.php", "--include", "tools", *flags)
            self.assertEqual([each["message"].split()[-1] for each in found], names)

    def test_any_bytes_survive_in_json(self):
        source = self.write('a "b"\\.php', b"<?php caf\xe9();")
        [finding] = self.findings(source)
        self.assertEqual((finding["file"], finding["message"]), (str(source), "Undefined function caf\ufffd()"))


class GraphTest(CommandTest):
    def test_links_files_classes_functions_and_constants(self):
        self.write("a.php", "<?php require __DIR__ . '/b\"&.php'; new N\\Child;")
        self.write('b"&.php', b"""<?php namespace N; const LIMIT = 1; function caf\xe9() { return LIMIT; }
            class Base {} class Child extends Base { function go() { caf\xe9(); } }""")
        graph = self.output_of(self.compiler, "build", "--emit=deps", "a.php", "--map-path=.=/")
        labels = dict(re.findall(r'(n\d+) \[shape=\w+, label="(.*)"\];', graph))
        edges = {(labels[one], labels[other]) for one, other in re.findall(r"(n\d+) -> (n\d+)", graph)}
        self.assertLessEqual({("/a.php", '/b\\"&#38;.php'), ("/a.php", "N\\\\Child"), ("N\\\\Child", "N\\\\Base"),
                              ("N\\\\Child", "N\\\\caf&#233;()"), ("N\\\\caf&#233;()", "N\\\\LIMIT")}, edges)
