<?php
namespace Shop;

interface Priced
{
    public function price(): int;
}

class Basket implements Priced
{
    /** @var Priced[] */
    private array $items = [];

    public function price(): int
    {
        $sum = 0;
        foreach ($this->items as $item) {
            $sum += $item instanceof self && count($item->items) > 3 ? $item->price() - 1 : $item->price();
        }
        return $sum ?: throw new \LengthException('empty');
    }
}
