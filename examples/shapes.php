<?php
// Enums, readonly classes, closures and exceptions, as in PHP:  ./dev run examples/shapes.php circle:2 square:3 blob:1

enum Kind: string
{
    case Circle = 'circle';
    case Square = 'square';
}

final readonly class Shape
{
    public function __construct(public Kind $kind, public float $size)
    {
    }

    public static function parse(string $text): self
    {
        [$kind, $size] = explode(':', $text) + [1 => 1];
        return new self(Kind::from($kind), (float) $size);
    }

    public function area(): float
    {
        return match ($this->kind) {
            Kind::Circle => M_PI * $this->size ** 2,
            Kind::Square => $this->size ** 2,
        };
    }
}

try {
    $shapes = array_map(Shape::parse(...), array_slice($argv, 1) ?: ['circle:1', 'square:2']);
} catch (ValueError $error) {
    fwrite(STDERR, $error->getMessage() . "\n");
    exit(1);
}
usort($shapes, fn(Shape $a, Shape $b) => $b->area() <=> $a->area());
foreach ($shapes as $shape) {
    printf("%-8s %8.2f\n", $shape->kind->name, $shape->area());
}
