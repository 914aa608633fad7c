--TEST--
URIs by RFC 3986 and by the URL Standard
--FILE--
<?php
use Uri\Rfc3986\Uri; use Uri\WhatWg\Url;
function show($f){try{echo json_encode($f(),JSON_UNESCAPED_SLASHES|JSON_UNESCAPED_UNICODE),"\n";}catch(Throwable $e){echo $e::class,': ',$e->getMessage(),' ',isset($e->errors)?errors($e->errors):'',"\n";}}
function errors($es){return implode(' ',array_map(fn($e)=>$e->type->name."<$e->context>".(int)$e->failure,$es));}
$u=new Uri("HTTP://U%41:p@Ex%41%2f.com:080/a/../b%7e%2f?q%7e#f"); var_dump($u); echo serialize($u),"\n"; show(fn()=>$u->toString());
$w=new Url("http://a:b@ü.com/x?q#f"); var_dump($w); echo serialize($w),"\n";
foreach(["a b","//h:99999999999999999999","//h:","//[::FFFF:1.2.3.4]/","//[vF.A]","../a/./../../b","a/..","/.//a","x:a/../..//b","./a:b","a//.."] as $s) show(fn()=>[($x=new Uri($s))->toRawString(),$x->toString(),$x->getHost(),$x->getRawHost(),$x->getPort()]);
show(fn()=>new Uri("a",new Uri("b")));show(fn()=>$u->__construct("a"));show(fn()=>$w->__construct("a:b"));show(fn()=>unserialize('O:15:"Uri\Rfc3986\Uri":0:{}'));show(fn()=>$u==clone $u);show(fn()=>new Uri("a\0"));show(fn()=>$u->x=1);
foreach(['Scheme'=>['1','',null],'UserInfo'=>['@','',null,'a:'],'Host'=>['/','',null,'[::1]'],'Port'=>[-1,null,70000],'Path'=>['a','?','','//a'],'Query'=>['#','','?a'],'Fragment'=>['#','']] as $k=>$vs) foreach($vs as $v){ echo "$k ",json_encode($v)," "; show(fn()=>$u->{"with$k"}($v)->toRawString());}
$r=new Uri("a/b"); show(fn()=>$r->withHost("h")->toRawString());show(fn()=>$r->withPort(1));show(fn()=>$r->withUserInfo("h"));show(fn()=>$r->withPath("//h")->toRawString());show(fn()=>$r->withPath("a:h")->toRawString());show(fn()=>(new Uri("x://h//a"))->withHost(null)->toRawString());
foreach([(new Uri("//a:@h")),new Uri("//:b@h"),new Uri("//@h"),new Uri("//a@h")] as $x) show(fn()=>[$x->getUsername(),$x->getPassword()]);
foreach(['Scheme'=>['1','','foo','ws:'],'Username'=>['@',null],'Host'=>['/','',null,'a:1','a b'],'Port'=>[-1,null,70000],'Path'=>['a?',''],'Query'=>['#','','?a',null],'Fragment'=>['#','',null]] as $k=>$vs) foreach($vs as $v){ echo "$k ",json_encode($v)," "; show(fn()=>$w->{"with$k"}($v)->toAsciiString());}
foreach([" http://a/ b\t%z ","http:a","http:/\\a\\b","a","http://u:p@h/x","http://u@/x","http://","http://h:x/y","http://h:99999/y","http://a b/c","x://a b/c","http://0x7f.1./","http://1.2.3.4.5/","http://256.1.1.1/","http://a.1/","http://[::1/","http://[:1]/x","http://[1::2::3]/","http://[1:2]/","http://[::1.2.3]","http://[g]/","file:c|/a","file://c:/a","http://xn--a/","http://a/?a b#c d","x:a b ?c","http://a/^|{`?`'#{`","http://a/?#","x:///a","file:///"] as $s) show(function()use($s){$x=new Url($s,null,$e);return [$s,$x->toAsciiString(),errors($e),$x->getUsername(),$x->getAsciiHost(),$x->getQuery(),$x->getFragment()];});
foreach (['g', '../../../g', '//o/p', '?y', '', '#s', '/g/./h', 'g;x=1/../y', 'ftp:g'] as $reference)
    show(fn() => [new Uri('http://a/b/c/d;p?q')->resolve($reference)->toString(), new Url('http://a/b/c/d;p?q')->resolve($reference)->toAsciiString()]);
show(fn() => [$w->toUnicodeString(), $w->equals($w->withFragment('x')), $w->equals($w->withFragment('x'), \Uri\UriComparisonMode::IncludeFragment)]);
show(fn() => [unserialize(serialize($u))->equals($u), unserialize(serialize($w))->equals($w), Uri::parse(' '), Url::parse('a')]);
--EXPECT--
object(Uri\Rfc3986\Uri)#1 (8) {
  ["scheme"]=>
  string(4) "HTTP"
  ["username"]=>
  string(4) "U%41"
  ["password"]=>
  string(1) "p"
  ["host"]=>
  string(12) "Ex%41%2f.com"
  ["port"]=>
  int(80)
  ["path"]=>
  string(13) "/a/../b%7e%2f"
  ["query"]=>
  string(4) "q%7e"
  ["fragment"]=>
  string(1) "f"
}
O:15:"Uri\Rfc3986\Uri":2:{i:0;a:1:{s:3:"uri";s:50:"HTTP://U%41:p@Ex%41%2f.com:080/a/../b%7e%2f?q%7e#f";}i:1;a:0:{}}
"http://UA:p@exa%2F.com:80/b~%2F?q~#f"
object(Uri\WhatWg\Url)#2 (8) {
  ["scheme"]=>
  string(4) "http"
  ["username"]=>
  string(1) "a"
  ["password"]=>
  string(1) "b"
  ["host"]=>
  string(11) "xn--tda.com"
  ["port"]=>
  NULL
  ["path"]=>
  string(2) "/x"
  ["query"]=>
  string(1) "q"
  ["fragment"]=>
  string(1) "f"
}
O:14:"Uri\WhatWg\Url":2:{i:0;a:1:{s:3:"uri";s:28:"http://a:b@xn--tda.com/x?q#f";}i:1;a:0:{}}
Uri\InvalidUriException: The specified URI is malformed 
Uri\InvalidUriException: The port is out of range 
["//h:","//h:","h","h",null]
["//[0000:0000:0000:0000:0000:ffff:0102:0304]/","//[0000:0000:0000:0000:0000:ffff:0102:0304]/","[::ffff:1.2.3.4]","[::FFFF:1.2.3.4]",null]
["//[vF.A]","//[vf.a]","[vf.a]","[vF.A]",null]
["../a/./../../b","../../b",null,null,null]
["a/..","",null,null,null]
["/.//a","/.//a",null,null,null]
["x:a/../..//b","x:/b",null,null,null]
["./a:b","./a:b",null,null,null]
["a//..","a/",null,null,null]
Uri\InvalidUriException: The specified base URI must be absolute 
Error: Cannot modify readonly object of class Uri\Rfc3986\Uri 
Error: Cannot modify readonly object of class Uri\WhatWg\Url 
Exception: Invalid serialization data for Uri\Rfc3986\Uri object 
true
Uri\InvalidUriException: The specified URI is malformed 
Error: Cannot create dynamic property Uri\Rfc3986\Uri::$x 
Scheme "1" Uri\InvalidUriException: The specified scheme is malformed 
Scheme "" Uri\InvalidUriException: The specified scheme is malformed 
Scheme null "//U%41:p@Ex%41%2f.com:080/a/../b%7e%2f?q%7e#f"
UserInfo "@" Uri\InvalidUriException: The specified userinfo is malformed 
UserInfo "" "HTTP://@Ex%41%2f.com:080/a/../b%7e%2f?q%7e#f"
UserInfo null "HTTP://Ex%41%2f.com:080/a/../b%7e%2f?q%7e#f"
UserInfo "a:" "HTTP://a:@Ex%41%2f.com:080/a/../b%7e%2f?q%7e#f"
Host "\/" Uri\InvalidUriException: The specified host is malformed 
Host "" "HTTP://U%41:p@:080/a/../b%7e%2f?q%7e#f"
Host null Uri\InvalidUriException: Cannot remove the host from a URI that has a userinfo 
Host "[::1]" "HTTP://U%41:p@[0000:0000:0000:0000:0000:0000:0000:0001]:080/a/../b%7e%2f?q%7e#f"
Port -1 Uri\InvalidUriException: The specified port is malformed 
Port null "HTTP://U%41:p@Ex%41%2f.com/a/../b%7e%2f?q%7e#f"
Port 70000 "HTTP://U%41:p@Ex%41%2f.com:70000/a/../b%7e%2f?q%7e#f"
Path "a" Uri\InvalidUriException: The specified path is malformed 
Path "?" Uri\InvalidUriException: The specified path is malformed 
Path "" "HTTP://U%41:p@Ex%41%2f.com:080?q%7e#f"
Path "\/\/a" "HTTP://U%41:p@Ex%41%2f.com:080//a?q%7e#f"
Query "#" Uri\InvalidUriException: The specified query is malformed 
Query "" "HTTP://U%41:p@Ex%41%2f.com:080/a/../b%7e%2f?#f"
Query "?a" "HTTP://U%41:p@Ex%41%2f.com:080/a/../b%7e%2f??a#f"
Fragment "#" Uri\InvalidUriException: The specified fragment is malformed 
Fragment "" "HTTP://U%41:p@Ex%41%2f.com:080/a/../b%7e%2f?q%7e#"
"//h/a/b"
Uri\InvalidUriException: Cannot set a port without having a host 
Uri\InvalidUriException: Cannot set a userinfo without having a host 
"/.//h"
"./a:h"
"x:/.//a"
["a",""]
["","b"]
["",""]
["a",""]
Scheme "1" Uri\WhatWg\InvalidUrlException: The specified scheme is malformed 
Scheme "" Uri\WhatWg\InvalidUrlException: The specified scheme is malformed 
Scheme "foo" "http://a:b@xn--tda.com/x?q#f"
Scheme "ws:" "ws://a:b@xn--tda.com/x?q#f"
Username "@" "http://%40:b@xn--tda.com/x?q#f"
Username null "http://:b@xn--tda.com/x?q#f"
Host "\/" Uri\WhatWg\InvalidUrlException: The specified host is malformed (HostMissing) HostMissing</>1
Host "" Uri\WhatWg\InvalidUrlException: The specified host is malformed (HostMissing) HostMissing<>1
Host null Uri\WhatWg\InvalidUrlException: The specified host is malformed (HostMissing) HostMissing<>1
Host "a:1" Uri\WhatWg\InvalidUrlException: The specified host is malformed 
Host "a b" Uri\WhatWg\InvalidUrlException: The specified host is malformed (DomainInvalidCodePoint) DomainInvalidCodePoint< b>1
Port -1 Uri\WhatWg\InvalidUrlException: The specified port is malformed 
Port null "http://a:b@xn--tda.com/x?q#f"
Port 70000 Uri\WhatWg\InvalidUrlException: The specified port is malformed (PortOutOfRange) PortOutOfRange<>1
Path "a?" "http://a:b@xn--tda.com/a%3F?q#f"
Path "" "http://a:b@xn--tda.com/?q#f"
Query "#" "http://a:b@xn--tda.com/x?%23#f"
Query "" "http://a:b@xn--tda.com/x#f"
Query "?a" "http://a:b@xn--tda.com/x?a#f"
Query null "http://a:b@xn--tda.com/x#f"
Fragment "#" "http://a:b@xn--tda.com/x?q#"
Fragment "" "http://a:b@xn--tda.com/x?q"
Fragment null "http://a:b@xn--tda.com/x?q"
[" http://a/ b\t%z ","http://a/%20b%z","InvalidUrlUnit<%z>0 InvalidUrlUnit< b%z>0 InvalidUrlUnit<\t%z >0 InvalidUrlUnit< >0 InvalidUrlUnit< http://a/ b\t%z >0",null,"a",null,null]
["http:a","http://a/","SpecialSchemeMissingFollowingSolidus<a>0",null,"a",null,null]
["http:/\\a\\b","http://a/b","InvalidReverseSoldius<\\b>0 SpecialSchemeMissingFollowingSolidus<\\a\\b>0 SpecialSchemeMissingFollowingSolidus</\\a\\b>0 SpecialSchemeMissingFollowingSolidus</\\a\\b>0",null,"a",null,null]
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (MissingSchemeNonRelativeUrl) MissingSchemeNonRelativeUrl<a>1
["http://u:p@h/x","http://u:p@h/x","InvalidCredentials<@h/x>0","u","h",null,null]
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (HostMissing) HostMissing</x>1 InvalidCredentials<@/x>0
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (HostMissing) HostMissing<>1
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (PortInvalid) PortInvalid<x/y>1
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (PortOutOfRange) PortOutOfRange</y>1
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (DomainInvalidCodePoint) DomainInvalidCodePoint< b>1
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (HostInvalidCodePoint) HostInvalidCodePoint< b/c>1
["http://0x7f.1./","http://127.0.0.1/","Ipv4EmptyPart<>0 Ipv4NonDecimalPart<0x7f.1.>0",null,"127.0.0.1",null,null]
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv4TooManyParts) Ipv4TooManyParts<5>1
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv4OutOfRangePart) Ipv4OutOfRangePart<256.1.1.1>1
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv4NonNumericPart) Ipv4NonNumericPart<a.1>1
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv6Unclosed) Ipv6Unclosed<1/>1
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv6InvalidCompression) Ipv6InvalidCompression<1]/x>1
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv6MultipleCompression) Ipv6MultipleCompression<:3]/>1
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv6TooFewPieces) Ipv6TooFewPieces<]/>1
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv4InIpv6TooFewParts) Ipv4InIpv6TooFewParts<]>1
Uri\WhatWg\InvalidUrlException: The specified URI is malformed (Ipv6InvalidCodePoint) Ipv6InvalidCodePoint<g]/>1
["file:c|/a","file:///c:/a","InvalidUrlUnit<|/a>0 SpecialSchemeMissingFollowingSolidus<c|/a>0",null,"",null,null]
["file://c:/a","file:///c:/a","FileInvalidWindowsDriveLetterHost<c:/a>0",null,"",null,null]
Uri\WhatWg\InvalidUrlException: The specified URI is malformed 
["http://a/?a b#c d","http://a/?a%20b#c%20d","InvalidUrlUnit< d>0 InvalidUrlUnit< b#c d>0",null,"a","a%20b","c%20d"]
["x:a b ?c","x:a b ?c","InvalidUrlUnit< ?c>0 InvalidUrlUnit< b ?c>0",null,null,"c",null]
["http://a/^|{`?`'#{`","http://a/%5E|%7B%60?`%27#{%60","InvalidUrlUnit<`>0 InvalidUrlUnit<{`>0 InvalidUrlUnit<`'#{`>0 InvalidUrlUnit<`?`'#{`>0 InvalidUrlUnit<{`?`'#{`>0 InvalidUrlUnit<|{`?`'#{`>0 InvalidUrlUnit<^|{`?`'#{`>0",null,"a","`%27","{%60"]
["http://a/?#","http://a/?#","",null,"a","",""]
["x:///a","x:///a","",null,"",null,null]
["file:///","file:///","",null,"",null,null]
["http://a/b/c/g","http://a/b/c/g"]
["http://a/g","http://a/g"]
["http://o/p","http://o/p"]
["http://a/b/c/d;p?y","http://a/b/c/d;p?y"]
["http://a/b/c/d;p?q","http://a/b/c/d;p?q"]
["http://a/b/c/d;p?q#s","http://a/b/c/d;p?q#s"]
["http://a/g/h","http://a/g/h"]
["http://a/b/c/y","http://a/b/c/y"]
["ftp:g","ftp://g/"]
["http://a:b@ü.com/x?q#f",true,false]
[true,true,null,null]
