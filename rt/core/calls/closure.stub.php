<?php

#[Handlers, NotSerializable, StrictProperties]
final class Closure
{
    private function __construct() {}
    #[LooksUpNames] public static function bind(Closure $closure, ?object $newThis, object|string|null $newScope = "static"): ?Closure {}
    #[LooksUpNames] public function bindTo(?object $newThis, object|string|null $newScope = "static"): ?Closure {}
    #[CollectsNamed] public function call(object $newThis, mixed ...$args): mixed {}
    public static function fromCallable(#[Unchecked] callable $callback): Closure {}
    public static function getCurrent(): Closure {}
}
