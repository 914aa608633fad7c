"""An executable needs nothing beside it, and behaves as PHP's command line does."""

import os
import re
import subprocess

from support import BUILD, ROOT, CommandTest

LOOP = "function total($n) { for ($i = $sum = 0; $i < $n; $i++) $sum += $i * 0.1; return $sum; } echo total(1000);"


class StandaloneTest(CommandTest):
    def test_runs_in_an_empty_root_with_what_it_includes(self):
        self.write("lib/a.php", "<?php const PARTS = __DIR__ . '/parts'; echo 'a';")
        self.write("lib/parts/b.php", "<?php echo 'b';")
        self.write("lib/parts/c.php", "<?php return 'c';")
        program = self.compile("""
            require __DIR__ . '/lib/a.php';
            foreach (['b'] as $name) include_once PARTS . "/$name.php";
            echo require dirname(PARTS) . DIRECTORY_SEPARATOR . 'parts/c.php';
            echo date_create('2024-07-01 12:00 UTC')->setTimezone(new DateTimeZone('Asia/Tokyo'))->format(' H');""",
                               "--no-eval")
        self.assertEqual(self.run_alone(program), "abc 21")

    def test_every_argument_and_stream_is_the_programs(self):
        program = self.compile("""
            echo json_encode([array_slice($argv, 1), $_SERVER['argc'], $_SERVER['COLOUR'], $_ENV['COLOUR']]);
            fwrite(STDOUT, fgets(STDIN));
            fwrite(STDERR, 'aside');
            exit(7);""")
        result = self.execute(program, "--help", "-d", "a b", input="line\nrest", variables={"COLOUR": "red"})
        self.assertEqual((result.returncode, result.stdout, result.stderr),
                         (7, '[["--help","-d","a b"],4,"red","red"]line\n', "aside"))

    def test_the_script_is_the_entry(self):
        program = self.compile("var_dump(realpath($_SERVER['SCRIPT_FILENAME']) === __FILE__, $_SERVER['PHP_SELF']);")
        self.assertEqual(self.run_alone(program), 'bool(true)\nstring(8) "/program"\n')

    def test_a_closed_pipe_ends_it_as_it_ends_php(self):
        program = self.compile("register_shutdown_function(fn() => fwrite(STDERR, 'bye')); while (true) echo 'y';")
        with subprocess.Popen([program], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            process.stdout.read(1)
            process.stdout.close()
            self.assertEqual((process.stderr.read(), process.wait(60)), (b"bye", 255))

    def test_tusk_ini_overrides_what_was_built_in(self):
        program = self.compile("echo 1 / 3, ' ', ini_get('memory_limit');", "-dprecision=3", "-dmemory_limit=9M")
        self.assertEqual(self.output_of(program, variables={"TUSK_INI": "precision=5"}), "0.33333 9M")


class ReleaseTest(CommandTest):
    def test_a_small_program_is_small_and_stripped(self):
        program = self.compile("echo 'hello';", "--release")
        self.assertEqual(self.run_alone(program), "hello")
        self.assertLess(program.stat().st_size, 1_500_000)
        self.assertNotIn(b".symtab", program.read_bytes())
        self.assertIn(b".debug_line", self.compile("echo 'hello';", "--release", "-g").read_bytes())

    def test_the_same_inputs_give_the_same_bytes(self):
        source = self.write("a.php", f"<?php {LOOP}")
        first = self.build(source, "--release", "-j1", output="first").read_bytes()
        self.assertTrue(first == self.build(source, "--release", "-j2", output="second").read_bytes())

    def test_a_runtime_function_is_inlined_into_php_code(self):
        code = "function same($a, $b) { for ($i = 0; $i < 9; $i++) $a .= $i; return $a === $b; }"
        for flags, is_called in (["-O2"], True), (["-O2", "--release"], False):
            program = self.compile(code + "var_dump(same($argv[0], $argv[0]));", "-g", *flags)
            self.assertEqual(self.output_of(program), "bool(false)\n")
            listing = self.output_of("objdump", "--disassemble", "--no-show-raw-insn", program)
            php_code = [part for part in listing.split("\n\n") if re.match(r"\w+ <same \[(fast|entry)", part)]
            self.assertTrue(php_code)
            self.assertEqual("<strings_identical>" in "".join(php_code), is_called)

    def test_a_damaged_cache_of_the_linker_is_rebuilt(self):
        whole = self.compile(LOOP, "--release").read_bytes()
        entry = max((each for each in self.cache_entries() if each.name.startswith("llvmcache-")), key=os.path.getsize)
        entry.write_bytes(entry.read_bytes()[:200].ljust(entry.stat().st_size))
        self.assertTrue(whole == self.build(self.folder / "main.php", "--release").read_bytes())

    def test_a_chosen_processor_gives_the_same_result(self):
        self.assertEqual(self.output_of(self.compile(LOOP, "-O2", "--cpu", "native")), "49950")
        listing = self.output_of(self.compiler, "build", "-O2", "--emit=asm", "--target=x86_64-linux-gnu",
                                 "--cpu=skylake", "main.php")
        self.assertNotIn("vfmadd", listing)
        self.assert_fails(self.tusk("build", "main.php", "--cpu", "pentium99"), 1, "pentium99")


class TargetTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.environment["XDG_DATA_HOME"] = str(self.folder / "data")
        self.write("a.php", "<?php echo 1;")

    def test_a_missing_or_misspelt_target_gets_the_command_to_run(self):
        for command in (["build", "a.php", "--target", "s390x-linux-gnu"], ["build", "a.php", "--target", "s390"],
                        ["target", "add", "s390"]):
            self.assert_fails(self.tusk(*command), 1, "tusk target add s390x-linux-gnu")

    def test_a_target_of_another_tusk_is_not_used(self):
        self.write("data/tusk/s390x-linux-gnu/runtime/version", "other")
        self.assertRegex(self.output_of(self.compiler, "target", "list"), "s390x-linux-gnu +out of date")
        self.assert_fails(self.tusk("build", "a.php", "--target=s390x-linux-gnu"), 1, "another version")
        self.output_of(self.compiler, "target", "remove", "s390x-linux-gnu")
        self.assertRegex(self.output_of(self.compiler, "target", "list"), "s390x-linux-gnu +not installed")

    def test_nothing_is_built_unless_every_target_can_be(self):
        both = ["--target=x86_64-linux-gnu", "--target=s390x-linux-gnu", "a.php"]
        self.assert_fails(self.tusk("build", *both), 1, "s390x-linux-gnu is not installed")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["a.php"])
        for command in ["build", "--emit=asm"], ["build", "--cpu=native"], ["run"]:
            self.assert_fails(self.tusk(*command, *both), 2, "several targets")

    def test_only_names_extensions_for_a_target_that_is_built(self):
        self.assert_fails(self.tusk("target", "add", "s390x-linux-gnu", "--only=gd,oak"), 1, "no extension `oak`")
        for command in ["build", "a.php"], ["target", "add", "a.pack"], ["target", "remove", "s390x-linux-gnu"]:
            self.assert_fails(self.tusk(*command, "--only", "curl"), 2, "--only goes with")

    def test_an_extension_that_the_target_lacks_cannot_be_required(self):
        self.write("data/tusk/s390x-linux-gnu/runtime/libext_core.a", "")
        build = ["build", "--target=s390x-linux-gnu"]
        self.assert_fails(self.tusk(*build, "a.php", "--with", "curl"), 1, "does not have the extension curl")
        self.assert_fails(self.tusk(*build, "--web", "a.php"), 1, "does not have the web server")
        self.write("composer.json", '{"require": {"ext-zip": "*"}}')
        self.assert_fails(self.tusk(*build, "a.php"), 1, "zip, which the target s390x-linux-gnu does not have")

    def test_what_is_no_pack_is_refused(self):
        self.assert_fails(self.tusk("target", "add", "a.php"), 1, "a.php is not a target pack")
        self.assert_fails(self.tusk("target", "add", "/dev/zero"), 1, "is not a target pack")
        self.assert_fails(self.tusk("target", "add", "gone.pack"), 1, "gone.pack: No such file")
        self.assert_fails(self.tusk("target", "pack", "s390x-linux-gnu"), 1, "is not installed")


class LicencesTest(CommandTest):
    def notices_for(self, code):
        self.write("main.php", f"<?php {code}")
        listing = self.output_of(self.compiler, "build", "main.php", "--emit=licences")
        return dict(re.findall(r"^======== (\S+) ========$(.*?)(?=^======== \S|\Z)", listing, re.M | re.S))

    def test_only_what_is_in_the_executable_is_named(self):
        plain, rich = self.notices_for("echo 1;"), self.notices_for("echo preg_match('/a/', date('e', $argc));")
        self.assertIn("Free Software Foundation", plain["glibc"])
        self.assertIn("GNU LESSER GENERAL PUBLIC LICENSE", plain["LGPL-2.1"])
        self.assertEqual({"pcre2", "tzdata", "sqlite3"} & set(plain), set())
        self.assertIn("University of Cambridge", rich["pcre2"])
        self.assertIn("public domain", rich["tzdata"])

    def test_every_library_has_a_notice(self):
        [index] = BUILD.glob("lib/tusk/*/licences/index")
        facts = (BUILD / "lib/tusk/runtime.txt").read_text()
        archives = set(" ".join(re.findall(r"^archives \S+\t(.*)", facts, re.M)).split())
        archives |= set(re.findall(r"lib(\S+)\.a", re.search("^c files.*", facts, re.M)[0]))
        archives -= set(re.search("^libraries\t(.*)", facts, re.M)[1].split())
        noticed = {line.split()[0] for line in index.read_text().splitlines()}
        self.assertEqual(archives - noticed, {"icuitems"})  # which is linked only with icuuc


class DebuggerTest(CommandTest):
    def debug(self, level, *commands):
        self.write("my app.php", """<?php
namespace App;
class Point {
    public $tags = ['a' => 1.5, 7 => null];
    function move(int $by, string $why) {
        $list = [true, $this];
        echo $by, $why;
    }
}
function outer($n) {
    (new Point)->move($n, "a \\"b\\"");
    echo "after";
}
outer(2);
""")
        program = self.build("my app.php", "-g", level)
        words = [word for command in commands for word in ("-ex", command)]
        return self.output_of("gdb", "-nx", "-batch", "-x", ROOT / "packaging/tusk-gdb.py", *words, program)

    def test_breaks_on_a_line_and_shows_php_names_and_values(self):
        output = self.debug("-O0", "break 'my app.php':7", "run", "bt", "print list")
        self.assertRegex(output, r'#0 +App\\Point::move \(by=2, why="a \\"b\\""\) at .*my app.php:7\n'
                                 r'#\d.* App\\outer \(n=2\) at .*:11\n#\d.* \{main\} \(\) at .*:14\n')
        self.assertIn('$1 = [0 => true, 1 => App\\Point#1 {tags: ["a" => 1.5, 7 => null]}]', output)

    def test_steps_by_line_into_and_out_of_calls(self):
        output = self.debug("-O0", "break 'my app.php':11", "run >/dev/null", *["php-step"] * 6)
        lines = [line.split("\t")[0] for line in output.splitlines() if line[:1].isdigit() and "\t" in line]
        self.assertEqual(lines[:7], ["11", "5", "6", "7", "8", "11", "12"])

    def test_optimised_code_has_lines_too(self):
        self.assertRegex(self.debug("-O2", "break 'my app.php':12", "run", "bt"), r"#0 +App\\outer .*my app.php:12")

    def test_a_backtrace_goes_through_an_inlined_call(self):
        output = self.debug("-O2", "break 'my app.php':7", "run", "bt", "info frame")
        self.assertRegex(output, r"#0 .*App\\Point::move .*my app.php:7\n#1 .*App\\outer .*:11\n#\d.* \{main\} .*:14\n")
        self.assertIn("inlined into frame 1", output)
