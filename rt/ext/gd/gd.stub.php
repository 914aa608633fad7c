<?php

declare(heavy=1);

const IMG_AVIF = 256;
const IMG_GIF = 1;
const IMG_JPG = 2;
const IMG_JPEG = 2;
const IMG_PNG = 4;
const IMG_WBMP = 8;
const IMG_XPM = 16;
const IMG_WEBP = 32;
const IMG_BMP = 64;
const IMG_TGA = 128;
const IMG_WEBP_LOSSLESS = 101;
const IMG_COLOR_TILED = -5;
const IMG_COLOR_STYLED = -2;
const IMG_COLOR_BRUSHED = -3;
const IMG_COLOR_STYLEDBRUSHED = -4;
const IMG_COLOR_TRANSPARENT = -6;
const IMG_ARC_ROUNDED = 0;
const IMG_ARC_PIE = 0;
const IMG_ARC_CHORD = 1;
const IMG_ARC_NOFILL = 2;
const IMG_ARC_EDGED = 4;
const IMG_GD2_RAW = 1;
const IMG_GD2_COMPRESSED = 2;
const IMG_FLIP_HORIZONTAL = 1;
const IMG_FLIP_VERTICAL = 2;
const IMG_FLIP_BOTH = 3;
const IMG_EFFECT_REPLACE = 0;
const IMG_EFFECT_ALPHABLEND = 1;
const IMG_EFFECT_NORMAL = 2;
const IMG_EFFECT_OVERLAY = 3;
const IMG_EFFECT_MULTIPLY = 4;
const IMG_CROP_DEFAULT = 0;
const IMG_CROP_TRANSPARENT = 1;
const IMG_CROP_BLACK = 2;
const IMG_CROP_WHITE = 3;
const IMG_CROP_SIDES = 4;
const IMG_CROP_THRESHOLD = 5;
const IMG_BELL = 1;
const IMG_BESSEL = 2;
const IMG_BILINEAR_FIXED = 3;
const IMG_BICUBIC = 4;
const IMG_BICUBIC_FIXED = 5;
const IMG_BLACKMAN = 6;
const IMG_BOX = 7;
const IMG_BSPLINE = 8;
const IMG_CATMULLROM = 9;
const IMG_GAUSSIAN = 10;
const IMG_GENERALIZED_CUBIC = 11;
const IMG_HERMITE = 12;
const IMG_HAMMING = 13;
const IMG_HANNING = 14;
const IMG_MITCHELL = 15;
const IMG_POWER = 17;
const IMG_QUADRATIC = 18;
const IMG_SINC = 19;
const IMG_NEAREST_NEIGHBOUR = 16;
const IMG_WEIGHTED4 = 21;
const IMG_TRIANGLE = 20;
const IMG_AFFINE_TRANSLATE = 0;
const IMG_AFFINE_SCALE = 1;
const IMG_AFFINE_ROTATE = 2;
const IMG_AFFINE_SHEAR_HORIZONTAL = 3;
const IMG_AFFINE_SHEAR_VERTICAL = 4;
const GD_BUNDLED = 0;
const IMG_FILTER_NEGATE = 0;
const IMG_FILTER_GRAYSCALE = 1;
const IMG_FILTER_BRIGHTNESS = 2;
const IMG_FILTER_CONTRAST = 3;
const IMG_FILTER_COLORIZE = 4;
const IMG_FILTER_EDGEDETECT = 5;
const IMG_FILTER_GAUSSIAN_BLUR = 7;
const IMG_FILTER_SELECTIVE_BLUR = 8;
const IMG_FILTER_EMBOSS = 6;
const IMG_FILTER_MEAN_REMOVAL = 9;
const IMG_FILTER_SMOOTH = 10;
const IMG_FILTER_PIXELATE = 11;
const IMG_FILTER_SCATTER = 12;
const GD_VERSION = '2.3.3';
const GD_MAJOR_VERSION = 2;
const GD_MINOR_VERSION = 3;
const GD_RELEASE_VERSION = 3;
const GD_EXTRA_VERSION = '';
const PNG_NO_FILTER = 0;
const PNG_FILTER_NONE = 8;
const PNG_FILTER_SUB = 16;
const PNG_FILTER_UP = 32;
const PNG_FILTER_AVG = 64;
const PNG_FILTER_PAETH = 128;
const PNG_ALL_FILTERS = 248;

function gd_info(): array {}
#[OpensUrl] function imageloadfont(#[Path] string $filename): GdFont|false {}
function imagesetstyle(GdImage $image, array $style): bool {}
function imagecreatetruecolor(int $width, int $height): GdImage|false {}
function imageistruecolor(GdImage $image): bool {}
function imagetruecolortopalette(GdImage $image, bool $dither, int $num_colors): bool {}
function imagepalettetotruecolor(GdImage $image): bool {}
function imagecolormatch(GdImage $image1, GdImage $image2): true {}
function imagesetthickness(GdImage $image, int $thickness): true {}
function imagefilledellipse(GdImage $image, int $center_x, int $center_y, int $width, int $height, int $color): true {}
function imagefilledarc(GdImage $image, int $center_x, int $center_y, int $width, int $height, int $start_angle, int $end_angle, int $color, int $style): true {}
function imagealphablending(GdImage $image, bool $enable): true {}
function imagesavealpha(GdImage $image, bool $enable): true {}
function imagelayereffect(GdImage $image, int $effect): true {}
function imagecolorallocatealpha(GdImage $image, int $red, int $green, int $blue, int $alpha): int|false {}
function imagecolorresolvealpha(GdImage $image, int $red, int $green, int $blue, int $alpha): int {}
function imagecolorclosestalpha(GdImage $image, int $red, int $green, int $blue, int $alpha): int {}
function imagecolorexactalpha(GdImage $image, int $red, int $green, int $blue, int $alpha): int {}
function imagecopyresampled(GdImage $dst_image, GdImage $src_image, int $dst_x, int $dst_y, int $src_x, int $src_y, int $dst_width, int $dst_height, int $src_width, int $src_height): true {}
function imagerotate(GdImage $image, float $angle, int $background_color): GdImage|false {}
function imagesettile(GdImage $image, GdImage $tile): true {}
function imagesetbrush(GdImage $image, GdImage $brush): true {}
function imagecreate(int $width, int $height): GdImage|false {}
function imagetypes(): int {}
function imagecreatefromstring(string $data): GdImage|false {}
#[OpensUrl] function imagecreatefromgif(#[Path] string $filename): GdImage|false {}
#[OpensUrl] function imagecreatefromjpeg(#[Path] string $filename): GdImage|false {}
#[OpensUrl] function imagecreatefrompng(#[Path] string $filename): GdImage|false {}
#[OpensUrl] function imagecreatefromavif(#[Path] string $filename): GdImage|false {}
#[OpensUrl] function imagecreatefromwebp(#[Path] string $filename): GdImage|false {}
#[OpensUrl] function imagecreatefromxbm(#[Path] string $filename): GdImage|false {}
#[OpensUrl] function imagecreatefromxpm(#[Path] string $filename): GdImage|false {}
#[OpensUrl] function imagecreatefromwbmp(#[Path] string $filename): GdImage|false {}
#[OpensUrl] function imagecreatefromgd(#[Path] string $filename): GdImage|false {}
#[OpensUrl] function imagecreatefromgd2(#[Path] string $filename): GdImage|false {}
#[OpensUrl] function imagecreatefromgd2part(#[Path] string $filename, int $x, int $y, int $width, int $height): GdImage|false {}
#[OpensUrl] function imagecreatefrombmp(#[Path] string $filename): GdImage|false {}
#[OpensUrl] function imagecreatefromtga(#[Path] string $filename): GdImage|false {}
#[OpensUrl] function imagexbm(GdImage $image, #[Path] ?string $filename, ?int $foreground_color = null): bool {}
#[OpensUrl] function imagegif(GdImage $image, $file = null): bool {}
#[OpensUrl] function imagepng(GdImage $image, $file = null, int $quality = -1, int $filters = -1): bool {}
#[OpensUrl] function imageavif(GdImage $image, $file = null, int $quality = -1, int $speed = -1): bool {}
#[OpensUrl] function imagewebp(GdImage $image, $file = null, int $quality = -1): bool {}
#[OpensUrl] function imagejpeg(GdImage $image, $file = null, int $quality = -1): bool {}
#[OpensUrl] function imagewbmp(GdImage $image, $file = null, ?int $foreground_color = null): bool {}
#[OpensUrl] function imagegd(GdImage $image, #[Path] ?string $file = null): bool {}
#[OpensUrl] function imagegd2(GdImage $image, #[Path] ?string $file = null, int $chunk_size = 128, int $mode = IMG_GD2_RAW): bool {}
#[OpensUrl] function imagebmp(GdImage $image, $file = null, bool $compressed = true): bool {}
#[\Deprecated(since: '8.5', message: 'as it has no effect since PHP 8.0')] function imagedestroy(GdImage $image): true {}
function imagecolorallocate(GdImage $image, int $red, int $green, int $blue): int|false {}
function imagepalettecopy(GdImage $dst, GdImage $src): void {}
function imagecolorat(GdImage $image, int $x, int $y): int|false {}
function imagecolorclosest(GdImage $image, int $red, int $green, int $blue): int {}
function imagecolorclosesthwb(GdImage $image, int $red, int $green, int $blue): int {}
function imagecolordeallocate(GdImage $image, int $color): true {}
function imagecolorresolve(GdImage $image, int $red, int $green, int $blue): int {}
function imagecolorexact(GdImage $image, int $red, int $green, int $blue): int {}
function imagecolorset(GdImage $image, int $color, int $red, int $green, int $blue, int $alpha = 0): false|null {}
function imagecolorsforindex(GdImage $image, int $color): array {}
function imagegammacorrect(GdImage $image, float $input_gamma, float $output_gamma): true {}
function imagesetpixel(GdImage $image, int $x, int $y, int $color): true {}
function imageline(GdImage $image, int $x1, int $y1, int $x2, int $y2, int $color): true {}
function imagedashedline(GdImage $image, int $x1, int $y1, int $x2, int $y2, int $color): true {}
function imagerectangle(GdImage $image, int $x1, int $y1, int $x2, int $y2, int $color): true {}
function imagefilledrectangle(GdImage $image, int $x1, int $y1, int $x2, int $y2, int $color): true {}
function imagearc(GdImage $image, int $center_x, int $center_y, int $width, int $height, int $start_angle, int $end_angle, int $color): true {}
function imageellipse(GdImage $image, int $center_x, int $center_y, int $width, int $height, int $color): true {}
function imagefilltoborder(GdImage $image, int $x, int $y, int $border_color, int $color): true {}
function imagefill(GdImage $image, int $x, int $y, int $color): true {}
function imagecolorstotal(GdImage $image): int {}
function imagecolortransparent(GdImage $image, ?int $color = null): int {}
function imageinterlace(GdImage $image, ?bool $enable = null): bool {}
function imagepolygon(GdImage $image, array $points, int $num_points_or_color, ?int $color = null): bool {}
function imageopenpolygon(GdImage $image, array $points, int $num_points_or_color, ?int $color = null): bool {}
function imagefilledpolygon(GdImage $image, array $points, int $num_points_or_color, ?int $color = null): bool {}
function imagefontwidth(GdFont|int $font): int {}
function imagefontheight(GdFont|int $font): int {}
function imagechar(GdImage $image, GdFont|int $font, int $x, int $y, string $char, int $color): true {}
function imagecharup(GdImage $image, GdFont|int $font, int $x, int $y, string $char, int $color): true {}
function imagestring(GdImage $image, GdFont|int $font, int $x, int $y, string $string, int $color): true {}
function imagestringup(GdImage $image, GdFont|int $font, int $x, int $y, string $string, int $color): true {}
function imagecopy(GdImage $dst_image, GdImage $src_image, int $dst_x, int $dst_y, int $src_x, int $src_y, int $src_width, int $src_height): true {}
function imagecopymerge(GdImage $dst_image, GdImage $src_image, int $dst_x, int $dst_y, int $src_x, int $src_y, int $src_width, int $src_height, int $pct): true {}
function imagecopymergegray(GdImage $dst_image, GdImage $src_image, int $dst_x, int $dst_y, int $src_x, int $src_y, int $src_width, int $src_height, int $pct): true {}
function imagecopyresized(GdImage $dst_image, GdImage $src_image, int $dst_x, int $dst_y, int $src_x, int $src_y, int $dst_width, int $dst_height, int $src_width, int $src_height): true {}
function imagesx(GdImage $image): int {}
function imagesy(GdImage $image): int {}
function imagesetclip(GdImage $image, int $x1, int $y1, int $x2, int $y2): true {}
function imagegetclip(GdImage $image): array {}
function imageftbbox(float $size, float $angle, #[Path] string $font_filename, string $string, array $options = []): array|false {}
function imagefttext(GdImage $image, float $size, float $angle, int $x, int $y, int $color, #[Path] string $font_filename, string $text, array $options = []): array|false {}
#[Alias('imageftbbox')] function imagettfbbox(float $size, float $angle, #[Path] string $font_filename, string $string, array $options = []): array|false {}
#[Alias('imagefttext')] function imagettftext(GdImage $image, float $size, float $angle, int $x, int $y, int $color, #[Path] string $font_filename, string $text, array $options = []): array|false {}
function imagefilter(GdImage $image, int $filter, ...$args): bool {}
function imageconvolution(GdImage $image, array $matrix, float $divisor, float $offset): bool {}
function imageflip(GdImage $image, int $mode): true {}
function imageantialias(GdImage $image, bool $enable): true {}
function imagecrop(GdImage $image, array $rectangle): GdImage|false {}
function imagecropauto(GdImage $image, int $mode = IMG_CROP_DEFAULT, float $threshold = 0.5, int $color = -1): GdImage|false {}
function imagescale(GdImage $image, int $width, int $height = -1, int $mode = IMG_BILINEAR_FIXED): GdImage|false {}
function imageaffine(GdImage $image, array $affine, ?array $clip = null): GdImage|false {}
function imageaffinematrixget(int $type, $options): array|false {}
function imageaffinematrixconcat(array $matrix1, array $matrix2): array|false {}
function imagegetinterpolation(GdImage $image): int {}
function imagesetinterpolation(GdImage $image, int $method = IMG_BILINEAR_FIXED): bool {}
function imageresolution(GdImage $image, ?int $resolution_x = null, ?int $resolution_y = null): array|true {}

#[Handlers, NotSerializable, NotCloneable, StrictProperties] final class GdImage {}
#[Handlers, NotSerializable, NotCloneable, StrictProperties] final class GdFont {}
