"""What the command says of a mistyped flag, and of an executable's size."""

from support import CommandTest


class ReportTest(CommandTest):
    def test_suggests_the_nearest_flag(self):
        for typed, meant in ("--relase", "--release"), ("-web", "--web"), ("--emti=ir", "--emit"):
            self.assert_fails(self.tusk("build", typed), 2, f"Did you mean `{meant}`?")
        self.assertNotIn("Did you mean", self.tusk("build", "--nonsense").stderr)

    def test_shares_add_up_to_the_executable(self):
        program = self.compile("echo gmp_strval(gmp_pow($argc, 99));")
        lines = self.output_of(self.compiler, "build", "main.php", "--emit=size").splitlines()
        sizes = {owner: int(size) for size, _, owner in (line.split(maxsplit=2) for line in lines)}
        total = sizes.pop("in all")
        self.assertEqual(sum(sizes.values()), total)
        self.assertAlmostEqual(total, program.stat().st_size, delta=4096)
        self.assertLessEqual({"the program's code", "extension gmp", "library c"}, sizes.keys())
        self.assertTrue(any(owner.startswith("library gmp, for ") for owner in sizes))
