"""The choice of intl's languages."""

from support import CommandTest

PROGRAM = """
foreach (["de_CH", "nb", "fr", "en_IN"] as $locale) echo Locale::getDisplayLanguage("es", $locale), " ";
echo Locale::acceptFromHttp("fr, de;q=0.5"), " ", json_encode(in_array("fr", ResourceBundle::getLocales("")));
"""


class IntlTest(CommandTest):
    def test_only_the_chosen_languages_are_kept(self):
        program = self.compile(PROGRAM, "-O0", "--locales", "de_CH,nb")
        self.assertEqual(self.output_of(program, variables={"LC_ALL": "C"}),
                         "Spanisch spansk Spanish Spanish de false")

    def test_an_unknown_language_is_refused(self):
        self.write("main.php", "<?php")
        self.assert_fails(self.tusk("build", "main.php", "--locales", "de,zz"), 2, "no language `zz`")
