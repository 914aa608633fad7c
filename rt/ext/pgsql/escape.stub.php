<?php

function pg_escape_string($connection, string $string = UNKNOWN): string {}
function pg_escape_bytea($connection, string $string = UNKNOWN): string {}
function pg_unescape_bytea(string $string): string {}
function pg_escape_literal($connection, string $string = UNKNOWN): string|false {}
function pg_escape_identifier($connection, string $string = UNKNOWN): string|false {}
