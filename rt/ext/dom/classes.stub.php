<?php

declare(heavy=1, needs='libxml simplexml');

final class DOMException extends Exception {
    public $code = 0;
}

interface DOMParentNode {
    public function append(...$nodes): void;
    public function prepend(...$nodes): void;
    public function replaceChildren(...$nodes): void;
}

interface DOMChildNode {
    public function remove(): void;
    public function before(...$nodes): void;
    public function after(...$nodes): void;
    public function replaceWith(...$nodes): void;
}

#[Tentative]
class DOMImplementation {
    public function hasFeature(string $feature, string $version): bool {}
    public function createDocumentType(string $qualifiedName, string $publicId = "", string $systemId = "") {}
    public function createDocument(?string $namespace = null, string $qualifiedName = "", ?DOMDocumentType $doctype = null): DOMDocument {}
}

#[Handlers]
class DOMNode {
    public const int DOCUMENT_POSITION_DISCONNECTED = 1;
    public const int DOCUMENT_POSITION_PRECEDING = 2;
    public const int DOCUMENT_POSITION_FOLLOWING = 4;
    public const int DOCUMENT_POSITION_CONTAINS = 8;
    public const int DOCUMENT_POSITION_CONTAINED_BY = 16;
    public const int DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC = 32;
    #[Virtual] public string $nodeName;
    #[Virtual] public ?string $nodeValue;
    #[Virtual] public int $nodeType;
    #[Virtual] public ?DOMNode $parentNode;
    #[Virtual] public ?DOMElement $parentElement;
    #[Virtual] public DOMNodeList $childNodes;
    #[Virtual] public ?DOMNode $firstChild;
    #[Virtual] public ?DOMNode $lastChild;
    #[Virtual] public ?DOMNode $previousSibling;
    #[Virtual] public ?DOMNode $nextSibling;
    #[Virtual] public ?DOMNamedNodeMap $attributes;
    #[Virtual] public bool $isConnected;
    #[Virtual] public ?DOMDocument $ownerDocument;
    #[Virtual] public ?string $namespaceURI;
    #[Virtual] public string $prefix;
    #[Virtual] public ?string $localName;
    #[Virtual] public ?string $baseURI;
    #[Virtual] public string $textContent;
    public function appendChild(DOMNode $node) {}
    #[Tentative] public function C14N(bool $exclusive = false, bool $withComments = false, ?array $xpath = null, ?array $nsPrefixes = null): string|false {}
    #[Tentative] public function C14NFile(#[Path] string $uri, bool $exclusive = false, bool $withComments = false, ?array $xpath = null, ?array $nsPrefixes = null): int|false {}
    public function cloneNode(bool $deep = false) {}
    #[Tentative] public function getLineNo(): int {}
    #[Tentative] public function getNodePath(): ?string {}
    #[Tentative] public function hasAttributes(): bool {}
    #[Tentative] public function hasChildNodes(): bool {}
    public function insertBefore(DOMNode $node, ?DOMNode $child = null) {}
    #[Tentative] public function isDefaultNamespace(string $namespace): bool {}
    #[Tentative] public function isSameNode(DOMNode $otherNode): bool {}
    public function isEqualNode(?DOMNode $otherNode): bool {}
    #[Tentative] public function isSupported(string $feature, string $version): bool {}
    #[Tentative] public function lookupNamespaceURI(?string $prefix): ?string {}
    #[Tentative] public function lookupPrefix(string $namespace): ?string {}
    #[Tentative] public function normalize(): void {}
    public function removeChild(DOMNode $child) {}
    public function replaceChild(DOMNode $node, DOMNode $child) {}
    public function contains(DOMNode|DOMNameSpaceNode|null $other): bool {}
    public function getRootNode(?array $options = null): DOMNode {}
    public function compareDocumentPosition(DOMNode $other): int {}
    public function __sleep(): array {}
    public function __wakeup(): void {}
}

#[Handlers]
class DOMNameSpaceNode {
    #[Virtual] public string $nodeName;
    #[Virtual] public ?string $nodeValue;
    #[Virtual] public int $nodeType;
    #[Virtual] public string $prefix;
    #[Virtual] public ?string $localName;
    #[Virtual] public ?string $namespaceURI;
    #[Virtual] public bool $isConnected;
    #[Virtual] public ?DOMDocument $ownerDocument;
    #[Virtual] public ?DOMNode $parentNode;
    #[Virtual] public ?DOMElement $parentElement;
    #[Alias('DOMNode::__sleep')] public function __sleep(): array {}
    #[Alias('DOMNode::__wakeup')] public function __wakeup(): void {}
}

class DOMDocumentFragment extends DOMNode implements DOMParentNode {
    #[Virtual] public ?DOMElement $firstElementChild;
    #[Virtual] public ?DOMElement $lastElementChild;
    #[Virtual] public int $childElementCount;
    public function __construct() {}
    #[Tentative] public function appendXML(string $data): bool {}
    #[Alias('DOMElement::append')] public function append(...$nodes): void {}
    #[Alias('DOMElement::prepend')] public function prepend(...$nodes): void {}
    #[Alias('DOMElement::replaceChildren')] public function replaceChildren(...$nodes): void {}
}

class DOMDocument extends DOMNode implements DOMParentNode {
    #[Virtual] public ?DOMDocumentType $doctype;
    #[Virtual] public DOMImplementation $implementation;
    #[Virtual] public ?DOMElement $documentElement;
    #[Virtual] public ?string $actualEncoding;
    #[Virtual] public ?string $encoding;
    #[Virtual] public ?string $xmlEncoding;
    #[Virtual] public bool $standalone;
    #[Virtual] public bool $xmlStandalone;
    #[Virtual] public ?string $version;
    #[Virtual] public ?string $xmlVersion;
    #[Virtual] public bool $strictErrorChecking;
    #[Virtual] public ?string $documentURI;
    #[Virtual] public mixed $config;
    #[Virtual] public bool $formatOutput;
    #[Virtual] public bool $validateOnParse;
    #[Virtual] public bool $resolveExternals;
    #[Virtual] public bool $preserveWhiteSpace;
    #[Virtual] public bool $recover;
    #[Virtual] public bool $substituteEntities;
    #[Virtual] public ?DOMElement $firstElementChild;
    #[Virtual] public ?DOMElement $lastElementChild;
    #[Virtual] public int $childElementCount;
    public function __construct(string $version = "1.0", string $encoding = "") {}
    public function createAttribute(string $localName) {}
    public function createAttributeNS(?string $namespace, string $qualifiedName) {}
    public function createCDATASection(string $data) {}
    #[Tentative] public function createComment(string $data): DOMComment {}
    #[Tentative] public function createDocumentFragment(): DOMDocumentFragment {}
    public function createElement(string $localName, string $value = "") {}
    public function createElementNS(?string $namespace, string $qualifiedName, string $value = "") {}
    public function createEntityReference(string $name) {}
    public function createProcessingInstruction(string $target, string $data = "") {}
    #[Tentative] public function createTextNode(string $data): DOMText {}
    #[Tentative] public function getElementById(string $elementId): ?DOMElement {}
    #[Alias('DOMElement::getElementsByTagName'), Tentative] public function getElementsByTagName(string $qualifiedName): DOMNodeList {}
    #[Alias('DOMElement::getElementsByTagNameNS'), Tentative] public function getElementsByTagNameNS(?string $namespace, string $localName): DOMNodeList {}
    public function importNode(DOMNode $node, bool $deep = false) {}
    #[Tentative, OpensUrl] public function load(#[Path] string $filename, int $options = 0): bool {}
    #[Tentative] public function loadXML(string $source, int $options = 0): bool {}
    #[Alias('DOMNode::normalize'), Tentative] public function normalizeDocument(): void {}
    #[LooksUpNames, Tentative] public function registerNodeClass(string $baseClass, ?string $extendedClass): true {}
    #[Tentative] public function save(#[Path] string $filename, int $options = 0): int|false {}
    #[Tentative] public function loadHTML(string $source, int $options = 0): bool {}
    #[Tentative] public function loadHTMLFile(#[Path] string $filename, int $options = 0): bool {}
    #[Tentative] public function saveHTML(?DOMNode $node = null): string|false {}
    #[Tentative] public function saveHTMLFile(#[Path] string $filename): int|false {}
    #[Tentative] public function saveXML(?DOMNode $node = null, int $options = 0): string|false {}
    #[Tentative] public function schemaValidate(#[Path] string $filename, int $flags = 0): bool {}
    #[Tentative] public function schemaValidateSource(string $source, int $flags = 0): bool {}
    #[Tentative] public function relaxNGValidate(#[Path] string $filename): bool {}
    #[Tentative] public function relaxNGValidateSource(string $source): bool {}
    #[Tentative] public function validate(): bool {}
    #[Tentative] public function xinclude(int $options = 0): int|false {}
    #[Tentative] public function adoptNode(DOMNode $node): DOMNode|false {}
    #[Alias('DOMElement::append')] public function append(...$nodes): void {}
    #[Alias('DOMElement::prepend')] public function prepend(...$nodes): void {}
    #[Alias('DOMElement::replaceChildren')] public function replaceChildren(...$nodes): void {}
}

#[Handlers, NotCloneable]
class DOMNodeList implements IteratorAggregate, Countable {
    #[Virtual] public int $length;
    #[Tentative] public function count(): int {}
    public function getIterator(): Iterator {}
    public function item(int $index) {}
}

#[Handlers, NotCloneable]
class DOMNamedNodeMap implements IteratorAggregate, Countable {
    #[Virtual] public int $length;
    #[Tentative] public function getNamedItem(string $qualifiedName): ?DOMNode {}
    #[Tentative] public function getNamedItemNS(?string $namespace, string $localName): ?DOMNode {}
    #[Tentative] public function item(int $index): ?DOMNode {}
    #[Alias('DOMNodeList::count'), Tentative] public function count(): int {}
    #[Alias('DOMNodeList::getIterator')] public function getIterator(): Iterator {}
}

class DOMCharacterData extends DOMNode implements DOMChildNode {
    #[Virtual] public string $data;
    #[Virtual] public int $length;
    #[Virtual] public ?DOMElement $previousElementSibling;
    #[Virtual] public ?DOMElement $nextElementSibling;
    #[Tentative] public function appendData(string $data): true {}
    public function substringData(int $offset, int $count) {}
    #[Tentative] public function insertData(int $offset, string $data): bool {}
    #[Tentative] public function deleteData(int $offset, int $count): bool {}
    #[Tentative] public function replaceData(int $offset, int $count, string $data): bool {}
    #[Alias('DOMElement::replaceWith')] public function replaceWith(...$nodes): void {}
    #[Alias('DOMElement::remove')] public function remove(): void {}
    #[Alias('DOMElement::before')] public function before(...$nodes): void {}
    #[Alias('DOMElement::after')] public function after(...$nodes): void {}
}

#[Tentative]
class DOMAttr extends DOMNode {
    #[Virtual] public string $name;
    #[Virtual] public bool $specified;
    #[Virtual] public string $value;
    #[Virtual] public ?DOMElement $ownerElement;
    #[Virtual] public mixed $schemaTypeInfo;
    public function __construct(string $name, string $value = "") {}
    public function isId(): bool {}
}

class DOMElement extends DOMNode implements DOMParentNode, DOMChildNode {
    #[Virtual] public string $tagName;
    #[Virtual] public string $className;
    #[Virtual] public string $id;
    #[Virtual] public mixed $schemaTypeInfo;
    #[Virtual] public ?DOMElement $firstElementChild;
    #[Virtual] public ?DOMElement $lastElementChild;
    #[Virtual] public int $childElementCount;
    #[Virtual] public ?DOMElement $previousElementSibling;
    #[Virtual] public ?DOMElement $nextElementSibling;
    public function __construct(string $qualifiedName, ?string $value = null, string $namespace = "") {}
    #[Tentative] public function getAttribute(string $qualifiedName): string {}
    public function getAttributeNames(): array {}
    #[Tentative] public function getAttributeNS(?string $namespace, string $localName): string {}
    public function getAttributeNode(string $qualifiedName) {}
    public function getAttributeNodeNS(?string $namespace, string $localName) {}
    #[Tentative] public function getElementsByTagName(string $qualifiedName): DOMNodeList {}
    #[Tentative] public function getElementsByTagNameNS(?string $namespace, string $localName): DOMNodeList {}
    #[Tentative] public function hasAttribute(string $qualifiedName): bool {}
    #[Tentative] public function hasAttributeNS(?string $namespace, string $localName): bool {}
    #[Tentative] public function removeAttribute(string $qualifiedName): bool {}
    #[Tentative] public function removeAttributeNS(?string $namespace, string $localName): void {}
    public function removeAttributeNode(DOMAttr $attr) {}
    public function setAttribute(string $qualifiedName, string $value) {}
    #[Tentative] public function setAttributeNS(?string $namespace, string $qualifiedName, string $value): void {}
    public function setAttributeNode(DOMAttr $attr) {}
    public function setAttributeNodeNS(DOMAttr $attr) {}
    #[Tentative] public function setIdAttribute(string $qualifiedName, bool $isId): void {}
    #[Tentative] public function setIdAttributeNS(string $namespace, string $qualifiedName, bool $isId): void {}
    #[Tentative] public function setIdAttributeNode(DOMAttr $attr, bool $isId): void {}
    public function toggleAttribute(string $qualifiedName, ?bool $force = null): bool {}
    public function remove(): void {}
    public function before(...$nodes): void {}
    public function after(...$nodes): void {}
    public function replaceWith(...$nodes): void {}
    public function append(...$nodes): void {}
    public function prepend(...$nodes): void {}
    public function replaceChildren(...$nodes): void {}
    public function insertAdjacentElement(string $where, DOMElement $element): ?DOMElement {}
    public function insertAdjacentText(string $where, string $data): void {}
}

#[Tentative]
class DOMText extends DOMCharacterData {
    #[Virtual] public string $wholeText;
    public function __construct(string $data = "") {}
    public function isWhitespaceInElementContent(): bool {}
    #[Alias('DOMText::isWhitespaceInElementContent')] public function isElementContentWhitespace(): bool {}
    public function splitText(int $offset) {}
}

class DOMComment extends DOMCharacterData {
    public function __construct(string $data = "") {}
}

class DOMCdataSection extends DOMText {
    public function __construct(string $data) {}
}

class DOMDocumentType extends DOMNode {
    #[Virtual] public string $name;
    #[Virtual] public DOMNamedNodeMap $entities;
    #[Virtual] public DOMNamedNodeMap $notations;
    #[Virtual] public string $publicId;
    #[Virtual] public string $systemId;
    #[Virtual] public ?string $internalSubset;
}

class DOMNotation extends DOMNode {
    #[Virtual] public string $publicId;
    #[Virtual] public string $systemId;
}

class DOMEntity extends DOMNode {
    #[Virtual] public ?string $publicId;
    #[Virtual] public ?string $systemId;
    #[Virtual] public ?string $notationName;
    #[Virtual] public ?string $actualEncoding;
    #[Virtual] public ?string $encoding;
    #[Virtual] public ?string $version;
}

class DOMEntityReference extends DOMNode {
    public function __construct(string $name) {}
}

class DOMProcessingInstruction extends DOMNode {
    #[Virtual] public string $target;
    #[Virtual] public string $data;
    public function __construct(string $name, string $value = "") {}
}

#[Handlers, NotCloneable, NotSerializable]
class DOMXPath {
    #[Virtual] public DOMDocument $document;
    #[Virtual] public bool $registerNodeNamespaces;
    public function __construct(DOMDocument $document, bool $registerNodeNS = true) {}
    #[Tentative] public function evaluate(string $expression, ?DOMNode $contextNode = null, bool $registerNodeNS = true): mixed {}
    #[Tentative] public function query(string $expression, ?DOMNode $contextNode = null, bool $registerNodeNS = true): mixed {}
    #[Tentative] public function registerNamespace(string $prefix, string $namespace): bool {}
    #[LooksUpNames, Tentative] public function registerPhpFunctions(array|string|null $restrict = null): void {}
    public function registerPhpFunctionNS(string $namespaceURI, string $name, callable $callable): void {}
    public static function quote(string $str): string {}
}
