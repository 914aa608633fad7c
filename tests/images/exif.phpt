--TEST--
Tags, computed values and thumbnails, in both byte orders, and damaged files
--FILE--
<?php
// Each directory takes 256 bytes, with its values after its entries.
function tiff(bool $big, array ...$directories): string {
    [$short, $long] = $big ? ['n', 'N'] : ['v', 'V'];
    $file = ($big ? 'MM' : 'II') . pack("$short$long", 42, 8);
    foreach ($directories as $index => $tags) {
        [$entries, $values] = [pack($short, count($tags)), ''];
        foreach ($tags as $tag => [$format, $value]) {
            $bytes = is_string($value) ? $value : pack(($format == 3 ? $short : $long) . '*', ...$value);
            $field = strlen($bytes) > 4 ? pack($long, strlen($file) + 6 + 12 * count($tags) + strlen($values)) : $bytes;
            $values .= strlen($bytes) > 4 ? $bytes : '';
            $count = strlen($bytes) / ([3 => 2, 4 => 4, 5 => 8][$format] ?? 1);
            $entries .= pack("$short$short{$long}a4", $tag, $format, $count, $field);
        }
        $file .= str_pad($entries . pack($long, $index ? 0 : 264) . $values, 256, "\0");
    }
    return $file;
}
function url(string $bytes): string { return 'data:;base64,' . base64_encode($bytes); }
set_error_handler(function ($level, $message) { echo $message, "\n"; });

$frame = "\xFF\xC0\0\x08\x08\0\x02\0\x03\x03\xFF\xDA\0\x02";
foreach ([false, true] as $big) {
    $tiff = tiff(
        $big,
        [0x112 => [3, [6]], 0x8298 => [2, "Ann\0Bo\0"], 0x8769 => [4, [520]], 0x8825 => [4, [776]], 0xBEEF => [3, [1, 2]]],
        [0x201 => [4, [1032]], 0x202 => [4, [16]]],
        [0x829D => [5, [28, 10]], 0x9286 => [7, "UNICODE\0\xFE\xFF\0h\0i"], 0x9201 => [5, [6, 1]]],
        [2 => [5, [51, 1, 30, 1, 0, 1]]],
    ) . "\xFF\xD8$frame";
    $jpeg = "\xFF\xD8\xFF\xE1" . pack('n', strlen($tiff) + 8) . "Exif\0\0$tiff\xFF\xFE\0\x06note$frame";
    foreach ([exif_read_data(url($jpeg), null, $big), exif_read_data(url($tiff), "GPS")] as $data) {
        echo json_encode($data, JSON_INVALID_UTF8_SUBSTITUTE | JSON_THROW_ON_ERROR), "\n";
    }
    echo strlen(exif_thumbnail(url($jpeg), $width, $height, $type)), " $width $height $type ", exif_imagetype(url($tiff)), "\n";
}
var_dump(exif_read_data(url($jpeg), 'WINXP'), exif_tagname(0x112), exif_tagname(-7));
foreach ([substr($jpeg, 0, 40), substr($tiff, 0, 40), 'not a picture'] as $bytes) var_dump(exif_read_data(url($bytes)));
--EXPECT--
{"FileDateTime":0,"FileSize":1082,"FileType":2,"MimeType":"image\/jpeg","SectionsFound":"ANY_TAG, IFD0, THUMBNAIL, COMMENT, EXIF, GPS","COMPUTED":{"html":"width=\"3\" height=\"2\"","Height":2,"Width":3,"IsColor":1,"ByteOrderMotorola":0,"ExposureTime":"0.016 s (1\/64)","ApertureFNumber":"f\/2.8","UserComment":"hi","UserCommentEncoding":"UNICODE","Copyright":"Ann, Bo","Copyright.Photographer":"Ann","Copyright.Editor":"Bo","Thumbnail.FileType":2,"Thumbnail.MimeType":"image\/jpeg"},"Orientation":6,"Copyright":"Ann","Exif_IFD_Pointer":520,"GPS_IFD_Pointer":776,"UndefinedTag:0xBEEF":[1,2],"THUMBNAIL":{"JPEGInterchangeFormat":1032,"JPEGInterchangeFormatLength":16},"COMMENT":["note"],"FNumber":"28\/10","UserComment":"UNICODE\u0000\ufffd\ufffd\u0000h\u0000i","ShutterSpeedValue":"6\/1","GPSLatitude":["51\/1","30\/1","0\/1"]}
{"FileDateTime":0,"FileSize":1048,"FileType":7,"MimeType":"image\/tiff","SectionsFound":"ANY_TAG, IFD0, THUMBNAIL, EXIF, GPS","COMPUTED":{"IsColor":0,"ByteOrderMotorola":0,"ExposureTime":"0.016 s (1\/64)","ApertureFNumber":"f\/2.8","UserComment":"hi","UserCommentEncoding":"UNICODE","Copyright":"Ann, Bo","Copyright.Photographer":"Ann","Copyright.Editor":"Bo","Thumbnail.FileType":2,"Thumbnail.MimeType":"image\/jpeg"},"Orientation":6,"Copyright":"Ann","UndefinedTag:0xBEEF":[1,2],"THUMBNAIL":{"JPEGInterchangeFormat":1032,"JPEGInterchangeFormatLength":16},"FNumber":"28\/10","UserComment":"UNICODE\u0000\ufffd\ufffd\u0000h\u0000i","ShutterSpeedValue":"6\/1","GPSLatitude":["51\/1","30\/1","0\/1"]}
16 3 2 2 7
{"FILE":{"FileDateTime":0,"FileSize":1082,"FileType":2,"MimeType":"image\/jpeg","SectionsFound":"ANY_TAG, IFD0, THUMBNAIL, COMMENT, EXIF, GPS"},"COMPUTED":{"html":"width=\"3\" height=\"2\"","Height":2,"Width":3,"IsColor":1,"ByteOrderMotorola":1,"ExposureTime":"0.016 s (1\/64)","ApertureFNumber":"f\/2.8","UserComment":"hi","UserCommentEncoding":"UNICODE","Copyright":"Ann, Bo","Copyright.Photographer":"Ann","Copyright.Editor":"Bo","Thumbnail.FileType":2,"Thumbnail.MimeType":"image\/jpeg"},"IFD0":{"Orientation":6,"Copyright":"Ann","Exif_IFD_Pointer":520,"GPS_IFD_Pointer":776,"UndefinedTag:0xBEEF":[1,2]},"THUMBNAIL":{"JPEGInterchangeFormat":1032,"JPEGInterchangeFormatLength":16},"COMMENT":["note"],"EXIF":{"FNumber":"28\/10","UserComment":"UNICODE\u0000\ufffd\ufffd\u0000h\u0000i","ShutterSpeedValue":"6\/1"},"GPS":{"GPSLatitude":["51\/1","30\/1","0\/1"]}}
{"FileDateTime":0,"FileSize":1048,"FileType":8,"MimeType":"image\/tiff","SectionsFound":"ANY_TAG, IFD0, THUMBNAIL, EXIF, GPS","COMPUTED":{"IsColor":0,"ByteOrderMotorola":1,"ExposureTime":"0.016 s (1\/64)","ApertureFNumber":"f\/2.8","UserComment":"hi","UserCommentEncoding":"UNICODE","Copyright":"Ann, Bo","Copyright.Photographer":"Ann","Copyright.Editor":"Bo","Thumbnail.FileType":2,"Thumbnail.MimeType":"image\/jpeg"},"Orientation":6,"Copyright":"Ann","UndefinedTag:0xBEEF":[1,2],"THUMBNAIL":{"JPEGInterchangeFormat":1032,"JPEGInterchangeFormatLength":16},"FNumber":"28\/10","UserComment":"UNICODE\u0000\ufffd\ufffd\u0000h\u0000i","ShutterSpeedValue":"6\/1","GPSLatitude":["51\/1","30\/1","0\/1"]}
16 3 2 2 8
bool(false)
string(11) "Orientation"
bool(false)
exif_read_data(): Error reading from file: got=x0022(=34) != itemlen-2=x041E(=1054)
exif_read_data(): Invalid JPEG file
bool(false)
exif_read_data(): Error in TIFF: filesize(x0028) less than size of IFD dir(x004A)
exif_read_data(): Invalid TIFF file
bool(false)
exif_read_data(): File not supported
bool(false)
