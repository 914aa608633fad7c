--TEST--
The xml_* parser: events, structures, errors and handlers by name
--FILE--
<?php
function attempt(callable $f) { try { echo json_encode($f()), "\n"; } catch (Throwable $e) { echo get_class($e), ': ', $e->getMessage(), "\n"; } }
set_error_handler(function ($level, $message) { echo "[$level] $message\n"; });
function logger(string $kind) { return function ($parser, ...$rest) use ($kind) { echo $kind, json_encode($rest), ' '; return true; }; }
$source = '<?xml version="1.0"?><!DOCTYPE a [<!ENTITY in "inner"><!ENTITY out SYSTEM "absent.xml"><!NOTATION n SYSTEM "v">'
    . '<!ENTITY pic SYSTEM "p.gif" NDATA n>]><a xmlns="urn:a" xmlns:p="urn:p" p:x="1&amp;&in;" y="2">é&lt;&in;&out;<?go now?><!--c--><p:b  z="3"/><![CDATA[<>]]></a>';
foreach ([xml_parser_create(), xml_parser_create_ns(null, '|')] as $parser) {
    xml_set_element_handler($parser, logger('start'), logger('end'));
    foreach (['character_data', 'processing_instruction', 'unparsed_entity_decl', 'notation_decl', 'external_entity_ref', 'start_namespace_decl', 'end_namespace_decl'] as $kind)
        "xml_set_{$kind}_handler"($parser, logger($kind));
    var_dump(xml_parse($parser, $source, true), xml_get_current_byte_index($parser));
}
foreach ([xml_parser_create(), xml_parser_create_ns()] as $parser) {
    xml_set_default_handler($parser, logger('default'));
    var_dump(xml_parse($parser, $source, true));
}

echo "-- structures\n";
foreach ([[], [XML_OPTION_SKIP_WHITE => 1, XML_OPTION_CASE_FOLDING => 0], [XML_OPTION_SKIP_TAGSTART => 2, XML_OPTION_TARGET_ENCODING => 'us-ascii']] as $options) {
    $parser = xml_parser_create();
    foreach ($options as $option => $value) xml_parser_set_option($parser, $option, $value);
    xml_parse_into_struct($parser, "<root>\n <item id='1'>é &amp; b</item> tail&amp; <e/>\n</root>", $values, $index);
    echo json_encode([$values, $index]), "\n";
}
xml_parse_into_struct(xml_parser_create(), str_repeat('<a>', 257) . str_repeat('</a>', 257), $values);
echo count($values), "\n";

echo "-- errors\n";
foreach (["<a>\n<b></a>", '<a>&no;</a>', '<a/><b/>', '<a b="1" b="2"/>', 'text'] as $bad) {
    $parser = xml_parser_create();
    echo xml_parse($parser, $bad, true), ' ', xml_error_string(xml_get_error_code($parser)), ' ', xml_get_current_line_number($parser), "\n";
}
$parser = xml_parser_create();
xml_set_external_entity_ref_handler($parser, fn() => false);
attempt(fn() => [xml_parse($parser, $source, true), xml_get_error_code($parser)]);
$parser = xml_parser_create();
xml_set_element_handler($parser, fn($p) => xml_parse($p, '<b/>'), null);
attempt(fn() => xml_parse($parser, '<a/>'));
attempt(fn() => xml_parser_create('koi8-r'));
attempt(fn() => new XMLParser);
attempt(fn() => clone $parser);
attempt(fn() => xml_parser_create() == xml_parser_create());
attempt(fn() => xml_parser_set_option($parser, 99, 1));
attempt(fn() => xml_parser_set_option($parser, XML_OPTION_SKIP_TAGSTART, -1));
attempt(fn() => xml_parser_set_option($parser, XML_OPTION_CASE_FOLDING, []));
attempt(fn() => xml_parser_set_option($parser, XML_OPTION_TARGET_ENCODING, 'x'));
attempt(fn() => array_map(fn($option) => xml_parser_get_option($parser, $option), range(1, 5)));

echo "-- methods\n";
class First { function text($parser, $text) { echo static::class, " $text\n"; } }
class Second extends First {}
$parser = xml_parser_create();
foreach (['text', [], new stdClass, 5, ''] as $handler) {
    attempt(fn() => xml_set_character_data_handler($parser, $handler));
    attempt(fn() => xml_set_element_handler($parser, $handler, 'strlen'));
    attempt(fn() => xml_set_element_handler($parser, $handler, $handler));
}
$parser = xml_parser_create();
xml_set_object($parser, new First);
attempt(fn() => xml_set_character_data_handler($parser, 'absent'));
xml_set_character_data_handler($parser, 'text');
xml_parse($parser, '<a>one<b/>');
xml_set_object($parser, new Second);
xml_parse($parser, 'two</a>', true);
attempt(fn() => xml_set_object($parser, new stdClass));
--EXPECT--
notation_decl["n",false,"v",false] unparsed_entity_decl["pic",false,"p.gif",false,"n"] start["A",{"XMLNS":"urn:a","XMLNS:P":"urn:p","P:X":"1&inner","Y":"2"}] character_data["\u00e9"] character_data["<"] character_data["inner"] external_entity_ref["out","","absent.xml",false] processing_instruction["go","now"] start["P:B",{"Z":"3"}] end["P:B"] character_data["<>"] end["A"] int(1)
int(269)
notation_decl["n",false,"v",false] unparsed_entity_decl["pic",false,"p.gif",false,"n"] start_namespace_decl[false,"urn:a"] start_namespace_decl["p","urn:p"] start["URN:A|A",{"URN:P|X":"1&inner","Y":"2"}] character_data["\u00e9"] character_data["<"] character_data["inner"] external_entity_ref["out","","absent.xml",false] processing_instruction["go","now"] start["URN:P|B",{"Z":"3"}] end["URN:P|B"] character_data["<>"] end["URN:A|A"] int(1)
int(269)
default["<a xmlns=\"urn:a\" xmlns:p=\"urn:p\" p:x=\"1&amp;&in;\" y=\"2\">"] default["\u00e9"] default["&lt;"] default["&in;"] default["<?go now?>"] default["<!--c-->"] default["<p:b  z=\"3\">"] default["<\/p:b>"] default["<>"] default["<\/a>"] int(1)
default["<a xmlns=\"urn:a\" xmlns:p=\"urn:p\" p:x=\"1&amp;&in;\" y=\"2\">"] default["\u00e9"] default["&lt;"] default["&in;"] default["<?go now?>"] default["<!--c-->"] default["<p:b  z=\"3\">"] default["<\/p:b>"] default["<>"] default["<\/a>"] int(1)
-- structures
[[{"tag":"ROOT","type":"open","level":1,"value":"\n "},{"tag":"ITEM","type":"complete","level":2,"attributes":{"ID":"1"},"value":"\u00e9 & b"},{"tag":"ROOT","value":" tail& ","type":"cdata","level":1},{"tag":"E","type":"complete","level":2},{"tag":"ROOT","value":"\n","type":"cdata","level":1},{"tag":"ROOT","type":"close","level":1}],{"ROOT":[0,2,4,5],"ITEM":[1],"E":[3]}]
[[{"tag":"root","type":"open","level":1},{"tag":"item","type":"complete","level":2,"attributes":{"id":"1"},"value":"\u00e9 & b"},{"tag":"root","value":" tail& ","type":"cdata","level":1},{"tag":"e","type":"complete","level":2},{"tag":"root","type":"close","level":1}],{"root":[0,2,4],"item":[1],"e":[3]}]
[[{"tag":"OT","type":"open","level":1,"value":"\n "},{"tag":"EM","type":"complete","level":2,"attributes":{"ID":"1"},"value":"? & b"},{"tag":"OT","value":" tail& ","type":"cdata","level":1},{"tag":"","type":"complete","level":2},{"tag":"OT","value":"\n","type":"cdata","level":1},{"tag":"OT","type":"close","level":1}],{"OT":[0,2,4,5],"EM":[1],"":[3]}]
[2] xml_parse_into_struct(): Maximum depth exceeded - Results truncated
511
-- errors
0 Mismatched tag 2
0 Undeclared entity error 1
0 Invalid document end 1
0 Attribute redefined 1
0 Not well-formed (invalid token) 1
[0,21]
Error: Parser must not be called recursively
ValueError: xml_parser_create(): Argument #1 ($encoding) is not a supported source encoding
Error: Cannot directly construct XMLParser, use xml_parser_create() or xml_parser_create_ns() instead
Error: Trying to clone an uncloneable object of class XMLParser
false
ValueError: xml_parser_set_option(): Argument #2 ($option) must be a XML_OPTION_* constant
[2] xml_parser_set_option(): Argument #3 ($value) must be between 0 and 2147483647 for option XML_OPTION_SKIP_TAGSTART
false
[2] xml_parser_set_option(): Argument #3 ($value) must be of type string|int|bool, array given
true
ValueError: xml_parser_set_option(): Argument #3 ($value) is not a supported target encoding
[false,"UTF-8",0,false,false]
-- methods
[8192] xml_set_character_data_handler(): Passing non-callable strings is deprecated since 8.4
ValueError: xml_set_character_data_handler(): Argument #2 ($handler) an object must be set via xml_set_object() to be able to lookup method
[8192] xml_set_element_handler(): Passing non-callable strings is deprecated since 8.4
ValueError: xml_set_element_handler(): Argument #2 ($start_handler) an object must be set via xml_set_object() to be able to lookup method
[8192] xml_set_element_handler(): Passing non-callable strings is deprecated since 8.4
ValueError: xml_set_element_handler(): Argument #2 ($start_handler) an object must be set via xml_set_object() to be able to lookup method
TypeError: xml_set_character_data_handler(): Argument #2 ($handler) must be of type callable|string|null
TypeError: xml_set_element_handler(): Argument #2 ($start_handler) must be of type callable|string|null
TypeError: xml_set_element_handler(): Argument #2 ($start_handler) must be of type callable|string|null
TypeError: xml_set_character_data_handler(): Argument #2 ($handler) must be of type callable|string|null
TypeError: xml_set_element_handler(): Argument #2 ($start_handler) must be of type callable|string|null
TypeError: xml_set_element_handler(): Argument #2 ($start_handler) must be of type callable|string|null
[8192] xml_set_character_data_handler(): Passing non-callable strings is deprecated since 8.4
ValueError: xml_set_character_data_handler(): Argument #2 ($handler) an object must be set via xml_set_object() to be able to lookup method
[8192] xml_set_element_handler(): Passing non-callable strings is deprecated since 8.4
ValueError: xml_set_element_handler(): Argument #2 ($start_handler) an object must be set via xml_set_object() to be able to lookup method
[8192] xml_set_element_handler(): Passing non-callable strings is deprecated since 8.4
ValueError: xml_set_element_handler(): Argument #2 ($start_handler) an object must be set via xml_set_object() to be able to lookup method
[8192] xml_set_character_data_handler(): Passing non-callable strings is deprecated since 8.4
true
[8192] xml_set_element_handler(): Passing non-callable strings is deprecated since 8.4
true
[8192] xml_set_element_handler(): Passing non-callable strings is deprecated since 8.4
true
[8192] Function xml_set_object() is deprecated since 8.4, provide a proper method callable to xml_set_*_handler() functions
[8192] xml_set_character_data_handler(): Passing non-callable strings is deprecated since 8.4
ValueError: xml_set_character_data_handler(): Argument #2 ($handler) method First::absent() does not exist
[8192] xml_set_character_data_handler(): Passing non-callable strings is deprecated since 8.4
First one
[8192] Function xml_set_object() is deprecated since 8.4, provide a proper method callable to xml_set_*_handler() functions
Second two
[8192] Function xml_set_object() is deprecated since 8.4, provide a proper method callable to xml_set_*_handler() functions
ValueError: xml_set_object(): Argument #2 ($object) cannot safely swap to object of class stdClass as method "text" does not exist, which was set via xml_set_character_data_handler()
