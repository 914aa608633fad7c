--TEST--
XMLReader: nodes, attributes, sources, entities and schemas
--FILE--
<?php
function attempt(callable $f) { try { echo json_encode($f()), "\n"; } catch (Throwable $e) { echo get_class($e), ': ', $e->getMessage(), "\n"; } }
set_error_handler(function ($level, $message) { echo "[$level] $message\n"; });
$source = '<a xmlns:p="urn:p" p:x="1" y="2" xml:lang="en">t<b/><!--c--><![CDATA[d]]><p:c>e<f>g</f></p:c><?h i?></a>';
$reader = new XMLReader;
var_dump($reader->XML($source));
attempt(fn() => [$reader->nodeType, $reader->name, $reader->depth]);
attempt(fn() => $reader->isEmptyElement);
while ($reader->read())
    echo json_encode([$reader->nodeType, $reader->name, $reader->localName, $reader->namespaceURI, $reader->depth, $reader->value, $reader->isEmptyElement, $reader->xmlLang, $reader->readString(), $reader->readInnerXml()]), "\n";

class Mine extends XMLReader { public $extra = 1; function __construct() { echo "constructed\n"; } }
$stream = fopen('php://memory', 'w+');
fwrite($stream, $source);
rewind($stream);
$reader = Mine::fromStream($stream, documentUri: 'urn:doc');
$reader->read();
var_dump($reader);
attempt(fn() => [$reader->getAttribute('y'), $reader->getAttributeNo(1), $reader->getAttributeNs('x', 'urn:p'), $reader->getAttribute('no'), $reader->lookupNamespace('p')]);
while ($reader->moveToNextAttribute()) echo "$reader->name=$reader->value\n";
attempt(fn() => [$reader->moveToElement(), $reader->read(), $reader->next('c'), $reader->readOuterXml()]);
$document = new DOMDocument;
$document->append($reader->expand($document));
echo $document->saveXML();
attempt(fn() => [isset($reader->name), empty($reader->value), isset($reader->other)]);
attempt(fn() => $reader->name = 'x');
attempt(function () use ($reader) { unset($reader->name); });
attempt(fn() => clone $reader);
$reader->close();
foreach (['read', 'next', 'expand', 'readString', 'isValid', 'moveToElement'] as $method) attempt($reader->$method(...));
attempt(fn() => $reader->getParserProperty(1));
attempt(fn() => $reader->setParserProperty(1, true));
attempt(fn() => $reader->setSchema('x'));
attempt(fn() => XMLReader::XML(''));
attempt(fn() => XMLReader::fromString('<a/>', 'nonsense'));
attempt(fn() => XMLReader::open(__DIR__ . '/absent.xml'));
attempt(fn() => XMLReader::fromUri(__DIR__ . '/absent.xml'));

echo "-- entities stay unread\n";
$file = tempnam(sys_get_temp_dir(), 'xml');
file_put_contents($file, 'outside');
foreach ([0, LIBXML_NOENT, LIBXML_NOENT | LIBXML_NO_XXE] as $flags) {
    $source = "<!DOCTYPE a [<!ENTITY e SYSTEM '$file'>]><a>&e;</a>";
    $document->loadXML($source, $flags);
    echo json_encode([$document->documentElement->textContent, (string) simplexml_load_string($source, options: $flags)]);
    $reader = XMLReader::XML($source, null, $flags);
    while ($reader->read()) echo "$reader->nodeType:$reader->value ";
    echo "\n";
}
file_put_contents($file, '<a><b/></a>');
libxml_use_internal_errors(true);
foreach (['b', 'c'] as $child) {
    $reader = new XMLReader;
    $reader->open($file);
    $reader->setRelaxNGSchemaSource("<element name='a' xmlns='http://relaxng.org/ns/structure/1.0'><element name='$child'><empty/></element></element>");
    while ($reader->read());
    var_dump($reader->isValid());
}
unlink($file);
--EXPECT--
bool(true)
[0,"",0]
Error: Failed to read property because no XML data has been read yet
[1,"a","a","",0,"",false,"en","tdeg","t<b\/><!--c--><![CDATA[d]]><p:c xmlns:p=\"urn:p\">e<f>g<\/f><\/p:c><?h i?>"]
[3,"#text","#text","",1,"t",false,"en","t",""]
[1,"b","b","",1,"",true,"en","",""]
[8,"#comment","#comment","",1,"c",false,"en","",""]
[4,"#cdata-section","#cdata-section","",1,"d",false,"en","d",""]
[1,"p:c","c","urn:p",1,"",false,"en","eg","e<f>g<\/f>"]
[3,"#text","#text","",2,"e",false,"en","e",""]
[1,"f","f","",2,"",false,"en","g","g"]
[3,"#text","#text","",3,"g",false,"en","g",""]
[15,"f","f","",2,"",false,"en","",""]
[15,"p:c","c","urn:p",1,"",false,"en","",""]
[7,"h","h","",1,"i",false,"en","",""]
[15,"a","a","",0,"",false,"en","",""]
constructed
object(Mine)#4 (15) {
  ["extra"]=>
  int(1)
  ["attributeCount"]=>
  int(4)
  ["baseURI"]=>
  string(7) "urn:doc"
  ["depth"]=>
  int(0)
  ["hasAttributes"]=>
  bool(true)
  ["hasValue"]=>
  bool(false)
  ["isDefault"]=>
  bool(false)
  ["isEmptyElement"]=>
  bool(false)
  ["localName"]=>
  string(1) "a"
  ["name"]=>
  string(1) "a"
  ["namespaceURI"]=>
  string(0) ""
  ["nodeType"]=>
  int(1)
  ["prefix"]=>
  string(0) ""
  ["value"]=>
  string(0) ""
  ["xmlLang"]=>
  string(2) "en"
}
["2","1","1",null,"urn:p"]
xmlns:p=urn:p
p:x=1
y=2
xml:lang=en
[true,true,true,"<p:c xmlns:p=\"urn:p\">e<f>g<\/f><\/p:c>"]
<?xml version="1.0"?>
<p:c xmlns:p="urn:p">e<f>g</f></p:c>
[true,true,false]
Error: Cannot modify readonly property Mine::$name
Error: Cannot unset Mine::$name
Error: Trying to clone an uncloneable object of class Mine
Error: Data must be loaded before reading
Error: Data must be loaded before reading
Error: Data must be loaded before expanding
""
false
false
Error: Cannot access parser properties before loading data
Error: Cannot access parser properties before loading data
Error: Schema must be set prior to reading
ValueError: XMLReader::XML(): Argument #1 ($source) must not be empty
ValueError: XMLReader::fromString(): Argument #2 ($encoding) must be a valid character encoding
[2] XMLReader::open(): Unable to open source data
false
Error: Unable to open source data
-- entities stay unread
["",""]10: 1: 5: 15: 
["outside","outside"]10: 1: 3:outside 15: 
["",""]10: 1: 15: 
bool(true)
bool(false)
