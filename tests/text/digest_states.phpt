--TEST--
Every algorithm streams, takes a seed, and saves its state in PHP's form
--FILE--
<?php
$text = implode(array_map(fn ($i) => chr($i * 37 % 251), range(0, 400)));
foreach (hash_algos() as $algorithm) {
    $digests = "";
    foreach (range(0, 260, 7) as $split) {
        $context = hash_init($algorithm, options: ["seed" => -$split << 30]);
        hash_update($context, substr($text, 0, $split));
        $context = str_starts_with($algorithm, "xxh3") || $algorithm === "xxh128" ? hash_copy($context) : unserialize(serialize($context));
        hash_update($context, substr($text, $split, $split));
        $digests .= hash_final($context);
    }
    // What lies beyond the input in an unfinished block is of no account.
    $context = hash_init($algorithm);
    hash_update($context, substr($text, 0, 300));
    try {
        $state = array_filter($context->__serialize()[2], is_int(...));
    } catch (Exception) {
        $state = [];
    }
    if (preg_match("/^(murmur3[cf]|md5|xxh)/", $algorithm)) $state = array_slice($state, 0, 4);
    echo $algorithm, " ", crc32($digests), " ", crc32(implode(" ", $state)), "\n";
}
$data = hash_init("tiger192,4")->__serialize();
$data[2][9] = 64;
try {
    unserialize('O:11:"HashContext"' . substr(serialize($data), 1));
} catch (Exception $exception) {
    echo strtok($exception->getMessage(), "("), "\n";
}
ini_set("memory_limit", "16M");
$context = hash_init("murmur3f");
for ($i = 0; $i < 20; $i++) hash_update($context, str_repeat("x", 1 << 20));
echo hash_final($context), " ", gmp_scan1(gmp_init(1) << 160_000_000, 0), "\n";
--EXPECT--
md2 934756889 1330857165
md4 1024046086 2032098041
md5 1741570676 1881708110
sha1 233482332 2384130021
sha224 2638859608 451451026
sha256 1558017117 3186006114
sha384 3435741257 1708666138
sha512/224 1228011215 3342311761
sha512/256 4095736424 3747900280
sha512 724541243 2561739634
sha3-224 305324384 1330857165
sha3-256 3428392122 2225864208
sha3-384 3205936380 2274021061
sha3-512 1161935127 1330857165
ripemd128 2837337412 20263815
ripemd160 1159978644 2099139685
ripemd256 2933877036 3221209375
ripemd320 3905286874 434352885
whirlpool 3504220333 2813323179
tiger128,3 1314834821 3519563946
tiger160,3 752072120 3519563946
tiger192,3 1813058500 3519563946
tiger128,4 1639544921 4156185433
tiger160,4 4119958382 4156185433
tiger192,4 2812576459 4156185433
snefru 3541783204 570739458
snefru256 3541783204 570739458
gost 476662788 3794415397
gost-crypto 3587236472 391097973
adler32 3689924983 2811845394
crc32 3316314093 235261228
crc32b 3457101784 3636175653
crc32c 514009668 999364772
fnv132 852345998 1499518822
fnv1a32 1615116759 3205507758
fnv164 853220296 2330414717
fnv1a64 2433558628 2796423524
joaat 3857634186 1006961210
murmur3a 1268997000 3351637644
murmur3c 2836246897 2821174291
murmur3f 717644137 992301329
xxh32 128887317 910433321
xxh64 2207927279 2763623237
xxh3 1168566071 0
xxh128 771119545 0
haval128,3 1757480938 747417431
haval160,3 910933066 747417431
haval192,3 3412024656 747417431
haval224,3 875927022 747417431
haval256,3 3958664584 747417431
haval128,4 404178888 2441516739
haval160,4 1622126292 2441516739
haval192,4 3272751455 2441516739
haval224,4 1918319825 2441516739
haval256,4 3196502867 2441516739
haval128,5 2144444413 1799833105
haval160,5 2577117998 1799833105
haval192,5 2559050272 1799833105
haval224,5 2116009128 1799833105
haval256,5 2545048529 1799833105
Incomplete or ill-formed serialization data 
7e6583a7b2b730251a86832a69c9ad9f 160000000
