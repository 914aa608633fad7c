"""Code that a program generates, compiled in from a profile; and `--train`."""

from support import CommandTest

# Prints what generated code gives, and where it says that it is.
PROGRAM = """<?php
[, $folder, $factor] = $argv;
$sum = eval("return function (\\$n) { for (\\$s = 0; \\$n; \\$n--) \\$s += \\$n * $factor; return \\$s; };");
@mkdir($folder);
file_put_contents("$folder/view.php", '<?php class View { function show($n) { while (--$n); return new Error; } }');
file_put_contents("$folder/where.php", '<?php for ($i = 0; $i < 99; $i++); return basename(__DIR__);');
file_put_contents("$folder/settings.php", '<?php return ["password" => "' . strrev('2retnuh') . '"];');
require "$folder/view.php";
for ($i = 0; $i < 200; $i++) require "$folder/settings.php";
echo $sum(100), ' ', basename(dirname((new View)->show(99)->getFile())), ' ', require "$folder/where.php";
"""


class TrainingTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("main.php", PROGRAM)

    def interpreted_by(self, *arguments):
        """Builds with the profile, runs, and gives the output and the names of the sources that were interpreted."""
        again = self.folder / "again.profile"
        again.unlink(missing_ok=True)
        program = self.build("main.php", "--profile-use=first.profile", f"--profile-generate={again}")
        output = self.output_of(program, *arguments)
        sources = [line.split()[2] for line in again.read_text().splitlines() if line.startswith("source ")]
        return output, sorted("eval" if "eval" in name else name.rpartition("/")[2] for name in sources)

    def test_generated_code_is_matched_by_its_text(self):
        first, second = self.state / "first", self.state / "second"
        self.assertEqual(self.output_of(self.build("main.php", "--profile-generate=first.profile"), first, 2),
                         "10100 first first")
        self.assertNotIn("hunter2", (self.folder / "first.profile").read_text())
        self.assertEqual(self.interpreted_by(first, 2), ("10100 first first", []))
        self.assertEqual(self.interpreted_by(second, 3), ("15150 second second", ["eval", "where.php"]))
        listing = self.output_of(self.compiler, "build", "main.php", "--profile-use=first.profile", "--emit=files")
        self.assertIn(f"compiled\t{first}/view.php\tin the profile\n", listing)

    def test_one_flag_trains_a_program(self):
        types = self.output_of(self.compiler, "build", "main.php", "--emit=types", "--train", f"'{self.state}/a b' 0.5")
        self.assertRegex(types, r"closure.*: fast version\n.*\n +\$s: int\|float\n")
        self.assertTrue((self.state / "a b/view.php").exists())
        program = self.build("main.php", "--train", f"{self.state}/a 2")
        self.assertEqual(self.output_of(program, self.state / "b", 2), "10100 b b")
        self.assert_fails(self.tusk("build", "main.php", "--train", "'a"), 1, "a quote is not closed")

    def test_one_flag_trains_a_site(self):
        self.write("public/index.php", """<?php
            function half($value) { return $value / 2; }
            if ($_SERVER['REQUEST_URI'] == '/gone') http_response_code(410);
            elseif ($_SERVER['HTTP_HOST'] == 'shop.test') echo half(json_decode($_GET['n']));
        """)
        result = self.tusk("build", "--web", "public", "--emit=types", "--train", "/gone http://shop.test/a%20b?n=1.5")
        self.assertIn("half, line 2: fast version\n    $value: float\n", result.stdout)
        self.assertIn("training with `/gone` got Status: 410", result.stderr)
