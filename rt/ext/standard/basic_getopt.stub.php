<?php

function getopt(string $short_options, array $long_options = [], &$rest_index = null): array|false {}
