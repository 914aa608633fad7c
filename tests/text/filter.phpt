--TEST--
Values are validated and sanitized
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "! $message\n"; });
function show(...$values) { echo json_encode($values, JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE), "\n"; }
function attempt(Closure $action) {
    try { show($action()); } catch (Throwable $error) { echo $error::class, ": ", $error->getMessage(), "\n"; }
}
$cases = [
    FILTER_VALIDATE_INT => [" 42 ", "-0", "042", "9223372036854775808", "-9223372036854775808", "1e3", 7.0],
    FILTER_VALIDATE_FLOAT => ["1.5e3", ".5", "1,000", "1e999", "-"],
    FILTER_VALIDATE_BOOL => ["Yes", "off", "", "maybe"],
    FILTER_VALIDATE_EMAIL => ["a.b@example.org", "a..b@example.org", "\"a@b\"@example.org", "a@localhost", "a@[1.2.3.4]"],
    FILTER_VALIDATE_URL => ["https://u:p@example.org:80/a?b#c", "example.org", "http://-a.org", "mailto:a@b", "http://[::1]/"],
    FILTER_VALIDATE_IP => ["1.2.3.4", "01.2.3.4", "::ffff:1.2.3.4", "1::2::3"],
    FILTER_VALIDATE_MAC => ["01-23-45-67-89-ab", "0123.4567.89ab", "01:23-45:67:89:ab"],
    FILTER_SANITIZE_SPECIAL_CHARS => ["<a href='x'>\n"],
    FILTER_SANITIZE_ENCODED => ["a b/é"],
    FILTER_SANITIZE_NUMBER_INT => ["+1.5e-3x"],
];
foreach ($cases as $filter => $values) show(filter_var($values, $filter, FILTER_REQUIRE_ARRAY | FILTER_NULL_ON_FAILURE));
show(filter_var("0x1F", FILTER_VALIDATE_INT, FILTER_FLAG_ALLOW_HEX), filter_var("1,000.5", FILTER_VALIDATE_FLOAT, FILTER_FLAG_ALLOW_THOUSAND));
foreach (["10.0.0.1", "127.0.0.1", "100.64.0.1", "fd00::1", "2a00::1"] as $address)
    show(...array_map(fn($flag) => filter_var($address, FILTER_VALIDATE_IP, $flag), [FILTER_FLAG_NO_PRIV_RANGE, FILTER_FLAG_NO_RES_RANGE, FILTER_FLAG_GLOBAL_RANGE]));
show(filter_var_array(["age" => "200", "name" => "ann", "tags" => "a"], [
    "age" => ["filter" => FILTER_VALIDATE_INT, "options" => ["max_range" => 150, "default" => -1]],
    "name" => ["filter" => FILTER_CALLBACK, "options" => ucfirst(...)],
    "tags" => ["filter" => FILTER_VALIDATE_REGEXP, "flags" => FILTER_FORCE_ARRAY, "options" => ["regexp" => "/^a/"]],
    "absent" => FILTER_DEFAULT,
]));
attempt(fn() => filter_var("x", FILTER_VALIDATE_INT, FILTER_THROW_ON_FAILURE));
attempt(fn() => filter_var("x", 1));
show(filter_input(INPUT_GET, "a"), filter_has_var(INPUT_POST, "a"), filter_id("int"));
--EXPECT--
[[42,0,null,null,-9223372036854775808,null,7]]
[[1500,0.5,null,null,null]]
[[true,false,false,null]]
[["a.b@example.org",null,"\"a@b\"@example.org",null,"a@[1.2.3.4]"]]
[["https://u:p@example.org:80/a?b#c",null,null,"mailto:a@b","http://[::1]/"]]
[["1.2.3.4",null,"::ffff:1.2.3.4",null]]
[["01-23-45-67-89-ab","0123.4567.89ab",null]]
[["&#60;a href=&#39;x&#39;&#62;&#10;"]]
[["a%20b%2F%C3%A9"]]
[["+15-3"]]
[31,1000.5]
[false,"10.0.0.1",false]
["127.0.0.1",false,false]
["100.64.0.1","100.64.0.1",false]
[false,"fd00::1",false]
["2a00::1","2a00::1","2a00::1"]
[{"age":-1,"name":"Ann","tags":["a"],"absent":null}]
Filter\FilterFailedException: filter validation failed: filter int not satisfied by 'x'
! filter_var(): Unknown filter with ID 1
[false]
[null,false,257]
