"""`tusk build`, `tusk run` and the stages of `--emit`."""

import os

from support import CommandTest


class UsageTest(CommandTest):
    def test_help_and_version(self):
        self.assertIn("tusk build", self.output_of(self.compiler, "--help"))
        self.assertIn("tusk build", self.output_of(self.compiler, "build", "--help"))
        self.assertRegex(self.output_of(self.compiler, "--version"), r"^tusk \d+\.\d+\.\d+")

    def test_misuse_names_the_word(self):
        for arguments, word in [(["bild"], "bild"), (["build", "--fast", "a.php"], "--fast"),
                                (["build", "a.php", "-o"], "-o"), (["build", "--emit=c", "a.php"], "`c`"),
                                (["build", "a.php", "b.php"], "b.php"), (["build", "-O3", "a.php"], "-O3")]:
            self.assert_fails(self.tusk(*arguments), 2, word)


class BuildTest(CommandTest):
    def test_every_level_gives_the_same_output(self):
        for level in "-O0", "-O1", "-O2":
            program = self.compile("for ($i = $sum = 0; $i < 5; $i++) $sum += $i; echo $sum;", level)
            self.assertEqual(self.output_of(program), "10")

    def test_flags_come_before_or_after_the_file(self):
        self.write("a.php", "<?php echo ini_get('precision'), ' ', 1 / 3;")
        self.output_of(self.compiler, "build", "-d", "precision=3", "-o", "one", "a.php")
        self.output_of(self.compiler, "build", "a.php", "-dprecision=4", "-otwo")
        self.assertEqual([self.output_of("./one"), self.output_of("./two")], ["3 0.333", "4 0.3333"])

    def test_settings_name_constants_that_the_program_does_not(self):
        program = self.compile("echo error_reporting(), ' ', ini_get('precision');", "-d", "precision=PHP_INT_SIZE",
                               "-d", "error_reporting=E_NOTICE | E_ERROR")
        self.assertEqual(self.output_of(program), "9 8")
        self.assertEqual(self.output_of(program, variables={"TUSK_INI": "error_reporting=E_WARNING"}), "2 8")

    def test_output_is_named_after_the_file_and_nothing_else_is_left(self):
        self.write("src dir/my tool.php", "#!/usr/bin/env php\r\n<?php echo __LINE__;\r\n")
        self.output_of(self.compiler, "build", "src dir/my tool.php")
        self.assertEqual(sorted(os.listdir(self.folder)), ["my tool", "src dir"])
        self.assertEqual(self.output_of("./my tool"), "2")

    def test_error_has_a_position_and_a_caret_and_spares_the_output(self):
        source = self.write("bad.php", "<?php\necho 1 +;\n")
        old = self.write("out", "old")
        result = self.tusk("build", source, "-o", old)
        self.assert_fails(result, 1, f"{source}:2:9: ", 'unexpected token ";"')
        line, caret = result.stderr.splitlines()[1:3]
        self.assertEqual(line.index(";"), caret.index("^"))
        self.assertEqual(old.read_text(), "old")

    def test_never_overwrites_a_source(self):
        source = self.write("a.php", "<?php require __DIR__ . '/b.php';")
        other = self.write("b.php", "<?php ")
        for victim in source, other:
            self.assert_fails(self.tusk("build", source, "-o", victim), 1, victim.name)
            self.assertTrue(victim.read_text().startswith("<?php"))

    def test_unusable_paths_are_named(self):
        source = self.write("a.php", "<?php ")
        self.assert_fails(self.tusk("build", "missing.php"), 1, "missing.php", "No such file")
        self.assert_fails(self.tusk("build", source, "-o", "nowhere/out"), 1, "nowhere")


class RunTest(CommandTest):
    def test_passes_arguments_and_status(self):
        self.write("a.php", "<?php echo implode('|', $argv); exit(3);")
        result = self.tusk("run", "-O0", "a.php", "--help", "-o", "two words")
        self.assertEqual((result.returncode, result.stdout), (3, "a.php|--help|-o|two words"))

    def test_reports_a_compile_error_as_php_does(self):
        source = self.write("a.php", "<?php\necho 1 +;")
        result = self.tusk("run", "-d", "display_errors=1", "-d", "log_errors=0", "a.php")
        message = f'\nParse error: syntax error, unexpected token ";" in {source} on line 2\n'
        self.assertEqual((result.returncode, result.stdout), (255, message))

    def test_reports_a_missing_file_as_php_does(self):
        result = self.tusk("run", "a.php")
        self.assertEqual((result.returncode, result.stdout), (1, "Could not open input file: a.php\n"))


class StageTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("a.php", "<?php\nfunction twice(int $number) {\n    return $number * 2;\n}\necho twice(21);\n")

    def test_each_stage_goes_to_standard_output_or_a_file(self):
        stages = {"tokens": "T_FUNCTION", "ast": "twice", "scopes": "$number", "ir": "arithmetic",
                  "llvm": "define hidden", "asm": ".text"}
        for stage, fragment in stages.items():
            with self.subTest(stage):
                listing = self.output_of(self.compiler, "build", f"--emit={stage}", "a.php")
                self.assertIn(fragment, listing)
                self.assertEqual(self.build(f"--emit={stage}", "a.php").read_text(), listing)

    def test_obj_is_an_elf_object(self):
        header = self.build("--emit=obj", "a.php").read_bytes()
        self.assertEqual((header[:4], header[16]), (b"\x7fELF", 1))

    def test_an_error_fails_every_stage_that_reaches_it(self):
        self.write("a.php", "<?php break;")
        self.assertEqual(self.tusk("build", "--emit=ast", "a.php").returncode, 0)
        for stage in "scopes", "ir", "types", "ssa", "llvm":
            self.assert_fails(self.tusk("build", f"--emit={stage}", "a.php"), 1, "'break' not in")


class WideOperandTest(CommandTest):
    def test_slots_points_and_sites_past_what_a_step_holds(self):
        reads = "".join(f"$sum += $box->size + {number}.5;\n" for number in range(1500))
        variables = "".join(f"$v{number} = $v{number - 1} + $box->size; " for number in range(1, 300))
        program = self.compile(f"""class Box {{ public $size = 2; }}
            function many_sites($box) {{ $sum = 0; {reads} echo $sum, ' '; $box->absent(); {reads} }}
            function many_slots($box) {{ $v0 = 0; {variables} echo $v299, ' '; $box->absent(); echo 'after'; }}
            foreach (['many_sites', 'many_slots'] as $name)
                try {{ $name(new Box); }} catch (Error $error) {{ echo $error->getLine(), ' '; }}""", "-O0")
        self.assertEqual(self.output_of(program), "1128000 1502 598 3003 ")
