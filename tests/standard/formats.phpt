--TEST--
INI files, pictures, meta tags and mail are read and written
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "! $message\n"; });
function show(...$values) { echo json_encode($values, JSON_UNESCAPED_SLASHES | JSON_INVALID_UTF8_SUBSTITUTE), "\n"; }
function attempt(Closure $action) {
    try { show($action()); } catch (Throwable $error) { echo $error::class, ": ", $error->getMessage(), "\n"; }
}
$home = tempnam(__DIR__, "tusk");
unlink($home);
mkdir($home);
chdir($home);

define("LIMIT", 12);
putenv("WHO=world");
$settings = "\xEF\xBB\xBF" . <<<'INI'
    ; a comment
    plain = some words  ; another
    quoted = "a \"b\" ${WHO}" 'raw ${WHO}'
    fallback = ${UNSET_VARIABLE:-none given}
    [first section]
    flags = (LIMIT | 1) & ~4
    switch = On
    nothing = null
    list[] = 1.5
    list[key] = "C:\folder\"
    INI . "\r\n";
foreach ([INI_SCANNER_NORMAL, INI_SCANNER_RAW, INI_SCANNER_TYPED] as $mode) show(parse_ini_string($settings, true, $mode));
file_put_contents("broken.ini", "a = 1\nb = (2\n");
show(parse_ini_file("broken.ini"), parse_ini_string('a = "open'), parse_ini_string("yes = 1"));

$pictures = [
    "GIF89a" . pack("vvC", 300, 200, 0xF7) . "\0\0",
    "\x89PNG\r\n\x1A\n" . pack("Na4NNC", 13, "IHDR", 640, 480, 8) . "\0\0\0\0",
    "\xFF\xD8\xFF\xE1" . pack("na4", 6, "Exif") . "\xFF\xFF\xC2" . pack("nCnnC", 8, 8, 20, 30, 3) . "\xFF\xDA\0\2",
    "BM" . pack("x12VVVvv", 40, 7, -9, 1, 24) . "\0\0",
    "RIFF" . pack("Va8VCV", 0, "WEBPVP8L", 5, 0x2F, 9 | 4 << 14) . "\0\0\0\0\0",
    "MM\0*" . pack("Nn" . "nnNN" . "nnNnn" . "N", 8, 2, 0x100, 4, 1, 70000, 0x101, 3, 1, 5, 0, 0),
    pack("vvv" . "CCx4vx8", 0, 1, 1, 0, 48, 32),
    "#define dot_width 2\n#define dot_height 3\n",
    "no picture, only some words",
];
foreach ($pictures as $picture) show(getimagesizefromstring($picture, $segments), $segments);
show(image_type_to_extension(IMAGETYPE_JPEG, false), image_type_to_mime_type(99));

show(get_meta_tags('data:,<META name="Key.Words" content="a, b"><meta content=x name=y></head><meta name="late">'));
show(bin2hex(hebrev("abc \xE0\xE1 (\xE2). def", 8)));
attempt(fn() => mail("to@example.org", "subject", "text", ["X-Note" => "a\r\nBcc: other@example.org"]));
ini_set("url_rewriter.tags", "a=href,form=");
output_add_rewrite_var("id", "a b");
echo '<a href="p?q=1#top">, <a href="//elsewhere.example/">, <form method=post>', "\n";
--EXPECT--
[{"plain":"some words","quoted":"a \"b\" worldraw ${WHO}","fallback":"none given","first section":{"flags":"9","switch":"1","nothing":"","list":{"0":"1.5","key":"C:\\folder\\"}}}]
[{"plain":"some words","quoted":"\"a \\\"b\\\" ${WHO}\" 'raw ${WHO}'","fallback":"${UNSET_VARIABLE:-none given}","first section":{"flags":"(LIMIT | 1) & ~4","switch":"On","nothing":"null","list":{"0":"1.5","key":"C:\\folder\\"}}}]
[{"plain":"some words","quoted":"a \"b\" worldraw ${WHO}","fallback":"none given","first section":{"flags":9,"switch":true,"nothing":null,"list":{"0":1.5,"key":"C:\\folder\\"}}}]
! syntax error, unexpected END_OF_LINE, expecting '^' or '|' or '&' or ')' in broken.ini on line 3

! syntax error, unexpected end of file, expecting TC_DOLLAR_CURLY or TC_QUOTED_STRING or '"' in Unknown on line 1

! syntax error, unexpected BOOL_TRUE in Unknown on line 1

[false,false,false]
[{"0":300,"1":200,"2":1,"3":"width=\"300\" height=\"200\"","bits":8,"channels":3,"mime":"image/gif","width_unit":"px","height_unit":"px"},[]]
[{"0":640,"1":480,"2":3,"3":"width=\"640\" height=\"480\"","bits":8,"mime":"image/png","width_unit":"px","height_unit":"px"},[]]
[{"0":30,"1":20,"2":2,"3":"width=\"30\" height=\"20\"","bits":8,"channels":3,"mime":"image/jpeg","width_unit":"px","height_unit":"px"},{"APP1":"Exif"}]
[{"0":7,"1":9,"2":6,"3":"width=\"7\" height=\"9\"","bits":24,"mime":"image/bmp","width_unit":"px","height_unit":"px"},[]]
[{"0":10,"1":5,"2":18,"3":"width=\"10\" height=\"5\"","bits":8,"mime":"image/webp","width_unit":"px","height_unit":"px"},[]]
[{"0":70000,"1":5,"2":8,"3":"width=\"70000\" height=\"5\"","mime":"image/tiff","width_unit":"px","height_unit":"px"},[]]
[{"0":256,"1":48,"2":17,"3":"width=\"256\" height=\"48\"","bits":32,"mime":"image/vnd.microsoft.icon","width_unit":"px","height_unit":"px"},[]]
[{"0":2,"1":3,"2":16,"3":"width=\"2\" height=\"3\"","mime":"image/xbm","width_unit":"px","height_unit":"px"},[]]
[false,[]]
["jpeg","application/octet-stream"]
[{"key_words":"a, b","y":"x"}]
["e1e0206162630a646566202e28e229"]
ValueError: Header "X-Note" contains CRLF characters that are used as a line separator and are not allowed in the header
<a href="p?q=1&id=a%20b#top">, <a href="//elsewhere.example/">, <form method=post><input type="hidden" name="id" value="a b" />
