<?php

namespace Random\Engine;

#[Handlers, StrictProperties]
final class Mt19937 implements \Random\Engine {
    public function __construct(?int $seed = null, int $mode = \MT_RAND_MT19937) {}
    public function generate(): string {}
    public function __serialize(): array {}
    public function __unserialize(array $data): void {}
    public function __debugInfo(): array {}
}

#[Handlers, StrictProperties]
final class PcgOneseq128XslRr64 implements \Random\Engine {
    public function __construct(string|int|null $seed = null) {}
    #[Alias('Random\Engine\Mt19937::generate')]
    public function generate(): string {}
    public function jump(int $advance): void {}
    #[Alias('Random\Engine\Mt19937::__serialize')]
    public function __serialize(): array {}
    #[Alias('Random\Engine\Mt19937::__unserialize')]
    public function __unserialize(array $data): void {}
    #[Alias('Random\Engine\Mt19937::__debugInfo')]
    public function __debugInfo(): array {}
}

#[Handlers, StrictProperties]
final class Xoshiro256StarStar implements \Random\Engine {
    public function __construct(string|int|null $seed = null) {}
    #[Alias('Random\Engine\Mt19937::generate')]
    public function generate(): string {}
    public function jump(): void {}
    public function jumpLong(): void {}
    #[Alias('Random\Engine\Mt19937::__serialize')]
    public function __serialize(): array {}
    #[Alias('Random\Engine\Mt19937::__unserialize')]
    public function __unserialize(array $data): void {}
    #[Alias('Random\Engine\Mt19937::__debugInfo')]
    public function __debugInfo(): array {}
}

#[NotCloneable, NotSerializable, StrictProperties]
final class Secure implements \Random\CryptoSafeEngine {
    #[Alias('Random\Engine\Mt19937::generate')]
    public function generate(): string {}
}
