"""The stated limits, each under a cap on memory and time."""

from support import CappedTest

DEEP = 1000


class LimitTest(CappedTest):
    def assert_prints(self, code, expected):
        for level in "-O0", "-O1":
            self.assertEqual(self.output_of(self.compile(code, level)), expected)

    def assert_fatal(self, code, message, *flags):
        for level in "-O0", "-O2":
            result = self.execute(self.compile(code, level, "-d", "memory_limit=32M", *flags))
            self.assertEqual(result.returncode, 255, result.stdout[-300:] + result.stderr)
            self.assertIn(f"Fatal error: {message}", result.stdout)

    def test_deep_expressions_work(self):
        self.assert_prints(f"echo {'(1 + ' * DEEP}$argc{')' * DEEP};", str(DEEP + 1))
        self.assert_prints(f"echo {'abs(' * DEEP}-$argc{')' * DEEP};", "1")
        self.assert_prints(f"$a = {'[' * DEEP}$argc{']' * DEEP}; echo $a{'[0]' * DEEP};", "1")

    def test_deep_statements_work(self):
        self.assert_prints(f"{'if ($argc) {' * DEEP} echo 'in'; {'}' * DEEP}", "in")
        self.assert_prints(f"{'while ($argc) {' * DEEP} $argc = 0; echo 'in'; {'}' * DEEP}", "in")
        self.assert_prints(f"{'foreach ([1] as $a) {' * DEEP} echo 'in'; {'}' * DEEP}", "in")
        self.assert_prints(f"$n = 0; {'try {' * DEEP} {'} finally { $n++; }' * DEEP} echo $n;", str(DEEP))
        self.assert_prints(f"$f = {'fn() => ' * DEEP}$argc; echo $f{'()' * DEEP};", "1")

    def test_deep_inheritance_works(self):
        classes = "".join(f"interface I{n + 1} extends I{n} {{}}"
                          f"class C{n + 1} extends C{n} {{ function depth() {{ return parent::depth() + 1; }} }}\n"
                          for n in range(DEEP))
        self.assert_prints(f"interface I0 {{}} class C0 {{ function depth() {{ return 0; }} }} {classes}"
                           f"$c = new class extends C{DEEP} implements I{DEEP} {{}};"
                           "echo $c->depth(), ' ', $c instanceof C1 && $c instanceof I0;", f"{DEEP} 1")

    def test_a_long_function_jumps_between_its_parts(self):
        arms = "".join(f"case {n}: $sum += {n}; if ($n % 2) yield $n; if ($n == 4) throw new Exception; break;"
                       for n in range(2000))
        self.assert_prints("function f() { $sum = 0; foreach ([1999, 4, 1001, -1, 0] as $n) {"
                           f"try {{ switch ($n) {{ {arms} }} }} catch (Exception) {{ echo 'caught '; }}"
                           "finally { $sum++; } } return $sum; }"
                           "foreach ($f = f() as $n) echo $n, ' '; echo $f->getReturn();", "1999 caught 1001 3009")

    def test_long_literals_share_their_contents(self):
        rows = "".join(f"'key{n}' => [{n}, 'text{n % 7}', ['deep{n}' => {n}.5], []]," for n in range(2000))
        names = "".join(f"'key{n}'," for n in range(2000))
        self.assert_prints(f"class Table {{ const ROWS = [{rows}]; public $last = 'deep1999'; }} $names = [{names}];"
                           "$sum = 0; foreach ($names as $n => $name) $sum += Table::ROWS[$name][2][\"deep$n\"];"
                           "$row = Table::ROWS['key1999']; $row[1] .= '!'; $row[] = $row[2][(new Table)->last];"
                           "echo $sum, json_encode($row), Table::ROWS['key4'][1];",
                           '2000000[1999,"text4!",{"deep1999":1999.5},[],1999.5]text4')

    def test_every_kind_of_garbage_cycle_is_collected(self):
        for body in ("$a = new stdClass; $a->a = $a;", "$a = clone $model; $a->a = $a;",
                     "$a = (object) []; $a->a = $a;", "$a = json_decode('[{}]')[0]; $a->a = $a;",
                     "$a = function () use (&$a) {};", "$a = []; $a[] = &$a;", "$a = [&$a];",
                     "$a = [[]]; $a[0][] = &$a[0];"):
            with self.subTest(body):
                program = self.compile(f"function f($model) {{ for ($i = 0; $i < 500000; $i++) {{ {body} unset($a);"
                                       "} } f(new stdClass); echo 'done';", "-O2", "-d", "memory_limit=16M")
                self.assertEqual(self.output_of(program), "done")

    def test_deeper_nesting_is_refused(self):
        for opening, closing in ("(", ")"), ("[", "]"), ("{", "}"), ("!", ""), ("$a . ", ""):
            self.write("deep.php", f"<?php {opening * 200_000}$a{';' * (opening == '{')}{closing * 200_000};")
            self.assert_fails(self.tusk("build", "deep.php", timeout=10), 1, "deep.php:1:", "nested")

    def test_a_larger_file_is_refused(self):
        with self.write("huge.php", "<?php echo 1; ?>").open("ab") as huge:
            huge.truncate(257 << 20)
        self.assert_fails(self.tusk("build", "huge.php", timeout=10), 1, "huge.php", "256 MB")
        self.write("main.php", "<?php if ($argc > 1) require __DIR__ . '/huge.php';")
        self.assert_fails(self.tusk("build", "main.php", timeout=10), 1, "huge.php", "256 MB")

    def test_endless_recursion_is_a_fatal_error(self):
        for code in ("function f($n) { return f($n + 1) + 1; } f(0);",
                     "function f($n) { return array_map('f', [$n]); } f(0);",
                     "class A { function __toString() { return $this . ''; } } echo new A;",
                     "class A { function __destruct() { new A; } } new A;",
                     "function g() { yield from g(); } g()->current();",
                     "function f() { f(); } (new Fiber('f'))->start();"):
            self.assert_fatal(code, "Allowed memory size")

    def test_endless_recursion_without_a_memory_limit_is_too(self):
        self.assert_fatal("function f($n) { return f($n + 1) + 1; } f(0);", "Maximum call stack size",
                          "-d", "memory_limit=-1")

    def test_running_out_of_memory_is_a_fatal_error(self):
        for code in ("for ($a = []; ; ) $a[] = [$argc];", "for ($s = 'x'; ; ) $s .= $s;",
                     "for ($o = null; ; ) $o = (object) ['next' => $o];", "echo strlen(str_repeat('x', $argc << 40));",
                     "echo count(array_fill(0, $argc << 29, 0));", "$s = 'x'; $s[$argc << 40] = 'y';"):
            self.assert_fatal(code, "Allowed memory size")

    def test_a_huge_allocation_without_a_memory_limit_is_too(self):
        self.assert_fatal("echo strlen(str_repeat('x', $argc << 50));", "Out of memory", "-d", "memory_limit=-1")
        self.assert_fatal("echo strlen(str_repeat('xyz', PHP_INT_MAX - $argc));", "Possible integer overflow")
