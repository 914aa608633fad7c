<?php

function version_compare(string $version1, string $version2, ?string $operator = null): int|bool {}
