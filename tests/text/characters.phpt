--TEST--
Text is measured, cut, searched and matched by characters and graphemes
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "! $message\n"; });
function show(...$values) { echo json_encode($values, JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE), "\n"; }
function attempt(Closure $action) {
    try { show($action()); } catch (Throwable $error) { echo $error::class, ": ", $error->getMessage(), "\n"; }
}
$text = "Ünïcödé straße, 日本語 ΟΔΟΣ";
foreach (["UTF-8", "UTF-16LE", "UTF-32"] as $encoding) {
    $in = fn($text) => mb_convert_encoding($text, $encoding, "UTF-8");
    $out = fn($bytes) => mb_convert_encoding($bytes, "UTF-8", $encoding);
    $own = $in($text);
    show(mb_strlen($own, $encoding), mb_strwidth($own, $encoding), $out(mb_substr($own, 12, -3, $encoding)),
        $out(mb_strcut($own, 3, 9, $encoding)), $out(mb_str_split($own, 9, $encoding)),
        $out(mb_strimwidth($own, 8, 13, $in("…"), $encoding)), mb_stripos($own, $in("STRA"), 2, $encoding),
        mb_strrpos($own, $in("Ο"), 3, $encoding), mb_substr_count($own, $in(" "), $encoding));
}
foreach (range(MB_CASE_UPPER, MB_CASE_FOLD_SIMPLE) as $mode) show(mb_convert_case("$text ǆ o'neil", $mode));
show(mb_ucfirst("ǆé"), mb_lcfirst("ÉÉ"), mb_trim("\u{3000}é\u{A0}"), mb_rtrim("éaé", "é"), mb_str_pad("é", 6, "日本", STR_PAD_BOTH));
show(mb_substr("a\xFFb", 1), mb_strstr($text, "日", true), mb_strrichr($text, "Ö"), mb_convert_kana("ｶﾞｷ ａ１", "KVa"), mb_convert_kana("がぱ", "h"));
attempt(fn() => mb_strpos("é", "a", 2));
show(mb_ereg('(?<word>\w+), (\X)', $text, $groups), $groups, mb_eregi("ÜNÏ", $text), mb_ereg_match("nï", $text));
show(mb_ereg_replace('(\h)(é)', '\2\1', $text), mb_split('\s+', $text, 3), mb_ereg_replace_callback("[ïö]", fn($match) => "<$match[0]>", $text));
mb_ereg_search_init($text, "[éß]");
show(mb_ereg_search_pos(), mb_ereg_search_regs(), mb_ereg_search(), mb_ereg_search_getpos());
$family = "e\u{301}👨‍👩‍👧🇫🇷\r\nx";
show(grapheme_strlen($family), grapheme_str_split($family), grapheme_substr($family, 1, -2), grapheme_strpos($family, "x"));
show(grapheme_stripos($family, "É"), grapheme_extract($family, 4, GRAPHEME_EXTR_MAXBYTES, 0, $next), $next, grapheme_levenshtein("é", "e\u{301}x"));
foreach ([Normalizer::NFD, Normalizer::NFC, Normalizer::NFKD, Normalizer::NFKC_CF] as $form)
    show(bin2hex(Normalizer::normalize("Å\u{323}ﬁ한", $form)), normalizer_is_normalized("é", $form));
show(normalizer_normalize("\xFF"), intl_get_error_code(), bin2hex(Normalizer::getRawDecomposition("ǻ")));
--EXPECT--
[24,27,"ße, 日本語 Ο","ïcödé ",["Ünïcödé s","traße, 日本","語 ΟΔΟΣ"],"straße, 日本…",8,22,3]
[24,27,"ße, 日本語 Ο","nïcö",["Ünïcödé s","traße, 日本","語 ΟΔΟΣ"],"straße, 日本…",8,22,3]
[24,27,"ße, 日本語 Ο","Ün",["Ünïcödé s","traße, 日本","語 ΟΔΟΣ"],"straße, 日本…",8,22,3]
["ÜNÏCÖDÉ STRASSE, 日本語 ΟΔΟΣ Ǆ O'NEIL"]
["ünïcödé straße, 日本語 οδος ǆ o'neil"]
["Ünïcödé Straße, 日本語 Οδος ǅ O'neil"]
["ünïcödé strasse, 日本語 οδοσ ǆ o'neil"]
["ÜNÏCÖDÉ STRAßE, 日本語 ΟΔΟΣ Ǆ O'NEIL"]
["ünïcödé straße, 日本語 οδοσ ǆ o'neil"]
["Ünïcödé Straße, 日本語 Οδοσ ǅ O'neil"]
["ünïcödé straße, 日本語 οδοσ ǆ o'neil"]
["ǅé","éÉ","é","éa","日本é日本日"]
["?b","Ünïcödé straße, ","ödé straße, 日本語 ΟΔΟΣ","ガキ a1","ｶﾞﾊﾟ"]
ValueError: mb_strpos(): Argument #3 ($offset) must be contained in argument #1 ($haystack)
[true,{"0":"straße, 日","1":"straße","word":"straße"},true,false]
["Ünïcöéd straße, 日本語 ΟΔΟΣ",["Ünïcödé","straße,","日本語 ΟΔΟΣ"],"Ün<ï>c<ö>dé straße, 日本語 ΟΔΟΣ"]
[[9,2],["ß"],false,39]
[5,["é","👨‍👩‍👧","🇫🇷","\r\n","x"],"👨‍👩‍👧🇫🇷",4]
[0,"é",3,1]
["41cca3cc8aefac81e18492e185a1e186ab",false]
["e1baa0cc8aefac81ed959c",true]
["41cca3cc8a6669e18492e185a1e186ab",false]
["e1baa1cc8a6669ed959c",true]
[false,10,"c3a5cc81"]
