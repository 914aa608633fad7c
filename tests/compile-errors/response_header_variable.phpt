--TEST--
Reading $http_response_header is deprecated, unless the function has assigned it
--FILE--
<?php
function given($http_response_header) { return $http_response_header; }
function tested() { return isset($http_response_header) && !empty($http_response_header[0]) && ($http_response_header ?? 1); }
function read() { return $http_response_header[0]; }
function assigned() { $http_response_header = []; return $http_response_header; }
function appended() { $http_response_header .= 'a'; return $http_response_header; }
function passed() { unknown($http_response_header); }
function sorted() { sort($http_response_header); return $http_response_header; }
function outer() { $http_response_header = []; return fn () => $http_response_header; }
--EXPECTF--

Deprecated: The predefined locally scoped $http_response_header variable is deprecated, call http_get_last_response_headers() instead in %s on line 4

Deprecated: The predefined locally scoped $http_response_header variable is deprecated, call http_get_last_response_headers() instead in %s on line 6

Deprecated: The predefined locally scoped $http_response_header variable is deprecated, call http_get_last_response_headers() instead in %s on line 7

Deprecated: The predefined locally scoped $http_response_header variable is deprecated, call http_get_last_response_headers() instead in %s on line 9
