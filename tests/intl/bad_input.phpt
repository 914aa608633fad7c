--TEST--
intl refuses what would crash ICU
--FILE--
<?php
require __DIR__ . '/attempt.inc';
class Meddler extends UConverter {
    public function fromUCallback($reason, $source, $codePoint, &$error): string|int|array|null {
        return $reason == self::REASON_UNASSIGNED ? (string) $this->setDestinationEncoding('utf-8') : null;
    }
}
$past = 5;
$within = 1;
attempt(
    fn() => new NumberFormatter('de', NumberFormatter::CURRENCY)->parseCurrency('EUR', $code, $past),
    fn() => new NumberFormatter('de', NumberFormatter::DECIMAL_COMPACT_SHORT)->parseCurrency('x 1', $code, $within),
    fn() => new NumberFormatter('de', NumberFormatter::SPELLOUT)->parseCurrency('zwei', $code),
    fn() => IntlDatePatternGenerator::create('en@calendar=x;a='),
    fn() => IntlDateFormatter::formatObject(new DateTime(), null, str_repeat('a', 20)),
    fn() => (clone new Meddler('ascii', 'utf-8'))->convert('a'),
);
try {
    new Meddler('ascii', 'utf-8')->convert('é');
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
--EXPECT--
false [NumberFormatter::parseCurrency(): Number parsing failed: U_PARSE_ERROR]
false [NumberFormatter::parseCurrency(): Number parsing failed: U_PARSE_ERROR]
false [NumberFormatter::parseCurrency(): Number parsing failed: U_PARSE_ERROR]
null [IntlDatePatternGenerator::create(): Error creating DateTimePatternGenerator: U_ILLEGAL_ARGUMENT_ERROR]
false [IntlDateFormatter::formatObject(): could not create DateFormat: U_ILLEGAL_ARGUMENT_ERROR]
"a"
Cannot use a UConverter from one of its own callbacks
