"""Debian's Doctrine DBAL and Guzzle, compiled, against real servers. The expected output is PHP's."""

import shutil

from support import ROOT, CommandTest

HERE = ROOT / "tests/command"


class ClientsTest(CommandTest):
    def test_every_driver_and_handler_is_there_with_no_flag(self):
        shutil.copy(HERE / "clients.php", self.folder)
        program = self.build("clients.php", "-O0", "-d", "include_path=/usr/share/php")
        for driver in "pdo_sqlite", "sqlite3", "pdo_mysql", "mysqli", "pdo_pgsql", "pgsql":
            with self.subTest(driver):
                self.assertEqual(self.run_alone(program, driver), (HERE / "clients.databases.out").read_text())
        for handler in "CurlHandler", "CurlMultiHandler", "StreamHandler":
            with self.subTest(handler):
                self.assertEqual(self.output_of(program, handler), (HERE / "clients.http.out").read_text())
