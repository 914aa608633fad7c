--TEST--
A class settles the checks that its parent is waiting on
--FILE--
<?php
spl_autoload_register(function ($name) {
    echo "load $name\n";
    if ($name == 'Top') { class Top { function make(): Wide {} } }
    if ($name == 'Middle') { class Middle extends Top { function make(): Narrow {} } }
    if ($name == 'Wide') { class Wide { } }
    if ($name == 'Narrow') { class_exists('Bottom'); class Narrow extends Wide {} }
    if ($name == 'Bottom') { class Bottom extends Middle {} }
    echo "loaded $name\n";
});
class_exists('Middle');
--EXPECTF--
load Middle
load Top
loaded Top
load Narrow
load Bottom
load Wide
loaded Wide

Fatal error: Could not check compatibility between Middle::make(): Narrow and Top::make(): Wide, because class Narrow is not available in %s on line 5
