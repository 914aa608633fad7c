"""The readline extension, with a terminal to edit on."""

import os
import pty
import select
import subprocess

from support import TIME_CAP, CommandTest

LEFT, UP, BACKSPACE = "\x1b[D", "\x1b[A", "\x7f"
PROGRAM = r"""
    readline_completion_function(fn ($word, $start, $end) => ['café', 'tea']);
    while (($line = readline('first> ')) !== 'next') {
        readline_add_history($lines[] = $line);
    }
    readline_callback_handler_install('second> ', function ($line) use (&$lines, &$done) {
        $done = ($lines[] = $line) === 'end';
        if ($done) readline_callback_handler_remove();
    });
    for ($count = 0; !$done; $count++) readline_callback_read_char();
    fwrite(STDERR, json_encode([$lines, $count], JSON_UNESCAPED_UNICODE));"""


class ReadlineTest(CommandTest):
    def test_lines_are_edited_completed_and_recalled(self):
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        child = self.enterContext(subprocess.Popen([self.compile(PROGRAM, "-O0")], stdin=terminal, stdout=terminal,
                                                   stderr=subprocess.PIPE, env={**self.environment, "TERM": "xterm"}))
        self.addCleanup(child.kill)
        for prompt, keys in [("first", f"acé{BACKSPACE}{LEFT}b"), ("first", "ca\t"), ("first", f"{UP}{UP}!"),
                             ("first", "next"), ("second", "xy"), ("second", "end")]:
            self.wait_for(keyboard, prompt)
            os.write(keyboard, f"{keys}\n".encode())
            self.wait_for(keyboard, "\n")
        self.assertEqual(child.communicate(timeout=TIME_CAP)[1].decode(), '[["abc","café ","abc!","xy","end"],7]')

    def wait_for(self, keyboard, text):
        seen = b""
        while text.encode() not in seen:
            self.assertTrue(select.select([keyboard], [], [], TIME_CAP)[0], seen)
            seen += os.read(keyboard, 1)

    def test_lines_may_come_from_a_pipe(self):
        result = self.execute(self.compile(PROGRAM, "-O0"), input="é\nnext\nxy\nend\n")
        self.assertEqual(result.stderr, '[["é","xy","end"],7]')
