--TEST--
GMP and BCMath calculate with numbers of any size
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "! $message\n"; });
function show(...$values) { echo json_encode($values, JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE), "\n"; }
function attempt(Closure $action) {
    try { show($action()); } catch (Throwable $error) { echo $error::class, ": ", $error->getMessage(), "\n"; }
}
$big = gmp_pow(3, 100) - gmp_init("0xFF") * 2;
show("$big", gmp_strval($big % 1000, 16), (string) ($big >> 150), (string) -gmp_fact(25), $big > PHP_INT_MAX, (int) gmp_sqrt(99));
show(array_map(strval(...), [...gmp_div_qr(-7, 2, GMP_ROUND_MINUSINF), ...gmp_gcdext(12, 42), gmp_powm(2, $big, 1009), gmp_nextprime($big)]));
show(bin2hex(gmp_export(0x010203, 2, GMP_LSW_FIRST | GMP_BIG_ENDIAN)), (string) gmp_import("\1\2"), gmp_popcount($big), serialize(gmp_init(255)));
attempt(fn() => $big / 0);
attempt(fn() => gmp_add("1.5", 1));
attempt(fn() => $big + []);
show(bcadd("99999999999999999999.995", "0.005", 2), bcsub("0.1", "1", 3), bcmul("-0.001", "0.1", 2), bcdiv("1", "3", 30), bcmod("-7.5", "2", 1));
show(bcpow("1.1", "-3", 8), bcsqrt("2", 25), bcpowmod("4", "13", "497"), bccomp("1.001", "1.002", 2), bcfloor("-0.5"), bcdivmod("7", "-2"));
foreach (RoundingMode::cases() as $mode) show(bcround("-2.5", 0, $mode), bcround("1350", -2, $mode), bcround("0.004", 2, $mode));
attempt(fn() => bcadd("1e3", "1"));
$price = new BcMath\Number("19.90");
show($price * 3 + "0.005", $price / 8, $price ** 2, $price->sqrt(), $price <=> 20, unserialize(serialize($price)));
attempt(fn() => $price->scale = 1);

// The decimal routines for sums and short factors agree with GMP.
mt_srand(1);
$random = fn() => (mt_rand(0, 1) ? "-" : "") . mt_rand(1, 9) . implode(array_map(fn() => [0, 9, mt_rand(0, 9)][mt_rand(0, 2)], range(0, mt_rand(0, 30))));
$agreements = 0;
for ($round = 0; $round < 500; $round++) {
    [$left, $right] = [$random(), $random()];
    foreach (["bcadd" => "gmp_add", "bcsub" => "gmp_sub", "bcmul" => "gmp_mul", "bcdiv" => "gmp_div_q", "bcmod" => "gmp_div_r"] as $decimal => $binary)
        $agreements += $decimal($left, $right) === (string) $binary($left, $right);
}
show($agreements);
--EXPECT--
["515377520732011331036461129765621272702107521491","1eb","361","-15511210043330985984000000",true,9]
[{"0":"-4","1":"1","g":"6","s":"-3","t":"1","2":"421","3":"515377520732011331036461129765621272702107521583"}]
["02030001","258",85,"O:3:\"GMP\":1:{i:0;s:2:\"ff\";}"]
DivisionByZeroError: Division by zero
ValueError: gmp_add(): Argument #1 ($num1) is not an integer string
TypeError: Number must be of type GMP|string|int, array given
["100000000000000000000.00","-0.900","0.00","0.333333333333333333333333333333","-1.5"]
["0.75131480","1.4142135623730950488016887","445",0,"-1",["-3","1"]]
["-3","1400","0.00"]
["-2","1300","0.00"]
["-2","1400","0.00"]
["-3","1300","0.00"]
["-2","1300","0.00"]
["-3","1400","0.01"]
["-3","1300","0.00"]
["-2","1400","0.01"]
ValueError: bcadd(): Argument #1 ($num1) is not well-formed
[{"value":"59.705","scale":3},{"value":"2.4875","scale":4},{"value":"396.0100","scale":4},{"value":"4.460941604639","scale":12},-1,{"value":"19.90","scale":2}]
Error: Cannot modify readonly property BcMath\Number::$scale
[2500]
