<?php
// Each caller has the runtime or a library call a function, and each ending is a way for that function to leave.

class Relay implements IteratorAggregate, JsonSerializable, Countable
{
    public static Closure $call;
    public $context, $reads = 0;
    public int $hooked { get => (int) (self::$call)(); }

    public static function to(Closure $call): self { self::$call = $call; return new self; }
    public function __get($name) { return (self::$call)(); }
    public function __toString() { return (string) (self::$call)(); }
    public function __serialize() { return [(self::$call)()]; }
    public function __unserialize($data) { (self::$call)(); }
    public function __debugInfo() { return [(self::$call)()]; }
    public function getIterator(): Iterator { yield (self::$call)(); }
    public function jsonSerialize(): mixed { return (self::$call)(); }
    public function count(): int { return (int) (self::$call)(); }

    public function stream_open() { return true; }
    public function stream_read() { return $this->reads++ ? '' : (self::$call)() . '<a/>'; }
    public function stream_write($data) { (self::$call)(); return strlen($data); }
    public function stream_eof() { return true; }
    public function stream_stat() { return []; }
    public function stream_set_option() { return false; }
    public function url_stat() { return []; }
}

class RelayFilter extends php_user_filter
{
    public function filter($in, $out, &$consumed, $closing): int
    {
        while ($bucket = stream_bucket_make_writeable($in)) stream_bucket_append($out, $bucket);
        (Relay::$call)();
        return PSFS_PASS_ON;
    }
}

class Finalizer
{
    public $self;

    public function __construct(private Closure $call) {}
    public function __destruct() { ($this->call)(); }
}

function relay_url(Closure $call): string
{
    stream_wrapper_register('relay', Relay::to($call)::class);
    return 'relay://' . SECRET;
}

function relay() { return (Relay::$call)(); }
function descend(int $depth): int { return descend($depth + 1) + 1; }

function secret_document(): DOMDocument
{
    $document = new DOMDocument;
    $document->loadXML('<a><b>' . SECRET . '</b></a>');
    return $document;
}

$callers = [
    'script' => fn($end) => $end(),
    'finally' => function ($end) { try { $end(); } finally { echo 'finally'; } },
    'eval' => fn($end) => eval('return $end();'),
    'generator' => fn($end) => iterator_to_array((function () use ($end) { yield from [1]; yield $end(); })()),
    'fiber' => fn($end) => new Fiber(fn() => new Fiber($end)->start())->start(),
    'suspended fiber' => fn($end) => keep(new Fiber(function () use ($end) {
        try { Fiber::suspend(); } finally { $end(); }
    }))->start(),
    'loop by reference' => function ($end) { $GLOBALS['list'] = [1, 2]; foreach ($GLOBALS['list'] as &$one) $end(); },
    'shutdown' => fn($end) => register_shutdown_function($end),
    'destructor' => fn($end) => (bool) new Finalizer($end),
    'last destructor' => fn($end) => keep(new Finalizer($end)),
    'collector' => function ($end) { $one = new Finalizer($end); $one->self = $one; $one = null; gc_collect_cycles(); },
    'error handler' => function ($end) { set_error_handler(fn() => $end()); echo [] . $undefined; },
    'exception handler' => function ($end) { set_exception_handler(fn() => $end()); throw new Exception(SECRET); },
    'autoloader' => function ($end) { spl_autoload_register(fn() => $end()); class Orphan extends Absent {} },
    'output handler' => function ($end) { ob_start(fn($text) => $text . $end()); echo SECRET; },
    'header callback' => fn($end) => header_register_callback($end),
    'after the response' => function ($end) { fastcgi_finish_request(); echo SECRET; $end(); },
    'signal' => function ($end) {
        pcntl_signal(SIGUSR1, fn() => $end());
        posix_kill(getmypid(), SIGUSR1);
        pcntl_signal_dispatch();
    },
    'magic property' => fn($end) => Relay::to($end)->absent,
    'hook' => fn($end) => Relay::to($end)->hooked,
    'lazy object' => fn($end) => new ReflectionClass(Finalizer::class)->newLazyGhost(function () use ($end) { $end(); })->self,
    'conversion' => fn($end) => sprintf('%s %s', SECRET, Relay::to($end)) . implode([SECRET, Relay::to($end)]),
    'serialize' => fn($end) => serialize([SECRET, Relay::to($end)]),
    'unserialize' => fn($end) => Relay::to($end) && unserialize('a:2:{i:0;O:5:"Relay":0:{}i:1;r:2;}'),
    'json' => fn($end) => json_encode([$GLOBALS['changes'], Relay::to($end)]),
    'dump' => fn($end) => print_r([[Relay::to($end)]], true),
    'iterator' => fn($end) => iterator_count(new CachingIterator(new IteratorIterator(Relay::to($end)))),
    'sort' => function ($end) { $list = range(1, 3); usort($list, fn() => (int) $end()); },
    'walk' => function ($end) { $list = [[SECRET]]; array_walk_recursive($list, fn() => $end()); },
    'pattern' => fn($end) => preg_replace_callback('/(s)(e)/', fn() => $end() . preg_match('/(s)(e)/', SECRET), SECRET),
    'multibyte pattern' => fn($end) => mb_ereg_replace_callback('^s', fn() => (string) $end(), SECRET),
    'wrapper' => fn($end) => file_get_contents(relay_url($end)),
    'included wrapper' => fn($end) => include relay_url($end),
    'unflushed stream' => fn($end) => stream_filter_register('relay', RelayFilter::class) && Relay::to($end)
        && stream_filter_append(keep(tmpfile()), 'relay', STREAM_FILTER_WRITE),
    'compressed wrapper' => fn($end) => fwrite(keep(fopen('php://filter/zlib.deflate/resource=' . relay_url($end), 'w')), SECRET),
    'session store' => function ($end) {
        session_abort();
        $yes = fn() => true;
        @session_set_save_handler($yes, $yes, fn() => '', fn() => !$end(), $yes, $yes);
        session_id(SECRET);
        session_start();
        $_SESSION['secret'] = SECRET;
    },
    'sqlite function' => function ($end) {
        $database = new Pdo\Sqlite('sqlite:' . sys_get_temp_dir() . '/locked.db', options: [PDO::ATTR_TIMEOUT => 0]);
        $database->createFunction('finish', fn() => $end());
        $database->exec('begin exclusive');
        $database->query('select finish()')->fetchAll();
    },
    'sqlite collation' => function ($end) {
        $database = new SQLite3(':memory:');
        $database->createCollation('finish', fn() => (int) $end());
        $database->querySingle("select 'a' x union all select 'b' order by x collate finish");
    },
    'xml handler' => function ($end) {
        xml_set_element_handler($parser = xml_parser_create(), fn() => $end(), null);
        xml_parse($parser, '<a>' . SECRET . '</a>', true);
    },
    'xml stream' => fn($end) => simplexml_load_file(relay_url($end)),
    'xml writer' => fn($end) => keep(XMLWriter::toUri(relay_url($end)))->writeElement('a', SECRET),
    'xml entity' => function ($end) {
        libxml_set_external_entity_loader(function () use ($end) { $end(); });
        simplexml_load_string('<!DOCTYPE a [<!ENTITY e SYSTEM "absent">]><a>&e;</a>', options: LIBXML_NOENT);
    },
    'xpath function' => function ($end) {
        $path = new DOMXPath(secret_document());
        $path->registerPhpFunctionNS('urn:own', 'finish', fn() => (string) $end());
        $path->registerNamespace('own', 'urn:own');
        $path->evaluate('own:finish(//b)');
    },
    'xslt function' => function ($end) {
        Relay::to($end);
        $processor = new XSLTProcessor;
        $processor->registerPHPFunctions();
        $processor->importStylesheet(simplexml_load_file(PROJECT . '/data/relay.xsl'));
        $processor->transformToXml(secret_document());
    },
    'curl writer' => function ($end) {
        $transfer = curl_init('file://' . PROJECT . '/data/note.txt');
        curl_setopt($transfer, CURLOPT_WRITEFUNCTION, fn($transfer, $text) => strlen($text . $end()));
        curl_exec($transfer);
    },
    'image stream' => fn($end) => imagepng(imagecreatetruecolor(4, 4), fopen(relay_url($end), 'w')),
    'cache entry' => fn($end) => [apcu_entry(SECRET, fn() => $end()), apcu_delete(SECRET)],
];

$endings = [
    'return' => fn() => null,
    'exit' => fn() => exit(SECRET),
    'exception' => fn() => throw new LogicException(SECRET),
    'user error' => fn() => @trigger_error(SECRET, E_USER_ERROR),
    'parse error' => fn() => eval('function half(' . SECRET),
    'compile error' => fn() => eval('function first() {} class Twice { const A = 1, A = 2; }'),
    'link error' => fn() => eval('class Unfinished extends ArrayObject implements Stringable { function count($a): int {} }'),
    'missing file' => fn() => require PROJECT . '/' . SECRET,
    'one large block' => fn() => str_repeat(SECRET, 1 << 28),
    'many blocks' => function () {
        ini_set('memory_limit', '3M');
        for ($all = [];;) $all = [$all, str_repeat(SECRET, 2000)];
    },
    'recursion' => function () {
        ini_set('memory_limit', '2M');
        ini_set('fatal_error_backtraces', '0');
        return descend(0);
    },
    // The timer's own signal, which saves waiting for it.
    'timeout' => function () {
        static $has_expired = false;
        if ($has_expired) return;
        ini_set('fatal_error_backtraces', '0');
        $has_expired = set_time_limit(100) && posix_kill(getmypid(), SIGPROF);
        for ($i = 0; $i < 9; $i++) usleep(0);
    },
    'suspension' => fn() => Fiber::suspend(SECRET),
];

return [$callers, $endings];
