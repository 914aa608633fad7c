--TEST--
Names are resolved by namespace and import, and functions fall back to global ones
--FILE--
<?php
namespace Library { function name() { return __FUNCTION__; } const LIMIT = 3; }
namespace App {
    use Library\{Shelf, Book as Volume, function name, const LIMIT};
    use Library as Short;
    echo Shelf::class, " ", Volume::class, " ", Short\Card::class, " ", Local::class, " ", namespace\Own::class, "\n";
    echo name(), " ", LIMIT, " ", strlen(__NAMESPACE__), " ", \PHP_INT_SIZE > 0, "\n";
}
--EXPECT--
Library\Shelf Library\Book Library\Card App\Local App\Own
Library\name 3 3 1
