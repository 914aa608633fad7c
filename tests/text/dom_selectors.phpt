--TEST--
CSS selectors in the namespace Dom
--FILE--
<?php
$page = Dom\HTMLDocument::createFromString('<!doctype html><div id=a class="x y" lang=en-GB><p id=b title="one two">1</p><p id=c class=X></p><span id=d><!--c--></span><p id=e><a id=f href="http://h/x.pdf">2</a></p></div>'
    . '<form id=g><input id=h type=CheckBox checked required><fieldset id=i disabled><legend id=j><input id=k></legend><input id=l placeholder=p></fieldset></form><svg id=m><clipPath id="n:1" /></svg>');
foreach (['P', 'div > p', 'div p a', 'div>a', 'p + p', 'p ~ p', '#b, .y , a', '.x.y', '.X', '*|p#c', '[title]', '[TITLE~=two]', '[lang|=en]', '[href^="http"][href$=\'.pdf\']', '[href*=H i]', '[href*=""]',
    '[type=checkbox]', '[type=checkbox s]', 'clipPath', '#n\:1', '#n\3a 1', 'div :first-child', 'div :last-child', 'div :only-child', 'div > :last-of-type', 'div > :only-of-type',
    'div > :nth-child(odd)', 'div > :nth-child(2n)', 'div > :nth-child(-n + 2)', 'div > :nth-last-child(2)', 'p:nth-of-type(3)', 'div > :nth-child(2n+1 of p)', 'div > :nth-child(3n-2)', 'div :empty', ':root > * > div',
    'div > :not(p, a)', ':is(span, 1, a)', ':where(div, form) > :first-child', 'div:has(a)', 'p:has(> a)', 'p:has(+ span)', 'div :has(~ p a)', ':link', ':checked', 'fieldset:disabled', ':required', 'input:optional', ':placeholder-shown', 'input:read-write', ':hover',
    'div /* c */ a', '', 'a,', 'a >', 'a::before', ':scope', ':foo', 'a[b=1]', ':nth-child(x)', ':not()', 'a)'] as $selector) {
    try {
        $found = implode(' ', array_map(fn($element) => $element->id, iterator_to_array($page->querySelectorAll($selector))));
    } catch (Dom\DOMException $e) {
        $found = $e->getMessage();
    }
    echo "$selector => $found.\n";
}
$link = $page->querySelector('a');
var_dump($link->closest('div, p')->id, $link->closest('a')->id, $link->closest('form'), $link->matches('div a'), $link->matches('div > a'), $link->querySelector('a'));
var_dump($page->getElementById('e')->querySelector('div a')->id, Dom\HTMLDocument::createFromString('<p class=A>', LIBXML_NOERROR)->querySelector('.a')->tagName);
var_dump(Dom\XMLDocument::createFromString('<a><B/></a>')->querySelector('b'));
--EXPECT--
P => b c e.
div > p => b c e.
div p a => f.
div>a => .
p + p => c.
p ~ p => c e.
#b, .y , a => a b f.
.x.y => a.
.X => c.
*|p#c => c.
[title] => b.
[TITLE~=two] => b.
[lang|=en] => a.
[href^="http"][href$='.pdf'] => f.
[href*=H i] => f.
[href*=""] => .
[type=checkbox] => h.
[type=checkbox s] => h.
clipPath => n:1.
#n\:1 => n:1.
#n\3a 1 => n:1.
div :first-child => b f.
div :last-child => e f.
div :only-child => f.
div > :last-of-type => d e.
div > :only-of-type => d.
div > :nth-child(odd) => b d.
div > :nth-child(2n) => c e.
div > :nth-child(-n + 2) => b c.
div > :nth-last-child(2) => d.
p:nth-of-type(3) => e.
div > :nth-child(2n+1 of p) => b e.
div > :nth-child(3n-2) => b e.
div :empty => c d.
:root > * > div => a.
div > :not(p, a) => d.
:is(span, 1, a) => d f.
:where(div, form) > :first-child => b h.
div:has(a) => a.
p:has(> a) => e.
p:has(+ span) => c.
div :has(~ p a) => b c d.
:link => f.
:checked => h.
fieldset:disabled => i.
:required => h.
input:optional => k l.
:placeholder-shown => l.
input:read-write => h k l.
:hover => .
div /* c */ a => f.
 => Invalid selector (Selectors. Unexpected token: END-OF-FILE).
a, => Invalid selector (Selectors. Unexpected token: END-OF-FILE).
a > => Invalid selector (Selectors. Unexpected token: END-OF-FILE).
a::before => Invalid selector (Selectors. Not supported: before).
:scope => Invalid selector (Selectors. Not supported: scope).
:foo => Invalid selector (Selectors. Unexpected token: foo).
a[b=1] => Invalid selector (Selectors. Unexpected token: 1).
:nth-child(x) => Invalid selector (Selectors. Unexpected token: x).
:not() => Invalid selector (Selectors. Pseudo function can't be empty: not()).
a) => Invalid selector (Selectors. Unexpected token: )).
string(1) "e"
string(1) "f"
NULL
bool(true)
bool(false)
NULL
string(1) "f"
string(1) "P"
NULL
