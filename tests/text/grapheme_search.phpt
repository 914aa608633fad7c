--TEST--
A search for graphemes ignores what the locale's collation does
--FILE--
<?php
foreach ([["Iıİi", "i"], ["Iıİi", "ı"], ["éa\u{200b}b", "ab"], ["éａ", "a"], ["éアあ", "あ"], ["éﬁ", "fi"], ["xe\u{301}", "e"]] as [$text, $sought]) {
    foreach (["", "tr_TR", "en-u-ks-level1", "en-u-ks-identic"] as $locale)
        echo json_encode([grapheme_strpos($text, $sought, 0, $locale), grapheme_stripos($text, $sought, 0, $locale)]);
    echo "\n";
}
echo grapheme_levenshtein("é", "e"), grapheme_levenshtein("é", "e", locale: "en-u-ks-level1"), "\n";
--EXPECT--
[3,0][3,2][0,0][3,0]
[1,1][1,0][1,1][1,1]
[1,1][1,1][1,1][false,1]
[false,1][false,1][1,1][false,1]
[2,1][2,1][1,1][2,1]
[false,1][false,1][1,1][false,1]
[false,false][false,false][1,false][false,false]
10
