"""Libraries that are found along include_path, by paths that the program computes."""

from support import CommandTest

LOADER = r"""spl_autoload_register(function ($class) { require strtr($class, '\\_', '//') . '.php'; });"""


class IncludePathTest(CommandTest):
    def compiled(self, code):
        for name in "Mail/Smtp", "Mail/Unused", "Mail/Format/Html", "Text/Wrap":
            self.write(f"lib/{name}.php", "<?php")
        self.write("lib/Mail/Smtp.php", "<?php class Mail_Smtp extends Text\\Wrap {}")
        listing = self.output_of(self.compiler, "build", "--emit=files", f"-dinclude_path={self.folder}/lib",
                                 self.write("app/main.php", f"<?php {code}"))
        paths = [line.split("\t")[1] for line in listing.splitlines() if line.startswith("compiled")]
        return sorted(path.partition("/lib/")[2] for path in paths[1:])

    def test_a_loader_that_makes_paths_of_names_brings_the_classes_that_are_named(self):
        self.assertEqual(self.compiled("new Mail_Smtp;"), [])
        self.assertEqual(self.compiled(f"{LOADER} new Mail_Smtp;"), ["Mail/Smtp.php", "Text/Wrap.php"])

    def test_the_start_of_a_name_or_path_brings_its_folder(self):
        self.assertEqual(self.compiled(f"{LOADER} new ('Mail_Format_' . $argv[1]);"), ["Mail/Format/Html.php"])
        self.assertEqual(self.compiled('require "Mail/Format/$argv[1].php";'), ["Mail/Format/Html.php"])
