--TEST--
Dom\HTMLDocument: parsing, encodings, markup and class lists
--FILE--
<?php
use Dom\{HTMLDocument, AdjacentPosition};
function attempt(callable $f) { try { echo json_encode($f(), JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE), "\n"; } catch (Throwable $e) { echo get_class($e), ' ', $e->getCode(), ': ', $e->getMessage(), "\n"; } }
function page(string $source, int $flags = 0) { return HTMLDocument::createFromString($source, LIBXML_NOERROR | $flags); }

foreach (['', '<!--a--> <!doctype html><!--b--><title> a &amp;  b </title><p>1<p>2<b>3<i>4</b>5</i>', '<table>x<tr><td>a<td>b</table><select><option>1<option>2</select>',
    '<svg viewbox="0 0 1 1" xmlns:xlink="http://www.w3.org/1999/xlink"><foreignobject><p>a</p></foreignobject><a xlink:href="#x"/><clippath/></svg><math><mi>x</math>',
    '<template><td>a</td><template>b</template></template><script>a<b&&c</script><textarea><b></textarea><br/><img alt="&quot;&nbsp;<" @click=x>&notin;&copy',
    '<My-Tag>a<other-tag>b</my-tag>c</absent-tag>d<dialog><p>e</dialog>f', "<p>\xFF a\0b\r\nc \x01 &#1; &#x80;", '<frameset><frame></frameset>', '<a:b c:d=1>e</a:b><?pi x?>'] as $source) {
    $page = page($source);
    attempt(fn() => [$page->saveHtml(), $page->title, $page->body?->tagName]);
}
echo page('<p>a</p><p>b', LIBXML_HTML_NOIMPLIED)->saveHtml(), "\n";
attempt(fn() => [($p = page('<p>a', Dom\HTML_NO_DEFAULT_NS))->documentElement::class, (new Dom\XPath($p))->evaluate('string(//p)')]);
echo page('<!doctype html><br><p></p><svg><a xlink:href="x"/></svg><template>t</template>')->saveXml(), "\n";

echo "-- encodings\n";
foreach (["<meta charset=latin1>\xE9\x80", "<meta http-equiv=content-type content='text/html; charset=Shift_JIS'>\x82\xA0", "\xFF\xFEa\0\xE9\0", "\xEF\xBB\xBFé", '<!-- <meta charset=koi8-r> -->é', "<meta charset=windows-1251>\xE9"] as $source) {
    $page = page($source);
    $page->body->append('☃');
    attempt(fn() => [$page->charset, $page->body->textContent, bin2hex($page->saveHtml($page->body->lastChild))]);
}
attempt(fn() => HTMLDocument::createFromString("\xE9", LIBXML_NOERROR, 'iso-8859-2')->body->textContent);
attempt(fn() => HTMLDocument::createFromString('', LIBXML_NOENT));
attempt(fn() => HTMLDocument::createEmpty('nonsense'));
$file = tempnam(sys_get_temp_dir(), 'dom');
var_dump((new Dom\Implementation)->createHTMLDocument('T')->saveHtmlFile($file));
attempt(fn() => [($p = HTMLDocument::createFromFile($file))->saveHtml(), $p->URL === "file://$file"]);
unlink($file);

echo "-- markup\n";
$page = page('<!doctype html><div id=a class=" x y x"><p id=b>t</p></div><table><tr id=row></table><template id=t><i>1</i></template>');
$div = $page->getElementById('a');
$page->getElementById('row')->innerHTML = '<td id=cell>1<td>2';
$page->getElementById('b')->outerHTML = '<em id=b>e</em>f';
foreach (AdjacentPosition::cases() as $position) $div->insertAdjacentHTML($position, "<s>$position->value</s>");
$div->insertAdjacentText(AdjacentPosition::AfterEnd, '<');
$template = $page->getElementById('t');
$template->innerHTML .= '<tr><td>2';
$page->title = 'New';
attempt(fn() => [$page->saveHtml(), $page->getElementById('cell')->outerHTML, $page->getElementById('b')->nodeName, $template->childNodes->length]);
$other = HTMLDocument::createEmpty();
$other->append($other->adoptNode($page->getElementById('row')));
attempt(fn() => [$other->saveHtml(), $page->getElementById('cell')]);
$div->id = 'changed';
$div->setAttribute('DATA-X', '1');
attempt(fn() => [$page->getElementById('a'), $page->getElementById('changed') === $div, $div->getAttributeNames(), $div->getAttribute('Data-x'), $div->getAttribute('no')]);
attempt(fn() => $page->body = $page->createElement('div'));
attempt(fn() => $page->createCDATASection(''));

echo "-- classes and collections\n";
$list = $div->classList;
$members = $page->getElementsByClassName('z x');
attempt(fn() => [$list === $div->classList, count($list), $list->value, $list[1], isset($list[2]), iterator_to_array($list)]);
$list->add('z', '1');
$list->remove('y');
attempt(fn() => [$list->toggle('w'), $list->toggle('w', true), $list->replace('1', 'x'), $list->replace('no', 'v'), $list->contains('z'), $div->className, count($members)]);
attempt(fn() => $list->add(''));
attempt(fn() => $list->toggle('a b'));
attempt(fn() => $list->supports('a'));
attempt(fn() => [($copy = clone $div)->classList->toggle('q'), $div->className, $copy->className]);
attempt(fn() => [$div->children === $div->children, count($div->children), $div->getElementsByTagName('*')['b']->tagName, $div->getElementsByTagName('*')->namedItem('no'), $page->getElementsByTagName('TD')[1]->textContent]);
--EXPECTF--
["<html><head></head><body></body></html>","","BODY"]
["<!DOCTYPE html><!--a--><!--b--><html><head><title> a &amp;  b </title></head><body><p>1</p><p>2<b>3<i>4</i></b><i>5</i></p></body></html>","a & b","BODY"]
["<html><head></head><body>x<table><tbody><tr><td>a</td><td>b</td></tr></tbody></table><select><option>1</option><option>2</option></select></body></html>","","BODY"]
["<html><head></head><body><svg viewBox=\"0 0 1 1\" xmlns:xlink=\"http://www.w3.org/1999/xlink\"><foreignObject><p>a</p></foreignObject><a xlink:href=\"#x\"></a><clipPath></clipPath></svg><math><mi>x</mi></math></body></html>","","BODY"]
["<html><head><template><td>a</td><template>b</template></template><script>a<b&&c</script></head><body><textarea>&lt;b&gt;</textarea><br><img alt=\"&quot;&nbsp;<\" @click=\"x\">∉©</body></html>","","BODY"]
["<html><head></head><body><my-tag>a<other-tag>b</other-tag></my-tag>cd<dialog><p>e</p></dialog>f</body></html>","","BODY"]
["<html><head></head><body><p>� ab\nc \u0001 \u0001 €</p></body></html>","","BODY"]
["<html><head></head><frameset><frame></frameset></html>","","FRAMESET"]
["<html><head></head><body><a:b c:d=\"1\">e</a:b><!--?pi x?--></body></html>","","BODY"]
<p>a</p><p>b</p>
["Dom\\Element","a"]
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<!DOCTYPE html>
<html xmlns="http://www.w3.org/1999/xhtml"><head></head><body><br /><p></p><svg xmlns="http://www.w3.org/2000/svg"><a xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="x"/></svg><template>t</template></body></html>
-- encodings
["windows-1252","é€☃","3f"]
["Shift_JIS","あ☃","3f"]
["UTF-16LE","aé☃","0326"]
["UTF-8","é☃","e29883"]
["UTF-8","é☃","e29883"]
["windows-1251","й☃","3f"]
"é"
ValueError 0: Dom\HTMLDocument::createFromString(): Argument #2 ($options) contains invalid flags (allowed flags: LIBXML_NOERROR, LIBXML_COMPACT, LIBXML_HTML_NOIMPLIED, Dom\HTML_NO_DEFAULT_NS)
ValueError 0: Dom\HTMLDocument::createEmpty(): Argument #1 ($encoding) must be a valid document encoding
int(70)
["<!DOCTYPE html><html><head><title>T</title></head><body></body></html>",true]
-- markup
["<!DOCTYPE html><html><head><title>New</title></head><body><s>beforebegin</s><div id=\"a\" class=\" x y x\"><s>afterbegin</s><em id=\"b\">e</em>f<s>beforeend</s></div>&lt;<s>afterend</s><table><tbody><tr id=\"row\"><td id=\"cell\">1</td><td>2</td></tr></tbody></table><template id=\"t\"><i>1</i>2</template></body></html>","<td id=\"cell\">1</td>","EM",0]
["<tr id=\"row\"><td id=\"cell\">1</td><td>2</td></tr>",null]
[null,true,["id","class","data-x"],"1",null]
DOMException 3: The new body must either be a body or a frameset tag
DOMException 9: This operation is not supported for HTML documents
-- classes and collections
[true,2," x y x","y",false,["x","y"]]
[true,true,true,false,true,"x z w",1]
DOMException 12: The empty string is not a valid token
DOMException 5: The token must not contain any ASCII whitespace
TypeError 0: Attribute "class" does not define any supported tokens
[true,"x z w","x z w q"]

Warning: Attempt to read property "textContent" on null in %s on line 62
[true,3,"EM",null,null]
