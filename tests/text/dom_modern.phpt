--TEST--
Dom\XMLDocument: namespaces, mutation, errors, XPath and XSLT
--FILE--
<?php
use Dom\XMLDocument;
function attempt(callable $f) { try { echo json_encode($f(), JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE), "\n"; } catch (Throwable $e) { echo get_class($e), ' ', $e->getCode(), ': ', $e->getMessage(), "\n"; } }
const XMLNS = 'http://www.w3.org/2000/xmlns/';
$document = XMLDocument::createFromString('<!DOCTYPE a [<!ENTITY e "v">]><?p d?><a xmlns="urn:a" xmlns:p="urn:p" p:k="1&amp;" xml:lang="en">t<p:b><c xmlns=""/></p:b><b xmlns="urn:a"/>&e;<![CDATA[<]]><!--c--></a>');
$root = $document->documentElement;
echo $document->saveXml(), "\n", $root->innerHTML, "\n", $root->children[0]->outerHTML, "\n";
foreach ([$document, $document->doctype, ...$root->attributes, ...$root->childNodes] as $node)
    attempt(fn() => [$node::class, $node->nodeType, $node->nodeName, $node->nodeValue, $node->textContent]);
$inner = $root->children[0]->firstChild;
attempt(fn() => [$inner->lookupNamespaceURI('p'), $inner->lookupNamespaceURI(null), $inner->lookupPrefix('urn:p'), $root->isDefaultNamespace('urn:a'), $inner->isDefaultNamespace(null), $root->prefix]);
attempt(fn() => array_map(fn($info) => "{$info->element->tagName} $info->prefix=$info->namespaceURI", $root->children[0]->getDescendantNamespaces()));
attempt(fn() => [($copy = clone $document)->saveXml() === $document->saveXml(), $copy->isEqualNode($document), $root->cloneNode()->outerHTML, $document->doctype->entities['e']->nodeName]);

echo "-- namespaces are declared as needed\n";
$made = XMLDocument::createEmpty(encoding: 'ISO-8859-1');
$top = $made->appendChild($made->createElementNS('urn:a', 'top'));
$top->append($made->createElement('plain'), $child = $made->createElementNS('urn:b', 'b:child'));
$child->setAttributeNS('urn:c', 'b:clash', "é☃\n\"");
$child->setAttributeNS('urn:d', 'bare', '');
$child->append($made->createElementNS('urn:b', 'other:grandchild'), $made->importNode($root->children[0], true));
$top->setAttributeNS(XMLNS, 'xmlns', 'urn:wrong');
$made->formatOutput = true;
echo mb_convert_encoding($made->saveXml(), 'UTF-8', 'ISO-8859-1'), "\n", $made->saveXml($top->firstChild, LIBXML_NOEMPTYTAG), "\n";
$child->rename('urn:e', 'e:renamed');
$child->attributes[0]->rename(null, 'free');
$child->replaceChildren($made->createElement('x'), 'z');
$inner->innerHTML = '<p:x y="1"/>z';
echo $child->outerHTML, ' ', $inner->firstChild->namespaceURI, "\n";

echo "-- what is refused\n";
$doctype = $made->importNode($made->implementation->createDocumentType('a', '', ''));
foreach ([
    fn() => $made->append('text'), fn() => $made->append($made->createElement('second')), fn() => $child->append($top), fn() => $top->appendChild($root),
    fn() => $top->appendChild($made->createAttribute('a')), fn() => $top->insertBefore($made->createElement('a'), $child->firstChild), fn() => $top->removeChild($top),
    fn() => $made->append($doctype), fn() => $top->append($doctype),
    fn() => $document->prepend($document->importNode($doctype)), fn() => $child->lastChild->appendChild($made->createElement('a')),
    fn() => $made->createElement('1'), fn() => $made->createElementNS(null, 'a:b'), fn() => $made->createElementNS('urn:a', 'a:b:c'), fn() => $top->setAttributeNS('urn:a', 'xmlns', ''),
    fn() => $top->setAttributeNode($child->attributes[0]), fn() => $child->attributes[0]->rename('urn:d', 'bare'), fn() => $child->rename('http://www.w3.org/1999/xhtml', 'a'),
    fn() => $child->innerHTML = '<a>', fn() => $top->outerHTML = '<a/>', fn() => $made->createCDATASection(']]>'), fn() => $made->createProcessingInstruction('a', '?>'),
    fn() => $top->nodeValue = 'x', fn() => $top->children = 1, fn() => $made->xmlVersion = '3', fn() => $child->lastChild->splitText(5), fn() => $top->childNodes['x'],
    fn() => XMLDocument::createFromString(''), fn() => XMLDocument::createFromString('<a', LIBXML_NOERROR), fn() => XMLDocument::createFromString('<a/>', -1), fn() => new Dom\Element, fn() => serialize($top),
    function () use ($made) { ($element = $made->createElement('a'))->append($made->createComment('--')); return $element->innerHTML; },
] as $mistake) attempt($mistake);

echo "-- moving\n";
$list = XMLDocument::createFromString('<l><a/><b/><c/></l>')->documentElement;
[$a, $b, $c] = iterator_to_array($list->childNodes);
foreach ([fn() => $a->before($c, '1'), fn() => $a->after($a, $c), fn() => $b->replaceWith('2', $b), fn() => $list->replaceChild($b, $a), fn() => $c->remove(), fn() => $list->replaceChildren($c, $a), fn() => $list->textContent = ''] as $move) {
    $move();
    echo $list->outerHTML, "\n";
}

echo "-- with the other extensions\n";
$document = XMLDocument::createFromString('<a xmlns:p="urn:p"><p:b n="1">x</p:b><p:b n="2">y</p:b></a>');
$xpath = new Dom\XPath($document);
$xpath->registerPhpFunctionNS('urn:p', 'kind', fn($nodes) => $nodes[0]::class);
attempt(fn() => [$xpath->query('//p:b')::class, $xpath->query('//p:b[@n=2]')[0]->textContent, $xpath->evaluate('p:kind(//@n)'), $xpath->evaluate('count(*)')]);
attempt(fn() => $xpath->query('//namespace::*'));
echo $document->documentElement->lastChild->C14N(), "\n";
var_dump($document->relaxNgValidateSource('<element name="a" xmlns="http://relaxng.org/ns/structure/1.0"><oneOrMore><element name="b" ns="urn:p"><attribute name="n"/><text/></element></oneOrMore></element>'));
$processor = new XSLTProcessor;
$processor->importStylesheet(XMLDocument::createFromString('<x:stylesheet version="1.0" xmlns:x="http://www.w3.org/1999/XSL/Transform" xmlns:q="urn:p"><x:template match="/"><o><x:copy-of select="//q:b[2]"/></o></x:template></x:stylesheet>'));
attempt(fn() => [($result = $processor->transformToDoc($document))::class, $result->saveXML()]);
$simple = simplexml_load_string('<a xmlns="urn:a"><b/></a>');
attempt(fn() => [Dom\import_simplexml($simple->b)->outerHTML, $simple->b->getName(), (string) simplexml_import_dom($document)->children('urn:p')[1]]);
attempt(fn() => dom_import_simplexml($simple));
$classic = new DOMDocument;
$classic->loadXML('<p:a xmlns:p="urn:q" p:b="1"/>');
attempt(fn() => $document->importLegacyNode($classic->documentElement, true)->getAttributeNames());
class Special extends Dom\Element {}
$document->registerNodeClass(Dom\Element::class, Special::class);
var_dump($document->createElement('s')::class, $document->createTextNode('é')->length);
--EXPECT--
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE a [
<!ENTITY e "v">
]>
<?p d?><a xmlns="urn:a" xmlns:p="urn:p" p:k="1&amp;" xml:lang="en">t<p:b><c xmlns=""/></p:b><b xmlns="urn:a"/>&e;<![CDATA[<]]><!--c--></a>
t<p:b xmlns:p="urn:p"><c xmlns=""/></p:b><b xmlns="urn:a"/>&e;<![CDATA[<]]><!--c-->
<p:b xmlns:p="urn:p"><c xmlns=""/></p:b>
["Dom\\XMLDocument",9,"#document",null,null]
["Dom\\DocumentType",10,"a",null,null]
["Dom\\Attr",2,"xmlns","urn:a","urn:a"]
["Dom\\Attr",2,"xmlns:p","urn:p","urn:p"]
["Dom\\Attr",2,"p:k","1&","1&"]
["Dom\\Attr",2,"xml:lang","en","en"]
["Dom\\Text",3,"#text","t","t"]
["Dom\\Element",1,"p:b",null,""]
["Dom\\Element",1,"b",null,""]
["Dom\\EntityReference",5,"e",null,null]
["Dom\\CDATASection",4,"#cdata-section","<","<"]
["Dom\\Comment",8,"#comment","c","c"]
["urn:p",null,"p",true,true,null]
["p:b =urn:a","p:b p=urn:p","c p=urn:p"]
[true,true,"<a xmlns=\"urn:a\" xmlns:p=\"urn:p\" p:k=\"1&amp;\" xml:lang=\"en\"/>","e"]
-- namespaces are declared as needed
<?xml version="1.0" encoding="ISO-8859-1"?>
<top xmlns="urn:a">
  <plain xmlns=""/>
  <b:child xmlns:b="urn:b" xmlns:ns1="urn:c" ns1:clash="é&#9731;&#10;&quot;" xmlns:ns2="urn:d" ns2:bare="">
    <b:grandchild/>
    <p:b xmlns:p="urn:p">
      <c xmlns=""/>
    </p:b>
  </b:child>
</top>
<plain></plain>
<e:renamed xmlns:e="urn:e" free="é☃&#10;&quot;" xmlns:ns1="urn:d" ns1:bare=""><x/>z</e:renamed> urn:p
-- what is refused
DOMException 3: Cannot insert text as a child of a document
DOMException 3: Cannot have more than one element child in a document
DOMException 3: Hierarchy Request Error
DOMException 4: Wrong Document Error
DOMException 3: Hierarchy Request Error
DOMException 8: Not Found Error
DOMException 8: Not Found Error
DOMException 3: Document types must be the first child in a document
DOMException 3: Cannot insert a document type into anything other than a document
DOMException 3: Cannot have more than one document type
DOMException 3: Hierarchy Request Error
DOMException 5: Invalid Character Error
DOMException 14: Namespace Error
DOMException 5: Invalid Character Error
DOMException 14: Namespace Error
DOMException 10: Inuse Attribute Error
DOMException 13: An attribute with the given name in the given namespace already exists
DOMException 13: It is not possible to move an element into the HTML namespace because the HTML namespace is tied to the HTMLElement class
DOMException 12: XML fragment is not well-formed
DOMException 13: Invalid Modification Error
DOMException 5: Invalid character sequence "]]>" in CDATA section
DOMException 5: Invalid character sequence "?>" in processing instruction
Error 0: Cannot modify readonly property Dom\Element::$nodeValue
Error 0: Cannot modify readonly property Dom\Element::$children
ValueError 0: Invalid XML version
DOMException 1: Index Size Error
TypeError 0: Cannot access offset of type string on Dom\NodeList
ValueError 0: Dom\XMLDocument::createFromString(): Argument #1 ($source) must not be empty
DOMException 12: XML fragment is not well-formed
ValueError 0: Dom\XMLDocument::createFromString(): Argument #2 ($options) contains invalid flags (allowed flags: LIBXML_RECOVER, LIBXML_NOENT, LIBXML_NO_XXE, LIBXML_DTDLOAD, LIBXML_DTDATTR, LIBXML_DTDVALID, LIBXML_NOERROR, LIBXML_NOWARNING, LIBXML_NOBLANKS, LIBXML_XINCLUDE, LIBXML_NSCLEAN, LIBXML_NOCDATA, LIBXML_NONET, LIBXML_PEDANTIC, LIBXML_COMPACT, LIBXML_PARSEHUGE, LIBXML_BIGLINES)
Error 0: Call to private Dom\Node::__construct() from global scope
Exception 0: Serialization of 'Dom\Element' is not allowed, unless serialization methods are implemented in a subclass
DOMException 12: The resulting XML serialization is not well-formed
-- moving
<l><c/>1<a/><b/></l>
<l>1<a/><c/><b/></l>
<l>1<a/><c/>2<b/></l>
<l>1<b/><c/>2</l>
<l>1<b/>2</l>
<l><c/><a/></l>
<l></l>
-- with the other extensions
["Dom\\NodeList","y","Dom\\Attr",2]
DOMException 9: The namespace axis is not well-defined in the living DOM specification. Use Dom\Element::getInScopeNamespaces() or Dom\Element::getDescendantNamespaces() instead.
<p:b xmlns:p="urn:p" n="2">y</p:b>
bool(true)
["DOMDocument","<?xml version=\"1.0\"?>\n<o xmlns:q=\"urn:p\"><p:b xmlns:p=\"urn:p\" n=\"2\">y</p:b></o>\n"]
["<b xmlns=\"urn:a\"/>","b","y"]
TypeError 0: dom_import_simplexml(): Argument #1 ($node) must not be already imported as a Dom\Node
["xmlns:p","p:b"]
string(7) "Special"
int(1)
