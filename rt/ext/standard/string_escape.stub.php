<?php

#[Pure] function addslashes(string $string): string {}
#[Pure] function stripslashes(string $string): string {}
function addcslashes(string $string, string $characters): string {}
#[Pure] function stripcslashes(string $string): string {}
#[Pure] function quotemeta(string $string): string {}
