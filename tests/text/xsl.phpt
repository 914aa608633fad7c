--TEST--
XSLTProcessor: parameters, PHP functions, files and limits
--FILE--
<?php
function attempt(callable $f) { try { echo json_encode($f()), "\n"; } catch (Throwable $e) { echo get_class($e), ': ', $e->getMessage(), "\n"; } }
function processor(string $body, string $top = ''): XSLTProcessor {
    $processor = new XSLTProcessor;
    $processor->importStylesheet(simplexml_load_string("<xsl:stylesheet version='1.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'
        xmlns:php='http://php.net/xsl' xmlns:my='urn:my' xmlns:str='http://exslt.org/strings' xmlns:exsl='http://exslt.org/common' extension-element-prefixes='exsl'
        exclude-result-prefixes='php my str'><xsl:output omit-xml-declaration='yes'/>$top<xsl:template match='/'>$body</xsl:template></xsl:stylesheet>"));
    return $processor;
}
function value_of(string $expression) { return "<xsl:value-of select=\"$expression\"/>"; }
$source = new DOMDocument;
$source->loadXML('<list><item k="x">a</item><item k="y">b</item></list>');

$processor = processor('<out>' . value_of("concat(\$p, \$my:q, key('k', 'y'), str:padding(3, '-'))") . '</out>', "<xsl:param name='p'/><xsl:param name='my:q'/><xsl:key name='k' match='item' use='@k'/>");
$processor->setParameter('', ['p' => "both ' and \""]);
$processor->setParameter('urn:my', 'q', '!');
echo $processor->transformToXml($source), $processor->transformToDoc($source)->saveXML();
class Result extends SimpleXMLElement {}
$result = $processor->transformToDoc(simplexml_import_dom($source), Result::class);
echo $result::class, " ", strip_tags($result->asXML()), "\n";
unset($result);
attempt(fn() => $processor->transformToDoc($source, stdClass::class));
attempt(fn() => $processor->transformToDoc($source, 'Absent'));
attempt(fn() => [$processor->getParameter('', '{urn:my}q'), $processor->removeParameter('', 'p'), $processor->getParameter('', 'p')]);
attempt(fn() => $processor->setParameter('urn:my', 'a:b', ''));
attempt(fn() => $processor->setParameter('', 'a'));
attempt(fn() => $processor->setParameter('', [1]));
attempt(fn() => $processor->setParameter('', ['a' => "\0"]));
attempt(fn() => $processor->maxTemplateDepth = -1);
attempt(function () use ($processor) { unset($processor->maxTemplateVars); });
attempt(function () use ($processor) { $alias = &$processor->maxTemplateVars; });
attempt(fn() => $processor->transformToXml(new stdClass));
attempt(fn() => (new XSLTProcessor)->transformToXml($source));
attempt(fn() => processor('')->transformToXml($source));
echo json_encode($processor), "\n";

echo "-- functions\n";
$processor = processor("<xsl:variable name='tree'><t>u</t></xsl:variable>" . value_of("php:functionString('strtoupper', //item)") . value_of('my:keep(//item, exsl:node-set($tree)/t)') . "<xsl:copy-of select='my:make()'/>");
$processor->registerPHPFunctionNS('urn:my', 'keep', function (...$sets) use (&$kept) { $kept = $sets; return count($sets[0]); });
$processor->registerPHPFunctionNS('urn:my', 'make', fn() => (new DOMDocument)->createElement('made'));
attempt(fn() => $processor->transformToXml($source));
$processor->registerPHPFunctions('strtoupper');
attempt(fn() => $processor->transformToXml($source));
var_dump($kept[0][0] === $source->documentElement->firstChild, $kept[1][0]->textContent);
attempt(fn() => $processor->registerPHPFunctionNS('http://php.net/xsl', 'a', 'strlen'));
attempt(fn() => processor(value_of("php:function('time')"))->transformToXml($source));

echo "-- files\n";
$file = tempnam(sys_get_temp_dir(), 'xsl');
libxml_use_internal_errors(true);
$writer = processor("<exsl:document href='$file'><written/></exsl:document>");
$writer->transformToXml($source);
var_dump($writer->setSecurityPrefs(XSL_SECPREF_NONE), file_get_contents($file));
$writer->transformToXml($source);
$reader = processor(value_of("name(document('$file')/*)") . value_of("document('data:,%3Cd%3E!%3C/d%3E')"));
attempt(fn() => $reader->transformToXml($source));
$reader = processor(value_of("name(document('$file')/*)"));
attempt(fn() => [$reader->transformToUri($source, $file), file_get_contents($file)]);
$reader->setSecurityPrefs(XSL_SECPREF_READ_FILE);
attempt(fn() => $reader->transformToXml($source));
unlink($file);
libxml_clear_errors();
$endless = processor("<xsl:apply-templates select='/'/>");
$endless->maxTemplateDepth = 3;
$endless->transformToXml($source);
echo libxml_get_errors()[1]->message, "\n";
--EXPECT--
<out>both ' and "!b---</out>
<?xml version="1.0"?>
<out>both ' and "!b---</out>
Result 
both ' and "!b---

TypeError: XSLTProcessor::transformToDoc(): Argument #2 ($returnClass) must be a class name compatible with DOMDocument, stdClass given
TypeError: XSLTProcessor::transformToDoc(): Argument #2 ($returnClass) must be a valid class name or null, Absent given
["!",true,false]
ValueError: XSLTProcessor::setParameter(): Argument #2 ($name) must not be a QName when argument #1 ($namespace) is not empty
ValueError: XSLTProcessor::setParameter(): Argument #3 ($value) cannot be null when argument #2 ($name) is a string
TypeError: XSLTProcessor::setParameter(): Argument #2 ($name) must contain only string keys
ValueError: XSLTProcessor::setParameter(): Argument #3 ($value) must not contain values with any null bytes
ValueError: XSLTProcessor::$maxTemplateDepth must be greater than or equal to 0
Error: Cannot unset XSLTProcessor::$maxTemplateVars
Error: Indirect modification of XSLTProcessor::$maxTemplateVars is not allowed
TypeError: XSLTProcessor::transformToXml(): Argument #1 ($document) must be a valid XML node
Error: XSLTProcessor::transformToXml() can only be called after a stylesheet has been imported
null
{"doXInclude":false,"cloneDocument":false,"maxTemplateDepth":3000,"maxTemplateVars":15000}
-- functions
Error: No callbacks were registered
"A2<made\/>\n"
bool(true)
string(1) "u"
ValueError: XSLTProcessor::registerPHPFunctionNS(): Argument #1 ($namespaceURI) must not be "http://php.net/xsl" because it is reserved by PHP
Error: No callbacks were registered
-- files
int(44)
string(0) ""
"written!\n"
[8,"written\n"]
false
xsltApplySequenceConstructor: A potential infinite template recursion was detected.
You can adjust $maxTemplateDepth in order to raise the maximum number of nested template calls and variables/params (currently set to 3).
