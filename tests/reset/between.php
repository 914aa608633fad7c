<?php
// Runs between two runs of a test and leaves as much behind as it can. It takes the names that tests
// are likeliest to use, changes the process, and ends in a fatal error inside a fiber.

interface I { const C = 'between'; }
trait T { public static $count = 7; public function test() { static $calls = 0; return ++$calls; } }
abstract class A implements I, Countable { protected $a = [I::C]; public function count(): int { return 3; } }
class B extends A { use T; }
class Foo extends ArrayObject { public function __destruct() {} }
class Test extends Exception {}
enum Suit: string { case Hearts = 'H'; }
function foo() { return (new B)->test(); }
function f() { yield foo(); }
const FOO = 1;
define('BAR', [new stdClass]);
class_alias('B', 'C');

ob_start(fn() => '');
foreach (['display_errors' => 0, 'log_errors' => 0, 'precision' => 3, 'serialize_precision' => 4, 'include_path' => '/none',
    'memory_limit' => '64M', 'pcre.backtrack_limit' => 5, 'default_charset' => 'ISO-8859-1'] as $name => $value) {
    ini_set($name, $value);
}
error_reporting(0);
set_time_limit(100);
set_error_handler(fn() => true);
set_exception_handler('foo');
spl_autoload_register(fn($name) => eval("class $name {}"));
register_shutdown_function(fn() => trigger_error('again', E_USER_ERROR));
date_default_timezone_set('Asia/Tokyo');
setlocale(LC_ALL, 'C.UTF-8');
mb_internal_encoding('SJIS');
bcscale(5);
mt_srand(1);
putenv('TZ=Asia/Tokyo');
putenv('PATH');
umask(0777);
chdir('/');
stream_wrapper_unregister('data');
stream_context_set_default(['http' => ['method' => 'PUT']]);
libxml_use_internal_errors(true);
pcntl_signal(SIGUSR1, fn() => null);
pcntl_async_signals(true);
pcntl_alarm(100);

$a = $b = $x = $i = [new Foo([1]), new Test, new Bar, new class {}, Suit::from('H'), gmp_init(5) ** 100, tmpfile(), f()];
$a[7]->current();
$document = new DOMDocument;
$document->loadXML('<a><b/></a><');
$document->loadXML('<a><b/></a>');
$node = $document->documentElement->firstChild;
strtok('a b c', ' ');
json_decode('{');
preg_match('/(?<name>a+)+b/', 'aaaaaaaaaaaaaaaa b');
$suspended = new Fiber(fn() => Fiber::suspend());
$suspended->start();
foreach ($b as &$element) {
    (new Fiber(fn() => str_repeat('x', 1 << 30)))->start();
}
