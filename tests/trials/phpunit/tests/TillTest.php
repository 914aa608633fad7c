<?php
use PHPUnit\Framework\TestCase;

interface Prices
{
    public function of(string $item): int;
}

final class TillTest extends TestCase
{
    /** @runInSeparateProcess */
    public function testDefinesInAnotherProcess(): void
    {
        define('OPENED', true);
        $this->assertSame('EUR', getenv('CURRENCY'));
    }

    public function testSeesNothingOfThatProcess(): void
    {
        $this->assertFalse(defined('OPENED'));
    }

    public function testFails(): void
    {
        $this->assertSame("tea\ncake", "tea\nscone");
    }

    /**
     * @runInSeparateProcess
     * @preserveGlobalState disabled
     */
    public function testFailsInAnotherProcess(): void
    {
        $this->assertEquals(['tea' => 3, 'cake' => 4], ['tea' => 3, 'cake' => 5]);
    }

    /**
     * @testWith ["tea", 3]
     *           ["cake", 4]
     */
    public function testAsksAMock(string $item, int $price): void
    {
        $prices = $this->createMock(Prices::class);
        $prices->expects($this->once())->method('of')->with($item)->willReturn($price);
        $this->assertSame($price, $prices->of($item));
    }
}
