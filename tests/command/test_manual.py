"""The manual and the completion keep up with the command."""

import re

from support import ROOT, CommandTest


class ManualTest(CommandTest):
    def test_every_flag_is_described(self):
        flags = re.findall(r"^  (-\S+)", self.output_of(self.compiler, "--help"), re.M)
        self.assertIn("--release", flags)
        for page in "packaging/tusk.1", "docs/command-line.md":
            text = (ROOT / page).read_text().replace("\\-", "-")
            self.assertEqual([flag for flag in flags if flag not in text], [], page)

    def completions(self, *words):
        script = ('source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _tusk "$1" "${@: -1}" "${@: -2:1}";'
                  'echo "${COMPREPLY[@]}"')
        return self.output_of("bash", "-c", script, ROOT / "packaging/completion.bash", self.compiler, *words).split()

    def test_completion(self):
        self.assertEqual(self.completions("c"), ["check", "cache"])
        self.assertEqual(self.completions("build", "--rel"), ["--release"])
        self.assertEqual(self.completions("build", "--emit", "=", "de"), ["deps"])
        self.assertEqual(self.completions("target", "add", "s"), ["s390x-linux-gnu"])
        self.assertEqual(self.completions("build", "ma"), [])
        self.assertEqual(self.completions("target", "add", "tusk-"), [])  # so bash offers files
