<?php

declare(heavy=1, needs='libxml dom');

#[Handlers, NotCloneable]
class XMLReader {
    public const int NONE = 0;
    public const int ELEMENT = 1;
    public const int ATTRIBUTE = 2;
    public const int TEXT = 3;
    public const int CDATA = 4;
    public const int ENTITY_REF = 5;
    public const int ENTITY = 6;
    public const int PI = 7;
    public const int COMMENT = 8;
    public const int DOC = 9;
    public const int DOC_TYPE = 10;
    public const int DOC_FRAGMENT = 11;
    public const int NOTATION = 12;
    public const int WHITESPACE = 13;
    public const int SIGNIFICANT_WHITESPACE = 14;
    public const int END_ELEMENT = 15;
    public const int END_ENTITY = 16;
    public const int XML_DECLARATION = 17;
    public const int LOADDTD = 1;
    public const int DEFAULTATTRS = 2;
    public const int VALIDATE = 3;
    public const int SUBST_ENTITIES = 4;
    #[Virtual] public int $attributeCount;
    #[Virtual] public string $baseURI;
    #[Virtual] public int $depth;
    #[Virtual] public bool $hasAttributes;
    #[Virtual] public bool $hasValue;
    #[Virtual] public bool $isDefault;
    #[Virtual] public bool $isEmptyElement;
    #[Virtual] public string $localName;
    #[Virtual] public string $name;
    #[Virtual] public string $namespaceURI;
    #[Virtual] public int $nodeType;
    #[Virtual] public string $prefix;
    #[Virtual] public string $value;
    #[Virtual] public string $xmlLang;
    #[Tentative] public function close(): true {}
    #[Tentative] public function getAttribute(string $name): ?string {}
    #[Tentative] public function getAttributeNo(int $index): ?string {}
    #[Tentative] public function getAttributeNs(string $name, string $namespace): ?string {}
    #[Tentative] public function getParserProperty(int $property): bool {}
    #[Tentative] public function isValid(): bool {}
    #[Tentative] public function lookupNamespace(string $prefix): ?string {}
    #[Tentative] public function moveToAttribute(string $name): bool {}
    #[Tentative] public function moveToAttributeNo(int $index): bool {}
    #[Tentative] public function moveToAttributeNs(string $name, string $namespace): bool {}
    #[Tentative] public function moveToElement(): bool {}
    #[Tentative] public function moveToFirstAttribute(): bool {}
    #[Tentative] public function moveToNextAttribute(): bool {}
    #[Tentative] public function read(): bool {}
    #[Tentative] public function next(?string $name = null): bool {}
    #[OpensUrl] public static function open(#[Path] string $uri, #[Path] ?string $encoding = null, int $flags = 0) {}
    #[OpensUrl] public static function fromUri(#[Path] string $uri, #[Path] ?string $encoding = null, int $flags = 0): static {}
    public static function fromStream($stream, #[Path] ?string $encoding = null, int $flags = 0, #[Path] ?string $documentUri = null): static {}
    #[Tentative] public function readInnerXml(): string {}
    #[Tentative] public function readOuterXml(): string {}
    #[Tentative] public function readString(): string {}
    #[Tentative] public function setSchema(#[Path] ?string $filename): bool {}
    #[Tentative] public function setParserProperty(int $property, bool $value): bool {}
    #[Tentative] public function setRelaxNGSchema(#[Path] ?string $filename): bool {}
    #[Tentative] public function setRelaxNGSchemaSource(#[Path] ?string $source): bool {}
    public static function XML(string $source, #[Path] ?string $encoding = null, int $flags = 0) {}
    public static function fromString(string $source, #[Path] ?string $encoding = null, int $flags = 0): static {}
    #[Tentative] public function expand(?DOMNode $baseNode = null): DOMNode|false {}
}
