--TEST--
intl sorts, splits, rewrites and converts text
--FILE--
<?php
require __DIR__ . '/attempt.inc';
function sorted(string $locale, string $method, array $words, ...$flags) {
    new Collator($locale)->$method($words, ...$flags);
    return $words;
}
function parts(IntlBreakIterator $breaks, string $text) {
    $breaks->setText($text);
    return [iterator_to_array($breaks->getPartsIterator(IntlPartsIterator::KEY_LEFT)), iterator_to_array(clone $breaks)];
}
class Escaper extends UConverter {
    public function fromUCallback($reason, $source, $codePoint, &$error): string|int|array|null {
        $error = U_ZERO_ERROR;
        return $reason == self::REASON_UNASSIGNED ? ['&#', "$codePoint", 59] : null;
    }
}
$words = ['z', 'ä', 'B', '10', '9', 'a'];
attempt(
    fn() => [sorted('de', 'sort', $words), sorted('sv', 'sortWithSortKeys', $words), sorted('de', 'asort', $words, Collator::SORT_STRING)],
    fn() => sorted('en', 'sort', ['3', '2a', 1.5], Collator::SORT_NUMERIC),
    fn() => [($points = IntlBreakIterator::createCodePointInstance())->setText('aé😀'), $points->next(2), $points->getLastCodePoint()],
    fn() => collator_compare(collator_create('en'), 'a', "\xff"),
    fn() => [grapheme_strpos('äa', 'a', locale: 'sv-u-ks-level1'), grapheme_strpos('äa', 'a', locale: 'de-u-ks-level1')],
    fn() => [grapheme_strrpos('😀aaa', 'aa'), grapheme_strripos('éAéa', 'a', -2), grapheme_strlen("🇩🇪🇫🇷e\u{301}")],
    fn() => parts(IntlBreakIterator::createWordInstance('th'), 'ภาษาไทย ok'),
    fn() => parts(IntlBreakIterator::createCodePointInstance(), 'aé😀'),
    fn() => parts(new IntlRuleBasedBreakIterator(new IntlRuleBasedBreakIterator('[a-z]+;')->getBinaryRules(), true), 'ab1'),
    fn() => transliterator_transliterate('Any-Latin; Latin-ASCII; Lower', 'Привет, 北京'),
    fn() => strlen(Transliterator::create('Hex')->transliterate(str_repeat('é', 300))),
    fn() => Transliterator::createFromRules('a <> b;', Transliterator::REVERSE)->transliterate('bbb', 1, 2),
    fn() => Transliterator::create('Nothing'),
    fn() => [idn_to_ascii('Bücher.example'), idn_to_utf8('xn--bcher-kva.example'), idn_to_ascii('-a.b', idna_info: $info), $info],
    fn() => [new Spoofchecker()->areConfusable('paypal', 'pаypal'), new Spoofchecker()->isSuspicious('pаypal')],
    fn() => [bin2hex(UConverter::transcode('日本', 'EUC-KR', 'UTF-8')), new Escaper('ascii', 'utf-8')->convert('a€b')],
    fn() => UConverter::transcode('a', 'nothing', 'utf-8'),
    fn() => [IntlChar::charName('€'), IntlChar::toupper('é'), IntlChar::charFromName('SNOWMAN'), IntlChar::isalpha(0x4E00), IntlChar::digit('f', 16)],
    fn() => IntlChar::ord('ab'),
);
--EXPECT--
[["9","10","a","ä","B","z"],["10","9","a","B","z","ä"],{"3":"10","4":"9","5":"a","1":"ä","2":"B","0":"z"}]
["2a",1.5,"3"]
[true,3,128512]
false [collator_compare(): Error converting second argument to UTF-16: U_INVALID_CHAR_FOUND]
[1,0]
[2,1,3]
[{"0":"ภาษา","12":"ไทย","21":" ","22":"ok"},[0,12,21,22,24]]
[{"0":"a","1":"é","3":"😀"},[0,1,3,7]]
[{"0":"ab","2":"1"},[0,2,3]]
"privet, bei jing"
1800
"bab"
null [Transliterator::create(): unable to open ICU transliterator with id "Nothing": U_INVALID_ID]
["xn--bcher-kva.example","bücher.example",false,{"result":"-a.b","isTransitionalDifferent":false,"errors":8}]
[true,true]
["eceddce2","a&#8364;b"]
false [UConverter::transcode(): Error setting encoding: 4 - U_FILE_ACCESS_ERROR: U_FILE_ACCESS_ERROR]
["EURO SIGN","É",9731,true,15]
null [IntlChar::ord(): Passing a UTF-8 character for codepoint requires a string which is exactly one UTF-8 codepoint long.: U_ILLEGAL_ARGUMENT_ERROR]
