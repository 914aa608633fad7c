<?php

interface Throwable extends Stringable
{
    public function getMessage(): string;
    public function getCode();
    public function getFile(): string;
    public function getLine(): int;
    public function getTrace(): array;
    public function getPrevious(): ?Throwable;
    public function getTraceAsString(): string;
}

#[Handlers, NotCloneable]
class Exception implements Throwable
{
    protected $message = '';
    private string $string = '';
    protected $code = 0;
    protected string $file = '';
    protected int $line = 0;
    private array $trace = [];
    private ?Throwable $previous = null;
    private function __clone(): void {}
    public function __construct(string $message = "", int $code = 0, ?Throwable $previous = null) {}
    #[Tentative] public function __wakeup(): void {}
    final public function getMessage(): string {}
    final public function getCode() {}
    final public function getFile(): string {}
    final public function getLine(): int {}
    final public function getTrace(): array {}
    final public function getPrevious(): ?Throwable {}
    final public function getTraceAsString(): string {}
    public function __toString(): string {}
}

class ErrorException extends Exception
{
    protected int $severity = E_ERROR;
    public function __construct(
        string $message = "",
        int $code = 0,
        int $severity = E_ERROR,
        ?string $filename = null,
        ?int $line = null,
        ?Throwable $previous = null,
    ) {}
    final public function getSeverity(): int {}
}

#[Handlers, NotCloneable]
class Error implements Throwable
{
    protected $message = '';
    private string $string = '';
    protected $code = 0;
    protected string $file = '';
    protected int $line;
    private array $trace = [];
    private ?Throwable $previous = null;
    #[Alias('Exception::__clone')]
    private function __clone(): void {}
    #[Alias('Exception::__construct')]
    public function __construct(string $message = "", int $code = 0, ?Throwable $previous = null) {}
    #[Alias('Exception::__wakeup')]
    #[Tentative] public function __wakeup(): void {}
    #[Alias('Exception::getMessage')]
    final public function getMessage(): string {}
    #[Alias('Exception::getCode')]
    final public function getCode() {}
    #[Alias('Exception::getFile')]
    final public function getFile(): string {}
    #[Alias('Exception::getLine')]
    final public function getLine(): int {}
    #[Alias('Exception::getTrace')]
    final public function getTrace(): array {}
    #[Alias('Exception::getPrevious')]
    final public function getPrevious(): ?Throwable {}
    #[Alias('Exception::getTraceAsString')]
    final public function getTraceAsString(): string {}
    #[Alias('Exception::__toString')]
    public function __toString(): string {}
}

class CompileError extends Error {}

class ParseError extends CompileError {}

class TypeError extends Error {}

class ArgumentCountError extends TypeError {}

class ValueError extends Error {}

class ArithmeticError extends Error {}

class DivisionByZeroError extends ArithmeticError {}

class UnhandledMatchError extends Error {}

class RequestParseBodyException extends Exception {}

class ClosedGeneratorException extends Exception {}
