<?php

#[\AllowDynamicProperties]
#[Handlers]
final class __PHP_Incomplete_Class {
}

function serialize(mixed $value): string {}
#[LooksUpNames] function unserialize(string $data, array $options = []): mixed {}
