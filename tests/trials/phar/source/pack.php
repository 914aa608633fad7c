<?php
$phar = new Phar('phpab.phar');
$phar->startBuffering();
$phar->buildFromDirectory('/usr/share/php', '~^/usr/share/php/(TheSeer/(Autoload|DirectoryScanner)|ezc)/~');
$phar['bin/phpab'] = preg_replace('/^#!.*\n/', '', file_get_contents('/usr/bin/phpab'));
$phar->setStub(<<<'STUB'
    #!/usr/bin/env php
    <?php
    Phar::mapPhar('phpab.phar');
    set_include_path('phar://phpab.phar');
    require 'phar://phpab.phar/bin/phpab';
    __HALT_COMPILER();
    STUB);
$phar->compressFiles(Phar::GZ);
$phar->stopBuffering();
