--TEST--
Images count against memory_limit, and a tile lives as long as the image that uses it
--INI--
memory_limit=16M
--FILE--
<?php
var_dump(imagecreatetruecolor(20000, 20000));
var_dump(@imagecreatefromstring("GIF89a\x30\x75\x30\x75\x80\0\0\0\0\0\xFF\xFF\xFF,\0\0\0\0\x30\x75\x30\x75\0\2\2D\1\0;"));
for ($i = 0; $i < 10; $i++) $image = imagecreatetruecolor(1000, 1000);
$tile = imagecreatetruecolor(1, 1);
imagesetpixel($tile, 0, 0, 7);
imagesettile($image, $tile);
unset($tile);
imagesetpixel($image, 5, 5, IMG_COLOR_TILED);
var_dump(imagecolorat($image, 5, 5));
?>
--EXPECTF--
Warning: imagecreatetruecolor(): The image needs more than the allowed memory size of 16777216 bytes in %s on line 2
bool(false)
bool(false)
int(7)
