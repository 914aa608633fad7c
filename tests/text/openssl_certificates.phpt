--TEST--
Requests, certificates, archives and messages
--FILE--
<?php
set_error_handler(function ($level, $message) { echo str_replace(getcwd(), 'HERE', $message), "\n"; });
function show(callable $step) {
    try { echo json_encode($step()), "\n"; } catch (Error $error) { echo $error->getMessage(), "\n"; }
}
mkdir($folder = sys_get_temp_dir() . '/' . uniqid('tusk', true));
chdir($folder);

$curve = ['private_key_type' => OPENSSL_KEYTYPE_EC, 'curve_name' => 'prime256v1', 'digest_alg' => 'sha256'];
$request = openssl_csr_new(['CN' => 'Authority', 'OU' => ['one', 'två'], 'colour' => 'red'], $authority_key, $curve);
show(fn() => openssl_csr_get_subject($request, false));
$authority = openssl_csr_sign($request, null, $authority_key, 2, $curve, 7);
$facts = openssl_x509_parse($authority);
show(fn() => [$facts['name'], $facts['hash'], $facts['serialNumber'], $facts['signatureTypeSN'],
    round(($facts['validTo_time_t'] - $facts['validFrom_time_t']) / 86400), $facts['extensions']['basicConstraints'], $facts['purposes'][2]]);

file_put_contents('leaf.cnf', "[req]\ndefault_bits=1024\ndefault_md=sha256\ndistinguished_name=names\nx509_extensions=leaf\n"
    . "[names]\n[leaf]\nsubjectAltName=DNS:a.test,IP:127.0.0.1,email:a@a.test\n[broken]\nkeyUsage=juggling\n");
$options = ['config' => 'leaf.cnf'];
$request = openssl_csr_new(['CN' => 'a.test'], $key, $options, ['challengePassword' => 'sesame']);
openssl_csr_export($request, $text, false);
show(fn() => [str_contains($text, 'sesame'), openssl_pkey_get_details(openssl_csr_get_public_key($text))['bits']]);
$leaf = openssl_csr_sign($text, $authority, $authority_key, 1, $options, serial_hex: 'ABCDEF0123456789AB');
$facts = openssl_x509_parse($leaf);
show(fn() => [$facts['subject'], $facts['issuer']['OU'], $facts['serialNumber'], $facts['extensions']['subjectAltName']]);
show(fn() => openssl_csr_sign($text, $authority, $key, 1));
show(fn() => openssl_csr_sign($text, null, $key, -1));
show(fn() => openssl_csr_sign('junk', null, $key, 1));
show(fn() => openssl_csr_sign($text, null, $key, 1, $options + ['x509_extensions' => 'broken']));
show(fn() => openssl_csr_new(['C' => 'Sweden'], $key));

echo "-- trust\n";
openssl_x509_export_to_file($authority, 'authority.pem');
openssl_x509_export($leaf, $pem);
mkdir('hashed');
copy('authority.pem', 'hashed/' . openssl_x509_parse($authority)['hash'] . '.0');
show(fn() => [openssl_x509_verify($pem, 'file://authority.pem'), openssl_x509_verify($authority, $authority),
    openssl_x509_check_private_key($leaf, $key), openssl_x509_check_private_key($leaf, $authority_key)]);
foreach ([[], ['authority.pem'], ['hashed'], ['missing', 'leaf.cnf'], ["a\0"]] as $roots)
    show(fn() => openssl_x509_checkpurpose($leaf, X509_PURPOSE_SSL_SERVER, $roots));
file_put_contents('changing.pem', file_get_contents('authority.pem'));
show(fn() => openssl_x509_checkpurpose($leaf, X509_PURPOSE_ANY, ['changing.pem']));
file_put_contents('changing.pem', $pem);
show(fn() => openssl_x509_checkpurpose($leaf, X509_PURPOSE_ANY, ['changing.pem']));
show(fn() => openssl_x509_fingerprint($leaf, 'sha256') === hash('sha256', base64_decode(explode('-----', $pem)[2])));
show(fn() => openssl_x509_read('file://missing'));
show(fn() => openssl_x509_export_to_file($leaf, 'missing/leaf.pem'));

echo "-- archives and messages\n";
openssl_pkcs12_export($leaf, $archive, $key, 'sesame', ['extracerts' => [$authority], 'friendly_name' => 'mine']);
show(fn() => [openssl_pkcs12_read($archive, $parts, 'wrong'), openssl_pkcs12_read($archive, $parts, 'sesame'),
    array_keys($parts), $parts['cert'] === $pem, $parts['extracerts'] === [file_get_contents('authority.pem')]]);
show(fn() => openssl_pkcs12_export($leaf, $archive, $authority_key, 'sesame'));
file_put_contents('letter', "Dear you\r\n");
show(fn() => [openssl_pkcs7_sign('letter', 'signed', $leaf, $key, ['To' => 'you', 'X-Bare: line']), array_slice(file('signed'), 0, 2),
    openssl_pkcs7_verify('signed', 0), openssl_pkcs7_verify('letter', 0),
    openssl_pkcs7_verify('signed', 0, 'signers', ['authority.pem'], null, 'content', 'structure'),
    file_get_contents('content'), file_get_contents('signers') === $pem, openssl_pkcs7_read(file_get_contents('structure'), $found), $found === [$pem]]);
show(fn() => [openssl_pkcs7_encrypt('letter', 'secret', [$leaf], null), openssl_pkcs7_decrypt('secret', 'plain', $leaf, $key),
    file_get_contents('plain'), openssl_pkcs7_decrypt('secret', 'plain', $authority, $authority_key)]);
foreach ([OPENSSL_ENCODING_SMIME, OPENSSL_ENCODING_DER, OPENSSL_ENCODING_PEM] as $encoding) {
    show(fn() => [openssl_cms_encrypt('letter', 'secret', $leaf, null, 0, $encoding, 'aes-256-cbc'),
        openssl_cms_decrypt('secret', 'plain', $leaf, $key, $encoding), file_get_contents('plain'),
        openssl_cms_sign('letter', 'signed', $leaf, $key, null, 0, $encoding), openssl_cms_verify('signed', encoding: $encoding),
        openssl_cms_verify('signed', ca_info: ['authority.pem'], content: 'content', encoding: $encoding), file_get_contents('content'),
        openssl_cms_sign('letter', 'signed', $leaf, $key, null, OPENSSL_CMS_DETACHED, $encoding),
        openssl_cms_verify('letter', OPENSSL_CMS_DETACHED, ca_info: ['authority.pem'], sigfile: 'signed', encoding: $encoding)]);
}
show(fn() => [openssl_cms_read(file_get_contents('signed'), $found), $found === [$pem]]);
show(fn() => openssl_cms_sign('missing', 'signed', $leaf, $key, null));

array_map(fn($path) => is_dir($path) ? rmdir($path) : unlink($path), [...glob('hashed/*'), ...glob('*')]);
rmdir($folder);
--EXPECT--
openssl_csr_new(): dn: colour is not a recognized name
{"commonName":"Authority","organizationalUnitName":["one","tv\u00e5"],"countryName":"AU","stateOrProvinceName":"Some-State","organizationName":"Internet Widgits Pty Ltd"}
["\/CN=Authority\/OU=one\/OU=tv\\xC3\\xA5\/C=AU\/ST=Some-State\/O=Internet Widgits Pty Ltd","b01a923c","7","ecdsa-with-SHA256",2,"CA:TRUE",[true,true,"sslserver"]]
[true,1024]
[{"CN":"a.test"},["one","tv\u00e5"],"3169232317152542296491","DNS:a.test, IP Address:127.0.0.1, email:a@a.test"]
openssl_csr_sign(): Private key does not correspond to signing cert
false
openssl_csr_sign(): Days must be between 0 and 106751991167300
false
openssl_csr_sign(): X.509 Certificate Signing Request cannot be retrieved
false
openssl_csr_sign(): Error loading extensions_section section broken of leaf.cnf
false
openssl_csr_new(): dn: add_entry_by_NID 14 -> Sweden (failed; check error queue and value of string_mask OpenSSL option if illegal characters are reported)
false
-- trust
[1,1,true,false]
false
true
true
openssl_x509_checkpurpose(): Unable to stat HERE/missing
openssl_x509_checkpurpose(): Error loading file HERE/leaf.cnf
false
openssl_x509_checkpurpose(): Argument #3 ($ca_info) array item must not contain any null bytes
true
false
true
openssl_x509_read(): X.509 Certificate cannot be retrieved
false
openssl_x509_export_to_file(): Error opening file HERE/missing/leaf.pem
false
-- archives and messages
[false,true,["cert","pkey","extracerts"],true,true]
openssl_pkcs12_export(): Private key does not correspond to cert
false
[true,["To: you\n","X-Bare: line\n"],false,-1,true,"Dear you\r\n",true,true,true]
[true,true,"Dear you\r\n",false]
openssl_cms_sign(): Detached signatures not possible with S/MIME encoding
openssl_cms_verify(): Detached signatures not possible with S/MIME encoding
[true,true,"Dear you\r\n",true,false,true,"Dear you\r\n",false,false]
[true,true,"Dear you\r\n",true,false,true,"Dear you\r\n",true,true]
[true,true,"Dear you\r\n",true,false,true,"Dear you\r\n",true,true]
[true,true]
openssl_cms_sign(): Error opening input file missing!
false
