<?php

namespace Dom;

const INDEX_SIZE_ERR = 1;
const STRING_SIZE_ERR = 2;
const HIERARCHY_REQUEST_ERR = 3;
const WRONG_DOCUMENT_ERR = 4;
const INVALID_CHARACTER_ERR = 5;
const NO_DATA_ALLOWED_ERR = 6;
const NO_MODIFICATION_ALLOWED_ERR = 7;
const NOT_FOUND_ERR = 8;
const NOT_SUPPORTED_ERR = 9;
const INUSE_ATTRIBUTE_ERR = 10;
const INVALID_STATE_ERR = 11;
const SYNTAX_ERR = 12;
const INVALID_MODIFICATION_ERR = 13;
const NAMESPACE_ERR = 14;
const VALIDATION_ERR = 16;
const HTML_NO_DEFAULT_NS = 2147483648;

function import_simplexml(object $node): Attr|Element {}

enum AdjacentPosition: string {
    case BeforeBegin = "beforebegin";
    case AfterBegin = "afterbegin";
    case BeforeEnd = "beforeend";
    case AfterEnd = "afterend";
}

interface ParentNode {
    public function append(Node|string ...$nodes): void;
    public function prepend(Node|string ...$nodes): void;
    public function replaceChildren(Node|string ...$nodes): void;
    public function querySelector(string $selectors): ?Element;
    public function querySelectorAll(string $selectors): NodeList;
}

interface ChildNode {
    public function remove(): void;
    public function before(Node|string ...$nodes): void;
    public function after(Node|string ...$nodes): void;
    public function replaceWith(Node|string ...$nodes): void;
}

#[NotCloneable, NotSerializable, StrictProperties]
class Implementation {
    public function createDocumentType(string $qualifiedName, string $publicId, string $systemId): DocumentType {}
    public function createDocument(?string $namespace, string $qualifiedName, ?DocumentType $doctype = null): XMLDocument {}
    public function createHTMLDocument(?string $title = null): HTMLDocument {}
}

#[Handlers]
class Node {
    public const int DOCUMENT_POSITION_DISCONNECTED = 1;
    public const int DOCUMENT_POSITION_PRECEDING = 2;
    public const int DOCUMENT_POSITION_FOLLOWING = 4;
    public const int DOCUMENT_POSITION_CONTAINS = 8;
    public const int DOCUMENT_POSITION_CONTAINED_BY = 16;
    public const int DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC = 32;
    #[Virtual] public int $nodeType;
    #[Virtual] public string $nodeName;
    #[Virtual] public string $baseURI;
    #[Virtual] public bool $isConnected;
    #[Virtual] public ?Document $ownerDocument;
    #[Virtual] public ?Node $parentNode;
    #[Virtual] public ?Element $parentElement;
    #[Virtual] public NodeList $childNodes;
    #[Virtual] public ?Node $firstChild;
    #[Virtual] public ?Node $lastChild;
    #[Virtual] public ?Node $previousSibling;
    #[Virtual] public ?Node $nextSibling;
    #[Virtual] public ?string $nodeValue;
    #[Virtual] public ?string $textContent;
    final private function __construct() {}
    #[Alias('DOMNode::getRootNode')] public function getRootNode(array $options = []): Node {}
    #[Alias('DOMNode::hasChildNodes')] public function hasChildNodes(): bool {}
    #[Alias('DOMNode::normalize')] public function normalize(): void {}
    public function cloneNode(bool $deep = false): Node {}
    #[Alias('DOMNode::isEqualNode')] public function isEqualNode(?Node $otherNode): bool {}
    public function isSameNode(?Node $otherNode): bool {}
    #[Alias('DOMNode::compareDocumentPosition')] public function compareDocumentPosition(Node $other): int {}
    public function contains(?Node $other): bool {}
    public function lookupPrefix(?string $namespace): ?string {}
    public function lookupNamespaceURI(?string $prefix): ?string {}
    public function isDefaultNamespace(?string $namespace): bool {}
    public function insertBefore(Node $node, ?Node $child): Node {}
    public function appendChild(Node $node): Node {}
    public function replaceChild(Node $node, Node $child): Node {}
    public function removeChild(Node $child): Node {}
    #[Alias('DOMNode::getLineNo')] public function getLineNo(): int {}
    #[Alias('DOMNode::getNodePath')] public function getNodePath(): string {}
    #[Alias('DOMNode::C14N')] public function C14N(bool $exclusive = false, bool $withComments = false, ?array $xpath = null, ?array $nsPrefixes = null): string|false {}
    #[Alias('DOMNode::C14NFile')] public function C14NFile(#[Path] string $uri, bool $exclusive = false, bool $withComments = false, ?array $xpath = null, ?array $nsPrefixes = null): int|false {}
    #[Alias('DOMNode::__sleep')] public function __sleep(): array {}
    #[Alias('DOMNode::__wakeup')] public function __wakeup(): void {}
}

#[NotCloneable, NotSerializable, StrictProperties]
final readonly class NamespaceInfo {
    public ?string $prefix;
    public ?string $namespaceURI;
    public Element $element;
    #[Alias('Dom\Node::__construct')] private function __construct() {}
}

class DocumentFragment extends Node implements ParentNode {
    public HTMLCollection $children;
    #[Virtual] public ?Element $firstElementChild;
    #[Virtual] public ?Element $lastElementChild;
    #[Virtual] public int $childElementCount;
    #[Alias('DOMDocumentFragment::appendXML')] public function appendXml(string $data): bool {}
    #[Alias('Dom\Element::append')] public function append(Node|string ...$nodes): void {}
    #[Alias('Dom\Element::prepend')] public function prepend(Node|string ...$nodes): void {}
    #[Alias('Dom\Element::replaceChildren')] public function replaceChildren(Node|string ...$nodes): void {}
    #[Alias('Dom\Element::querySelector')] public function querySelector(string $selectors): ?Element {}
    #[Alias('Dom\Element::querySelectorAll')] public function querySelectorAll(string $selectors): NodeList {}
}

abstract class Document extends Node implements ParentNode {
    public HTMLCollection $children;
    #[Virtual] public ?Element $firstElementChild;
    #[Virtual] public ?Element $lastElementChild;
    #[Virtual] public int $childElementCount;
    public Implementation $implementation;
    #[Virtual] public string $URL;
    #[Virtual] public string $documentURI;
    #[Virtual] public string $characterSet;
    #[Virtual] public string $charset;
    #[Virtual] public string $inputEncoding;
    #[Virtual] public ?DocumentType $doctype;
    #[Virtual] public ?Element $documentElement;
    #[Virtual] public ?HTMLElement $body;
    #[Virtual] public ?HTMLElement $head;
    #[Virtual] public string $title;
    #[Alias('DOMElement::getElementsByTagName')] public function getElementsByTagName(string $qualifiedName): HTMLCollection {}
    #[Alias('DOMElement::getElementsByTagNameNS')] public function getElementsByTagNameNS(?string $namespace, string $localName): HTMLCollection {}
    #[Alias('Dom\Element::getElementsByClassName')] public function getElementsByClassName(string $classNames): HTMLCollection {}
    public function createElement(string $localName): Element {}
    public function createElementNS(?string $namespace, string $qualifiedName): Element {}
    #[Alias('DOMDocument::createDocumentFragment')] public function createDocumentFragment(): DocumentFragment {}
    #[Alias('DOMDocument::createTextNode')] public function createTextNode(string $data): Text {}
    public function createCDATASection(string $data): CDATASection {}
    #[Alias('DOMDocument::createComment')] public function createComment(string $data): Comment {}
    public function createProcessingInstruction(string $target, string $data): ProcessingInstruction {}
    public function importNode(#[Unchecked] ?Node $node, bool $deep = false): Node {}
    public function adoptNode(Node $node): Node {}
    public function createAttribute(string $localName): Attr {}
    public function createAttributeNS(?string $namespace, string $qualifiedName): Attr {}
    #[Alias('DOMDocument::getElementById')] public function getElementById(string $elementId): ?Element {}
    #[Alias('DOMDocument::registerNodeClass'), LooksUpNames] public function registerNodeClass(string $baseClass, ?string $extendedClass): void {}
    #[Alias('DOMDocument::schemaValidate')] public function schemaValidate(#[Path] string $filename, int $flags = 0): bool {}
    #[Alias('DOMDocument::schemaValidateSource')] public function schemaValidateSource(string $source, int $flags = 0): bool {}
    #[Alias('DOMDocument::relaxNGValidate')] public function relaxNgValidate(#[Path] string $filename): bool {}
    #[Alias('DOMDocument::relaxNGValidateSource')] public function relaxNgValidateSource(string $source): bool {}
    #[Alias('Dom\Element::append')] public function append(Node|string ...$nodes): void {}
    #[Alias('Dom\Element::prepend')] public function prepend(Node|string ...$nodes): void {}
    #[Alias('Dom\Element::replaceChildren')] public function replaceChildren(Node|string ...$nodes): void {}
    public function importLegacyNode(\DOMNode $node, bool $deep = false): Node {}
    #[Alias('Dom\Element::querySelector')] public function querySelector(string $selectors): ?Element {}
    #[Alias('Dom\Element::querySelectorAll')] public function querySelectorAll(string $selectors): NodeList {}
}

final class HTMLDocument extends Document {
    public static function createEmpty(#[Path] string $encoding = "UTF-8"): HTMLDocument {}
    #[OpensUrl] public static function createFromFile(#[Path] string $path, int $options = 0, #[Path] ?string $overrideEncoding = null): HTMLDocument {}
    public static function createFromString(string $source, int $options = 0, #[Path] ?string $overrideEncoding = null): HTMLDocument {}
    #[Alias('DOMDocument::saveXML')] public function saveXml(?Node $node = null, int $options = 0): string|false {}
    #[Alias('DOMDocument::save')] public function saveXmlFile(#[Path] string $filename, int $options = 0): int|false {}
    public function saveHtml(?Node $node = null): string {}
    public function saveHtmlFile(#[Path] string $filename): int|false {}
}

final class XMLDocument extends Document {
    #[Virtual] public string $xmlEncoding;
    #[Virtual] public bool $xmlStandalone;
    #[Virtual] public string $xmlVersion;
    #[Virtual] public bool $formatOutput;
    public static function createEmpty(string $version = "1.0", #[Path] string $encoding = "UTF-8"): XMLDocument {}
    #[OpensUrl] public static function createFromFile(#[Path] string $path, int $options = 0, #[Path] ?string $overrideEncoding = null): XMLDocument {}
    public static function createFromString(string $source, int $options = 0, #[Path] ?string $overrideEncoding = null): XMLDocument {}
    public function createEntityReference(string $name): EntityReference {}
    #[Alias('DOMDocument::validate')] public function validate(): bool {}
    public function xinclude(int $options = 0): int {}
    #[Alias('DOMDocument::saveXML')] public function saveXml(?Node $node = null, int $options = 0): string|false {}
    #[Alias('DOMDocument::save')] public function saveXmlFile(#[Path] string $filename, int $options = 0): int|false {}
}

#[Handlers, NotCloneable]
class NodeList implements \IteratorAggregate, \Countable {
    #[Virtual] public int $length;
    #[Alias('DOMNodeList::count')] public function count(): int {}
    #[Alias('DOMNodeList::getIterator')] public function getIterator(): \Iterator {}
    public function item(int $index): ?Node {}
}

#[Handlers, NotCloneable]
class NamedNodeMap implements \IteratorAggregate, \Countable {
    #[Virtual] public int $length;
    #[Alias('DOMNamedNodeMap::item')] public function item(int $index): ?Attr {}
    #[Alias('DOMNamedNodeMap::getNamedItem')] public function getNamedItem(string $qualifiedName): ?Attr {}
    #[Alias('DOMNamedNodeMap::getNamedItemNS')] public function getNamedItemNS(?string $namespace, string $localName): ?Attr {}
    #[Alias('DOMNodeList::count')] public function count(): int {}
    #[Alias('DOMNodeList::getIterator')] public function getIterator(): \Iterator {}
}

#[Handlers, NotCloneable]
class DtdNamedNodeMap implements \IteratorAggregate, \Countable {
    #[Virtual] public int $length;
    public function item(int $index): Entity|Notation|null {}
    public function getNamedItem(string $qualifiedName): Entity|Notation|null {}
    public function getNamedItemNS(?string $namespace, string $localName): Entity|Notation|null {}
    #[Alias('DOMNodeList::count')] public function count(): int {}
    #[Alias('DOMNodeList::getIterator')] public function getIterator(): \Iterator {}
}

#[Handlers, NotCloneable]
class HTMLCollection implements \IteratorAggregate, \Countable {
    #[Virtual] public int $length;
    #[Alias('Dom\NodeList::item')] public function item(int $index): ?Element {}
    public function namedItem(string $key): ?Element {}
    #[Alias('DOMNodeList::count')] public function count(): int {}
    #[Alias('DOMNodeList::getIterator')] public function getIterator(): \Iterator {}
}

class CharacterData extends Node implements ChildNode {
    #[Virtual] public ?Element $previousElementSibling;
    #[Virtual] public ?Element $nextElementSibling;
    #[Virtual] public string $data;
    #[Virtual] public int $length;
    public function substringData(int $offset, int $count): string {}
    #[Alias('DOMCharacterData::appendData')] public function appendData(string $data): void {}
    #[Alias('DOMCharacterData::insertData')] public function insertData(int $offset, string $data): void {}
    #[Alias('DOMCharacterData::deleteData')] public function deleteData(int $offset, int $count): void {}
    #[Alias('DOMCharacterData::replaceData')] public function replaceData(int $offset, int $count, string $data): void {}
    #[Alias('DOMElement::remove')] public function remove(): void {}
    #[Alias('Dom\Element::before')] public function before(Node|string ...$nodes): void {}
    #[Alias('Dom\Element::after')] public function after(Node|string ...$nodes): void {}
    #[Alias('Dom\Element::replaceWith')] public function replaceWith(Node|string ...$nodes): void {}
}

class Attr extends Node {
    #[Virtual] public ?string $namespaceURI;
    #[Virtual] public ?string $prefix;
    #[Virtual] public string $localName;
    #[Virtual] public string $name;
    #[Virtual] public string $value;
    #[Virtual] public ?Element $ownerElement;
    #[Virtual] public bool $specified;
    #[Alias('DOMAttr::isId')] public function isId(): bool {}
    #[Alias('Dom\Element::rename')] public function rename(?string $namespaceURI, string $qualifiedName): void {}
}

class Element extends Node implements ParentNode, ChildNode {
    #[Virtual] public ?string $namespaceURI;
    #[Virtual] public ?string $prefix;
    #[Virtual] public string $localName;
    #[Virtual] public string $tagName;
    public HTMLCollection $children;
    #[Virtual] public ?Element $firstElementChild;
    #[Virtual] public ?Element $lastElementChild;
    #[Virtual] public int $childElementCount;
    #[Virtual] public ?Element $previousElementSibling;
    #[Virtual] public ?Element $nextElementSibling;
    #[Virtual] public string $id;
    #[Virtual] public string $className;
    public TokenList $classList;
    #[Virtual] public NamedNodeMap $attributes;
    #[Virtual] public string $innerHTML;
    #[Virtual] public string $outerHTML;
    #[Virtual] public string $substitutedNodeValue;
    #[Alias('DOMNode::hasAttributes')] public function hasAttributes(): bool {}
    #[Alias('DOMElement::getAttributeNames')] public function getAttributeNames(): array {}
    public function getAttribute(string $qualifiedName): ?string {}
    public function getAttributeNS(?string $namespace, string $localName): ?string {}
    public function setAttribute(string $qualifiedName, string $value): void {}
    public function setAttributeNS(?string $namespace, string $qualifiedName, string $value): void {}
    public function removeAttribute(string $qualifiedName): void {}
    public function removeAttributeNS(?string $namespace, string $localName): void {}
    public function toggleAttribute(string $qualifiedName, ?bool $force = null): bool {}
    public function hasAttribute(string $qualifiedName): bool {}
    public function hasAttributeNS(?string $namespace, string $localName): bool {}
    public function getAttributeNode(string $qualifiedName): ?Attr {}
    public function getAttributeNodeNS(?string $namespace, string $localName): ?Attr {}
    public function setAttributeNode(Attr $attr): ?Attr {}
    #[Alias('Dom\Element::setAttributeNode')] public function setAttributeNodeNS(Attr $attr): ?Attr {}
    public function removeAttributeNode(Attr $attr): Attr {}
    #[Alias('DOMElement::getElementsByTagName')] public function getElementsByTagName(string $qualifiedName): HTMLCollection {}
    #[Alias('DOMElement::getElementsByTagNameNS')] public function getElementsByTagNameNS(?string $namespace, string $localName): HTMLCollection {}
    public function getElementsByClassName(string $classNames): HTMLCollection {}
    public function insertAdjacentElement(AdjacentPosition $where, Element $element): ?Element {}
    public function insertAdjacentText(AdjacentPosition $where, string $data): void {}
    public function insertAdjacentHTML(AdjacentPosition $where, string $string): void {}
    public function setIdAttribute(string $qualifiedName, bool $isId): void {}
    #[Alias('DOMElement::setIdAttributeNS')] public function setIdAttributeNS(?string $namespace, string $qualifiedName, bool $isId): void {}
    #[Alias('DOMElement::setIdAttributeNode')] public function setIdAttributeNode(Attr $attr, bool $isId): void {}
    #[Alias('DOMElement::remove')] public function remove(): void {}
    public function before(Node|string ...$nodes): void {}
    public function after(Node|string ...$nodes): void {}
    public function replaceWith(Node|string ...$nodes): void {}
    public function append(Node|string ...$nodes): void {}
    public function prepend(Node|string ...$nodes): void {}
    public function replaceChildren(Node|string ...$nodes): void {}
    public function querySelector(string $selectors): ?Element {}
    public function querySelectorAll(string $selectors): NodeList {}
    public function closest(string $selectors): ?Element {}
    public function matches(string $selectors): bool {}
    public function getInScopeNamespaces(): array {}
    public function getDescendantNamespaces(): array {}
    public function rename(?string $namespaceURI, string $qualifiedName): void {}
}

class HTMLElement extends Element {
}

class Text extends CharacterData {
    #[Virtual] public string $wholeText;
    public function splitText(int $offset): Text {}
}

class Comment extends CharacterData {
}

class CDATASection extends Text {
}

class DocumentType extends Node implements ChildNode {
    #[Virtual] public string $name;
    #[Virtual] public DtdNamedNodeMap $entities;
    #[Virtual] public DtdNamedNodeMap $notations;
    #[Virtual] public string $publicId;
    #[Virtual] public string $systemId;
    #[Virtual] public ?string $internalSubset;
    #[Alias('DOMElement::remove')] public function remove(): void {}
    #[Alias('Dom\Element::before')] public function before(Node|string ...$nodes): void {}
    #[Alias('Dom\Element::after')] public function after(Node|string ...$nodes): void {}
    #[Alias('Dom\Element::replaceWith')] public function replaceWith(Node|string ...$nodes): void {}
}

class Notation extends Node {
    #[Virtual] public string $publicId;
    #[Virtual] public string $systemId;
}

class Entity extends Node {
    #[Virtual] public ?string $publicId;
    #[Virtual] public ?string $systemId;
    #[Virtual] public ?string $notationName;
}

class EntityReference extends Node {
}

class ProcessingInstruction extends CharacterData {
    #[Virtual] public string $target;
}

#[Handlers, NotCloneable, NotSerializable]
final class XPath {
    #[Virtual] public Document $document;
    #[Virtual] public bool $registerNodeNamespaces;
    #[Alias('DOMXPath::__construct')] public function __construct(Document $document, bool $registerNodeNS = true) {}
    #[Alias('DOMXPath::evaluate')] public function evaluate(string $expression, ?Node $contextNode = null, bool $registerNodeNS = true): NodeList|string|float|bool|null {}
    public function query(string $expression, ?Node $contextNode = null, bool $registerNodeNS = true): NodeList {}
    #[Alias('DOMXPath::registerNamespace')] public function registerNamespace(string $prefix, string $namespace): bool {}
    #[Alias('DOMXPath::registerPhpFunctions'), LooksUpNames] public function registerPhpFunctions(array|string|null $restrict = null): void {}
    #[Alias('DOMXPath::registerPhpFunctionNS')] public function registerPhpFunctionNS(string $namespaceURI, string $name, callable $callable): void {}
    #[Alias('DOMXPath::quote')] public static function quote(string $str): string {}
}

#[Handlers, NotCloneable, NotSerializable, StrictProperties]
final class TokenList implements \IteratorAggregate, \Countable {
    #[Virtual] public int $length;
    #[Virtual] public string $value;
    #[Alias('Dom\Node::__construct')] private function __construct() {}
    public function item(int $index): ?string {}
    public function contains(string $token): bool {}
    public function add(string ...$tokens): void {}
    public function remove(string ...$tokens): void {}
    public function toggle(string $token, ?bool $force = null): bool {}
    public function replace(string $token, string $newToken): bool {}
    public function supports(string $token): bool {}
    public function count(): int {}
    public function getIterator(): \Iterator {}
}
