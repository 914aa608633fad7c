"""Seeded PHP programs that mix what optimisers get wrong. Each ends, since loops are counted and calls form no cycle.

A variable's name says what it usually holds, so that inference has something to believe, and now and then it is given
something else. A program is a tree of statements, any of which can be removed to leave another valid program.
"""

from __future__ import annotations

import random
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
    function __toString() { return $this->name; }
"""

LITERALS = {
    "i": ["0", "1", "2", "3", "-1", "5", "7", "64", "255", "LIMIT", "Base::STEP"],
    "f": ["0.0", "-0.0", "1.5", "-2.25", "HALF", "3.0", "1e3"],
    "s": ["''", "'a'", "'0'", "'12'", "'1.5'", "'abc'", "'key'", "'1e1'", "' 7'"],
    "a": ["[]", "[1, 2, 3]", "[1.5, 2.5]", "['key' => 1, 'a' => 2]", "[[1, 2], [3]]", "[3 => 'x', 1 => 'y']"],
    "o": ["new Base", "new Child", "new Base"],
    "b": ["true", "false"],
}
EXTREMES = {
    "i": ["PHP_INT_MAX", "PHP_INT_MIN", "(PHP_INT_MAX - 2)", "4611686018427387904", "9007199254740993"],
    "f": ["UNDEFINED", "INF", "1e19", "9007199254740992.0"],
}
TYPE_NAMES = {"i": "int", "f": "float", "s": "string", "a": "array", "o": "Base", "b": "bool"}
PROPERTIES = {"i": "count", "f": "weight", "s": "name", "a": "items"}
KINDS = "iiiffssaaob"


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
    call: str  # up to the parenthesis; {} stands for an object
    parameters: list[str]  # kinds, with & for a reference
    result: str


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.surprise = self.random.choice([0, 0.01, 0.03, 0.1])
        self.callees: list[Callee] = []
        self.generators: list[str] = []
        self.has_this = self.is_generator = False
        self.loop_depth = self.calls_left = 0
        self.result = ""

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, options: list[str] | str) -> str:
        return self.random.choice(options)

    def variable(self, kind: str) -> str:
        return f"${kind}{self.random.randrange(2)}"

    def owner(self) -> str:
        return "$this" if self.has_this and self.chance(0.6) else self.variable("o")

    def key(self) -> str:
        return self.pick(["0", "1", "'key'", f"({self.expression('i', 1)} & 3)", "$i0", "$s0", "$n0"])

    def place(self, kind: str) -> str:
        if self.chance(0.65):
            return self.variable(kind)
        places = [f"{self.owner()}->{PROPERTIES[kind]}"] * 3 if kind in PROPERTIES else [self.variable(kind)]
        if kind == "i":
            places += [f"{self.place('a')}[{self.key()}]", f"{self.owner()}->loose", "$a0[0]", "$a1[1]"]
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
        return f"{callee.call.format(self.owner())}({', '.join(arguments)})"

    def expression(self, kind: str, depth: int = 2) -> str:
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
            hole = self.pick(KINDS) if hole == "*" else hole
            text = self.place(hole.lower()) if hole.isupper() else self.expression(hole, depth)
        return before + text + self.fill(rest[2:], depth)

    def block(self, depth: int, most: int = 4) -> list[Statement]:
        return [self.statement(depth) for _ in range(self.random.randint(1, most))]

    def loop(self, depth: int) -> Statement:
        counter = f"$n{self.loop_depth + 1}"
        headers = [f"for ({counter} = 0; ($n0 = {counter}) < {self.random.randint(2, 5)}; {counter}++) {{"] * 3
        headers += ["foreach (array_slice(«a», 0, 4, true) as $k => «I») {", "foreach ([«*», «i»] as $m) {"]
        headers += ["if (count($a0) < 6) foreach ($a0 as $i1 => $m) {"]
        headers += [f"{counter} = 0; foreach ($a1 as &$r) {{ if (++{counter} > 3) break; $r = «i»;"]
        headers += [f"foreach ({name}(«i») as $k => $m) {{" for name in self.generators if self.calls_left > 0]
        header = self.fill(self.pick(headers), 1)
        self.loop_depth += 1
        body = self.block(depth - 1)
        self.loop_depth -= 1
        return Statement(header, body, "}")

    def compound(self, depth: int) -> Statement:
        if self.loop_depth < 2 and self.chance(0.5):
            return self.loop(depth)
        opening, closing = self.random.choice(COMPOUNDS)
        return Statement(self.fill(opening, 2), self.block(depth - 1, 3), self.fill(closing, 1))

    def statement(self, depth: int) -> Statement:
        if depth > 0 and self.chance(0.3):
            return self.compound(depth)
        templates = STATEMENTS + (["if («b») continue;", "if («b») break;"] if self.loop_depth else [])
        if self.is_generator:
            templates += ["$m = yield «i»;", "yield «s» => «*»;", "yield from [«i»];", "echo show(yield);"] * 3
        if self.result:
            templates = templates + [f"if («b») return «{self.result}»;"]
        if self.chance(0.3):
            kind = self.pick(KINDS)
            return Statement(f"{self.place(kind)} = {self.expression(kind, 3)};")
        return Statement(self.fill(self.pick(RARE_STATEMENTS if self.chance(self.surprise * 2) else templates), 2))

    def body(self, parameters: list[str], size: int) -> list[Statement]:
        self.calls_left = 3
        names = [f"${kind}{number}" for kind in LITERALS for number in range(2)]
        starts = [f"{name} = {self.pick(LITERALS[name[1]][:7])};" for name in names if name not in parameters]
        shown = ", ".join(f"show({name})" for name in self.random.sample(names, 4))
        start = Statement(" ".join(["$n0 = $m = 1;", *starts]), is_needed=True)
        return [start, *self.block(3, size), Statement(f'echo {shown}, "\\n";')]

    def declare(self, kinds: list[str]) -> tuple[str, list[str]]:
        names = [f"${kind[-1]}{kinds[:index].count(kind)}" for index, kind in enumerate(kinds)]
        types = [TYPE_NAMES[kind[-1]] + " " if self.chance(0.5) else "" for kind in kinds]
        return ", ".join(type + kind[:-1] + name for type, kind, name in zip(types, kinds, names)), names

    def function(self, opening: str, call: str, versions: int = 1) -> list[Statement]:
        kinds = [("&" if self.chance(0.15) else "") + kind
                 for kind in self.random.sample("ifsao", self.random.randint(0, 3))]
        self.result = self.pick("iifsab")
        declared, names = self.declare(kinds)
        returns = f": {TYPE_NAMES[self.result]}" if self.chance(0.5) else ""
        functions = [Statement(f"{opening}({declared}){returns} {{", self.body(names, 4),
                               f"return {self.expression(self.result)}; }}", True) for _ in range(versions)]
        self.callees.append(Callee(call, kinds, self.result))
        self.result = ""
        return functions

    def generator(self) -> Statement:
        self.is_generator = True
        generator = Statement("function numbers($i0) {", self.body(["$i0"], 4), "yield $i0; }", True)
        self.is_generator = False
        self.generators.append("numbers")
        return generator

    def classes(self) -> list[Statement]:
        self.has_this = True
        first, second = self.function("function work", "{}->work", 2)
        self.has_this = False
        destructor = ['function __destruct() { echo "~$this->id "; }'] if self.chance(0.4) else []
        hook = "public int $count = 0 { set => $value & 1023; }" if self.chance(0.15) else ""
        overrides = [second] if self.chance(0.7) else []
        return [Statement(CLASSES, [first, *map(Statement, destructor)], "}", True),
                Statement(f"class Child extends Base {{ const STEP = 4; {hook}", overrides, "}", True)]

    def program(self) -> Statement:
        handler = self.pick(["", "", "$GLOBALS['i0'] = 'changed';", "global $a0; $a0 = [9];", "Base::$shared = [];"])
        parts = self.classes()
        parts += [self.generator()] if self.chance(0.4) else []
        for number in range(self.random.randint(1, 2)):
            parts += self.function(f"function f{number}", f"f{number}")
        parts.append(Statement("try {", self.body([], 6), "} catch (Throwable $e) { report($e); }", True))
        for _ in range(2):
            self.calls_left = 1
            call = self.call(self.callees[-1].result, 1)
            parts.append(Statement(f'for ($n1 = 0; $n1 < 3; $n1++) try {{ echo show({call}), "\\n"; }} '
                                   "catch (Throwable $e) { report($e); }"))
        # Objects in cycles are destructed at a time that depends on the collector.
        return Statement(PRELUDE % handler, parts, "echo \"end\\n\"; ob_start(fn() => '');", True)


COMMON_EXPRESSIONS = ["«b» ? «k» : «k»", "«K»", "«K»", "«K» ?? «k»", "«K» = «k»", "same(«k»)"]

EXPRESSIONS = {
    "i": ["«i» + «i»", "«i» - «i»", "«i» * «i»", "«i» % (LIMIT + $n0)", "«i» & «i»", "«i» ^ «i»", "«i» << ($n0 & 7)",
          "«i» >> 1", "-«i»", "~«i»", "«I»++", "--«I»", "count(«a»)", "strlen(«s»)", "(int) «f»", "(int) «b»",
          "abs(«i»)", "max(«i», «i»)", "min(«i», «i»)", "intdiv(«i», 3)", "«*» <=> «*»", "«f» <=> «i»", "«i» ** 2",
          "«@»->fixed", "«a»[«#»] ?? 0", "ord(«s» . 'x')", "«@»->next?->id ?? 0", "$m",
          "match («i») { 0, 1 => «i», 2 => 5, 3, 7 => «i», default => 9 }", "(fn($x) => $x + $i0)(«i»)",
          "power(«i»)", "power(n: 2, base: «i»)", "tally(by: «i»)", "«o»->next()->length(3)", "min(«i», «i», «i»)",
          "pow(«i», 3)", "(int) («s» . '7')[0]", "strpos(«s» . 'a', 'a')"],
    "f": ["«f» + «f»", "«f» * «i»", "«i» - «f»", "«f» / 4", "«i» / 2", "sqrt(«f»)", "floor(«f»)", "abs(«f»)", "-«f»",
          "max(«f», «f»)", "(float) «i»", "«f» ** 2", "min(«f», «i»)", "«o»->weight()", "fmod(«f», 2)"],
    "s": ["substr(«s» . «s», -9)", "«i» . 'x' . «i»", "«s»[0] ?? 'z'", "(«s» . 'ab')[$n0 & 1]", "(«s» . 'q')[-1]",
          "chr(«i» & 127)", "(string) «i»", "«f» . ''", "'' . «o»", "strrev(«s»)", "«@»->name()", "trim(«s»)",
          "match («s») { 'a' => 'b', '', '0' => «s», 'abc' => 'c', default => 'd' }"],
    "a": ["[«i», «i»]", "['key' => «i», 'a' => «s»]", "[«#» => «*»]", "array_slice(«a», 1)", "«a» + [7, 8]", "[«o»]",
          "«o»->items()", "array_values(«a»)"],
    "o": ["new Child", "«@»", "«@»->next ?? «o»", "clone «o»", "«o»->next()"],
    "b": ["«i» < «i»", "«f» <= «i»", "«f» > «f»", "«i» == «f»", "«s» == «s»", "«s» === «s»", "«s» < «s»", "«*» === «*»",
          "«i» != «s»", "!«*»", "«b» && «b»", "«b» || «b»", "isset(«A»[«#»])", "empty(«A»[«#»])", "isset(«S»[«i»])",
          "«*» instanceof Child", "«o» instanceof Shape", "is_int(«*»)", "array_key_exists(«#», «a»)", "«a» === []",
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
    "$c = function () use ($s0, &$i1) { return $s0 . $i1++; }; echo $c();",
]

RARE_STATEMENTS = [
    "$i1 = &«I»;", "$a1 = &$a0;", "$r = &«A»[«#»];", "unset($i0);", "unset($r);", "«I» = «*»;", "«A»[«#»] = &$i0;",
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


def generate(seed: int) -> Statement:
    return Writer(seed).program()
