"""The parts of PHP that only some generated files use. basics.py says how templates are written.

A file has half of the ordinary features and a few hazards. A program in it dwells on one or two of those, so that it
combines a few constructs often instead of all of them seldom.
"""

from dataclasses import dataclass, field


@dataclass
class Feature:
    declarations: str = ""
    in_base: str = ""  # further members of that class
    in_child: str = ""
    literals: dict[str, list[str]] = field(default_factory=dict)  # for kinds of variable that only it has
    expressions: dict[str, list[str]] = field(default_factory=dict)
    statements: list[str] = field(default_factory=list)
    loops: list[str] = field(default_factory=list)
    compounds: list[tuple[str, str]] = field(default_factory=list)  # LABEL is a name of its own


NAMESPACE = "namespace Generated; use Throwable, Exception, Fiber, ReflectionProperty, ArrayAccess, Countable;"
UNSEEN_KINDS = "pv"  # showing one would make it escape

INLINING = Feature(
    """function inner($v, $w) { return $v + $w; }
function middle($v, $list) { $kept = [$v]; return inner($list[$v], $v) + count($kept); }
function outer($v, $list) { $v &= 3; return middle($v, $list) - 1; }
function where() { echo frames(debug_backtrace()), "\\n"; }
function traced($v, $with = 'default') { if ($v & 1) where(); return $v; }
function relay($v, $with) { $with = [$with]; return traced($v, $with); }
function refuse(int $v) { if ($v & 1) throw new Exception; return $v; }
function holding($o, $v) { $own = new Base; $own->count = refuse($v); return $o->count + $own->id; }
function detach($o, $kept) { $o->next = null; $o->items = []; $o->name = 'gone'; return $kept; }
function bump(&$v) { return ++$v; }
function first(array $list) { foreach ($list as $v) return $v; }
function grown($list, $v) { $list[] = $v; return $list; }
function suffixed($text) { $text .= 'x'; return $text; }""",
    expressions={
        "i": ["outer(«i», «a»)", "inner(«i», «*»)", "relay(«i», «*»)", "traced(«i»)", "refuse(«i»)", "bump(«I»)",
              "holding(«o», «i»)", "holding(new Child, «i»)", "inner(inner(«i», 1), outer(«i», [1, 2]))"],
        "s": ["detach(«@», «@»->name)", "suffixed(«s»)", "suffixed(«@»->name())"],
        "a": ["grown(«a», «*»)", "detach(«@», «@»->items())", "grown(«@»->items, «i»)"],
        "o": ["detach(«@», «@»->next())"], "*": ["first(«a»)", "first([«o», «s»])", "detach(«o», «*»)"]},
    statements=["«I» += outer(«i», «a»);", "holding(«o», «i»);", "relay(«i», new Base);", "first([new Base, «o»]);",
                "«A» = grown(«a», «s»);", "«S» = suffixed(«s»);", "«I» = «i»;", "dump(«a», «s», «i»);", "$m = «*»;",
                "«@»->next = new Base; $m = detach(«@», «@»->next);", "$m = [«@»->items, detach(«@», 1), «@»->name];"])

ESCAPES = Feature(
    """final class Point {
    public $tag = null;
    function __construct(public $x = 0, public float $y = 0.5) {}
    function plus(Point $other) { return new Point($this->x + $other->x, $this->y + $other->y); }
    function moved($by) { $this->x += $by; return $this; }
    function pair() { return [$this->x, $this->y]; }
    function size() { return $this->x * $this->y; }
}
class Late { public int $set; public $list = []; }""",
    literals={"p": ["new Point", "new Point(2, 1.5)", "new Point(PHP_INT_MAX)"],
              "v": ["[1, made('v')]", "[LIMIT, new Base]", "[tally(), [tally()]]"]},
    expressions={
        "p": ["new Point(«i», «f»)", "«p»->plus(«p»)", "«p»->moved(«i»)", "clone «p»"],
        "v": ["[«i», «*»]", "«p»->pair()"],
        "i": ["«p»->x", "«v»[0]", "[«i», «s»][0] + «i»", "['x' => «i», 'y' => «o»]['x'] * «i»"],
        "f": ["«p»->size()", "new Point(«i»)->plus(new Point(«i», «f»))->size()"], "*": ["«p»->tag", "«v»[1]"]},
    statements=["«P» = new Point(«i», «f»);", "«P»->x += «i»;", "«P»->tag = «*»;", "«F» += «p»->size();",
                "$t = new Point(«i»); $t->tag = «*»; «I» += $t->x * «i»; $m = $t->tag;",
                "$t = new Point(«i»); if («b») «@»->loose = $t; $t->x++; «I» = $t->x;",
                "$t = new Point(«s»); $z = $t; «I» *= «i»; $z->x .= 'y'; «S» = $t->x; unset($t, $z);",
                "$t = new Point(«i»); if («b») $t->x = «i»; «I» = $t->x + 1;",
                "$t = new Point(«a»); $t->tag = $t->x; «A»[] = 1; dump($t->tag, new Point);",
                "$t = new Late; if («b») { «I» += «i»; $t->set = «i»; } «I» = $t->set;",
                "$t = [«i», «s», «o»]; «I» += $t[0] * «i»; if («b») $m = $t;", "[«I», «F»] = «p»->pair();",
                "$t = [«a», «i»]; «A»[0] = «i»; $m = $t[0]; $t = null;", "«P» = «p»->plus(«p»);", "«V» = [«i», «*»];"],
    loops=["for ($N = 0; $N < 3; $N++) {"])

LISTS = {"l": ["[1, 2, 3, 4]", "range(0, 5)", "array_fill(0, 4, 1)", "[1, PHP_INT_MAX, 2, 3]", "[0.5, 1.5, 2.5, 3.5]",
               "[3 => 1, 2 => 2, 1 => 3, 0 => 4]", "[1, 2]"]}

COUNTED_LOOPS = Feature(
    literals={**LISTS, "g": ["[[1, 2, 3], [4, 5, 6], [7, 8, 9]]", "array_fill(0, 3, array_fill(0, 3, 0.5))",
                             "[[0.5, 1.5, 2.5], [1.0, 2.0, 3.0], [0.0, 4.0]]", "[range(1, 4), range(2, 5), 7]"]},
    expressions={"i": ["«L»[$n1]", "«L»[$n1 + 1]", "«L»[$n1 - $top]", "«G»[$n1][$n2]", "count(«L»)", "$n1 * $n2"],
                 "b": ["$n1 == 1", "$n2 > $n1", "isset(«L»[$n1 + 1])", "«L»[$n1] > 2", "$n1 < 0"]},
    statements=["«I» += «L»[$n1];", "«L»[$n1] = «i»;", "«L»[$n1] += «L»[$n1 - 1];", "«L»[$n1 + 1] = «L»[$n1] * 2;",
                "«F» += «L»[$n1] * 0.5;", "«G»[$n1][$n2] = «G»[$n2][$n1];", "«G»[1][$n1] = «G»[0][$n1] * 0.25;",
                "«G»[$n1][$n2] += «L»[$n2];", "«F» += «G»[$n1][$n2];", "«I» += «L»[$n2 + $n1];", "«I» += «L»[0];",
                "«L»[0] += $n1;", "if ($n1 == 1) $l1 = $l0;", "if ($n1 == 2) «L»[1] = 0.5;", "«G»[$n1] = «L»;",
                "if ($n1 == 1) «L»['key'] = 1;", "if ($n2 == 1) unset(«L»[2]);", "«L» = «G»[$n1 & 1];",
                "if ($n1 == 1) «G»[0] = «G»[1];", "if (count($l0) < 9) $l0[] = $n1;", "«I» = $n1 + «i»;",
                "«I» += $n1 * «i»;", "«@»->count += «L»[$n1];", "«@»->items[$n1] = «@»->count++;",
                "«I» += intdiv(«i», $n1) + «i» % $top;", "if ($n1 > 0) «I» -= «L»[$n1 - 1];", "«I» += $n1 << $n2;",
                "«I» += ord(«S»[$n1]);", "if ($n1 == 1) $r = &«L»[2]; else $r = $n1;"],
    loops=["for ($N = 0; $N < 3; $N++) {", "for ($N = 0; $N < 4; $N++) {", "for ($N = 1; $N <= $top + 1; $N++) {",
           "for ($N = 0, $end = min(count(«L»), 6); $N < $end; $N++) {", "for ($N = $top; $N >= 0; $N--) {",
           "for ($N = 3; $N > -2; $N--) {", "for ($N = 0; $N <= 4; $N += $top) {", "for ($N = -$top; $N < 3; $N++) {",
           "for ($N = 0; $N <= count($l1) && $N < 7; $N++) {", "for ($N = «i» & 3; $N < 5; $N += 2) {",
           "for ($N = PHP_INT_MAX - $top, $N_left = 4; $N <= PHP_INT_MAX && $N_left--; $N++) {",
           "for ($N = PHP_INT_MAX - 3; $N < PHP_INT_MAX; $N += $top) {", "foreach (array_slice(«L», 0, 4) as $i1) {"])

STACKS = Feature(
    literals=LISTS,
    expressions={"i": ["array_push(«L», «i»)", "end(«L»)", "array_pop(«L») ?? 0", "count(«L»)", "key(«L») ?? -1"],
                 "*": ["array_pop(«A»)", "array_shift(«A»)", "end(«A»)", "current(«A»)"]},
    statements=["array_push(«L», «i»);", "array_push(«A», «*»);", "$m = array_pop(«A»);", "«I» += array_shift(«L»);",
                "«L»[] = array_pop(«L»);", "«L»[] = array_shift(«L»);", "$m = end(«A»);", "$l1 = $l0;", "«L»[0] = «i»;",
                "dump(end($l0), key($l0), key($l1), $l0[0] ?? 0);", "$m = [«L»[0], array_shift(«L»), «L»[0]];",
                "«A»[] = «s»; $m = [end(«A»), array_pop(«A»), count(«A»)];", "array_push($a0, $a0[0] ?? «o»);",
                "for ($left = 3; $l0 && $left--;) «I» += array_pop($l0);", "unset(«L»[1]);", "$r = &«L»[1];",
                "«@»->items[] = «o»; array_pop(«@»->items);", "$r = «i»;", "$r = «*»;", "unset($r);"],
    loops=["$N = 0; foreach («L» as &$r) { if (++$N > 5) break;", "for ($N = 0; $N < 4; $N++) {",
           "$N = 0; foreach («A» as $k => &$r) { if (++$N > 4) break; $m = $k;",
           "$N = 0; foreach («L» as $i1) { if (++$N > 4) break;"])

SHORT_LOOPS = Feature(
    "const STEPS = [[0, 1], [1, 0], [-1, 2]], NAMES = ['a' => 1, 'key' => 2.5, 7 => 'x'];",
    literals=LISTS,
    expressions={"i": ["«L»[$n1]", "$n1 * 2", "STEPS[$n1][1]"], "b": ["$n1 == 1", "$n1 != $n2"]},
    statements=["«I» += «L»[$n1];", "«I» += $n1 * «i»;", "«L»[$n1] = «i»;", "«S» .= $n1;", "dump($n1, «*»);",
                "if ($n1 == 1) «F» += 0.5;", "$m = «*»;", "«A»[$n1] = «*»;"],
    loops=["for ($N = -1; $N <= 1; $N++) {", "for ($N = 2; $N >= 0; $N--) {", "for ($N = 0; $N < LIMIT; $N += 3) {",
           "foreach ([-1, 0, 1] as $N) {", "foreach (STEPS as [$N, «I»]) {", "foreach (NAMES as $m => $N) {",
           "foreach ([«i», «*», «s»] as $N => $m) {", "$t = [2, 0]; foreach ($t as $N) { $t[] = 1;"])

RECORDS = Feature(
    "function record($i0, $s0, $m = null) { if ($i0 & 1) unset($m); return compact('i0', 's0', 'm'); }",
    expressions={"a": ["record(«i», «s», «*»)", "['a' => «i», made('key') => «*»]", "[...same(«a»), 'a' => «s»]",
                       "array_merge(['key' => «i»], «a»)", "array_filter(«a»)", "['a' => 1] + [«s» => «i»]"],
                 "s": ['substr("$s0:$i0:{$o0->name}", -9)', "substr(«s» . '-' . «i» . '-' . «*», -9)"],
                 "b": ["in_array(«s», ['a', 'key', «*»], true)", "in_array(«*», «a», true)"], "i": ["array_sum(«a»)"]},
    statements=["«A» = «a»;", "«A»[«s»] = «*»;", "«A»['key'] = «s»;", "unset(«A»['key'], «A»[«s»]);", "$a1 = $a0;",
                "for ($left = 9; $left--;) «A»[made(\"k$left\")] = $left;", "ksort(«A»);", "array_shift(«A»);",
                "dump(«a», «s»);", "$a0 = null; $a0['rows'][«s»][] = «i»;"])

ENUMS = Feature(
    """enum Suit: int {
    case Low = 0; case Middle = 1; case High = 2;
    const USUAL = self::Middle;
    function after(): self { return match ($this) { self::Low => self::Middle, default => self::High }; }
}
enum Side { case Left; case Right; }""",
    literals={"u": ["Suit::Low", "Suit::High", "Suit::USUAL", "Suit::Middle"]},
    expressions={
        "u": ["«u»->after()", "Suit::from(«i» & 3)", "Suit::tryFrom(«i») ?? «u»"], "*": ["«u»", "Side::Left"],
        "i": ["«u»->value", "match («u») { Suit::Low => «i», Suit::High => 2 }"], "s": ["«u»->name"],
        "b": ["«u» == «u»", "«u» === Suit::Low", "«*» == Suit::High", "«*» == null", "«*» != false", "«b» == «*»",
              "«u» < «u»", "«u» == Side::Left", "true == «u»", "null == «s»", "«a» == «b»", "«o» != null"]},
    statements=["«U» = «u»;", "dump(«*» == null, «*» == «b», «*» != «u»);", "$m = «*»;", "«B» = «b»;",
                "dump(«s» == null, «s» == false, «f» == «b», «i» != null, «a» == null, «u» == «u»);",
                "switch («*») { case null: «I»++; break; case Suit::Low: «I»--; case true: «F» += 1; }"])

RECURSION = Feature(
    """function fib($n) { return $n < 2 ? $n : fib($n - 1) + fib($n - 2); }
function total(array $list, int $n) { return $n < 0 ? 0 : $list[$n] + total($list, $n - 1); }
function scale($v, int $n) { return $n <= 0 ? $v : scale($v * 3, $n - 1); }
function divisor(int $a, int $b) { return $a % $b ? divisor($b, $a % $b) : $b; }
function depth($v, $most) { return $most && is_array($v) ? 1 + depth($v[0], $most - 1) : 0; }
function letters(string $text, int $at) { return $at > 2 ? 0 : ord($text[$at]) + letters($text, $at + 1); }""",
    expressions={"i": ["fib(«i» % 6)", "total(«a», «i» & 3)", "scale(«i», 4)", "divisor(«i», «i»)", "depth(«a», 3)",
                       "letters(«s», 0)", "«o»->length(3)"], "f": ["scale(«f», «i» & 3)"]},
    statements=["«I» = «i»;", "dump(«i», «f»);", "dump(total(«a», 2), scale(«i», 5), letters(«s», $n1));"])

REFERENCES = Feature(
    "function &element(array &$list, $key) { return $list[$key]; } function put(&$place, $v) { $place = $v; }",
    expressions={"i": ["$r ?? 0", "«@»->count"], "*": ["$r ?? null"]},
    statements=["$r = &«@»->count;", "$r = &«@»->loose;", "«@»->loose = &«I»;", "«@»->count = &$i1;", "$r = «*»;",
                "$r = &«@»->weight; $r = «i»;", "$r = &«@»->items; $r[] = «i»;", "$r = &«@»->loose();", "unset($r);",
                "$r = &«@»->name; $r .= 'r';", "«I» += «i»;", "$i1 *= «i»;", "«@»->count++;", "put(«I», «*»);",
                "$r = &element(«A», «#»);", "$r = &Base::$shared; $r = «a»;", "«O» = clone «o»;", "$a1 = $a0;",
                "$m = [«@»->count, $r = «i», «@»->count, «@»->loose];", "$o0->next = &$o1->next;", "[&$r] = $a0;"])

NAMED_VARIABLES = Feature(
    expressions={"i": ["${'i' . («i» & 1)} ?? $i0 + $i1"], "a": ["compact('i0', 's0') + [$i0, $s0]"],
                 "b": ["isset($$s0)"]},
    statements=["${'i' . («i» & 1)} = «i»; dump($i0, $i1);", "extract(['i0' => «*»]); dump($i0);", "«I» += «i»;",
                "$name = 's0'; $$name .= 'v'; dump($s0);", "unset(${'f' . $n1}); dump($f1 ?? 0);", "«A» = «a»;",
                "$GLOBALS['i0'] = «i»;", "global $s1;", "$name = 'a0'; $$name[] = «i»; dump($a0);"])

JUMPS = Feature(
    statements=["«I» += «i»;", "«S» .= 'g';", "«A»[] = «i»;", "$m = «*»;", "«O» = «o»;"],
    compounds=[("if («b») goto LABEL; {", "} LABEL:"),
               ("$LABEL = 0; LABEL: {", "} if (++$LABEL < 3) goto LABEL;"),
               ("$LABEL = 0; if («b») goto LABEL_in; LABEL: {", "} LABEL_in: «I»++; if (++$LABEL < 3) goto LABEL;"),
               ("foreach ([«s», «o»] as $m) { if («b») goto LABEL;", "} LABEL:"),
               ("$LABEL = 0; do { if (++$LABEL > 3) break;", "} while («b»);"),
               ("foreach ([1, 2] as $k) foreach ([«*», 2] as $m) { if («b») continue 2;", "if («b») break 2; }")])

SPREADS = Feature(
    """function three($a, $b = 2, $c = 'c') { return [$a, $b, $c, func_num_args()]; }
function summed(int ...$all) { $sum = 0; foreach ($all as $v) $sum += $v; return $sum; }
function extras($a) { $a = 0; return func_get_args(); }""",
    expressions={"a": ["three(...«a»)", "three(«*», ...['c' => «s»])", "three(c: «*», a: «i»)", "extras(«*», «*»)",
                       "[...array_slice(«a», 0, 3), «*», ...[«i»]]"],
                 "i": ["summed(...«a»)", "summed(«i», «i»)", "max(«i», ...[«i», 2])", "power(...[«i»], n: 2)"]},
    statements=["«A» = «a»;", "«I» += «i»;", "dump(...array_values(«a»));", "['key' => «I», 'a' => $m] = «a»;",
                "[, [«I»]] = «a»;", "swap(...$a0);"])

TRAITS = Feature(
    """trait Counts {
    public static $calls = 0;
    private $secret = 1;
    function next_number($by) { static $n = 0; self::$calls++; return $n = ($n + $by) % 1000; }
    function secret() { return $this->secret + static::STEP + self::STEP; }
    function keep($v) { $this->secret = $v; return self::class; }
}
final class Frozen {
    use Counts { secret as whisper; }
    const STEP = 9;
    public private(set) int $guarded = 1;
    function __construct(public readonly int $value = 1, public readonly array $list = [1]) {}
    function with($value) { return new self($value, $this->list); }
    function thaw($v) { $this->guarded += $v; if ($v & 1) $this->value = $v; return $this->guarded; }
}""",
    in_base="use Counts;", in_child="use Counts { keep as stash; }",
    literals={"r": ["new Frozen", "new Frozen(5, [2, 3])"]},
    expressions={"r": ["«r»->with(«i»)", "clone «r»"], "s": ["«o»->keep(«i»)", "«r»->keep(«f»)"], "a": ["«r»->list"],
                 "i": ["«o»->next_number(«i» & 7)", "«r»->next_number(1)", "«@»->secret()", "«r»->whisper()",
                       "«r»->value", "«r»->thaw(«i»)", "Child::$calls - Base::$calls", "«r»->guarded"]},
    statements=["«R» = «r»;", "«I» += «i»;", "dump(«i», «s»);", "if («b») «R»->value++;", "if («b») «R»->list[] = 1;",
                "if («b») «R»->guarded = «i»;", "$a0 = «R»->list; $a0[] = «i»;", "«@»->keep(«*»);",
                "if («b») «R»->__construct(«i»);", "dump(«@»->secret ?? 0);"])

MAGIC = Feature(
    """class Bag implements ArrayAccess, Countable {
    public $real = 1;
    private $held = ['x' => 1];
    function __get($name) { return $this->held[$name]; }
    function __set($name, $v) { Base::$shared = []; $this->held[$name] = $v; }
    function __isset($name) { return isset($this->held[$name]); }
    function __unset($name) { unset($this->held[$name]); }
    function __call($name, $arguments) { return $arguments[0]; }
    static function __callStatic($name, $arguments) { return $name; }
    function __invoke($v) { return $this->real += $v; }
    function __clone() { $this->real = 0; }
    function offsetGet($key): mixed { return $this->held[$key]; }
    function offsetSet($key, $v): void { $this->held[$key ?? 'x'] = $v; }
    function offsetExists($key): bool { return isset($this->held[$key]); }
    function offsetUnset($key): void { unset($this->held[$key]); }
    function count(): int { return count($this->held); }
}""",
    in_base="function __toString() { $this->count ^= 1; return $this->name; }", literals={"w": ["new Bag"]},
    expressions={"w": ["clone «w»"], "s": ["'' . «o»", '"a{$o0}b{$o0->count}"', "Bag::absent()"],
                 "i": ["«w»->x", "«w»->real", "«w»['x']", "«w»->absent(«i»)", "count(«w»)", "«W»(«i»)"],
                 "*": ["«w»[«#»] ?? «*»", "«w»->y ?? «*»"], "b": ["isset(«W»->y)", "empty(«W»[«#»])", "«o» == «s»"]},
    statements=["«W»->x += «i»;", "«W»->y = «*»;", "«W»[«#»] = «*»;", "unset(«W»->real);", "«W»->real = «i»;",
                "«W»['x'] += «i»;", "«W»[] = «i»;", "«I» += «i»;", "dump(«i», «s», «*»);", "«W»->real++;",
                "$m = [«W»['x'], $w0 = new Bag];", "«S» .= «o»;"])

# What chance seldom puts together: a value that is known, something that changes it, and a use of it.
STALE_VALUES = Feature(
    """final class Cell { public $held = 1; }
function wipe($o, ...$unused) { $o->name = made('wiped'); $o->items = range(7, 8); $o->loose = [made('filler')]; }
// What is shifted off stays in memory. Any other place past an end fails the check of its tag, whatever its index.
function shifted($left) { for ($list = range(1, 5); count($list) > $left;) array_shift($list); return $list; }
function up_to(array $list, int $first, int $last) {
    for ($sum = 0, $at = $first; $at <= $last; $at++) $sum += $list[$at];
    return $sum;
}
function beside(array $list, int $end, int $by) {
    for ($sum = 0, $at = 0; $at < $end; $at++) $sum += $list[$at + $by];
    return $sum;
}
// Generic code may hand a frame back at an outermost loop, so only an inner one is entered knowing what was read.
function counted(Base $o, Base $other) {
    for ($sum = 0, $round = 0; $round < 2; $round++) {
        $sum += $o->count;
        for ($at = 0; $at < 3; $at++) { $sum += $o->count; $other->count = $at; }
    }
    return $sum;
}
function ordered(int $a, int $b) { return $a <= $b ? ($b < $a ? 1 : 2) : ($b < $a ? 3 : 4); }
function warns_twice($list, $key) {
    $first = $list[$key] . $list;
    return $first . $list;
}""",
    statements=[
        "$o0->name = made('mine'); $t = $o0->name; wipe($o0); $o1->name = made('else'); dump($t . '');",
        "$o0->items = range(1, 2); $t = $o0->items; wipe(«@»); $a1 = range(4, 5); «I» = $t[0]; unset($t);",
        "dump(counted(«@», «@»), counted($o0, $o0));", "dump(ordered(«i», «i»), ordered($top, tally(0)));",
        "$cell = new Cell; if (tally() & 1) $cell->held = «i»; $t = $cell->held; unset($cell); dump($t);",
        "$cell = new Cell; for ($at = 0; $at < $top; $at++) $cell->held++; $t = $cell->held; unset($cell); dump($t);",
        *(f"dump(up_to(shifted(0), 0, 0), up_to(shifted(3), {first}, $top), beside(shifted(3), $top + 1, {by}));"
          for first, by in [("-$top", "-1"), ("«i» % 3", "-$top"), ("-1", "«i» % 2")]),
        "$z = shifted(3); for ($at = 1 - $top; $at < $top + 2; $at++) $z[$at] = «i»; dump($z);",
        "dump(warns_twice([1, 2], $top));"])

CALLBACKS = Feature(
    """// Inference cannot see these writes, and so goes on believing the defaults.
class Disguise { public $ints = [1], $floats = [0.5], $rows = [[1]]; }
function plant($d, $name, $value) { is_training() || new ReflectionProperty($d, $name)->setValue($d, $value); }
function as_ints($list) { $d = new Disguise; plant($d, 'ints', $list); return $d->ints; }
function as_floats($list) { $d = new Disguise; plant($d, 'floats', $list); return $d->floats; }
function as_rows($list) { $d = new Disguise; plant($d, 'rows', $list); return $d->rows; }""",
    in_base="function counter() { return fn($by) => $this->count += $by; }",
    expressions={"i": ["(fn($x) => $x + $i0)(«i»)", "«O»::step(«i»)", "«O»::STEP", "«o»->counter()(«i»)",
                       "power(...)(«i»)"], "a": ["array_map(fn($x) => $i0, «a»)"]},
    statements=["$c = function () use ($s0, &$i1) { return $s0 . $i1++; }; echo $c();", "«I» += «i»;", "«A» = «a»;",
                "dump(«i», «a»[«#»], «@»->items, Base::$shared);"])

DISGUISED = {
    "a": ["as_ints([1, 2.5, 3])", "as_ints([4, '7', null])", "as_ints([PHP_INT_MAX, 1, true])",
          "as_ints([2 => 1, 0 => 5])", "as_floats([0.5, 2, '1.5'])", "as_rows([[1, 1.5], 'ab', [2]])"],
    "l": ["as_ints([1, 2, 3.5, 4])", "as_floats([0.5, 1.5, 2, '3'])"],
    "g": ["as_rows([[1, 2, 3], [4, 5.5, 6], null])"],
}

HANDLERS = ["", "$GLOBALS['i0'] = 'changed';", "global $a0; $a0 = [9];", "Base::$shared = [];", "throw new Exception;"]

DESTRUCTORS = Feature(
    """class Watcher {
    function __construct(public Base $seen) {}
    function __destruct() {
        if (defined(__NAMESPACE__ . '\\IS_OVER')) return;
        echo count(debug_backtrace()), 'w ';
        $this->seen->count ^= 4; $this->seen->items = [3]; $this->seen->name = made('seen');
    }
}""",
    in_base="""function __destruct() { defined(__NAMESPACE__ . '\\IS_OVER') || print "~$this->id "; }""",
    expressions={"*": ["new Watcher(«o»)"]},
    statements=["$m = new Watcher(«o»);", "$m = «*»;", "«A»[«#»] = new Watcher(«o»);", "same(new Watcher(«o»), 1);",
                "dump(«@»->items, $m = null, «@»->name, «@»->count);", "«O» = «o»;", "«A» = «a»;",
                "«I» = «@»->count + ($m = 1) + «@»->count;"],
    compounds=[("try {", "} finally { echo show($i1), show($s0); }")])

HOOKS = Feature(
    in_child="""public int $count = 0 { set => $value & 1023; }
    public float $weight = 1.5 { get => $this->weight + 1; }""",
    in_base="""public $double { get => $this->count * 2; set { $this->count = $value; $this->items = [0]; } }""",
    expressions={"i": ["«@»->double"], "f": ["«@»->weight"]},
    statements=["«@»->double = «i»;", "«@»->double += «i»;", "«@»->count += «i»;", "«F» += «@»->weight;",
                "dump(«@»->items, «@»->double++, «@»->count, isset(«@»->double));"])

FIBERS = Feature(
    """function pause($v) { return Fiber::getCurrent() ? Fiber::suspend($v) : $v; }
function in_fiber($run, $turn) {
    $fiber = new Fiber($run);
    $v = $fiber->start($turn);
    for ($n = 0; $n < 5 && !$fiber->isTerminated(); $n++) {
        Base::$shared = [$n];
        $v = $n == 3 && $turn ? $fiber->throw(new Exception) : $fiber->resume($v);
    }
}""",
    expressions={kind: [f"pause(«{kind}»)"] for kind in "isao*"},
    statements=["«I» += pause(«i»);", "dump(Base::$shared, pause(«*»), «a»);", "«O» = pause(new Base);"])

IDS = Feature(statements=["var_dump(new class {} instanceof Base);", "dump(new Base, «o»);"])

LOADING = Feature(
    statements=["eval('$i0 = $i1;'); dump($i0, $i1);", "«I» += eval('return 2;');",
                "eval('unset($m);'); dump($m ?? 0);"])

ORDINARY = [INLINING, ESCAPES, COUNTED_LOOPS, STACKS, ENUMS, RECURSION, REFERENCES, NAMED_VARIABLES, JUMPS, SPREADS,
            TRAITS, SHORT_LOOPS, RECORDS]
# Files take these in turn. The optimiser assumes more in one that lacks a hazard.
HAZARDS: list[list[Feature]] = [
    [], [CALLBACKS, DESTRUCTORS, IDS], [MAGIC, HOOKS], [DESTRUCTORS], [IDS],
    [CALLBACKS, FIBERS, DESTRUCTORS, HOOKS, IDS], [CALLBACKS, MAGIC, LOADING]]
