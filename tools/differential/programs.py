"""Seeded PHP programs that mix what optimisers get wrong. Each ends, since loops are counted and calls form no cycle.

A variable's name says what it usually holds, so that inference has something to believe, and now and then it is given
something else. A program is a tree of statements, any of which can be removed to leave another valid program.

Linking takes longer than compiling a program, so several go in one file, after a prelude that they share.
"""

from __future__ import annotations

import random
import re
from dataclasses import dataclass, field

PRELUDE = """<?php
function show($v, $depth = 0) {
    if (is_object($v)) return $v instanceof Base ? get_class($v) . "#$v->id" : get_class($v);
    if (!is_array($v)) return is_string($v) ? '"' . bin2hex(substr($v, 0, 12)) . strlen($v) : var_export($v, true);
    $text = count($v) . '[';
    if ($depth < 2) foreach (array_slice($v, 0, 5, true) as $k => $e) $text .= show($k) . '=' . show($e, $depth + 1);
    return "$text]";
}
function report($e) { echo get_class($e), '@', $e->getLine(), ' ', count($e->getTrace()), "\\n"; }
set_error_handler(function ($level, $message, $file, $line) { echo "$line: $message\\n"; %s });
const LIMIT = 7, HALF = 0.5, UNDEFINED = NAN;
function power($base, $n = 3) { return $n > 0 ? $base * power($base, $n - 1) : 1; }
function tally($by = 1) { static $total = 0; return $total += $by; }
function same($value, $other = null) { return $other ?? $value; }
function made($text) { return strrev(strrev($text)); } // unlike a literal, it can be leaked or freed too soon
// Given an argument, the program does less and with plainer values, so that a profile of that run misleads.
function is_training() { return $_SERVER['argc'] > 1; }
function attempt($run) {
    for ($turn = (int) is_training(); $turn < 2; $turn++) try { $run($turn); } catch (Throwable $e) { report($e); }
}
function swap(&$one, &$other) { [$one, $other] = [$other, $one]; return $one; }
function rest($first, ...$others) { return $others[0] ?? $first; }
function dump(...$values) { foreach ($values as $v) echo show($v), ' '; echo "\\n"; }
// Inference cannot see these writes, and so goes on believing the defaults.
class Disguise { public $ints = [1], $floats = [0.5], $rows = [[1]]; }
function plant($d, $name, $value) { is_training() || new ReflectionProperty($d, $name)->setValue($d, $value); }
function as_ints($list) { $d = new Disguise; plant($d, 'ints', $list); return $d->ints; }
function as_floats($list) { $d = new Disguise; plant($d, 'floats', $list); return $d->floats; }
function as_rows($list) { $d = new Disguise; plant($d, 'rows', $list); return $d->rows; }
"""

CLASSES = """interface Shape {}
class Base implements Shape {
    const STEP = 3;
    public static int $made = 0;
    public static $shared = [];
    public int $id = 0, $count = 0;
    public float $weight = 1.5;
    public string $name = 'n';
    public array $items = [1, 2];
    public $loose = 0;
    public ?Base $next = null;
    public readonly int $fixed;
    function __construct() { $this->id = ++self::$made; $this->fixed = $this->id * static::STEP; }
    function weight() { return $this->weight; }
    function name() { return $this->name; }
    function items() { return $this->items; }
    function next() { return $this->next ?? $this; }
    function heavier($than = HALF) { return $this->weight() > $than; }
    function length($most) { return $most > 0 && $this->next ? $this->count + $this->next->length($most - 1) : 0; }
    static function create(): static { return new static; }
    static function step($by) { return static::STEP * $by + self::STEP; }
    function link(?self $next): self { $this->next = $next && $next->id < $this->id ? $next : null; return $this; }
    function counter() { return fn($by) => $this->count += $by; }
    function scaled(?float $by) { return $by === null ? null : $this->weight * $by; }
    function &loose() { return $this->loose; }
    function label($text) { return "$this->name:$text"; }
    function __toString() { return $this->name; }
    %s
}
class Child extends Base {
    const STEP = 4;
    static function step($by) { return parent::step($by) - 1; }
    function label($text) { return parent::label(static::class) . $text; }
    %s
}
"""

LITERALS = {
    "i": ["0", "1", "2", "3", "-1", "5", "7", "64", "255", "LIMIT", "Base::STEP"],
    "f": ["0.0", "-0.0", "1.5", "-2.25", "HALF", "3.0", "1e3"],
    "s": ["''", "'a'", "'0'", "made('12')", "'1.5'", "made('abc')", "made('key')", "'key'", "'1e1'", "' 7'"],
    "a": ["[]", "[1, 2, 3]", "[1.5, 2.5]", "['key' => 1, 'a' => 2]", "[[1, 2], [3]]", "[3 => 'x', 1 => made('yy')]",
          "range(1, 3)"],
    "o": ["new Base", "new Child", "new Base"],
    "b": ["true", "false"],
}
DISGUISED = ["as_ints([1, 2.5, 3])", "as_ints([4, '7', null])", "as_ints([PHP_INT_MAX, 1, true])",
             "as_ints([2 => 1, 0 => 5])", "as_floats([0.5, 2, '1.5'])", "as_rows([[1, 1.5], 'ab', [2]])"]
FILLS = {"b": "false", "i": "2", "f": "0.5"}
EXTREMES = {
    "i": ["PHP_INT_MAX", "PHP_INT_MIN", "(PHP_INT_MAX - 2)", "4611686018427387904", "9007199254740993"],
    "f": ["UNDEFINED", "INF", "1e19", "9007199254740992.0"],
}
TYPE_NAMES = {"i": "int", "f": "float", "s": "string", "a": "array", "o": "Base", "b": "bool", "*": "mixed"}
PROPERTIES = {"i": "count", "f": "weight", "s": "name", "a": "items"}
KINDS = "iiiffssaaob"
CATCH = "catch (Throwable $e) { report($e); }"


@dataclass
class Statement:
    opening: str
    body: list[Statement] = field(default_factory=list)
    closing: str = ""
    is_needed: bool = False

    def text(self) -> str:
        return "".join([self.opening, "\n", *(each.text() for each in self.body), self.closing and self.closing + "\n"])


@dataclass
class Callee:
    call: str  # up to the parenthesis
    parameters: list[str]  # kinds, with & for a reference
    result: str


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.seed = seed
        self.surprise = self.random.choice([0, 0.01, 0.03, 0.1])
        self.callees: list[Callee] = []
        self.generators: list[str] = []
        self.has_this = self.is_generator = False
        self.loop_depth = self.calls_left = 0
        self.result = ""
        self.filled = self.pick("bif")  # the kind of the elements of $d, which is only ever indexed
        self.favourites = self.random.sample(STATEMENTS, self.random.choice([4, 12, len(STATEMENTS)]))

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, options: list[str] | str) -> str:
        return self.random.choice(options)

    def variable(self, kind: str) -> str:
        return f"${kind}{self.random.randrange(2)}"

    def owner(self) -> str:
        return "$this" if self.has_this and self.chance(0.6) else self.variable("o")

    def key(self) -> str:
        return self.pick(["0", "1", "'key'", f"({self.expression('i', 1)} & 3)", "$i0", "$s0", "$n0", "$n1"])

    def place(self, kind: str) -> str:
        if kind == self.filled and self.loop_depth and self.chance(0.2):
            return f"$d[{self.pick(['$n1', '$n1', '$n1 + 1', '0', '$i0'])}]"
        if self.chance(0.65):
            return self.variable(kind)
        places = [f"{self.owner()}->{PROPERTIES[kind]}"] * 3 if kind in PROPERTIES else [self.variable(kind)]
        if kind == "i":
            places += [f"{self.place('a')}[{self.key()}]", f"{self.owner()}->loose", "$a0[0]", "$a1[1]"]
        if kind in "if":
            places += ["$a0[$n1]"] * 2
        if kind == "a":
            places += ["Base::$shared", "$a0['rows']"]
        return self.pick(places)

    def call(self, kind: str, depth: int) -> str | None:
        callees = [callee for callee in self.callees if callee.result == kind]
        if not callees or self.calls_left <= 0:
            return None
        self.calls_left -= 1
        callee = self.random.choice(callees)
        arguments = [self.place(each[1]) if each[0] == "&" else self.expression(each, depth)
                     for each in callee.parameters]
        return f"{callee.call}({', '.join(arguments)})"

    def mixture(self, depth: int) -> str:
        """A value whose type depends on the path taken to it."""
        if depth <= 0:
            return self.pick(["$m", "$m", "null", "false", self.variable("o")])
        if self.chance(0.3) and (call := self.call("*", depth - 1)):
            return call
        return f"({self.fill(self.pick(MIXTURES), depth - 1)})"

    def expression(self, kind: str, depth: int = 2) -> str:
        if kind == "*" and self.chance(0.5):
            return self.mixture(depth)
        if kind == "*":
            kind = self.pick(KINDS)
        if self.chance(self.surprise):
            if self.chance(0.2):
                return self.pick(["null", "$missing"])
            kind = self.pick(KINDS)
        if depth <= 0 or self.chance(0.2):
            if self.chance(0.7):
                return self.variable(kind)
            literal = self.pick(EXTREMES[kind] if kind in EXTREMES and self.chance(0.12) else LITERALS[kind])
            return f"({literal})"
        if self.chance(0.15) and (call := self.call(kind, depth - 1)):
            return call
        template = self.pick(EXPRESSIONS[kind] + COMMON_EXPRESSIONS).replace("«k»", f"«{kind}»")
        return f"({self.fill(template.replace('«K»', f'«{kind.upper()}»'), depth - 1)})"

    def fill(self, template: str, depth: int) -> str:
        """Replaces «i» by an expression, «I» by a place, «#» by a key, «@» by an object and «*» by anything."""
        before, found, rest = template.partition("«")
        if not found:
            return template
        hole = rest[0]
        if hole in "#@":
            text = self.key() if hole == "#" else self.owner()
        else:
            text = self.place(hole.lower()) if hole.isupper() else self.expression(hole, depth)
        return before + text + self.fill(rest[2:], depth)

    def block(self, depth: int, most: int) -> list[Statement]:
        return [self.statement(depth) for _ in range(self.random.randint(1, most))]

    def loop(self, depth: int) -> Statement:
        counter = f"$n{self.loop_depth + 1}"
        headers = [f"for ({counter} = 0; ($n0 = {counter}) < {self.random.randint(2, 5)}; {counter}++) {{"] * 3
        first, test = self.pick(["0", "0", "1", "-1"]), self.pick(["< 3", "<= 2", "< $last", "<= $last"])
        headers += [f"for ({counter} = {first}; {counter} {test}; {counter}++) {{"] * 6
        headers += ["foreach (array_slice(«a», 0, 4, true) as $k => «I») {", "foreach ([«*», «i»] as $m) {"]
        headers += ["if (count($a0) < 6) foreach ($a0 as $i1 => $m) {"]
        headers += [f"{counter} = 0; foreach ($a1 as &$r) {{ if (++{counter} > 3) break; $r = «i»;"]
        headers += [f"foreach ({name}(«i») as $k => $m) {{" for name in self.generators] * 9
        header = self.fill(self.pick(headers), 1)
        self.loop_depth += 1
        body = self.block(depth - 1, 3)
        self.loop_depth -= 1
        return Statement(header, body, "}")

    def compound(self, depth: int) -> Statement:
        if self.loop_depth < 2 and self.chance(0.5):
            return self.loop(depth)
        opening, closing = self.random.choice(COMPOUNDS)
        return Statement(self.fill(opening, 2), self.block(depth - 1, 2), self.fill(closing, 1))

    def statement(self, depth: int) -> Statement:
        if depth > 0 and self.chance(0.15 * depth):
            return self.compound(depth)
        templates = self.favourites + (["if («b») continue;", "if («b») break;"] if self.loop_depth else [])
        if self.is_generator:
            templates += ["$m = yield «i»;", "yield «s» => «*»;", "yield from [«i»];", "echo show(yield);"] * 3
        if self.result:
            templates = templates + [f"if («b») return «{self.result}»;"]
        if self.chance(0.3):
            kind = self.pick(KINDS)
            return Statement(f"{self.place(kind)} = {self.expression(kind)};")
        return Statement(self.fill(self.pick(RARE_STATEMENTS if self.chance(self.surprise * 2) else templates), 1))

    def first_value(self, name: str) -> str:
        kind = name[1]
        if kind == "d":
            return f"array_fill(0, 3, {FILLS[self.filled]})"
        if kind == "a" and self.chance(0.3):
            return self.pick(DISGUISED)
        if kind in EXTREMES and self.chance(0.15):
            return self.pick(EXTREMES[kind])
        return self.pick(LITERALS[kind][:7]) if kind in LITERALS else self.pick(["1", "2"])

    def body(self, parameters: list[str], closing: str) -> list[Statement]:
        """Sets the variables that it uses, and as a rule shows them at its end."""
        self.calls_left = 2
        statements = self.block(3, self.random.choice([1, 2, 2, 3]))
        text = "".join(statement.text() for statement in statements) + closing
        names = sorted(set(re.findall(r"\$(?:[ifsaobn][01]|[dm]|last)\b", text)))
        starts = [f"{name} = {self.first_value(name)};" for name in names if name not in parameters]
        shown = [Statement(f"dump({', '.join(names)});")] if self.chance(0.8) else []
        return [Statement(" ".join(starts), is_needed=True), *statements, *shown]

    def declare(self, kinds: list[str]) -> tuple[str, list[str]]:
        names = [f"${kind[-1]}{kinds[:index].count(kind)}" for index, kind in enumerate(kinds)]
        types = [TYPE_NAMES[kind[-1]] + " " if self.chance(0.5) else "" for kind in kinds]
        return ", ".join(type + kind[:-1] + name for type, kind, name in zip(types, kinds, names)), names

    def function(self, opening: str, call: str, versions: int = 1) -> list[Statement]:
        kinds = [("&" if self.chance(0.15) else "") + kind
                 for kind in self.random.sample("ifsao", self.random.randint(0, 3))]
        self.result = self.pick("iifsabo**")
        declared, names = self.declare(kinds)
        returns = f": {TYPE_NAMES[self.result]}" if self.chance(0.5) else ""
        closing = f"return {self.expression(self.result, 1)}; }}"
        functions = [Statement(f"{opening}({declared}){returns} {{", self.body(names, closing), closing, True)
                     for _ in range(versions)]
        self.callees.append(Callee(call, kinds, self.result))
        self.result = ""
        return functions

    def generator(self) -> list[Statement]:
        name = f"numbers{self.seed}"
        self.is_generator = True
        generator = Statement(f"function {name}($i0) {{", self.body(["$i0"], ""), "yield $i0; }", True)
        self.is_generator = False
        self.generators.append(name)
        return [generator, Statement(f"try {{ foreach ({name}(2) as $k => $m) dump($k, $m); }} {CATCH}")]

    def classes(self) -> list[Statement]:
        upper, lower = f"Upper{self.seed}", f"Lower{self.seed}"
        self.has_this = True
        first, *overrides = self.function("function work", f"($turn ? new {upper} : new {lower})->work",
                                          self.random.choice([1, 1, 2]))
        self.has_this = False
        return [Statement(f"class {upper} extends {self.pick(['Base', 'Child'])} {{", [first], "}", True),
                Statement(f"class {lower} extends {upper} {{", overrides, "}", True)]

    def top_level(self) -> Statement:
        return Statement("try {", self.body([], ""), f"}} {CATCH}")

    def calls(self) -> Statement:
        """Calls the last function twice, so that it also runs with its sites filled."""
        callee = self.callees[-1]
        names = [f"${kind[-1]}{self.seed}_" for kind in callee.parameters]
        values = [self.first_value(f"${self.pick(KINDS)}" if self.chance(self.surprise) else name) for name in names]
        starts = "".join(f"{name} = {value}; " for name, value in zip(names, values))
        return Statement(f"attempt(function ($turn) {{ {starts}dump({callee.call}({', '.join(names)})); }});")

    def program(self) -> Statement:
        form = self.random.choices(["function", "two", "method", "generator", "top"], [10, 2, 4, 2, 1])[0]
        parts = self.generator() if form == "generator" else self.classes() if form == "method" else []
        for number in range({"function": 1, "two": 2, "generator": self.random.randrange(2)}.get(form, 0)):
            parts += self.function(f"function f{self.seed}_{number}", f"f{self.seed}_{number}")
        parts += [self.calls()] if self.callees else [self.top_level()] if form == "top" else []
        return Statement(f"Base::$shared = []; // program {self.seed}", parts, f'echo "{ending(self.seed)}";')


COMMON_EXPRESSIONS = ["«b» ? «k» : «k»", "«K»", "«K»", "«K» ?? «k»", "«K» = «k»", "same(«k»)"]

MIXTURES = ["«b» ? «*» : «*»", "«b» ? «*» : «*»", "«b» ? «O» : null", "«*» ?: «*»", "$m ?? «*»", "«a»[«#»] ?? «*»",
            "$m = «*»", "same(«*», «*»)", "«@»->next", "«@»->next?->name", "«@»->loose",
            "«@»->loose()", "«o»->scaled(«b» ? «i» : null)", "rest(«*», «*»)", "rest(...[«*», «*»])",
            "match («i») { 0, 1 => «*», 2, 3 => «*», default => null }"]

EXPRESSIONS = {
    "i": ["«i» + «i»", "«i» - «i»", "«i» * «i»", "«i» % (LIMIT + $n0)", "«i» & «i»", "«i» ^ «i»", "«i» << ($n0 & 7)",
          "«i» >> 1", "-«i»", "~«i»", "«I»++", "--«I»", "count(«a»)", "strlen(«s»)", "(int) «f»", "(int) «b»",
          "abs(«i»)", "max(«i», «i»)", "min(«i», «i»)", "intdiv(«i», 3)", "«*» <=> «*»", "«f» <=> «i»", "«i» ** 2",
          "«@»->fixed", "«a»[«#»] ?? 0", "ord(«s» . 'x')", "«@»->next?->id ?? 0", "$m",
          "match («i») { 0, 1 => «i», 2 => 5, 3, 7 => «i», default => 9 }", "(fn($x) => $x + $i0)(«i»)",
          "power(«i»)", "power(n: 2, base: «i»)", "tally(by: «i»)", "«o»->next()->length(3)", "min(«i», «i», «i»)",
          "pow(«i», 3)", "(int) («s» . '7')[0]", "strpos(«s» . 'a', 'a')", "«i» | «i»", "Child::step(«i»)",
          "«O»::step(«i»)", "«O»::STEP", "«o»->counter()(«i»)", "swap(«I», «I»)", "power(...)(«i»)"],
    "f": ["«f» + «f»", "«f» * «i»", "«i» - «f»", "«f» / 4", "«i» / 2", "sqrt(«f»)", "floor(«f»)", "abs(«f»)", "-«f»",
          "max(«f», «f»)", "(float) «i»", "«f» ** 2", "min(«f», «i»)", "«o»->weight()", "fmod(«f», 2)"],
    "s": ["substr(«s» . «s», -9)", "«i» . 'x' . «i»", "«s»[0] ?? 'z'", "(«s» . 'ab')[$n0 & 1]", "(«s» . 'q')[-1]",
          "chr(«i» & 127)", "(string) «i»", "«f» . ''", "'' . «o»", "strrev(«s»)", "«@»->name()", "trim(«s»)",
          '"{$i0}x{$f0}"', "«O»::class", "«o»->label(«i»)",
          "match («s») { 'a' => 'b', '', '0' => «s», 'abc' => 'c', default => 'd' }"],
    "a": ["[«i», «i»]", "['key' => «i», 'a' => «s»]", "[«#» => «*»]", "array_slice(«a», 1)", "«a» + [7, 8]", "[«o»]",
          "«o»->items()", "array_values(«a»)", "[«i», ...array_slice(«a», 0, 2)]"],
    "o": ["new Child", "«@»", "«@»->next ?? «o»", "clone «o»", "«o»->next()", "Child::create()",
          "«o»->link(«b» ? «o» : null)"],
    "b": ["«i» < «i»", "«f» <= «i»", "«f» > «f»", "«i» == «f»", "«s» == «s»", "«s» === «s»", "«s» < «s»", "«*» === «*»",
          "$m === «*»", "array_key_exists($s0, «a»)", "«*» !== null",
          "«i» != «s»", "!«*»", "«b» && «b»", "«b» || «b»", "isset(«A»[«#»])", "empty(«A»[«#»])", "isset(«S»[«i»])",
          "«*» instanceof Child", "«o» instanceof Shape", "is_int(«*»)", "array_key_exists($n1, «a»)", "«a» === []",
          "isset(«@»->next)", "empty(«I»)", "«o»->heavier()", "«@»->heavier(«f»)", "(«s» . 'a')[0] <= («s» . '1')[0]"],
}

STATEMENTS = [
    "«I» += «i»;", "«I» *= «i»;", "«I»++;", "«I»--;", "«F» += «f»;", "«F» *= «i»;", "«I» ^= «i»;", "«S» .= «i»;",
    "«S» .= substr(«s», 0, 3);", "«A»[] = «i»;", "«A»[] = «f»;", "«A»[«#»] = «i»;", "«A»[«#»] = «s»;", "$m = «*»;",
    "«A»['rows'][«#»] = «i»;", "«A»['lists'][] = «*»;", "«A»[«#»] ??= «i»;", "unset(«A»[«#»]);", "$a1 = $a0;",
    "[$i0, $i1] = [$i1, $i0];", "[«I», «I»] = [«i», «i»];", "[$a0[0], $a0[1]] = [$a0[1] ?? 0, $a0[0] ?? 1];",
    "«@»->next = «b» ? new Base : null;", "«@»->loose = «i»;", "$f0 = 0;", "array_pop(«A»);", "$s0 = $s0 . 'y';",
    'echo show(«*»), "\\n";', 'echo show(«*»), "\\n";', 'echo show(«i»), show(«f»), "\\n";', "«*»;",
    "$s0 .= 'x' . «i» . $s1[0];", "$s1 = $s1 . 'y' . strlen($s1);", "if ($s0 !== '') $s0[0] = 'z';", "«F» **= 1.5;",
    "«A» += «a»;", "«@»->loose = «*»;", "$m ??= «*»;", "[$m, «I»] = [«*», «i»];", "dump(«*», «*»);",
    "if ($o0->next) $o0->next->count += «i»;", "«@»->next()->items[] = «i»;", "swap(«S», «S»);",
    "$c = function () use ($s0, &$i1) { return $s0 . $i1++; }; echo $c();",
]

RARE_STATEMENTS = [
    "$i1 = &«I»;", "$a1 = &$a0;", "$r = &«A»[«#»];", "unset($i0);", "unset($r);", "«I» = «*»;", "«A»[«#»] = &$i1;",
    "global $i1;", "if («b») throw new Exception;", "«I» /= «i»;", "«I» %= «i»;", "unset(«@»->count);", "«S»[1] = 'z';",
    "«@»->fixed = 1;", "«I» <<= «i»;", "echo count(get_defined_vars()) > 0;", "«S»++;", "$a0 = null; $a0[] = «i»;",
]

COMPOUNDS = [
    ("if («b») {", "}"),
    ("if («b») {", "} else { «I» = «i»; }"),
    ("if («*») { «F» = «f»; } else {", "}"),
    ("try {", "} catch (Throwable $e) { report($e); echo show($i0), show($f1); }"),
    ("try {", "} finally { echo show($i1), show($s0); }"),
    ("switch («i») { case 0: «I»++; case 1: case 2: $f0 += 1; break; default: } {", "}"),
]

# The last spares undefined variables, for which docs/compatibility.md lists differences.
HANDLERS = ["", "$GLOBALS['i0'] = 'changed';", "global $a0; $a0 = [9];", "Base::$shared = [];",
            "if (!preg_match('/Undefined variable|Passing null/', $message)) throw new Exception;"]


def ending(seed: int) -> str:
    return f"<end {seed}>"


def generate(seeds: range) -> Statement:
    """One file. Its first seed chooses the hazards, which hold for a whole file."""
    choose = random.Random(seeds.start).choice
    handler = choose(HANDLERS)
    destructor = choose(["", 'function __destruct() { echo "~$this->id "; }'])
    hook = choose(["", "", "", "public int $count = 0 { set => $value & 1023; }"])
    programs = [Writer(seed).program() for seed in seeds]
    # Objects in cycles are destructed at a time that depends on the collector.
    return Statement(PRELUDE % handler + CLASSES % (destructor, hook), programs, "ob_start(fn() => '');", True)
