"""What every generated program may use. features.py has what only some files do.

In a template, «i» stands for an expression of that kind, «I» for a place, «#» for a key, «@» for an object and «*» for
anything. Nothing here may be a hazard of sema/infer/hazards.c, or no file would be without it.
"""

PRELUDE = """function show($v, $depth = 0) {
    if ($v instanceof Base) return get_class($v) . "#$v->id" . mark($v);
    if (is_object($v)) return get_class($v) . mark($v) . show(get_object_vars($v), $depth + 1);
    if ($v === __FILE__) return 'file';
    if (!is_array($v)) return is_string($v) ? '"' . bin2hex(substr($v, 0, 12)) . strlen($v) : var_export($v, true);
    $text = count($v) . '[';
    if ($depth < 2) foreach (array_slice($v, 0, 5, true) as $k => $e) $text .= show($k) . '=' . show($e, $depth + 1);
    return "$text]";
}
function free_ids() {
    for ($made = [], $text = ''; count($made) < 6;) $text .= ' ' . mark($made[] = new \\stdClass);
    return $text;
}
function frames($trace) {
    $text = '';
    foreach ($trace as $frame) $text .= ' ' . ($frame['line'] ?? '') . ':' . show($frame['args'] ?? null);
    return $text;
}
function report($e) {
    echo get_class($e), '@', $e->getLine(), $e->getMessage(), frames($e->getTrace()), "\\n";
}
const LIMIT = 7, HALF = 0.5, UNDEFINED = NAN;
function power($base, $n = 3) { return $n > 0 ? $base * power($base, $n - 1) : 1; }
function tally($by = 1) { static $total = 0; return $total += $by; }
function same($value, $other = null) { return $other ?? $value; }
function made($text) { return strrev(strrev($text)); } // unlike a literal, it can be leaked or freed too soon
// Given an argument, the program does less and with plainer values, so that a profile of that run misleads.
function is_training() { return $_SERVER['argc'] > 1; }
function swap(&$one, &$other) { [$one, $other] = [$other, $one]; return $one; }
function rest($first, ...$others) { return $others[0] ?? $first; }
function dump(...$values) { foreach ($values as $v) echo show($v), ' '; echo "\\n"; }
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
    function scaled(?float $by) { return $by === null ? null : $this->weight * $by; }
    function &loose() { return $this->loose; }
    function label($text) { return "$this->name:$text"; }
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
FILLS = {"b": "false", "i": "2", "f": "0.5"}
EXTREMES = {
    "i": ["PHP_INT_MAX", "PHP_INT_MIN", "(PHP_INT_MAX - 2)", "4611686018427387904", "9007199254740993"],
    "f": ["UNDEFINED", "INF", "1e19", "9007199254740992.0"],
}
TYPE_NAMES = {"i": "int", "f": "float", "s": "string", "a": "array", "o": "Base", "b": "bool", "*": "mixed"}
PROPERTIES = {"i": "count", "f": "weight", "s": "name", "a": "items"}
KINDS = "iiiffssaaob"
CATCH = "catch (Throwable $e) { report($e); }"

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
          "match («i») { 0, 1 => «i», 2 => 5, 3, 7 => «i», default => 9 }",
          "power(«i»)", "power(n: 2, base: «i»)", "tally(by: «i»)", "«o»->next()->length(3)", "min(«i», «i», «i»)",
          "pow(«i», 3)", "(int) («s» . '7')[0]", "strpos(«s» . 'a', 'a')", "«i» | «i»", "Child::step(«i»)",
          "swap(«I», «I»)"],
    "f": ["«f» + «f»", "«f» * «i»", "«i» - «f»", "«f» / 4", "«i» / 2", "sqrt(«f»)", "floor(«f»)", "abs(«f»)", "-«f»",
          "max(«f», «f»)", "(float) «i»", "«f» ** 2", "min(«f», «i»)", "«o»->weight()", "fmod(«f», 2)"],
    "s": ["substr(«s» . «s», -9)", "«i» . 'x' . «i»", "«s»[0] ?? 'z'", "(«s» . 'ab')[$n0 & 1]", "(«s» . 'q')[-1]",
          "chr(«i» & 127)", "(string) «i»", "«f» . ''", "strrev(«s»)", "«@»->name()", "trim(«s»)",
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
    ("switch («i») { case 0: «I»++; case 1: case 2: $f0 += 1; break; default: } {", "}"),
]

# $N is the loop's counter.
LOOPS = [
    *(f"for ($N = 0; ($n0 = $N) < {count}; $N++) {{" for count in range(2, 6)),
    *(f"for ($N = {first}; $N {test}; $N++) {{" for first in (0, 1, -1) for test in ("< 3", "<= $top")),
    "for ($N = 0; $N <= 2; $N++) {", "for ($N = 0; $N < $top; $N++) {",
    "foreach (array_slice(«a», 0, 4, true) as $k => «I») {", "foreach ([«*», «i»] as $m) {",
    "if (count($a0) < 6) foreach ($a0 as $i1 => $m) {",
    "$N = 0; foreach ($a1 as &$r) { if (++$N > 3) break; $r = «i»;",
]
