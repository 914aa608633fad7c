"""Commands that Debian's packages install."""

from support import CommandTest


class SystemCommandTest(CommandTest):
    def files(self, *flags):
        return self.output_of(self.compiler, "build", "--emit=files", "/usr/bin/phpunit", *flags)

    def test_finds_the_packaged_libraries(self):
        self.assertIn("/usr/share/php/PHPUnit/Autoload.php", self.files())

    def test_a_given_include_path_wins(self):
        self.assertNotIn("/usr/share/php/PHPUnit/Autoload.php", self.files("-d", "include_path=."))
