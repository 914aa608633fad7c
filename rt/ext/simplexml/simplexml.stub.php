<?php

declare(extension='SimpleXML', heavy=1, needs='libxml dom');

#[LooksUpNames, OpensUrl] function simplexml_load_file(#[Path] string $filename, ?string $class_name = SimpleXMLElement::class, int $options = 0, string $namespace_or_prefix = "", bool $is_prefix = false): SimpleXMLElement|false {}
#[LooksUpNames] function simplexml_load_string(string $data, ?string $class_name = SimpleXMLElement::class, int $options = 0, string $namespace_or_prefix = "", bool $is_prefix = false): SimpleXMLElement|false {}
#[LooksUpNames] function simplexml_import_dom(object $node, ?string $class_name = SimpleXMLElement::class): ?SimpleXMLElement {}

#[Handlers, NotSerializable]
class SimpleXMLElement implements Stringable, Countable, RecursiveIterator {
    #[Tentative] public function xpath(string $expression): array|false|null {}
    #[Tentative] public function registerXPathNamespace(string $prefix, string $namespace): bool {}
    #[Tentative] public function asXML(#[Path] ?string $filename = null): string|bool {}
    #[Tentative, Alias('SimpleXMLElement::asXML')] public function saveXML(#[Path] ?string $filename = null): string|bool {}
    #[Tentative] public function getNamespaces(bool $recursive = false): array {}
    #[Tentative] public function getDocNamespaces(bool $recursive = false, bool $fromRoot = true): array|false {}
    #[Tentative] public function children(?string $namespaceOrPrefix = null, bool $isPrefix = false): ?SimpleXMLElement {}
    #[Tentative] public function attributes(?string $namespaceOrPrefix = null, bool $isPrefix = false): ?SimpleXMLElement {}
    public function __construct(string $data, int $options = 0, bool $dataIsURL = false, string $namespaceOrPrefix = "", bool $isPrefix = false) {}
    #[Tentative] public function addChild(string $qualifiedName, ?string $value = null, ?string $namespace = null): ?SimpleXMLElement {}
    #[Tentative] public function addAttribute(string $qualifiedName, string $value, ?string $namespace = null): void {}
    #[Tentative] public function getName(): string {}
    public function __toString(): string {}
    public function __debugInfo(): ?array {}
    #[Tentative] public function count(): int {}
    #[Tentative] public function rewind(): void {}
    #[Tentative] public function valid(): bool {}
    #[Tentative] public function current(): SimpleXMLElement {}
    #[Tentative] public function key(): string {}
    #[Tentative] public function next(): void {}
    #[Tentative] public function hasChildren(): bool {}
    #[Tentative] public function getChildren(): ?SimpleXMLElement {}
}

class SimpleXMLIterator extends SimpleXMLElement {
}
