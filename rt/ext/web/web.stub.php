<?php

declare(hosted=1);

function getallheaders(): array {}
#[Alias('getallheaders')] function apache_request_headers(): array {}
function apache_response_headers(): array {}
function fastcgi_finish_request(): bool {}
function frankenphp_handle_request(callable $callback): bool {}
#[Alias('fastcgi_finish_request')] function frankenphp_finish_request(): bool {}
