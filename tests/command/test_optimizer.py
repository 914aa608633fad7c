"""That each optimisation happens. tests/optimizer shows the guards of each failing."""

import re

from support import CommandTest


class OptimizerTest(CommandTest):
    def fast_version(self, name, code, *flags):
        listing = self.output_of(self.compiler, "build", "-O2", "--emit=llvm", *flags,
                                 self.write("main.php", f"<?php {code}"))
        found = re.search(rf'^define [^\n]*@"{re.escape(name)} \[fast\]".*?^}}', listing, re.M | re.S)
        self.assertTrue(found, f"{name} has no fast version")
        return found[0]

    def rounds_of(self, body):
        return [match[0] for match in re.finditer(r"^([\w.]+):.*?br [^\n]*label %\1\b", body, re.M | re.S)]

    def assert_inline(self, body):
        self.assertEqual(re.findall(r"@op_\w+", body), [])

    def test_inferred_numbers_are_unboxed(self):
        body = self.fast_version("scale", "function scale($a, $b) { return $a * $b + 1; } echo scale(1.5, $argc);")
        self.assertRegex(body, r'\[fast\]"\(double %\w+, i64 %\w+\)')
        self.assertIn("fmul", body)
        self.assert_inline(body)

    def test_a_sum_that_starts_as_an_int_becomes_a_plain_float(self):
        body = self.fast_version("sum", "function sum($list) { $sum = 0; foreach ($list as $x) $sum += $x;"
                                        "return $sum; } echo sum([0.5, 1.5]);")
        self.assertIn("phi double", body)
        self.assert_inline(body)

    def test_rows_are_read_without_being_counted(self):
        body = self.fast_version("cell", "function cell($i) { return [[1, 2], [3, 4]][$i][$i]; } echo cell($argc);")
        self.assertNotIn("counted_destroy", body)
        self.assert_inline(body)

    def test_literal_keys_remember_their_position(self):
        self.assertIn("array_look_up_noting", self.fast_version("id", "function id(array $row) { return $row['id']; }"))

    def test_objects_are_made_and_used_inline(self):
        body = self.fast_version("area", "class Box { function __construct(public float $side) {}"
                                         "function side() { return $this->side; } }"
                                         "function area($n) { $box = new Box($n); return $box->side() ** 2; } area(2);")
        self.assertIn("object_allocate_bare", body)
        self.assertNotIn('call { i64, i32 } @"Box::__construct', body)
        self.assertNotIn("method_memos", body)
        self.assert_inline(body)

    def test_the_base_case_of_a_recursion_makes_no_call(self):
        body = self.fast_version("down", "function down($n) { return $n < 7 ? 0 : down($n - 1) + 1; } down(9);")
        self.assertGreaterEqual(len(re.findall(r"icmp \w+ i64 %\w+, [678]\b", body)), 2)

    def test_simple_builtins_are_instructions(self):
        body = self.fast_version("f", "function f(string $s) { return sqrt(strlen($s) + ord($s[0])); }")
        self.assertIn("llvm.sqrt", body)
        self.assertNotIn("builtin_", body.replace("@builtin_sqrt,", "").replace("@builtin_ord,", ""))

    def test_the_default_level_skips_what_runs_once(self):
        source = self.write("main.php", "<?php function once() {} function often() {} once(); for (;;) often();")
        listing = self.output_of(self.compiler, "build", "--emit=types", source)
        self.assertIn("once, line 1: no fast version, as it has no loop", listing)
        self.assertIn("often, line 1: fast version", listing)

    def test_a_loop_over_a_list_has_a_copy_without_calls(self):
        body = self.fast_version("clear", "function clear(array $list, int $n) {"
                                          "for ($i = 0; $i < $n; $i++) $list[$i] = 77; return $list; } clear([1], 1);")
        self.assertEqual((body.count("store i64 77,"), body.count("@array_place_int(")), (4, 2))

    def test_a_recursion_that_only_computes_makes_no_frames(self):
        code = "function sum($n) { return $n ? $n + sum($n - 1) : 0; } echo sum($argc);"
        self.assertIn('@"sum [fast] recursion"', self.fast_version("sum", code))
        self.assertNotIn("recursion", self.fast_version("sum", code.replace("return", "echo $n; return")))

    def test_a_getter_lends_its_result_even_through_another(self):
        body = self.fast_version("Tag::size", "final class Tag { private $name = 'a';"
                                 "function name() { return $this->name; } function label() { return $this->name(); }"
                                 "function size() { return strlen($this->label()); } } echo (new Tag)->size();")
        self.assertNotRegex(body, "_destroy|call { i64, i32 }")

    def test_named_arguments_go_straight_to_their_parameters(self):
        body = self.fast_version("f", "function g($a, $b = 2, $c = 3) { echo $a, $b, $c; }"
                                      "function f() { g(c: 30, a: 10); }")
        self.assertRegex(body, r'@"g \[fast\]"\(i32 3, i64 10, i64 2, i64 30\)')

    def test_a_pure_builtin_needs_no_frame(self):
        body = self.fast_version("f", "function f(string $s) { return strpos($s, 'x'); }")
        self.assertIn("@pure_strpos", body)
        self.assertNotIn("@request", body)

    def test_static_and_global_variables_are_bound_inline(self):
        self.assert_inline(self.fast_version("f", "function f() { static $a = 1; global $b; return $a++ + $b++; }"
                                                  "$b = 1; f();"))

    def test_a_constant_is_compiled_in_and_confirmed_once(self):
        body = self.fast_version("f", "const SIZE = 77; function f(int $n) { return $n % SIZE; }")
        self.assertRegex(body, r"srem i64 %\w+, 77")
        self.assertIn("@constant_look_up", body)

    def test_a_filled_list_of_flags_takes_a_byte_for_each(self):
        body = self.fast_version("f", "function f(int $n) { $seen = array_fill(0, $n, false);"
                                      "for ($i = 0; $i < $n; $i += 3) $seen[$i] = true; return $seen[1]; }")
        self.assertIn("dense_fill", body)
        self.assertIn("store i8 3", body)

    def test_a_list_that_is_passed_on_in_a_loop_is_not_dense(self):
        body = self.fast_version("f", "function f(int $n) { $sums = array_fill(0, $n, 1);"
                                      "for ($i = 0; $i < $n; $i++) $sums[$i] = array_sum($sums); }")
        self.assertNotIn("dense_fill", body)

    def test_a_counted_loop_checks_its_bounds_only_before_it_starts(self):
        source = self.write("main.php", "<?php function f(int $n) { $list = array_fill(0, $n, 0.5); $sum = 0.0;"
                                        "for ($i = 0; $i < $n; $i++) $sum += $list[$i]; return $sum; }")
        listing = self.output_of(self.compiler, "build", "-O2", "--emit=llvm", source)
        blocks = re.findall(r"^([\w.]+):[^\n]*\n(.*?)\n\n", listing, re.M | re.S)
        self.assertTrue([body for name, body in blocks if "fadd" in body and re.search(rf"label %{name}(,|$)", body)])

    def test_a_loop_that_writes_numbers_finds_its_rows_once(self):
        body = self.fast_version("f", "function f(array $grid, int $n) { for ($j = 0; $j < $n; $j++)"
                                      "$grid[1][$j] = $grid[0][$j] * 0.25; return $grid; } f([[0.5], [0.5]], 1);")
        self.assertTrue([loop for loop in self.rounds_of(body) if "store double" in loop and "load ptr" not in loop])

    def test_a_loop_over_objects_checks_the_one_that_stays_once(self):
        body = self.fast_version("f", "final class P { public float $x = 1.0; }"
                                      "function f(P $a, array $all, int $n) { for ($i = 0; $i < $n; $i++) {"
                                      "$b = $all[$i]; $a->x += $b->x; } } f(new P, [new P], $argc);")
        self.assertTrue([loop for loop in self.rounds_of(body) if "fadd" in loop and "call" not in loop
                         and len(re.findall(r"icmp eq i32 %\S+, 5\b", loop)) == 1])

    def test_an_int_or_float_is_converted_where_its_type_is_known(self):
        body = self.fast_version("f", "function f(int $n, float $scale) { return ($n / 3 + 1) * $scale; }")
        self.assertIn("phi double", body)
        self.assertNotRegex(body, r"select i1 %\S+, double")

    def test_a_quotient_that_is_cast_to_int_is_a_float_only_when_large(self):
        self.assertIn(str(2 ** 52), self.fast_version("f", "function f(int $a, int $b) { return (int) ($a / $b); }"))
