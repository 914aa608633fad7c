--TEST--
Relative dates follow the clock through a change to or from summer time
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "! $message\n"; });
function show(...$values) { echo json_encode($values, JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE), "\n"; }
function attempt(Closure $action) {
    try { show($action()); } catch (Throwable $error) { echo $error::class, ": ", $error->getMessage(), "\n"; }
}
$zone = new DateTimeZone("Europe/Amsterdam");
$night = new DateTimeImmutable("2005-10-30 01:30", $zone);
foreach (["+1 hour", "+2 hours", "this week", "last week", "sunday next week", "yesterday 14:00", "saturday"] as $text)
    show($text, $night->modify($text)->format("D c T"));
show($night->add(new DateInterval("PT2H"))->format("c"), $night->setTime(2, 30)->format("c"), (new DateTime("2005-10-30 02:30", $zone))->format("c"));
show((new DateTime("2020-01-01 +04:00"))->format("T e"), date_parse_from_format("z Y", "16 2016")["errors"]);
--EXPECT--
["+1 hour","Sun 2005-10-30T02:30:00+02:00 CEST"]
["+2 hours","Sun 2005-10-30T03:30:00+01:00 CET"]
["this week","Mon 2005-10-24T01:30:00+02:00 CEST"]
["last week","Mon 2005-10-17T01:30:00+02:00 CEST"]
["sunday next week","Sun 2005-11-06T00:00:00+01:00 CET"]
["yesterday 14:00","Sat 2005-10-29T14:00:00+02:00 CEST"]
["saturday","Sat 2005-11-05T00:00:00+01:00 CET"]
["2005-10-30T02:30:00+01:00","2005-10-30T02:30:00+02:00","2005-10-30T02:30:00+01:00"]
["GMT+0400 +04:00",["A 'day of year' can only come after a year has been found"]]
