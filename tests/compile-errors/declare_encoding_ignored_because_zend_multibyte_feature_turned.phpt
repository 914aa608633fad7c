--TEST--
declare(encoding=...) ignored because Zend multibyte feature is turned off by settings
--FILE--
<?php
declare(encoding='a');
--EXPECTF--
Warning: declare(encoding=...) ignored because Zend multibyte feature is turned off by settings in %s on line 2
