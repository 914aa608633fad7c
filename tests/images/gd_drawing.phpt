--TEST--
Drawing, filters and transformations give PHP's pixels
--FILE--
<?php
function show(string $name, GdImage $image) {
    $pixels = '';
    for ($y = 0; $y < imagesy($image); $y++) for ($x = 0; $x < imagesx($image); $x++) $pixels .= imagecolorat($image, $x, $y) . ' ';
    echo $name, ' ', imagesx($image), 'x', imagesy($image), ' ', crc32($pixels), "\n";
}
$image = imagecreatetruecolor(40, 30);
imagefilledpolygon($image, [2, 2, 30, 5, 10, 25], 0x3366CC);
imageellipse($image, 20, 15, 30, 20, imagecolorallocatealpha($image, 255, 0, 0, 40));
imagestring($image, 2, 1, 1, 'tusk', 0xFFFFFF);
imagestringup($image, 1, 30, 28, 'up', 0x00FF00);
show('shapes', $image);
$tile = imagecreatetruecolor(2, 2);
imagesetpixel($tile, 0, 0, 0xFFFF00);
imagesettile($image, $tile);
imagefilledrectangle($image, 0, 20, 10, 29, IMG_COLOR_TILED);
imagesetstyle($image, [0xFF, 0xFF00]);
imageline($image, 0, 0, 39, 0, IMG_COLOR_STYLED);
show('patterns', $image);
imagefilter($image, IMG_FILTER_COLORIZE, 10, '20', 30);
imagefilter($image, IMG_FILTER_NEGATE);
imageflip($image, IMG_FLIP_BOTH);
show('filters', $image);
show('turned', imagerotate($image, 90, 0));
show('cropped', imagecrop($image, ['x' => 3, 'y' => 4, 'width' => 9, 'height' => 8]));
show('scaled', imagescale($image, 20, -1, IMG_NEAREST_NEIGHBOUR));
foreach ([fn() => imagecreate(0, 1), fn() => imagecolorallocate($image, 0, 256, 0), fn() => new GdImage,
          fn() => imagefilter($image, IMG_FILTER_BRIGHTNESS), fn() => imagecrop($image, ['x' => 1]),
          fn() => imagepolygon($image, [1, 2, 3], 0), fn() => imagepng($image, "a\0b")] as $call) {
    try { $call(); } catch (Error $error) { echo $error->getMessage(), "\n"; }
}
--EXPECT--
shapes 40x30 1247121406
patterns 40x30 1354029984
filters 40x30 2224052590
turned 30x40 3784922168
cropped 9x8 1103365178
scaled 20x15 2395029863
imagecreate(): Argument #1 ($width) must be greater than 0
imagecolorallocate(): Argument #3 ($green) must be between 0 and 255 (inclusive)
You cannot initialize a GdImage object except through helper functions
imagefilter() expects exactly 3 arguments, 2 given
imagecrop(): Argument #2 ($rectangle) must have a "y" key
imagepolygon(): Argument #2 ($points) must have an even number of elements
imagepng(): Argument #2 ($file) must not contain null bytes
