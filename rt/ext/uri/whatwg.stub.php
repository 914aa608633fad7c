<?php

namespace Uri\WhatWg;

#[StrictProperties]
class InvalidUrlException extends \Uri\InvalidUriException {
    public readonly array $errors;

    public function __construct(string $message = '', array $errors = [], int $code = 0, ?\Throwable $previous = null) {}
}

enum UrlValidationErrorType {
    case DomainToAscii;
    case DomainToUnicode;
    case DomainInvalidCodePoint;
    case HostInvalidCodePoint;
    case Ipv4EmptyPart;
    case Ipv4TooManyParts;
    case Ipv4NonNumericPart;
    case Ipv4NonDecimalPart;
    case Ipv4OutOfRangePart;
    case Ipv6Unclosed;
    case Ipv6InvalidCompression;
    case Ipv6TooManyPieces;
    case Ipv6MultipleCompression;
    case Ipv6InvalidCodePoint;
    case Ipv6TooFewPieces;
    case Ipv4InIpv6TooManyPieces;
    case Ipv4InIpv6InvalidCodePoint;
    case Ipv4InIpv6OutOfRangePart;
    case Ipv4InIpv6TooFewParts;
    case InvalidUrlUnit;
    case SpecialSchemeMissingFollowingSolidus;
    case MissingSchemeNonRelativeUrl;
    case InvalidReverseSoldius;
    case InvalidCredentials;
    case HostMissing;
    case PortOutOfRange;
    case PortInvalid;
    case FileInvalidWindowsDriveLetter;
    case FileInvalidWindowsDriveLetterHost;
}

#[StrictProperties]
final readonly class UrlValidationError {
    public string $context;
    public UrlValidationErrorType $type;
    public bool $failure;

    public function __construct(string $context, \Uri\WhatWg\UrlValidationErrorType $type, bool $failure) {}
}

#[Handlers, StrictProperties]
final readonly class Url {
    public static function parse(string $uri, ?\Uri\WhatWg\Url $baseUrl = null, &$errors = null): ?static {}
    public function __construct(string $uri, ?\Uri\WhatWg\Url $baseUrl = null, &$softErrors = null) {}
    public function getScheme(): string {}
    public function withScheme(string $scheme): static {}
    public function getUsername(): ?string {}
    public function withUsername(?string $username): static {}
    public function getPassword(): ?string {}
    public function withPassword(#[\SensitiveParameter] ?string $password): static {}
    public function getAsciiHost(): ?string {}
    public function getUnicodeHost(): ?string {}
    public function withHost(?string $host): static {}
    public function getPort(): ?int {}
    public function withPort(?int $port): static {}
    public function getPath(): string {}
    public function withPath(string $path): static {}
    public function getQuery(): ?string {}
    public function withQuery(?string $query): static {}
    public function getFragment(): ?string {}
    public function withFragment(?string $fragment): static {}
    public function equals(\Uri\WhatWg\Url $url, \Uri\UriComparisonMode $comparisonMode = \Uri\UriComparisonMode::ExcludeFragment): bool {}
    public function toAsciiString(): string {}
    public function toUnicodeString(): string {}
    public function resolve(string $uri, &$softErrors = null): static {}
    public function __serialize(): array {}
    public function __unserialize(array $data): void {}
    public function __debugInfo(): array {}
}
