--TEST--
intl formats and parses numbers, lists and messages
--FILE--
<?php
require __DIR__ . '/attempt.inc';
date_default_timezone_set('Asia/Tokyo');
$decimal = new NumberFormatter('de_DE', NumberFormatter::DECIMAL);
$money = numfmt_create('en_US', NumberFormatter::CURRENCY);
$files = new MessageFormatter('ru', '{who}: {n, plural, one {# файл} few {# файла} other {# файлов}}');
attempt(
    fn() => [$decimal->format(1234567.891), $decimal->format(PHP_INT_MAX), $decimal->format(2.9, NumberFormatter::TYPE_INT32)],
    function () use ($decimal) { $at = 2; return [$decimal->parse('x 1.234,5!', offset: $at), $at]; },
    fn() => $decimal->parse('none'),
    fn() => [$decimal->getErrorCode(), $decimal->getErrorMessage()],
    fn() => numfmt_format($decimal, 1, 9),
    function () use ($decimal) {
        $copy = clone $decimal;
        $copy->setAttribute(NumberFormatter::FRACTION_DIGITS, 1);
        $copy->setSymbol(NumberFormatter::DECIMAL_SEPARATOR_SYMBOL, '·');
        $copy->setTextAttribute(NumberFormatter::POSITIVE_PREFIX, str_repeat('+', 300));
        return [ltrim($copy->format(5), '+'), strlen($copy->format(5)), $decimal->format(5), $decimal->getPattern()];
    },
    fn() => [$money->formatCurrency(-9.5, 'EUR'), $money->parseCurrency('£3.20', $code), $code],
    fn() => new NumberFormatter('fr', NumberFormatter::SPELLOUT)->format(91),
    fn() => new NumberFormatter('en', NumberFormatter::DECIMAL_COMPACT_SHORT)->format(1200),
    fn() => new NumberFormatter('xx', 1),
    fn() => NumberFormatter::create('en', 99),
    fn() => new IntlListFormatter('es', IntlListFormatter::TYPE_OR)->format(['siete', 1.5, 'ocho']),
    fn() => array_map(fn($n) => $files->format(['who' => 'Я', 'n' => $n]), [1, 3, 25]),
    fn() => (clone $files)->format(['n' => '21']),
    fn() => msgfmt_format_message('en', '{0,date,yyyy-MM-dd HH} {1,number,integer} {2} {3,ordinal}', [0, 2.7, 1234, 2]),
    fn() => MessageFormatter::formatMessage('en', '{at,date,long}', ['at' => new DateTimeImmutable('2020-02-29 12:00')]),
    fn() => MessageFormatter::formatMessage('en', '{at,date}', ['at' => 'soon']),
    fn() => MessageFormatter::formatMessage('en', '{a} {a,number}', ['a' => 1]),
    fn() => MessageFormatter::parseMessage('en', '{0} has {1,number} of {2,number}', 'Ann has 1,200 of 2.5'),
    fn() => new MessageFormatter('en', 'a {0,plural,one{x}'),
);
ini_set('intl.use_exceptions', 1);
attempt(fn() => $decimal->getAttribute(99));
--EXPECT--
["1.234.567,891","9.223.372.036.854.775.807","2"]
[1234.5,9]
false [NumberFormatter::parse(): Number parsing failed: U_PARSE_ERROR]
[9,"NumberFormatter::parse(): Number parsing failed: U_PARSE_ERROR"]
ValueError: numfmt_format(): Argument #3 ($type) must be a NumberFormatter::TYPE_* constant
["5·0",304,"5","#,##0.###"]
["-€9.50",3.2,"GBP"]
"quatre-vingt-onze"
"1.2K"
ValueError: NumberFormatter::__construct(): Argument #1 ($locale) "xx" is invalid
null [NumberFormatter::create(): number formatter creation failed: U_UNSUPPORTED_ERROR]
"siete, 1.5 u ocho"
["Я: 1 файл","Я: 3 файла","Я: 25 файлов"]
"{who}: 21 файл"
"1970-01-01 09 2 1234 2nd"
"February 29, 2020"
false [MessageFormatter::formatMessage(): The argument for key 'at' cannot be used as a date or time: U_ILLEGAL_ARGUMENT_ERROR]
false [MessageFormatter::formatMessage(): Inconsistent types declared for an argument: U_ARGUMENT_TYPE_MISMATCH]
["Ann",1200,2.5]
IntlException: MessageFormatter::__construct(): pattern syntax error (parse error at offset 12, after "a {0,plural,", before or at "one{x}") [MessageFormatter::__construct(): pattern syntax error (parse error at offset 12, after "a {0,plural,", before or at "one{x}"): U_PATTERN_SYNTAX_ERROR]
IntlException: NumberFormatter::getAttribute(): Error getting attribute value [NumberFormatter::getAttribute(): Error getting attribute value: U_UNSUPPORTED_ERROR]
