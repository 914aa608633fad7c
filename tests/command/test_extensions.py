"""Which of the heavy extensions a program is linked with."""

from support import CommandTest

REPORT = "echo implode(' ', array_filter(str_split($argv[1], 10), fn($name) => extension_loaded(trim($name))));"


class ExtensionsTest(CommandTest):
    def loaded(self, code, *flags):
        names = "".join(f"{name:10}" for name in ("curl", "sodium", "pdo_sqlite", "pdo_pgsql", "pdo_mysql"))
        return self.output_of(self.compile(f"{code} {REPORT}", "-O0", *flags), names).split()

    def test_a_program_gets_what_it_shows_signs_of(self):
        self.assertEqual(self.loaded(""), [])
        self.assertEqual(self.loaded("if ($argc > 5) sodium_crypto_secretbox_keygen();"), ["sodium"])
        self.assertEqual(self.loaded("if ($argc > 5) ('curl_' . $argv[2])();"), ["curl"])

    def test_a_driver_may_be_chosen_at_run_time(self):
        connect = "if ($argc > 5) new PDO($argv[2]);"
        self.assertEqual(self.loaded(connect), ["pdo_sqlite", "pdo_pgsql", "pdo_mysql"])
        self.assertEqual(self.loaded(connect, "--without", "pdo_pgsql", "--without", "pdo_mysql"), ["pdo_sqlite"])

    def test_a_flag_adds_one(self):
        self.assertEqual(self.loaded("", "--with", "sodium"), ["sodium"])


class UnusedExtensionTest(CommandTest):
    def test_starting_the_interpreter_brings_none_into_memory(self):
        program = self.compile(r"""function kilobytes() {
                return (int) explode('RssFile:', file_get_contents('/proc/self/status'))[1];
            }
            $before = kilobytes(); eval($argv[1]); echo kilobytes() - $before;""", "-O0")
        self.assertGreater(program.stat().st_size, 30_000_000)
        self.assertLess(int(self.output_of(program, "$x = 1;")), 8_000)
