--TEST--
A goto may enter try blocks, and is then inside them
--FILE--
<?php
function resume(int $step) {
    if ($step == 1) goto inner;
    goto outer;
    try {
        outer:
        echo 'outer ';
        try {
            inner:
            foreach ([1] as $each) {
                goto within;
                try { within: throw new LogicException('a'); } catch (LogicException) { echo 'loop '; }
            }
            throw new DomainException('b');
        } finally {
            goto last;
            try { last: throw new LogicException('c'); } catch (LogicException) { echo 'finally '; }
        }
    } catch (DomainException $error) {
        echo $error->getMessage(), " $step\n";
    }
}
resume(0);
resume(1);
--EXPECT--
outer loop finally b 0
loop finally b 1
