<?php

declare(heavy=1, needs='libxml dom simplexml');

const XSL_CLONE_AUTO = 0;
const XSL_CLONE_NEVER = -1;
const XSL_CLONE_ALWAYS = 1;
const XSL_SECPREF_NONE = 0;
const XSL_SECPREF_READ_FILE = 2;
const XSL_SECPREF_WRITE_FILE = 4;
const XSL_SECPREF_CREATE_DIRECTORY = 8;
const XSL_SECPREF_READ_NETWORK = 16;
const XSL_SECPREF_WRITE_NETWORK = 32;
const XSL_SECPREF_DEFAULT = 44;
const LIBXSLT_VERSION = UNKNOWN;
const LIBXSLT_DOTTED_VERSION = UNKNOWN;
const LIBEXSLT_VERSION = UNKNOWN;
const LIBEXSLT_DOTTED_VERSION = UNKNOWN;

#[Handlers, NotCloneable]
class XSLTProcessor {
    public bool $doXInclude = false;
    public bool $cloneDocument = false;
    public int $maxTemplateDepth;
    public int $maxTemplateVars;
    #[Tentative] public function importStylesheet(object $stylesheet): bool {}
    #[LooksUpNames, Tentative] public function transformToDoc(object $document, ?string $returnClass = null): object|false {}
    #[Tentative] public function transformToUri(object $document, #[Path] string $uri): int {}
    #[Tentative] public function transformToXml(object $document): string|false|null {}
    #[Tentative] public function setParameter(#[Path] string $namespace, array|string $name, #[Path] ?string $value = null): bool {}
    #[Tentative] public function getParameter(#[Path] string $namespace, #[Path] string $name): string|false {}
    #[Tentative] public function removeParameter(#[Path] string $namespace, #[Path] string $name): bool {}
    #[Tentative] public function hasExsltSupport(): bool {}
    #[LooksUpNames, Tentative] public function registerPHPFunctions(array|string|null $functions = null): void {}
    public function registerPHPFunctionNS(#[Path] string $namespaceURI, #[Path] string $name, callable $callable): void {}
    #[Tentative] public function setProfiling(#[Path] ?string $filename): true {}
    #[Tentative] public function setSecurityPrefs(int $preferences): int {}
    #[Tentative] public function getSecurityPrefs(): int {}
}
