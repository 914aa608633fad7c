<?php
// Prints each result on a line, or what it threw, and then intl's last error if that is a failure.
function attempt(Closure ...$calls): void
{
    foreach ($calls as $call) {
        try {
            echo json_encode($call(), JSON_UNESCAPED_UNICODE | JSON_UNESCAPED_SLASHES | JSON_PRESERVE_ZERO_FRACTION);
        } catch (Throwable $thrown) {
            echo $thrown::class, ': ', $thrown->getMessage();
        }
        echo intl_is_failure(intl_get_error_code()) ? ' [' . intl_get_error_message() . "]\n" : "\n";
        Normalizer::normalize('');
    }
}
