"""Profile-guided builds."""

from support import MEMORY_CAP, ROOT, CommandTest

PROGRAM = """<?php
function twice($value) { return $value + $value; }
function unused($list) { foreach ($list as $value) echo $value; }
function mix(int $hash) {
    return $hash * 1099511628211;
}
$sum = 0;
foreach (json_decode('[' . str_repeat("$argv[1],", 999) . '1.0]') as $i => $value)
    $sum += twice($value) + (mix($i << 30) > 0);
echo $sum;
"""


class ProfileTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("main.php", PROGRAM)
        self.profile = self.folder / "my profile"

    def train(self, *arguments):
        program = self.build("main.php", f"--profile-generate={self.profile.name}", output="training")
        for argument in arguments:
            self.output_of(program, argument, cwd="/")

    def types(self, profile=None):
        return self.output_of(self.compiler, "build", "main.php", "--emit=types",
                              "--profile-use", profile or self.profile)

    def test_it_gives_types_and_changes_no_result(self):
        self.assertNotIn("$value: float\n", self.output_of(self.compiler, "build", "main.php", "--emit=types"))
        self.train("0.5")
        self.assertIn("twice, line 2: fast version\n    $value: float\n", self.types())
        program = self.build("main.php", "--profile-use", self.profile)
        self.assertEqual([self.output_of(program, argument) for argument in ("0.5", "2", '"3"')],
                         ["2000", "4997", "6995"])

    def test_a_result_that_nobody_wants_is_freed_once(self):
        self.write("main.php", """<?php
            class Event { public $count = 0; function __destruct() {} }
            function pass(object $event, $step): object {
                $event->count += $step * $step + strlen(uniqid());
                return $event;
            }
            function send($step) { pass(new Event, $step); return 1; }
            for ($sent = $i = 0; $i < 200; $i++) $sent += send($argv[1] - $i);
            echo $sent;
        """)
        self.train("1")
        self.assertEqual(self.output_of(self.build("main.php", "--profile-use", self.profile), 2 ** 62), "200")

    def test_runs_add_up(self):
        self.train("0.5", "2")
        self.assertIn("$value: int|float\n", self.types())
        self.assertIn("in 2 runs", self.output_of(self.compiler, "profile", self.profile))

    def test_failed_guards_are_listed_by_line(self):
        self.train("1")
        report = self.output_of(self.compiler, "profile", self.profile)
        self.assertRegex(report, r"failed most.*\n +\d+  \S+/main.php:5  mix\n")

    def test_a_stale_profile_helps_where_it_matches(self):
        self.train("0.5")
        moved = PROGRAM.replace("function twice", "\n\nfunction twice")
        self.write("main.php", moved.replace("* 10995", "+ 1 ^ 10995"))
        self.assertIn("twice, line 4: fast version\n    $value: float\n", self.types())
        self.assertIn("mix, line 6: fast version", self.types())

    def test_a_profile_of_version_1_still_opens(self):
        stored = ROOT / "tests/command/version-1.profile"
        self.assertIn("twice, line 2: fast version\n    $value: float\n", self.types(stored))
        self.profile.write_bytes(stored.read_bytes().replace(b"\n", b"\r\n"))
        self.assertIn("main.php:5  mix", self.output_of(self.compiler, "profile", self.profile))

    def test_a_damaged_profile_is_an_error(self):
        whole = (ROOT / "tests/command/version-1.profile").read_text()
        for contents, problem in [(whole[:-4], "cut short"), (whole.replace("op 1 ", "op 99999 ", 1), "is damaged"),
                                  ("<?php", "not a profile"), ("tusk-profile 3\nend\n", "later version")]:
            self.profile.write_text(contents)
            self.assert_fails(self.tusk("build", "main.php", "--profile-use", self.profile), 2, "my profile", problem)

    def test_memory_follows_what_a_profile_lists_and_not_what_it_claims(self):
        functions = "".join(f"function {n} 4000000 f{n} a.php\nop 3999999 7 {n} 0 0 0 0 0 0 0 - -\n" for n in range(99))
        self.profile.write_text(f"tusk-profile 1\n{functions}end\n")
        self.assertIn("a.php:7  f98", self.output_of(*MEMORY_CAP, self.compiler, "profile", self.profile))

    def test_another_file_is_never_added_to(self):
        self.profile.write_text("precious")
        program = self.build("main.php", f"--profile-generate={self.profile}")
        self.assert_fails(self.execute(program, "1"), 0, "cannot add to the profile")
        self.assertEqual(self.profile.read_text(), "precious")

    def test_a_profile_that_matches_nothing_is_warned_about_and_ignored(self):
        self.profile.write_text("tusk-profile 1\nend\n")
        result = self.tusk("build", "main.php", "--profile-use", self.profile, "-o", "program")
        self.assert_fails(result, 0, "warning: nothing in the profile matches")
        self.assertEqual(self.output_of(self.folder / "program", "0.5"), "2000")
