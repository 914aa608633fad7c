<?php

#[Pure] function ctype_alnum(#[PureAsString] mixed $text): bool {}
#[Pure] function ctype_alpha(#[PureAsString] mixed $text): bool {}
#[Pure] function ctype_cntrl(#[PureAsString] mixed $text): bool {}
#[Pure] function ctype_digit(#[PureAsString] mixed $text): bool {}
#[Pure] function ctype_lower(#[PureAsString] mixed $text): bool {}
#[Pure] function ctype_graph(#[PureAsString] mixed $text): bool {}
#[Pure] function ctype_print(#[PureAsString] mixed $text): bool {}
#[Pure] function ctype_punct(#[PureAsString] mixed $text): bool {}
#[Pure] function ctype_space(#[PureAsString] mixed $text): bool {}
#[Pure] function ctype_upper(#[PureAsString] mixed $text): bool {}
#[Pure] function ctype_xdigit(#[PureAsString] mixed $text): bool {}
