--TEST--
Reflection describes classes, attributes and running generators
--FILE--
<?php
function attempt(callable $action): void {
    try {
        var_dump($action());
    } catch (Throwable $thrown) {
        echo $thrown::class, ': ', $thrown->getMessage(), "\n";
    }
}

#[Attribute]
class Route { function __construct(public string $path, public ?Closure $guard = null) {} }
interface Named { function name(): string; }
abstract class Base { function name(): string { return 'base'; } }

/** Stands before an attribute. */
#[Route('/home', guard: static function () { return true; })]
final class Page extends Base implements Named {
    final protected const int|string ID = 1;
    public string $title { get => 'title'; }
    function __construct(public private(set) ?self $parent = null, int ...$sizes) {}
}
$page = new ReflectionClass(Page::class);
echo $page, $page->getAttributes()[0];
var_dump(($page->getAttributes()[0]->newInstance()->guard)());
attempt(fn () => $page->getProperty('title')->isLazy(new stdClass));

enum Size: int { case Small = 1; function label() {} }
echo implode(' ', get_class_methods(Size::class)), "\n";

function inner() { yield; }
function outer() { yield from inner(); }
$generator = outer();
$generator->current();
echo implode(' ', array_column(new ReflectionGenerator($generator)->getTrace(), 'function')), "\n";
--EXPECTF--
/** Stands before an attribute. */
Class [ <user> <iterateable> final class Page extends Base implements Named ] {
  @@ %s 17-21

  - Constants [1] {
    Constant [ final protected string|int ID ] { 1 }
  }

  - Static properties [0] {
  }

  - Static methods [0] {
  }

  - Properties [2] {
    Property [ public virtual string $title { get; } ]
    Property [ final public private(set) ?Page $parent ]
  }

  - Methods [2] {
    Method [ <user, ctor> public method __construct ] {
      @@ %s 20 - 20

      - Parameters [2] {
        Parameter #0 [ <optional> ?Page $parent = NULL ]
        Parameter #1 [ <optional> int ...$sizes ]
      }
    }

    Method [ <user, inherits Base, prototype Named> public method name ] {
      @@ %s 13 - 13

      - Parameters [0] {
      }
      - Return [ string ]
    }
  }
}
Attribute [ Route ] {
  - Arguments [2] {
    Argument #0 [ '/home' ]
    Argument #1 [ guard = Closure({closure:%s:16}) ]
  }
}
bool(true)
TypeError: ReflectionProperty::isLazy(): Argument #1 ($object) must be of type Page, stdClass given
label cases from tryFrom
inner outer
