--TEST--
Legacy character sets have PHP's tables, and detection has its list of common characters
--FILE--
<?php
$bytes = array_map(chr(...), range(0, 255));
foreach (["latin-9", "csKOI8R", "MacCyrillic", "MacGreek", "IBM037", "IBM-1141", "CP864", "cp858", "VISCII", "windows-874"] as $name)
    echo $name, " ", crc32(implode(",", array_map(fn ($byte) => @iconv($name, "UTF-8", $byte), $bytes))), "\n";
foreach ([["CP1258", "Tiếng Việt"], ["BIG5-HKSCS", "Ê̄Êa𧉧"], ["SHIFT_JISX0213", "か゚か𠮟"], ["EUC-JISX0213", "æ̀𠮟"], ["JOHAB", "한글"],
          ["SJIS", "¥あ"], ["CP932", "①髙"], ["IBM500", "Az[0]"], ["EUC-TW", "丨中"], ["GB18030", "€𠀀ḿ"]] as [$name, $text]) {
    $encoded = iconv("UTF-8", $name, $text);
    echo $name, " ", bin2hex($encoded), " ", iconv($name, "UTF-8", $encoded), " ", iconv_strlen($encoded, $name), "\n";
}
var_dump(@iconv("GBK", "UTF-8", "\xd6\xd0\xd6"));
$points = implode(array_map(mb_chr(...), [...range(0xA0, 0x33FF), ...range(0xE000, 0xFFFD), 0x20B9F]));
foreach (["BIG-5", "CP950", "CP936", "GB18030", "GB18030-2022", "SJIS-win", "SJIS-2004", "EUC-JP-2004", "CP51932", "EUC-KR"] as $name) {
    $encoded = mb_convert_encoding($points, $name, "UTF-8");
    echo $name, " ", crc32($encoded), " ", crc32(mb_convert_encoding($encoded, "UTF-8", $name)), "\n";
}
$candidates = ["UTF-8", "SJIS", "EUC-JP", "BIG-5", "CP936", "EUC-KR", "Windows-1251", "ISO-8859-2"];
foreach (["Ünal Şahin", "Ștefan", "नमस्ते", "東京都", "繁體中文", "简体", "안녕", "Привет", "gęślą"] as $text)
    echo implode(" ", array_map(fn ($name) => mb_detect_encoding(mb_convert_encoding($text, $name, "UTF-8"), $candidates, true), $candidates)), "\n";
--EXPECT--
latin-9 2268569552
csKOI8R 2739376078
MacCyrillic 1747230400
MacGreek 3944283658
IBM037 2844772723
IBM-1141 1375644542
CP864 3246772234
cp858 3530354473
VISCII 4177197774
windows-874 2471580125
CP1258 5469eaec6e67205669eaf274 Tiếng Việt 10
BIG5-HKSCS 88628866618745 Ê̄Êa𧉧 5
SHIFT_JISX0213 82f582a99873 か゚か𠮟 4
EUC-JISX0213 abc4cfd4 æ̀𠮟 3
JOHAB d0658b69 한글 2
SJIS 5c82a0 ¥あ 2
CP932 8740fbfc ①髙 2
IBM500 c1a94af05a Az[0] 5
EUC-TW 8ea3a1a1c4e3 丨中 2
GB18030 a2e395328236a8bc €𠀀ḿ 3
bool(false)
BIG-5 2027466245 4108646498
CP950 327127539 1705917121
CP936 3879387959 3172981122
GB18030 18895027 2372377504
GB18030-2022 4088266086 2372377504
SJIS-win 167329050 344902626
SJIS-2004 2914155500 3521893658
EUC-JP-2004 4253344091 1256705651
CP51932 723914011 2846413225
EUC-KR 2141971025 2301076778
Windows-1251 UTF-8 SJIS UTF-8 UTF-8 UTF-8 UTF-8 SJIS
UTF-8 UTF-8 UTF-8 UTF-8 UTF-8 UTF-8 UTF-8 UTF-8
UTF-8 UTF-8 UTF-8 UTF-8 UTF-8 UTF-8 UTF-8 UTF-8
UTF-8 SJIS EUC-JP BIG-5 CP936 CP936 UTF-8 UTF-8
UTF-8 SJIS EUC-JP BIG-5 CP936 EUC-KR UTF-8 UTF-8
UTF-8 SJIS EUC-JP BIG-5 EUC-JP UTF-8 UTF-8 UTF-8
UTF-8 UTF-8 UTF-8 UTF-8 UTF-8 EUC-JP UTF-8 UTF-8
UTF-8 SJIS EUC-JP EUC-JP EUC-JP EUC-KR EUC-KR UTF-8
UTF-8 UTF-8 EUC-JP UTF-8 UTF-8 UTF-8 UTF-8 Windows-1251
