<?php

function var_dump(mixed $value, mixed ...$values): void {}
function debug_zval_dump(mixed $value, mixed ...$values): void {}
