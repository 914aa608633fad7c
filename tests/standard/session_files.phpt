--TEST--
Sessions are kept in files, in each format, and through a subclass of SessionHandler
--FILE--
<?php
ob_start();
$folder = sys_get_temp_dir() . '/sessions-' . bin2hex(random_bytes(6));
mkdir("$folder/a", recursive: true);
set_error_handler(function ($level, $message) use ($folder) {
    echo '! ', strtr($message, [$folder => 'FOLDER', __FILE__ => 'FILE']), "\n";
});
function show(string $label, callable $action): void
{
    try {
        $text = json_encode($action(), JSON_UNESCAPED_SLASHES);
    } catch (Throwable $error) {
        $text = $error::class . ' ' . $error->getMessage();
    }
    echo "$label: $text\n";
}
// A function sees the superglobal too.
function remember(string $name, mixed $value): void { $_SESSION[$name] = $value; }

session_save_path($folder);
foreach (['php', 'php_binary', 'php_serialize'] as $format) {
    session_id('abc');
    session_start(['serialize_handler' => $format, 'gc_probability' => 0]);
    remember('object', $object = new stdClass());
    remember('same', $object);
    remember('count', 1);
    $_SESSION['alias'] = &$_SESSION['count'];
    session_write_close();
    show($format, fn() => [file_get_contents("$folder/sess_abc"), decoct(fileperms("$folder/sess_abc"))]);
    session_start();
    $_SESSION['alias']++;
    show('again', fn() => [$_SESSION['count'], $_SESSION['same'] === $_SESSION['object'], session_reset(), $_SESSION['count']]);
    $_SESSION = ['a' => 1];
    session_commit();
    show('shorter', fn() => [file_get_contents("$folder/sess_abc"), session_start(), session_destroy(), file_exists("$folder/sess_abc")]);
}

ini_set('session.serialize_handler', 'php');
show('strict', fn() => [session_id('chosen'), session_start(['use_strict_mode' => 1]), strlen(session_id()), session_destroy()]);
ini_set('session.use_strict_mode', 0);
show('path in id', fn() => [session_id('../x'), session_start()]);
symlink("$folder/target", "$folder/sess_link");
touch("$folder/target");
show('link', fn() => [session_id('link'), session_start()]);
file_put_contents("$folder/sess_torn", 'a|s:9:"x');
show('torn', fn() => [session_id('torn'), session_start(), $_SESSION, file_exists("$folder/sess_torn")]);
show('depth', fn() => [session_id('abc'), session_start(['save_path' => "1;0640;$folder", 'read_and_close' => true]), file_exists("$folder/a/sess_abc"), session_status()]);

session_start(['save_path' => $folder]);
$_SESSION['kept'] = 1;
show('regenerate', fn() => [session_regenerate_id(true), session_id() !== 'abc', $_SESSION, file_exists("$folder/sess_abc")]);
touch("$folder/sess_old", time() - 5000);
show('gc', session_gc(...));
show('while active', fn() => [session_start(), session_name('x'), ini_set('session.cookie_path', '/x')]);
show('bad keys', fn() => [session_decode('b|i:2;'), $_SESSION[7] = $_SESSION['a|b'] = 0, session_encode()]);
session_destroy();

show('settings', fn() => array_map(ini_set(...), ['session.name', 'session.sid_length', 'session.gc_divisor', 'session.save_handler', 'session.use_trans_sid'], ['a.b', 21, 0, 'user', 1]));
show('options', fn() => session_start(['read_and_close' => 'x']));
show('cookie', fn() => [session_set_cookie_params(['Lifetime' => 5, 'partitioned' => 1, 'odd' => 1]), session_get_cookie_params(), session_start()]);
session_set_cookie_params(['secure' => true]);

class Logged extends SessionHandler
{
    public function read(string $id): string|false { echo "read\n"; return parent::read($id); }
    public function write(string $id, string $data): bool { echo "write $data\n"; return parent::write($id, $data); }
    public function updateTimestamp(string $id, string $data): bool { echo "touch\n"; return false; }
    public function close(): bool { echo "close\n"; return parent::close(); }
}
session_set_save_handler(new Logged());
session_start();
$_SESSION['a'] = 1;
session_commit();
session_start();
session_commit();
session_start();
register_shutdown_function(fn() => $_SESSION['a'] = 'late');
$last = new class ($folder) {
    public function __construct(private string $folder) {}
    public function __destruct()
    {
        array_map(unlink(...), glob("$this->folder/{sess_*,target,a/*}", GLOB_BRACE));
        echo rmdir("$this->folder/a") && rmdir($this->folder) ? "removed\n" : '';
    }
};
--EXPECT--
php: ["object|O:8:\"stdClass\":0:{}same|r:1;count|i:1;alias|R:3;","100600"]
again: [2,true,true,1]
shorter: ["a|i:1;",true,true,false]
php_binary: ["\u0006objectO:8:\"stdClass\":0:{}\u0004samer:1;\u0005counti:1;\u0005aliasR:3;","100600"]
again: [2,true,true,1]
shorter: ["\u0001ai:1;",true,true,false]
php_serialize: ["a:4:{s:6:\"object\";O:8:\"stdClass\":0:{}s:4:\"same\";r:2;s:5:\"count\";i:1;s:5:\"alias\";R:4;}","100600"]
again: [2,true,true,1]
shorter: ["a:1:{s:1:\"a\";i:1;}",true,true,false]
strict: ["",true,32,true]
! session_start(): Session ID is too long or contains illegal characters. Only the A-Z, a-z, 0-9, "-", and "," characters are allowed
! session_start(): Failed to read session data: files (path: FOLDER)
path in id: ["",false]
! session_start(): open(FOLDER/sess_link, O_RDWR) failed: Too many levels of symbolic links (40)
! session_start(): Failed to read session data: files (path: FOLDER)
link: ["",false]
! session_start(): Failed to decode session object. Session has been destroyed
torn: ["",false,[],false]
depth: ["",true,true,1]
regenerate: [true,true,{"kept":1},false]
gc: 1
! session_start(): Ignoring session_start() because a session is already active (started from FILE on line 49)
! session_name(): Session name cannot be changed when a session is active (started from FILE on line 49)
! ini_set(): Session ini settings cannot be changed when a session is active (started from FILE on line 49)
while active: [true,false,false]
! session_encode(): Failed to write session data. Data contains invalid key "a|b"
bad keys: [true,0,false]
! ini_set(): session.name "a.b" must not be numeric, empty, contain null bytes or any of the following characters "=,;.[ \t\r\n\013\014"
! ini_set(): session.sid_length INI setting is deprecated
! ini_set(): session.configuration "session.sid_length" must be between 22 and 256
! ini_set(): session.gc_divisor must be greater than 0
! ini_set(): Session save handler "user" cannot be set by ini_set()
! ini_set(): Enabling session.use_trans_sid INI setting is deprecated
settings: [false,false,false,false,"0"]
options: TypeError session_start(): Option "read_and_close" value must be of type compatible with int, "x" given
! session_set_cookie_params(): Argument #1 ($lifetime_or_options) contains an unrecognized key "odd"
! session_start(): Partitioned session cookie cannot be used without also configuring it as secure
cookie: [true,{"lifetime":5,"path":"/","domain":"","secure":false,"partitioned":true,"httponly":false,"samesite":""},false]
read
write a|i:1;
close
read
touch
! session_commit(): Failed to write session data using user defined save handler. (session.save_path: FOLDER, handler: Logged::updateTimestamp)
close
read
write a|s:4:"late";
close
removed
