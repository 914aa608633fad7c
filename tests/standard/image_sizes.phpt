--TEST--
getimagesize() reads SVG, compressed Flash, and XBM after a long comment
--FILE--
<?php
$pictures = [
    '<svg width="4" height="5px"/>',
    '<?xml version="1.0"?><!-- <a> --><!DOCTYPE svg [<!ENTITY e "x">]><s:svg xmlns:s="u" height = \'5\' width="4cm"/>',
    '<svg width="100%" height="5"/>',
    '<svg stroke-width="4" height="5"/>',
    '<html><svg width="4" height="5"/></html>',
    "CWS\6\0\0\0\0" . gzcompress("\x78\0\5\x5f\0\0\x0f\xa0\0" . hash('sha512', '')),
    'CWS' . str_repeat('x', 100),
    str_repeat("/* comment */\n", 2000) . "#define a_width 3\n#define a_height 4\n",
];
foreach ($pictures as $picture) echo json_encode(getimagesizefromstring($picture), JSON_UNESCAPED_SLASHES), "\n";
echo image_type_to_extension(IMAGETYPE_SVG), "\n";
--EXPECT--
{"0":4,"1":5,"2":21,"3":"width=\"4\" height=\"5\"","mime":"image/svg+xml","width_unit":"px","height_unit":"px"}
{"0":4,"1":5,"2":21,"mime":"image/svg+xml","width_unit":"cm","height_unit":"px"}
false
false
false
{"0":550,"1":400,"2":13,"3":"width=\"550\" height=\"400\"","mime":"application/x-shockwave-flash","width_unit":"px","height_unit":"px"}
false
{"0":3,"1":4,"2":16,"3":"width=\"3\" height=\"4\"","mime":"image/xbm","width_unit":"px","height_unit":"px"}
.svg
