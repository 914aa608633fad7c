--TEST--
mbstring and iconv convert, check and detect encodings
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "! $message\n"; });
function show(...$values) { echo json_encode($values, JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE), "\n"; }
function attempt(Closure $action) {
    try { show($action()); } catch (Throwable $error) { echo $error::class, ": ", $error->getMessage(), "\n"; }
}
$samples = ["Grüße €" => ["UTF-16", "UTF-32LE", "UCS-2", "UTF-7", "UTF7-IMAP", "ISO-8859-15", "Windows-1252", "ASCII"],
    "日本語ｶﾞ\\~" => ["SJIS", "CP932", "EUC-JP", "CP51932", "JIS", "ISO-2022-JP", "CP50220", "CP50221"],
    "中文😀" => ["GB18030", "CP936", "EUC-CN", "HZ", "BIG-5", "EUC-TW", "UTF-16LE"],
    "한글a" => ["EUC-KR", "UHC", "ISO-2022-KR"], "Привет" => ["KOI8-R", "CP866", "Windows-1251"]];
foreach ($samples as $text => $encodings) {
    foreach ($encodings as $encoding) {
        $bytes = mb_convert_encoding($text, $encoding, "UTF-8");
        show($encoding, bin2hex($bytes), mb_convert_encoding($bytes, "UTF-8", $encoding), mb_strlen($bytes, $encoding),
            mb_check_encoding($bytes, $encoding), mb_check_encoding("$bytes\x81", $encoding));
    }
}
foreach (["none", "long", "entity", 0x2A] as $substitute) {
    mb_substitute_character($substitute);
    show(mb_convert_encoding("aé日", "ASCII"), mb_scrub("a\xE3\x81b\xFF"));
}
show(mb_convert_encoding(["k\xE9" => ["\xFC", 1]], "UTF-8", "ISO-8859-1"));
$record = (object) ["name" => "Jos\xE9", "tags" => ["\xE0"]];
show(mb_convert_variables("UTF-8", "UTF-8,ISO-8859-1", $record), $record);
foreach (["UTF-8", "SJIS", "EUC-JP", "JIS"] as $encoding)
    show(mb_detect_encoding(mb_convert_encoding("今日は良い天気です", $encoding, "UTF-8"), "ASCII,JIS,UTF-8,EUC-JP,SJIS", true));
show(mb_detect_encoding("\xFF", "UTF-8", true), mb_detect_encoding("plain"), mb_ord("😀"), mb_chr(0xD800), mb_chr(0xE9));
attempt(fn() => mb_strlen("a", "EBCDIC-1"));
attempt(fn() => mb_convert_encoding("é<", "HTML-ENTITIES"));
mb_parse_str("a%5B%5D=%C3%A9&b=%FF", $query);
show($query, mb_encode_numericentity("aé😀", [0x80, 0x10FFFF, 0, 0x1FFFFF]), mb_decode_numericentity("&#233;&#xE9", [0, 0xFFFF, 0, 0xFFFF]));
foreach (["B", "Q"] as $scheme) {
    $header = mb_encode_mimeheader("Re: " . str_repeat("Grüße 1 ", 8), "UTF-8", $scheme);
    $field = iconv_mime_encode("Subject", str_repeat("Grüße 1 ", 8), ["scheme" => $scheme]);
    show($header, mb_decode_mimeheader($header), $field, iconv_mime_decode_headers("$field\r\nTo: a\r\nTo: b"));
}
show(bin2hex(iconv("UTF-8", "CP1250", "žluť")), bin2hex(iconv("UTF-8", "UTF-16", "a")), iconv("UTF-8", "ASCII//IGNORE", "aéb"));
show(iconv("UTF-8", "ASCII//TRANSLIT", "€ß…"), iconv_strlen("aé"), iconv_substr("aéb", -2), iconv_strpos("éaé", "é", 1));
show(iconv("UTF-8", "ASCII", "é"), iconv("UTF-8", "UTF-16", "\xC3"), iconv("NOTHING", "UTF-8", ""));
$stream = fopen("php://memory", "w+");
$filter = stream_filter_append($stream, "convert.iconv.UTF-8/UTF-16BE", STREAM_FILTER_WRITE);
foreach (str_split("aéb") as $byte) fwrite($stream, $byte);
show(bin2hex(stream_get_contents($stream, offset: 0)));
--EXPECT--
["UTF-16","0047007200fc00df0065002020ac","Grüße €",7,true,false]
["UTF-32LE","4700000072000000fc000000df0000006500000020000000ac200000","Grüße €",7,true,false]
["UCS-2","0047007200fc00df0065002020ac","Grüße €",7,true,false]
["UTF-7","47722b4150774133772d65202b494b772d","Grüße €",7,true,false]
["UTF7-IMAP","4772264150774133772d652026494b772d","Grüße €",7,true,false]
["ISO-8859-15","4772fcdf6520a4","Grüße €",7,true,true]
["Windows-1252","4772fcdf652080","Grüße €",7,true,true]
["ASCII","47723f3f65203f","Gr??e ?",7,true,false]
["SJIS","93fa967b8ceab6de5c7e","日本語ｶﾞ\\~",7,true,false]
["CP932","93fa967b8ceab6de5c7e","日本語ｶﾞ\\~",7,true,false]
["EUC-JP","c6fccbdcb8ec8eb68ede5c7e","日本語ｶﾞ\\~",7,true,false]
["CP51932","c6fccbdcb8ec8eb68ede5c7e","日本語ｶﾞ\\~",7,true,false]
["JIS","1b2442467c4b5c386c1b2849365e1b28425c7e","日本語ｶﾞ\\~",7,true,false]
["ISO-2022-JP","1b2442467c4b5c386c1b28423f3f5c7e","日本語??\\~",7,true,false]
["CP50220","1b2442467c4b5c386c252c1b28425c7e","日本語ガ\\~",6,true,false]
["CP50221","1b2442467c4b5c386c1b2849365e1b28425c7e","日本語ｶﾞ\\~",7,true,false]
["GB18030","d6d0cec49439fc36","中文😀",3,true,false]
["CP936","d6d0cec43f","中文?",3,true,false]
["EUC-CN","d6d0cec43f","中文?",3,true,false]
["HZ","7e7b56504e447e7d3f","中文?",3,true,false]
["BIG-5","a4a4a4e53f","中文?",3,true,false]
["EUC-TW","c4e3c5c63f","中文?",3,true,false]
["UTF-16LE","2d4e87653dd800de","中文😀",3,true,false]
["EUC-KR","c7d1b1db61","한글a",3,true,false]
["UHC","c7d1b1db61","한글a",3,true,false]
["ISO-2022-KR","1b2429430e4751315b0f61","한글a",3,true,false]
["KOI8-R","f0d2c9d7c5d4","Привет",6,true,true]
["CP866","8fe0a8a2a5e2","Привет",6,true,true]
["Windows-1251","cff0e8e2e5f2","Привет",6,true,true]
["a","ab"]
["aU+E9U+65E5","a?b?"]
["a&#xE9;&#x65E5;","a?b?"]
["a**","a*b*"]
[{"ké":["ü",1]}]
["ISO-8859-1",{"name":"José","tags":["à"]}]
["UTF-8"]
["SJIS"]
["EUC-JP"]
["JIS"]
[false,"ASCII",128512,false,"é"]
ValueError: mb_strlen(): Argument #2 ($encoding) must be a valid encoding, "EBCDIC-1" given
! mb_convert_encoding(): Handling HTML entities via mbstring is deprecated; use htmlspecialchars, htmlentities, or mb_encode_numericentity/mb_decode_numericentity instead
["&eacute;<"]
[{"a":["é"],"b":"*"},"a&#233;&#128512;","éé"]
["Re: =?UTF-8?B?R3LDvMOfZSAxIEdyw7zDn2UgMSBHcsO8w59lIDEgR3LDvMOfZSAxIEdy?=\r\n =?UTF-8?B?w7zDn2UgMSBHcsO8w59lIDEgR3LDvMOfZSAxIEdyw7zDn2UgMSA=?=","Re: Grüße 1 Grüße 1 Grüße 1 Grüße 1 Grüße 1 Grüße 1 Grüße 1 Grüße 1 ","Subject: =?UTF-8?B?R3LDvMOfZSAxIEdyw7zDn2UgMSBHcsO8w59lIDEgR3LDvA==?=\r\n =?UTF-8?B?w59lIDEgR3LDvMOfZSAxIEdyw7zDn2UgMSBHcsO8w59lIDEgR3LDvA==?=\r\n =?UTF-8?B?w59lIDEg?=",{"Subject":"Grüße 1 Grüße 1 Grüße 1 Grüße 1 Grüße 1 Grüße 1 Grüße 1 Grüße 1 ","To":["a","b"]}]
["Re: =?UTF-8?Q?Gr=C3=BC=C3=9Fe=20=31=20Gr=C3=BC=C3=9Fe=20=31=20Gr=C3=BC?=\r\n =?UTF-8?Q?=C3=9Fe=20=31=20Gr=C3=BC=C3=9Fe=20=31=20Gr=C3=BC=C3=9Fe=20=31?=\r\n =?UTF-8?Q?=20Gr=C3=BC=C3=9Fe=20=31=20Gr=C3=BC=C3=9Fe=20=31=20Gr=C3=BC?=\r\n =?UTF-8?Q?=C3=9Fe=20=31=20?=","Re: Grüße 1 Grüße 1 Grüße 1 Grüße 1 Grüße 1 Grüße 1 Grüße 1 Grüße 1 ","Subject: =?UTF-8?Q?Gr=C3=BC=C3=9Fe=201=20Gr=C3=BC=C3=9Fe=201=20Gr=C3=BC?=\r\n =?UTF-8?Q?=C3=9Fe=201=20Gr=C3=BC=C3=9Fe=201=20Gr=C3=BC=C3=9Fe=201=20Gr?=\r\n =?UTF-8?Q?=C3=BC=C3=9Fe=201=20Gr=C3=BC=C3=9Fe=201=20Gr=C3=BC=C3=9Fe=201?=\r\n =?UTF-8?Q?=20?=",{"Subject":"Grüße 1 Grüße 1 Grüße 1 Grüße 1 Grüße 1 Grüße 1 Grüße 1 Grüße 1 ","To":["a","b"]}]
["9e6c759d","feff0061","ab"]
["EURss...",2,"éb",2]
! iconv(): Detected an illegal character in input string
! iconv(): Detected an incomplete multibyte character in input string
! iconv(): Wrong encoding, conversion from "NOTHING" to "UTF-8" is not allowed
[false,false,false]
["006100e90062"]
