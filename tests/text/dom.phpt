--TEST--
DOM documents are read, queried, changed, validated and written
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "! $message\n"; });
function show(...$values) { echo json_encode($values, JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE), "\n"; }
function attempt(Closure $action) {
    try { show($action()); } catch (Throwable $error) { echo $error::class, ": ", $error->getMessage(), "\n"; }
}
$document = new DOMDocument;
$document->preserveWhiteSpace = false;
$document->loadXML('<shop xmlns:p="urn:p"> <item id="a" p:price="2">Thé</item> <item id="b"><b>x</b></item> <!--c--> </shop>');
$shop = $document->documentElement;
$items = $shop->getElementsByTagName("item");
$added = $shop->appendChild($document->createElement("item", "a &amp; b"));
$added->setAttributeNS("urn:p", "p:price", "3");
show($items->length, $items[2]->textContent, $shop->childNodes->length, array_keys(iterator_to_array($items[0]->attributes)));
$xpath = new DOMXPath($document);
$xpath->registerPhpFunctionNS("urn:f", "twice", fn($number) => 2 * $number);
$xpath->registerNamespace("f", "urn:f");
show($xpath->evaluate("f:twice(sum(//@p:price))"), $xpath->query("b", $items[1])[0]->getNodePath(), DOMXPath::quote("a'b\"c"));
$items[0]->after("text", $document->createElementNS("urn:q", "q:note"));
$items[0]->firstChild->splitText(2)->replaceData(0, 1, "e");
$document->normalize();
show($document->saveXML(), $document->saveXML($added), $added->C14N(), $shop->contains($added), $shop->compareDocumentPosition($added));
attempt(fn() => $added->appendChild($shop));
attempt(fn() => (new DOMDocument)->appendChild($added));
attempt(fn() => $shop->tagName = "x");

// A node outlives its parent, its namespace's declaration and its document's object.
$bold = $items[1]->firstChild;
$price = $added->getAttributeNodeNS("urn:p", "price");
$shop->remove();
unset($document, $shop, $items, $added, $xpath);
show($bold->parentNode, $bold->textContent, $price->nodeName, $price->namespaceURI, $bold->ownerDocument->documentElement);
$other = new DOMDocument("1.0", "ISO-8859-2");
$other->appendChild($other->adoptNode($bold))->append("ž日");
show(bin2hex($other->saveXML()), $other->loadXML($other->saveXML()), $other->textContent, $bold->nodeName);

class Tag extends DOMElement { public function shout() { return strtoupper($this->tagName); } }
$page = new DOMDocument;
$page->registerNodeClass(DOMElement::class, Tag::class);
$page->loadHTML('<p id="x">one<br>two</p>', LIBXML_HTML_NODEFDTD);
show($page->getElementById("x")->shout(), $page->saveHTML());

$schema = '<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="n" type="int"/></schema>';
libxml_use_internal_errors(true);
foreach (["<n>1</n>", "<n>x</n>", "<n>&nope;</n>"] as $source) {
    show($page->loadXML($source) && $page->schemaValidateSource($schema), array_column(libxml_get_errors(), "code"));
    libxml_clear_errors();
}
--EXPECT--
[3,"a & b",4,["id","price"]]
["10","/shop/item[2]/b","concat(\"a'b\",'\"c')"]
["<?xml version=\"1.0\"?>\n<shop xmlns:p=\"urn:p\"><item id=\"a\" p:price=\"2\">The</item>text<q:note xmlns:q=\"urn:q\"/><item id=\"b\"><b>x</b></item><!--c--><item p:price=\"3\">a &amp; b</item></shop>\n","<item p:price=\"3\">a &amp; b</item>","<item xmlns:p=\"urn:p\" p:price=\"3\">a &amp; b</item>",true,20]
DOMException: Hierarchy Request Error
DOMException: Wrong Document Error
Error: Cannot modify readonly property DOMElement::$tagName
[null,"x","p:price","urn:p",null]
["3c3f786d6c2076657273696f6e3d22312e302220656e636f64696e673d2249534f2d383835392d32223f3e0a3c623e78be262332363038353b3c2f623e0a",true,"xž日","b"]
["P","<html><body><p id=\"x\">one<br>two</p></body></html>\n"]
[true,[]]
[false,[1824]]
[false,[26]]
