"""A process that runs many requests, and memory that follows what is in use."""

from support import BUILD, CommandTest

RESIDENT = """
function resident() {
    preg_match('/VmRSS:\\s+(\\d+)/', file_get_contents('/proc/self/status'), $found);
    return $found[1] >> 10;
}
"""
SEPARATOR = "<reset>"


class ResetTest(CommandTest):
    def runs_of(self, *command, count=3):
        variables = {"TUSK_REPEAT": str(count), "TUSK_REPEAT_SEPARATOR": SEPARATOR}
        return self.execute(*command, variables=variables).stdout.split(SEPARATOR)

    def assert_every_run_is_fresh(self, code):
        program = self.compile(code, "-d", "fatal_error_backtraces=0")
        for command in [program], [BUILD / "tusk-eval", "-d", "fatal_error_backtraces=0", "main.php"]:
            fresh = self.execute(*command).stdout
            self.assertIn("seen", fresh)
            self.assertEqual(self.runs_of(*command), [fresh] * 3)

    def test_it_restores_the_process(self):
        self.assert_every_run_is_fresh("""
            pcntl_sigprocmask(SIG_BLOCK, [SIGUSR2], $blocked);
            echo 'seen ', json_encode([getcwd(), umask(), getenv('ADDED'), getenv('HOME'), $blocked, pcntl_alarm(50),
                pcntl_signal_get_handler(SIGTERM), posix_getrlimit()['soft openfiles'], ini_get('precision'),
                setlocale(LC_ALL, '0'), count(scandir('/proc/self/fd')) < 12, stream_get_meta_data(STDIN)['blocked']]);
            chdir('/'); umask(0); putenv('ADDED=1'); putenv('HOME'); ini_set('precision', 3);
            pcntl_signal(SIGTERM, SIG_IGN); setlocale(LC_ALL, 'C.UTF-8');
            posix_setrlimit(POSIX_RLIMIT_NOFILE, 500, posix_getrlimit()['hard openfiles']);
            for ($i = 0; $i < 20; $i++) $open[] = fopen('/dev/null', 'r');
            stream_set_blocking(STDIN, false);
            fclose(STDOUT);""")

    def test_it_recovers_from_a_fatal_error_in_each_step(self):
        self.assert_every_run_is_fresh("""
            class Failing {
                public $context;
                function stream_open() { return true; }
                function stream_close() { echo 'seen'; str_repeat('x', 1 << 30); }
            }
            stream_wrapper_register('failing', 'Failing');
            $streams = [fopen('failing://', 'r'), fopen('failing://', 'r')];
            $writer = new XMLWriter; $writer->openUri('php://output'); $writer->startElement('open');
            ($waiting = new Fiber(fn() => Fiber::suspend()))->start();
            register_shutdown_function($down = function () use (&$down) { $down(); });
            echo 'seen';
            (new Fiber(fn() => array_map(fn() => str_repeat('x', 1 << 30), [1])))->start();""")

    def test_it_recovers_from_a_timeout(self):
        self.assert_every_run_is_fresh("echo 'seen', connection_status(); set_time_limit(1); while (true);")

    def test_many_requests_do_not_grow_the_process(self):
        program = self.compile(RESIDENT + """
            class Own extends ArrayObject { static $kept = []; }
            echo resident();
            $document = new DOMDocument; $document->loadXML('<a>' . str_repeat('<b/>', 20) . '</a>');
            Own::$kept = [new Own, gmp_init(7) ** 5000, str_repeat('x', 9000), eval('return fn() => [1];'), tmpfile()];
            putenv('UNIQUE=' . str_repeat(uniqid(), 100));
            ($waiting = new Fiber(fn() => Fiber::suspend()))->start();
            if (mt_rand(0, 1)) str_repeat('x', 1 << 30);""", "-d", "display_errors=0", "-d", "log_errors=0")
        sizes = [int(size) for size in self.runs_of(program, count=10000)]
        self.assertLessEqual(sizes[-1], sizes[100] + 2)

    def test_evaluating_in_each_request_leaves_no_garbage(self):
        sizes = self.runs_of(self.compile(RESIDENT + "eval('echo resident();');"), count=100000)
        self.assertLessEqual(int(sizes[-1]), int(sizes[100]) + 1)


class MemoryTest(CommandTest):
    def growth_of(self, code):
        program = self.compile(f"{RESIDENT} $before = resident(); {code} echo resident() - $before;",
                               "-d", "memory_limit=-1")
        return int(self.output_of(program))

    def test_freed_blocks_serve_other_sizes(self):
        self.assertLess(self.growth_of("""
            foreach ([50, 150, 400, 900, 2000, 30] as $size) {
                for ($all = [], $n = intdiv(30 << 20, $size + 40); $n--;) $all[] = str_repeat('x', $size);
            }"""), 90)

    def test_freed_memory_goes_back_to_the_system(self):
        self.assertLess(self.growth_of("for ($n = 1 << 20; $n--;) $all[] = str_repeat('x', 300); $all = null;"), 100)

    def test_evaluated_code_is_freed(self):
        self.assertLess(self.growth_of("""
            for ($n = 0; $n < 40000; $n++) (eval("return fn() => ['key $n' => $n];"))();"""), 45)

    def test_cycles_that_hold_outside_memory_are_collected(self):
        self.assertLess(self.growth_of("""
            $large = gmp_init(3) ** 500000;
            for ($n = 0; $n < 5000; $n++) { $cycle = new stdClass; $cycle->all = [$cycle, $large + $n]; }"""), 40)

    def test_cycles_that_hold_descriptors_are_collected(self):
        program = self.compile("""
            for ($n = 0; $n < 5000; $n++) { $one = new stdClass; $one->all = [$one, fopen('/dev/null', 'r')]; }""")
        self.assertEqual(self.output_of("prlimit", "--nofile=1024", program), "")

    def test_fibers_fit_in_a_limited_address_space(self):
        program = self.compile("""
            for ($n = 0; $n < 200; $n++) ($all[] = new Fiber(fn() => Fiber::suspend()))->start();
            echo strlen(str_repeat('x', 100 << 20));""")
        self.assertEqual(self.output_of("prlimit", f"--as={1 << 30}", program), str(100 << 20))
