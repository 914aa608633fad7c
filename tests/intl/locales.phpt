--TEST--
intl takes locales apart, matches and names them, and reads their bundles
--FILE--
<?php
require __DIR__ . '/attempt.inc';
$german = new ResourceBundle('de', 'ICUDATA-region');
attempt(
    fn() => array_map(Locale::parseLocale(...), ['sl-Latn-IT-nedis-x-one-two', 'I-KLINGON', 'x-ab']),
    fn() => Locale::composeLocale(['language' => 'en', 'region' => 'US', 'variant' => ['a1', 'b2'], 'private1' => 'p']),
    fn() => Locale::composeLocale(['language' => 1]),
    fn() => [Locale::getKeywords('de@currency=EUR;collation=phonebook'), Locale::getAllVariants('sl_IT_nedis_rozaj')],
    fn() => [Locale::getDisplayName('zh_Hant_TW', 'fr'), Locale::getDisplayLanguage('i-lux', 'de'), Locale::getDisplayRegion('i-lux')],
    fn() => [Locale::canonicalize('EN-us.utf8'), Locale::addLikelySubtags('sr'), Locale::isRightToLeft('he')],
    fn() => [Locale::filterMatches('de-CH-1996', 'de_ch'), Locale::filterMatches('den', 'de')],
    fn() => [Locale::lookup(['de', 'de-CH'], 'de-CH-x-a1'), Locale::lookup(['fr'], 'de', true, 'en')],
    fn() => Locale::acceptFromHttp('xx, pt-BR;q=0.5, da;q=0.8'),
    fn() => Locale::getRegion(str_repeat('a', 200)),
    fn() => [$german['Countries']['FR'], count($german['Countries']) > 200, key(iterator_to_array($german['Countries']))],
    fn() => $german->get('absent'),
    fn() => in_array('sw_KE', ResourceBundle::getLocales('')),
    fn() => new ResourceBundle('de', __DIR__ . '/absent'),
);
--EXPECT--
[{"language":"sl","script":"Latn","region":"IT","variant0":"NEDIS","private0":"one","private1":"two"},{"grandfathered":"I-KLINGON"},{"private0":"ab"}]
"en_US_a1_b2_x_p"
false [Locale::composeLocale(): parameter array element is not a string: U_ILLEGAL_ARGUMENT_ERROR]
[{"collation":"phonebook","currency":"EUR"},["NEDIS","ROZAJ"]]
["chinois (traditionnel, Taïwan)","Luxemburgisch",false]
["en_US","sr_Cyrl_RS",true]
[true,false]
["de-CH","en"]
"da"
null [Locale::getRegion(): Locale string too long, should be no longer than 156 characters: U_ILLEGAL_ARGUMENT_ERROR]
["Frankreich",true,"001"]
null [ResourceBundle::get(): Cannot load resource element 'absent': U_MISSING_RESOURCE_ERROR]
true
IntlException: ResourceBundle::__construct(): Cannot load libICU resource bundle [ResourceBundle::__construct(): Cannot load libICU resource bundle: U_MISSING_RESOURCE_ERROR]
