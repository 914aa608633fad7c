"""Locales of the machine that runs a program."""

from support import CommandTest

PROGRAM = r"""
error_reporting(E_ALL & ~E_DEPRECATED);
foreach (["C.UTF-8", "C", "", "de_DE.ISO-8859-1"] as $name) {
    $words = ["Zebra", "apfel", "Birne"];
    echo setlocale(LC_ALL, "no_SUCH", $name), " ", nl_langinfo(CODESET), " ", strftime("%A", 0), " ";
    sort($words, SORT_LOCALE_STRING);
    printf("%.1f %.1F %g %s %s %s\n", 1.5, 1.5, 1.5, 1.5, localeconv()["thousands_sep"], $words[0]);
    echo json_encode([ctype_alpha("\xe4"), preg_match('/\w/', "\xe4"), str_word_count("K\xf6ln"),
                      strnatcasecmp("\xe4", "\xc4"), fnmatch("?", "ä"), bin2hex(escapeshellarg("ä\xe4"))]), "\n";
}
"""

EXPECTED = """\
C.UTF-8 UTF-8 Thursday 1.5 1.5 1.5 1.5  Birne
[false,0,2,1,true,"27c3a427"]
C ANSI_X3.4-1968 Thursday 1.5 1.5 1.5 1.5  Birne
[false,0,2,1,false,"2727"]
de_DE.UTF-8 UTF-8 Donnerstag 1,5 1.5 1,5 1.5 . apfel
[false,0,2,1,true,"27c3a427"]
de_DE.ISO-8859-1 ISO-8859-1 Donnerstag 1,5 1.5 1,5 1.5 . apfel
[true,1,1,0,false,"27c3a4e427"]
"""


class LocaleTest(CommandTest):
    def with_locales(self, *names):
        for name in names:
            language, charset = name.split(".")
            self.output_of("localedef", "-i", language, "-f", charset, self.folder / name)
        return {"LOCPATH": str(self.folder), "LC_ALL": names[0]}

    def test_what_follows_the_locale_in_php_does(self):
        variables = self.with_locales("de_DE.UTF-8", "de_DE.ISO-8859-1")
        self.assertEqual(self.output_of(self.compile(PROGRAM), variables=variables), EXPECTED)
        program = self.compile("setlocale(LC_ALL, ''); echo iconv('UTF-8', 'ASCII//TRANSLIT', 'Grüße');")
        self.assertEqual(self.output_of(program, variables=variables), "Gruesse")

    def test_a_backslash_within_a_character_is_not_special(self):
        program = self.compile(r"""setlocale(LC_ALL, ''); $text = "a\x81\\";
            echo bin2hex(escapeshellcmd($text)), ' ', count(str_getcsv("\"$text\",b", escape: '\\'));""")
        self.assertEqual(self.output_of(program, variables=self.with_locales("zh_CN.GBK")), "61815c 2")

    def test_utf8_needs_no_files(self):
        program = self.compile("echo setlocale(LC_ALL, 'de_DE.UTF-8', 'C.UTF-8'), escapeshellarg('é');")
        self.assertEqual(self.run_alone(program), "C.UTF-8'é'")
