<?php
// Each looks at one kind of state, and then changes it. `$n` is from 0 to 5. What a site is meant to keep is not here:
// files, the contents of APCu and of persistent connections, and what the system lets no process undo.

function pick(int $n, mixed ...$choices): mixed { return $choices[$n % count($choices)]; }

// One site of each kind, which meets another class or function of the same name in each request.
function visit(object $shape): array
{
    static $calls = 0;
    for ($sum = $i = 0; $i < 50; $i++) $sum += $shape->size + $shape->area() + Shape::SIDES + scale($i);
    return [++$calls, $sum, Shape::$made++, Shape::named(), $shape instanceof Countable, UNIT, Tone::cases(), $shape];
}

class Registry
{
    const LATE = [SECRET, PROJECT];
    public static array $items = ['first'];
    public $late = SECRET;

    public static function count(): int { static $count = 0; return ++$count; }
    public static function fallback($value = new ArrayObject([SECRET])) { return $value; }
}

class SubRegistry extends Registry {}

enum Level: string
{
    case Low = 'low';
    case High = 'high';
    const USUAL = self::Low;
}

const SETTINGS = [
    'precision' => 5, 'serialize_precision' => 6, 'html_errors' => 1, 'error_prepend_string' => SECRET,
    'arg_separator.output' => ';', 'default_mimetype' => 'text/plain', 'default_charset' => 'ISO-8859-1',
    'pcre.jit' => 0, 'pcre.backtrack_limit' => 50, 'pcre.recursion_limit' => 5, 'date.timezone' => 'Asia/Tokyo',
    'user_agent' => SECRET, 'zend.exception_ignore_args' => 1, 'ignore_repeated_errors' => 1, 'bcmath.scale' => 3,
    'intl.default_locale' => 'de_CH', 'intl.use_exceptions' => 1, 'mbstring.language' => 'Japanese', 'zend.enable_gc' => 0,
    'unserialize_max_depth' => 1, 'fiber.stack_size' => '1M', 'session.name' => 'OTHER', 'display_errors' => 0,
    'implicit_flush' => 1,
];

return [
    // The request.
    'input' => function () {
        show($_GET, $_POST, $_COOKIE, $_REQUEST, getallheaders(), file_get_contents('php://input', length: 7 * strlen(SECRET)));
        show(filter_input(INPUT_COOKIE, 'secret'), array_diff_key($_SERVER, ['REQUEST_TIME' => 0, 'REQUEST_TIME_FLOAT' => 0]));
        $_GET[SECRET] = $_POST[SECRET] = $_COOKIE[SECRET] = $_SERVER[SECRET] = $_ENV[SECRET] = $_FILES[SECRET] = [];
    },
    'uploads' => function ($n) {
        foreach (array_filter($_FILES) as $file) {
            show($file['name'], $file['size'], is_uploaded_file($file['tmp_name']));
            show(fread(keep(fopen($file['tmp_name'], 'r')), 40));
        }
    },
    'headers' => function ($n) {
        show(headers_list(), headers_sent(), http_response_code(pick($n, 201, 404, 302)));
        header('X-Secret: ' . SECRET);
        setcookie('secret', SECRET);
        if ($n == 3) header('HTTP/1.1 299 ' . SECRET);
        if ($n == 4) header_remove();
    },
    'buffers' => fn($n) => [ob_get_status(true), ob_start(pick($n, null, fn($text) => "[$text]", 'ob_gzhandler'), $n * 9)],
    'rewriter' => fn() => [output_add_rewrite_var('secret', SECRET), '<a href="page">'],
    'flush' => fn($n) => [flush(), ignore_user_abort($n > 2), connection_status()],
    'long output' => fn($n) => str_repeat(SECRET, pick($n, 100, 1000, 9000)),
    'session' => function ($n) {
        show(session_status(), session_id(), session_name("name$n"), session_cache_limiter(''), session_get_cookie_params());
        session_id(SECRET);
        session_start(['serialize_handler' => pick($n, 'php', 'php_serialize')]);
        show($_SESSION);
        $_SESSION['secret'] = SECRET;
        if ($n) register_shutdown_function(session_destroy(...));
    },

    // The language.
    'declarations' => fn() => [array_slice(get_declared_classes(), -9), get_defined_functions()['user'],
        get_defined_constants(true)['user'], get_declared_traits(), get_included_files(), array_keys($GLOBALS)],
    'variant' => function ($n) {
        $path = PROJECT . '/variants/' . pick($n, 'square', 'circle', 'alias') . '.php';
        $n < 3 ? require_once $path : eval('?>' . file_get_contents($path));
        require_once PROJECT . '/variants/child.php';
        return [visit(new Shape), visit(new Child), new ReflectionClass('Child')->getDefaultProperties()];
    },
    'no variant' => fn() => [class_exists('Shape'), function_exists('scale'), defined('UNIT'), visit(new Child)],
    'fallback' => function ($n) {
        if ($n % 2) eval('namespace Space; function strrev() { return SECRET; } const PHP_EOL = SECRET;');
        return require PROJECT . '/variants/namespaced.php';
    },
    'statics' => function () {
        show(Registry::$items, Registry::count(), SubRegistry::count(), Registry::LATE, new SubRegistry, Registry::fallback());
        Registry::$items[] = SECRET;
        $GLOBALS['items'] = &SubRegistry::$items;
    },
    'literals' => function () {
        $list = [1, [2, 3], 'text'];
        $text = 'text';
        show(current($list), next($list), $list, $text);
        [$list[1][], $text[0]] = [SECRET, 's'];
        array_walk_recursive($list, fn(&$value) => $value = SECRET);
    },
    'enums' => function () {
        $map = keep(new WeakMap);
        $map[Level::USUAL] = $map[RoundingMode::HalfEven] = SECRET;
        return [Level::from('high'), count($map), spl_object_id(Level::Low), keep(WeakReference::create(Level::High))->get()];
    },
    'identities' => fn() => [spl_object_id(keep(new stdClass)), (int) keep(fopen('php://memory', 'r')), count(get_resources()),
        strrchr(keep(new class {})::class, '$'), strrchr(get_class(eval('return new class {};')), '$')],
    'new code' => fn($n) => eval('function made() { static $a = ["' . SECRET . '"]; return $a; } class ' . SECRET . ' {} return made();'),
    'old code' => fn() => eval('function cached() { static $a = []; $a[] = SECRET; return $a; } return cached();'),
    'callables' => fn($n) => [is_callable('scale'), is_callable('Shape::named'), array_map('scale', [$n]), call_user_func('Shape::named')],
    'reflection' => function () {
        $class = new ReflectionClass(Registry::class);
        show($class->getStaticProperties(), $class->getConstants(), $class->getMethod('count')->getStaticVariables());
        $class->setStaticPropertyValue('items', [SECRET]);
    },
    'autoloaders' => fn() => [count(spl_autoload_functions()), spl_autoload_extensions(), spl_autoload_extensions('.' . SECRET),
        spl_autoload_register(fn($name) => show($name)), class_exists('Unknown')],
    'handlers' => fn($n) => [set_error_handler(fn() => $n % 2 == 0), set_exception_handler(fn($error) => show(SECRET))],
    'errors' => fn($n) => [error_get_last(), error_reporting(pick($n, 0, E_ALL, E_ERROR)), trigger_error(SECRET)],
    'shutdown' => fn() => [register_shutdown_function(show(...), SECRET), register_tick_function(show(...), SECRET)],
    'cycles' => function ($n) {
        show(gc_enabled(), gc_status()['runs'], gc_status()['collected']);
        for ($i = 0; $i < 50; $i++) { $one = new stdClass; $one->all = [$one, SECRET]; }
        return $n % 2 ? gc_collect_cycles() : gc_disable();
    },
    'coroutines' => fn() => [Fiber::getCurrent(), keep(new Fiber(fn() => Fiber::suspend(SECRET)))->start(),
        keep((function () { try { yield SECRET; } finally { show('unwound'); } })())->current()],

    // Memory that is used again.
    'litter' => function ($n) {
        for ($size = 1; $size < 20000; $size += $size + $n) keep([str_repeat(SECRET, $size), array_fill(0, $size >> 4, SECRET)]);
        keep(gmp_import(str_repeat(SECRET, 10 ** ($n % 4))));
    },
    'blank memory' => function ($n) {
        $size = 5 ** $n + 16;
        [$text, $file, $image] = ['', fopen('php://memory', 'w+'), imagecreatetruecolor(9, 9 + $n)];
        $text[$size] = '.';
        ftruncate($file, $size);
        fseek($file, 2 * $size);
        fwrite($file, '.');
        $blanks = [$text, stream_get_contents($file, offset: 0), pack("x{$size}a{$size}@" . 3 * $size, ''), fread($file, $size),
            gmp_export(1, $size), serialize(new SplFixedArray($size)), sodium_pad('', $size), serialize(hash_init('sha256'))];
        ob_start();
        imagebmp($image);
        return array_map(crc32(...), [...$blanks, ob_get_clean()]);
    },

    // Settings.
    'settings' => function ($n) {
        foreach (array_chunk(SETTINGS, 4, true)[$n] as $name => $value) show(ini_set($name, $value));
    },
    'all settings' => fn() => json_encode(ini_get_all(details: false), JSON_UNESCAPED_SLASHES),
    'their effects' => fn() => [1 / 3, json_encode(1 / 3), http_build_query([1, 2]), date('c', 0), bcdiv('1', '3'), htmlentities("\xe9"),
        preg_match('/(?:\D+|<\d+>)*[!?]/', 'foobar foobar'), preg_last_error(), unserialize('a:1:{i:0;a:1:{i:0;i:0;}}')],
    'folders allowed' => fn() => [is_dir('/usr'), ini_set('open_basedir', PROJECT . ':' . sys_get_temp_dir())],
    'include path' => fn() => [stream_resolve_include_path('note.txt'), set_include_path(PROJECT . '/data')],

    // The process.
    'environment' => fn($n) => [getenv(), $_ENV, putenv('SECRET=' . SECRET), putenv(pick($n, 'PATH', 'TZ=Asia/Tokyo', 'LANG=C.UTF-8'))],
    'folder' => fn($n) => [getcwd(), glob('*.txt'), chdir(pick($n, '/', '../data', '/usr'))],
    'umask' => fn($n) => umask($n),
    'limits' => fn($n) => [$limits = posix_getrlimit(), posix_setrlimit(POSIX_RLIMIT_NOFILE, 300 + $n, $limits['hard openfiles'])],
    'signals' => fn($n) => [pcntl_signal_get_handler(SIGUSR2), pcntl_async_signals($n > 2), pcntl_alarm(500) > 0,
        pcntl_sigprocmask(SIG_BLOCK, [SIGWINCH], $blocked), $blocked, pcntl_signal(SIGUSR2, pick($n, SIG_IGN, fn() => show(SECRET)))],
    'pending signal' => fn($n) => [pcntl_signal(SIGURG, fn() => show('signal')), pcntl_signal_dispatch(),
        $n % 2 && pcntl_sigprocmask(SIG_BLOCK, [SIGURG]), posix_kill(getmypid(), SIGURG)],
    'system errors' => fn() => [posix_get_last_error(), pcntl_get_last_error(), socket_last_error(), posix_access('/absent'),
        pcntl_waitpid(1, $status), @socket_create(AF_UNIX, SOCK_STREAM, 99)],
    'locale' => fn($n) => [setlocale(LC_ALL, '0'), localeconv()['decimal_point'], escapeshellarg('é'), setlocale(pick($n, LC_ALL, LC_CTYPE), pick($n, 'C', 'C.UTF-8', ''))],
    'descriptors' => function () {
        $pair = keep(stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0));
        socket_create_pair(AF_UNIX, SOCK_STREAM, 0, $sockets);
        return [fwrite($pair[0], SECRET), fwrite(keep(tmpfile()), SECRET), socket_write(keep($sockets)[0], SECRET), keep(new SplTempFileObject(0))->fwrite(SECRET)];
    },
    'lock' => fn() => flock(keep(fopen(sys_get_temp_dir() . '/lock', 'c')), LOCK_EX | LOCK_NB),
    'standard streams' => fn() => [stream_get_meta_data($input = fopen('php://stdin', 'r'))['blocked'], stream_set_blocking($input, false)],

    // The standard library.
    'random' => fn($n) => [[mt_rand(), mt_srand(1)][0] == mt_rand(), mt_srand(1, $n % 2)],
    'tokens' => fn() => [strtok(' '), strtok('first ' . SECRET, ' ')],
    'last errors' => fn() => [json_last_error(), preg_last_error(), DateTime::getLastErrors(), json_decode('{'), preg_match('/./u', "\xff"), date_create(SECRET[0] . '!')],
    'patterns' => fn($n) => [preg_match('/(?<a>x)?(\w+)(*MARK:m)/', pick($n, SECRET, 'sx_'), $found), $found, preg_match('/' . SECRET . '/', SECRET), @preg_match('/(/', '')],
    'time zone' => fn($n) => [date('c e', 0), date_default_timezone_set(pick($n, 'Europe/Oslo', 'America/Lima'))],
    'wrappers' => fn($n) => [stream_get_wrappers(), stream_get_filters(), stream_wrapper_unregister(pick($n, 'data', 'glob')),
        stream_wrapper_register(SECRET, 'stdClass'), stream_filter_register(SECRET, 'stdClass')],
    'contexts' => fn() => [stream_context_get_options(stream_context_get_default()), stream_context_set_default(['own' => ['secret' => SECRET]])],
    'last folder' => function () { try { return readdir(); } finally { keep(opendir(PROJECT . '/data')); } },
    'file status' => function ($n) {
        $path = sys_get_temp_dir() . '/status';
        fwrite(fopen($path, 'w'), str_repeat('.', $n));
        return [filesize($path), array_keys(realpath_cache_get()), realpath(PROJECT . '/data/../data')];
    },
    'assertions' => fn() => [@assert_options(@ASSERT_CALLBACK, SECRET), @assert_options(@ASSERT_BAIL, 1)],

    // Libraries.
    'mbstring' => fn($n) => [mb_get_info(), mb_convert_encoding("\xff", 'UTF-16', 'UTF-8'), mb_internal_encoding(pick($n, 'SJIS', 'UTF-8')),
        mb_substitute_character('long'), mb_detect_order('ASCII'), mb_http_output('EUC-JP'), mb_language('uni')],
    'multibyte search' => function () {
        show(mb_regex_encoding(), mb_regex_set_options('i'), mb_ereg_search_getregs(), mb_ereg_search_getpos());
        return [mb_ereg_search_init(SECRET, '\w+'), mb_ereg_search(), mb_regex_encoding('EUC-JP')];
    },
    'iconv' => fn() => [iconv_get_encoding(), iconv('UTF-8', 'ISO-2022-JP', "日\xff"), iconv('UTF-8', 'ISO-2022-JP', '本'), iconv_set_encoding('internal_encoding', 'KOI8-R')],
    'numbers' => fn($n) => [bcscale($n), [gmp_random_bits(64), gmp_random_seed(1)][0] == gmp_random_bits(64), gmp_random_seed(1)],
    'intl' => fn($n) => [Locale::getDefault(), intl_get_error_message(), IntlTimeZone::createDefault()->getID(),
        keep(new NumberFormatter('', NumberFormatter::DECIMAL))->format(1234.5), Locale::setDefault(pick($n, 'fr', 'ar_EG')),
        grapheme_substr(SECRET . 'é', 0, -1), grapheme_strlen("\xff")],
    'xml errors' => fn($n) => [libxml_get_last_error(), libxml_get_errors(), libxml_use_internal_errors($n > 1), simplexml_load_string('<' . SECRET . '>')],
    'xml settings' => fn($n) => [libxml_get_external_entity_loader(), simplexml_load_file(PROJECT . '/data/relay.xsl')?->getName(),
        $n % 2 ? @libxml_disable_entity_loader() : libxml_set_external_entity_loader(fn() => null)],
    'documents' => function ($n) {
        $document = new DOMDocument;
        [$document->preserveWhiteSpace, $document->formatOutput, $document->substituteEntities] = [$n > 2, $n > 3, $n > 4];
        $document->loadXML('<!DOCTYPE a [<!ENTITY e "' . SECRET . '">]><a> <b>&e;</b> <c/></a>');
        keep($document->documentElement->removeChild($document->documentElement->firstChild));
        keep(XMLReader::fromString('<a>' . SECRET . '</a>'))->read();
        return [$document->saveXML(options: $n % 2 * LIBXML_NOEMPTYTAG), keep(Dom\HTMLDocument::createFromString('<!DOCTYPE html>' . SECRET))->saveHtml()];
    },
    'openssl' => fn() => [openssl_error_string(), openssl_decrypt(SECRET, 'aes-128-cbc', 'key', iv: str_repeat('.', 16)), openssl_pkey_get_public(SECRET)],
    'compression' => fn() => [deflate_add(keep(deflate_init(ZLIB_ENCODING_GZIP)), SECRET, ZLIB_NO_FLUSH), bzdecompress(bzcompress(SECRET, 1)), zlib_get_coding_type()],
    'sqlite' => function ($n) {
        $database = keep(new Pdo\Sqlite('sqlite::memory:', options: [PDO::ATTR_PERSISTENT => $n > 1]));
        show($database->inTransaction(), $database->errorInfo(), $database->getAttribute(PDO::ATTR_CASE));
        $database->setAttribute(PDO::ATTR_CASE, PDO::CASE_UPPER);
        attempt('function', fn() => $database->query('select secret()'));
        $database->createFunction('secret', fn() => SECRET);
        $database->beginTransaction();
        $database->exec('create table secrets as select secret() union select 1');
        return keep($database->query('select * from secrets'))->fetch();
    },
    'mysqli' => fn() => [mysqli_connect_errno(), new mysqli_driver()->report_mode, mysqli_report(MYSQLI_REPORT_OFF),
        @mysqli_connect('localhost', socket: PROJECT . '/' . SECRET)],
    'curl' => fn() => [curl_setopt($transfer = keep(curl_init('file://' . PROJECT . '/data/note.txt')), CURLOPT_COOKIE, SECRET),
        curl_multi_add_handle(keep(curl_multi_init()), $transfer)],
    'images' => fn() => [imagestring($image = keep(imagecreate(20, 9)), 1, 0, 0, 'a', imagecolorallocate($image, 1, 2, 3)), @imagecreatefromstring("\x89PNG\r\n\x1a\n" . SECRET)],
    'readline' => fn() => [readline_list_history(), readline_info(), readline_info('line_buffer', SECRET), readline_info('readline_name', SECRET), readline_add_history(SECRET)],
];
