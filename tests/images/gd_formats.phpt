--TEST--
Images survive each format and stream, and damaged ones are refused
--FILE--
<?php
set_error_handler(function ($level, $message) { if (error_reporting() & $level) echo trim($message), "\n"; });
$image = imagecreatetruecolor(16, 8);
imagefilledrectangle($image, 8, 0, 15, 7, 0xFFFFFF);
foreach (['png', 'gif', 'jpeg', 'bmp', 'webp'] as $format) {
    $stream = fopen('php://memory', 'w+');
    "image$format"($image, $stream);
    $bytes = stream_get_contents($stream, null, 0);
    foreach ([imagecreatefromstring($bytes), "imagecreatefrom$format"('data:;base64,' . base64_encode($bytes))] as $copy) {
        $is_light = fn($x) => (int) (imagecolorsforindex($copy, imagecolorat($copy, $x, 4))['red'] > 127);
        echo $format, ' ', imagesx($copy), 'x', imagesy($copy), ' ', $is_light(2), $is_light(13), ' ';
    }
    var_dump(@imagecreatefromstring(substr($bytes, 0, 20)));
}
$path = tempnam(sys_get_temp_dir(), 'gd');
file_put_contents($path, "/* XPM */\nstatic char *a[] = {\n\"2 1 2 1\",\n\". c #FF0000\",\n\"x c #0000FF\",\n\"x.\"};\n");
$copy = imagecreatefromxpm($path);
echo json_encode(imagecolorsforindex($copy, imagecolorat($copy, 0, 0))), "\n";
file_put_contents($path, pack('V4', 1, 65, 2, 1) . "\1\0");
echo imagefontwidth(imageloadfont($path)), "\n";
unlink($path);
var_dump(imagecreatefromstring('this is not a picture'), imagecreatefromgif('data:,text'));
var_dump(imagettfbbox(10, 0, '/no/such/font.ttf', 'a'));
--EXPECT--
png 16x8 01 png 16x8 01 bool(false)
gif 16x8 01 gif 16x8 01 bool(false)
jpeg 16x8 01 jpeg 16x8 01 bool(false)
bmp 16x8 01 bmp 16x8 01 bool(false)
webp 16x8 01 webp 16x8 01 bool(false)
{"red":0,"green":0,"blue":255,"alpha":0}
2
imagecreatefromstring(): Data is not in a recognized format
imagecreatefromgif(): "data:,text" is not a valid GIF file
bool(false)
bool(false)
imagettfbbox(): Could not find/open font
bool(false)
