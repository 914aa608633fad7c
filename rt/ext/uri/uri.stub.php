<?php

declare(heavy=1);

namespace Uri;

enum UriComparisonMode {
    case IncludeFragment;
    case ExcludeFragment;
}

#[StrictProperties]
class UriException extends \Exception {}

#[StrictProperties]
class UriError extends \Error {}

#[StrictProperties]
class InvalidUriException extends UriException {}
