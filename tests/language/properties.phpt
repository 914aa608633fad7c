--TEST--
Hooks, readonly, clone with properties, and iteration over objects
--FILE--
<?php
function attempt(callable $action): void {
    try {
        var_dump($action());
    } catch (Throwable $thrown) {
        echo $thrown::class, ': ', $thrown->getMessage(), "\n";
    }
}

class Account {
    public string $name { get => ucfirst($this->name); set => trim($value); }
    public int $length { get => strlen($this->name); }
    public private(set) array $log = [];
    function __construct(public readonly object $owner = new stdClass) {}
    function withOwner(object $owner) { return clone($this, ['owner' => $owner]); }
}
$account = new Account;
var_dump(new ReflectionProperty(Account::class, 'name')->isInitialized($account));
$account->name = ' ada ';
$account->name .= '!';
echo json_encode($account), serialize($account), "\n";
attempt(fn () => $account->length = 1);
attempt(fn () => $account->name[0] = 'x');
attempt(function () use ($account) { $account->name = &$other; });
attempt(fn () => $account->log[] = 1);
attempt(fn () => $account->owner++);
attempt(fn () => $account->owner->free = 'to change');
attempt(fn () => $account->withOwner(new ArrayObject)->owner::class);
attempt(fn () => clone($account, ['owner' => $account]));

class Secretive {
    private $shadowed = 'declared';
    function list() { foreach ($this as $name => $value) echo "$name: $value\n"; }
}
#[AllowDynamicProperties]
class Open extends Secretive {}
$open = new Open;
$open->shadowed = 'dynamic';
$open->list();
foreach ($open as $name => $value) echo "$name: $value\n";

readonly class Sealed {}
attempt(fn () => unserialize('O:6:"Sealed":1:{s:1:"x";i:1;}'));
--EXPECT--
bool(false)
{"name":"Ada!","length":4,"log":[],"owner":{}}O:7:"Account":3:{s:4:"name";s:4:"Ada!";s:3:"log";a:0:{}s:5:"owner";O:8:"stdClass":0:{}}
Error: Property Account::$length is read-only
Error: Indirect modification of Account::$name is not allowed
Error: Cannot assign by reference to overloaded object
Error: Cannot indirectly modify private(set) property Account::$log from global scope
Error: Cannot modify readonly property Account::$owner
string(9) "to change"
string(11) "ArrayObject"
Error: Cannot modify protected(set) readonly property Account::$owner from global scope
shadowed: declared
shadowed: dynamic
Error: Cannot create dynamic property Sealed::$x
