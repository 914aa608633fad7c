--TEST--
XML reaches files only through streams, and external entities only when asked
--FILE--
<?php
set_error_handler(function ($level, $message) { echo "! $message\n"; });
function show(...$values) { echo json_encode($values, JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE), "\n"; }
function attempt(Closure $action) {
    try { show($action()); } catch (Throwable $error) { echo $error::class, ": ", $error->getMessage(), "\n"; }
}
class Shelf {
    public $context;
    private string $rest;
    public function url_stat() { return []; }
    public function stream_open($path) {
        echo "open $path\n";
        $this->rest = $path === "shelf://part" ? "<part/>" : '<!DOCTYPE r [<!ENTITY e SYSTEM "shelf://part">]><r>&e;</r>';
        return true;
    }
    public function stream_read() { [$text, $this->rest] = [$this->rest, ""]; return $text; }
    public function stream_eof() { return $this->rest === ""; }
}
stream_wrapper_register("shelf", Shelf::class);
show(count(simplexml_load_file("shelf://whole")));
show(count(simplexml_load_file("shelf://whole", options: LIBXML_NOENT)));
libxml_set_external_entity_loader(function ($public, $system) {
    echo "asked for $system\n";
    return fopen("data:,<other/>", "r");
});
show(simplexml_load_string('<!DOCTYPE r [<!ENTITY e SYSTEM "shelf://part">]><r>&e;</r>', options: LIBXML_NOENT)->children()->getName());
libxml_set_external_entity_loader(null);

$path = tempnam(sys_get_temp_dir(), "tusk xml ");
$writer = XMLWriter::toUri($path);
$writer->setIndent(true);
$writer->startDocument("1.0", "UTF-8");
$writer->startElementNs(null, "library", null);
foreach (["Émile" => 1762, "Q & A" => 2005] as $title => $year) {
    xmlwriter_start_element($writer, "book");
    $writer->writeAttribute("year", $year);
    $writer->writeElement("title", $title);
    $writer->endElement();
}
attempt(fn() => $writer->startElement("1"));
$writer->endDocument();
unset($writer);
echo file_get_contents($path);

$library = simplexml_load_file($path, options: LIBXML_NOBLANKS);
show($library, count($library->book), (int) $library->book[1]["year"], isset($library->book[2]), empty($library->book->title));
$library->book[0]->title = "A < B";
$library->book[]->title = "New";
$library->shelf["room"] = 4;
unset($library->book[1]);
$library->addChild("x:note", "n", "urn:x")->addAttribute("by", "me");
foreach ($library as $name => $child) show($name, $child->asXML());
show((string) $library->children("x", true), $library->xpath("//@year")[0], dom_import_simplexml($library->shelf)->getAttribute("room"));
show($library->asXML($path), file_get_contents($path));
unlink($path);
--EXPECT--
open shelf://whole
[0]
open shelf://whole
open shelf://part
[1]
asked for shelf://part
["other"]
ValueError: XMLWriter::startElement(): Argument #2 must be a valid element name, "1" given
<?xml version="1.0" encoding="UTF-8"?>
<library>
 <book year="1762">
  <title>Émile</title>
 </book>
 <book year="2005">
  <title>Q &amp; A</title>
 </book>
</library>
[{"book":[{"@attributes":{"year":"1762"},"title":"Émile"},{"@attributes":{"year":"2005"},"title":"Q & A"}]},2,2005,false,false]
["book","<book year=\"1762\"><title>A &lt; B</title></book>"]
["book","<book><title>New</title></book>"]
["shelf","<shelf room=\"4\"/>"]
["n",{"@attributes":{"year":"1762"}},"4"]
[true,"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<library><book year=\"1762\"><title>A &lt; B</title></book><book><title>New</title></book><shelf room=\"4\"/><x:note xmlns:x=\"urn:x\" by=\"me\">n</x:note></library>\n"]
