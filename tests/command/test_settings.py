"""Settings that act before a program starts."""

import gzip
import subprocess

from support import CommandTest


class SettingsTest(CommandTest):
    def test_output_is_compressed_for_a_client_that_accepts_it(self):
        program = self.compile('echo json_encode(ob_list_handlers());', "-d", "zlib.output_compression=1")
        self.assertEqual(self.output_of(program), "[]")
        compressed = subprocess.check_output([program], env={**self.environment, "HTTP_ACCEPT_ENCODING": "gzip"})
        self.assertEqual(gzip.decompress(compressed), b'["zlib output compression"]')

    def test_output_is_kept_when_a_length_calls_compression_off(self):
        program = self.compile('header("Content-Length: 4"); echo "kept";', "-d", "zlib.output_compression=1")
        self.assertEqual(self.output_of(program, variables={"HTTP_ACCEPT_ENCODING": "gzip"}), "kept")

    def test_output_is_not_compressed_twice(self):
        program = self.compile('var_dump(@ob_start("ob_gzhandler"));', "-d", "zlib.output_compression=1")
        compressed = subprocess.check_output([program], env={**self.environment, "HTTP_ACCEPT_ENCODING": "gzip"})
        self.assertEqual(gzip.decompress(compressed), b"bool(false)\n")

    def test_a_handler_is_linked_for_the_setting_that_names_it(self):
        program = self.compile('echo "é";', "-d", "output_handler=mb_output_handler", "-d", "output_encoding=UTF-16BE")
        self.assertEqual(subprocess.check_output([program], env=self.environment), b"\0\xe9")

    def test_errors_are_shown_as_xmlrpc_faults(self):
        program = self.compile('trigger_error("late");', "-d", "xmlrpc_errors=1", "-d", "xmlrpc_error_number=3")
        self.assertRegex(self.output_of(program),
                         r"^<\?xml .*<int>3</int>.*<string>Notice:late in \S+ on line 1</string>.*</methodResponse>$")

    def test_a_title_replaces_the_command_line(self):
        program = self.compile("""cli_set_process_title('worker: idle');
            echo rtrim(file_get_contents('/proc/self/cmdline'), "\\0"), ' ', $argv[1];""")
        self.assertEqual(self.output_of(program, "argument"), "worker: idle argument")

    def test_a_complaint_about_a_setting_is_left_to_the_program(self):
        program = self.compile("", "-d", "disable_functions=exit")
        self.assertIn("Cannot disable function exit()", self.output_of(program))

    def test_a_function_disabled_at_run_time_is_refused_in_optimised_code(self):
        program = self.compile('function run() { for ($i = 0; $i < 3; $i++) echo exec("echo $i"); }'
                               'try { run(); } catch (Error $error) { echo $error->getMessage(); }', "-O2")
        self.assertEqual(self.output_of(program), "012")
        self.assertEqual(self.output_of(program, variables={"TUSK_INI": "disable_functions=system,exec"}),
                         "Call to undefined function exec()")
