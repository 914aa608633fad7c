"""That each optimisation happens, by the listing of `--emit=ssa`. tests/optimizer shows the guards of each failing."""

import re

from support import CommandTest

POINT = "final class Point { function __construct(public float $x = 1.0) {} function x() { return $this->x; } }"


class ListingTest(CommandTest):
    def listing(self, code):
        return self.output_of(self.compiler, "build", "-O2", "--emit=ssa", self.write("main.php", f"<?php {code}"))

    def fast_version(self, code, name="f"):
        found = re.search(rf"^{re.escape(name)}:\n.*?\n\n", self.listing(code), re.M | re.S)
        self.assertTrue(found, f"{name} has no fast version")
        return found[0]

    def usual_rounds(self, body):
        """The blocks of its loops that are not cold."""
        blocks = re.findall(r"^  b\d+:.*, in loop b\d+\n((?:    .*\n)*)", body, re.M)
        self.assertTrue(blocks, body)
        return "".join(blocks)

    def innermost_loop_with(self, instruction, body):
        """The blocks that are not cold, of the loop whose usual path has it."""
        blocks = re.findall(r"^  b\d+:.*, in loop (b\d+)\n((?:    .*\n)*)", body, re.M)
        loops = {loop for loop, code in blocks if f"= {instruction} " in code}
        self.assertEqual(len(loops), 1, body)
        return "".join(code for loop, code in blocks if loop in loops)

    def assert_counts(self, body, **expected):
        """How many instructions it has with each name."""
        names = re.findall(r"^    (?:v\d+ = )?(\w+)", body, re.M)
        self.assertEqual({name: names.count(name) for name in expected}, expected, body)

    def assert_no_calls(self, body):
        self.assert_counts(body, operate=0, call_fast=0, call_entry=0)


class PassTest(ListingTest):
    def test_facts_show_that_a_counter_is_not_negative_and_cannot_overflow(self):
        body = self.fast_version("function f(int $n) { $s = 0; for ($i = 0; $i < $n; $i++) $s ^= $i < 0 ? 77 : $i;"
                                 "return $s; }")
        self.assertNotRegex(body, r"[ ,]77\b")
        self.assert_counts(self.usual_rounds(body), add=1, checked_add=0, guard=0)

    def test_simplifying_computes_a_value_once(self):
        self.assert_counts(self.fast_version("function f(int $a, int $b) { return ($a ^ $b) & (($a ^ $b) >> 1); }"),
                           bit_xor=1)

    def test_simplifying_removes_a_test_that_an_earlier_one_has_settled(self):
        body = self.fast_version("function f(int $a, int $b) { return $a < $b ? ($a < $b ? 1 : 77) : 2; }")
        self.assert_counts(body, less=1, branch=1)

    def test_a_load_takes_what_was_just_stored(self):
        body = self.fast_version(POINT + "function f(Point $p, float $v) { $p->x = $v; return $p->x * $p->x; }")
        self.assertRegex(body, r"(?s)store_value \[\d+\] v\d+, (v\d+),.* float_multiply \1, \1 ")

    def test_a_load_is_repeated_only_after_a_store_that_may_change_it(self):
        code = POINT + "function f(Point $p, Point $q) { $a = $p->x; %s return $a + $p->x; }"
        self.assert_counts(self.fast_version(code % ""), load_value=1)
        self.assert_counts(self.fast_version(code % "$q->x = 2.5;"), load_value=3)

    def test_dead_code_goes(self):
        self.assert_counts(self.fast_version("function f(int $a) { $unused = $a ^ 77; return $a; }"), bit_xor=0)

    def test_an_object_is_made_only_if_it_escapes(self):
        code = POINT + "function f(float $n) { $p = new Point($n); return $p->x() > 2 ? %s : null; }"
        self.assert_counts(self.fast_version(code % "1"), new_object=0, helper=0, load_value=0)
        self.assert_counts(self.fast_version(code % "$p"), new_object=1)

    def test_an_array_that_does_not_escape_is_made_only_by_an_exit(self):
        body = self.fast_version("function f(int $a, int $b) { $pair = [$a, $b]; return $pair[0] * $pair[1]; }")
        self.assert_counts(body, new_array=0)
        self.assertIn("$pair=virtual", body)

    def test_rows_are_read_without_being_counted(self):
        body = self.fast_version("function f(array $grid, int $i) { return $grid[$i][$i] + 1; } f([[1]], $argc);")
        self.assert_counts(body, retain=0, release=1)

    def test_a_loop_has_a_copy_without_its_rare_paths(self):
        body = self.fast_version("function f(array $list, int $n) {"
                                 "for ($i = 0; $i < $n; $i++) $list[$i] = 77; return $list; } f([1], 1);")
        self.assertIn("array_place_int", body)
        self.assertRegex(self.usual_rounds(body), r"store_value v\d+, 77")
        self.assert_counts(self.usual_rounds(body), helper=0)

    def test_a_counted_loop_checks_its_bounds_only_before_it_starts(self):
        body = self.fast_version("function f(array $list, int $n) { $sum = 0.0;"
                                 "for ($i = 0; $i < $n; $i++) $sum += $list[$i]; return $sum; } f([0.5], $argc);")
        self.assert_counts(self.innermost_loop_with("float_add", body), below=0, load=0, load_value=1)

    def test_a_sum_that_starts_as_an_int_becomes_a_plain_float(self):
        body = self.fast_version("function f($list) { $sum = 0; foreach ($list as $x) $sum += $x; return $sum; }"
                                 "f([0.5, 1.5]);")
        self.assert_counts(self.innermost_loop_with("float_add", body), to_float=0)

    def test_a_loop_that_writes_numbers_finds_its_rows_once(self):
        body = self.fast_version("function f(array $grid, int $n) { for ($j = 0; $j < $n; $j++)"
                                 "$grid[1][$j] = $grid[0][$j] * 0.25; return $grid; } f([[0.5], [0.5]], 1);")
        self.assert_counts(self.innermost_loop_with("float_multiply", body), load=0, is_unshared=0, store_value=1)

    def test_only_a_path_that_calls_out_makes_a_frame(self):
        body = self.fast_version("function f(int $n) { if ($n < 0) echo 'x'; return $n; }")
        self.assert_counts(body, link=1, unlink=1)
        self.assertRegex(body, r"(?s)branch .* link \[f\].* operate \[echo\].* unlink \[f\]\n    jump")

    def test_guards_share_an_exit_until_something_changes(self):
        code = POINT + "function f(int $a, int $b, Point $p) { $c = $a * $b; %s return $c + $a; }"
        self.assertEqual(self.fast_version(code % "").count("{f at "), 1)
        self.assertEqual(self.fast_version(code % "$p->x = 0.5;").count("{f at "), 2)


class InliningTest(ListingTest):
    def test_a_getter_is_inlined_and_counts_nothing_even_through_another(self):
        body = self.fast_version("final class Tag { private $name = 'a';"
                                 "function name() { return $this->name; } function label() { return $this->name(); }"
                                 "function size() { return strlen($this->label()); } } (new Tag)->size();", "Tag::size")
        self.assert_no_calls(body)
        self.assert_counts(body, retain=0, release=0, link=0)

    def test_an_inlined_call_gets_its_frame_when_it_calls_out(self):
        body = self.fast_version("function g($a) { echo $a; } function f() { g(1); }")
        self.assert_counts(body, call_fast=0)
        self.assertRegex(body, r"link \[f\].*\n    link \[g\]")

    def test_a_recursion_is_inlined_into_itself_once(self):
        body = self.fast_version("function f($n) { return $n < 7 ? 0 : f($n - 1) + 1; } f(9);")
        self.assertEqual(len(re.findall(r"less v\d+, 7 ", body)), 2)

    def test_named_arguments_go_straight_to_their_parameters(self):
        body = self.fast_version("function g($a, $b = 2, $c = 3) { return $a * 100 + $b * 10 + $c; }"
                                 "function f() { return g(c: 7, a: 4); }")
        self.assertIn("return 427\n", body)


class TranslationTest(ListingTest):
    def test_a_loop_of_few_rounds_is_unrolled(self):
        for loop in "for ($i = -1; $i <= 1; $i++)", "foreach ([-1, 0, 1] as $i)":
            body = self.fast_version(f"function f(int $n) {{ {loop} $n ^= $i + 77; return $n; }}")
            self.assertEqual(re.findall(r"bit_xor v\d+, (\d+)", body), ["76", "77", "78"])

    def test_a_yield_as_a_rule_calls_nothing(self):
        body = self.fast_version("function f(int $n) { while ($n--) yield $n; } foreach (f(3) as $n) echo $n;")
        blocks = re.findall(r"^  b\d+:(.*)\n((?:    .*\n)*)", body, re.M)
        self.assertEqual(["cold" in head for head, code in blocks if "operate [yield]" in code], [True])

    def test_the_parts_of_a_string_are_joined_at_once(self):
        body = self.fast_version('function f(string $a, string $b) { return "<$a: $b>"; }')
        self.assert_counts(body, join=1, operate=0)

    def test_a_hook_is_inlined(self):
        self.assert_no_calls(self.fast_version("final class Box { public int $size = 1 { get => $this->size & 7; } }"
                                               "function f(Box $box) { return $box->size; }"))

    def test_compact_is_an_array_literal(self):
        body = self.fast_version("function f(int $a, int $b) { return compact('a', 'b'); }")
        self.assert_counts(body, new_array=1, operate=0)

    def test_inferred_numbers_are_unboxed(self):
        body = self.fast_version("function f($a, $b) { return $a * $b + 1; } f(1.5, $argc);")
        self.assertRegex(body, r"argument : float\n.*argument \[1\] : int\n")
        self.assert_counts(body, float_multiply=1, has_tags=0, operate=0)

    def test_literal_keys_remember_their_position(self):
        self.assert_counts(self.fast_version("function f(array $row) { return $row['id']; }"), find_name=1, helper=0)

    def test_simple_builtins_are_instructions(self):
        body = self.fast_version("function f(string $s) { return sqrt(strlen($s) + ord($s[0])); }")
        self.assertIn("llvm.sqrt", body)
        self.assert_no_calls(body)

    def test_a_pure_builtin_needs_no_frame(self):
        self.assert_counts(self.fast_version("function f(string $s) { return strpos($s, 'x'); }"), call_pure=1, link=0)

    def test_a_recursion_that_only_computes_makes_no_frames(self):
        code = "function f($n) { return $n ? $n + f($n - 1) : 0; } f($argc);"
        self.assertIn("f, without frames:", self.listing(code))
        self.assertNotIn("without frames", self.listing(code.replace("return", "echo $n; return")))

    def test_static_and_global_variables_are_bound_inline(self):
        self.assert_no_calls(self.fast_version("function f() { static $a = 1; global $b; return $a++ + $b++; }"
                                               "$b = 1; f();"))

    def test_a_constant_is_compiled_in_and_confirmed_once(self):
        body = self.fast_version("const SIZE = 77; function f(int $n) { return $n % SIZE; }")
        self.assertRegex(body, r"remainder v\d+, 77")
        self.assertIn("constant_confirm", body)

    def test_an_int_or_float_is_converted_where_its_type_is_known(self):
        body = self.fast_version("function f(int $n, float $scale) { return ($n / 3 + 1) * $scale; }")
        product = re.search(r"float_multiply v\d+, (v\d+)", body)
        self.assertRegex(body, rf"{product[1]} = phi .* : float\n")

    def test_a_quotient_that_is_cast_to_int_is_a_float_only_when_large(self):
        self.assertIn(str(2 ** 52), self.fast_version("function f(int $a, int $b) { return (int) ($a / $b); }"))

    def test_the_default_level_skips_what_runs_once(self):
        source = self.write("main.php", "<?php function once() {} function often() {} once(); for (;;) often();")
        listing = self.output_of(self.compiler, "build", "--emit=types", source)
        self.assertIn("once, line 1: no fast version, as it has no loop", listing)
        self.assertIn("often, line 1: fast version", listing)
