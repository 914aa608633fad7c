<?php
// unserialize(), and what it makes of the classes that restore themselves.

function fuzz(string $input): void
{
    serialize(unserialize($input));
    gc_collect_cycles();
}
