<?php
// Session data, in each format. What is written again must be readable.

class Quiet implements SessionHandlerInterface, SessionIdInterface
{
    public function open(string $path, string $name): bool { return true; }
    public function close(): bool { return true; }
    public function read(string $id): string { return $GLOBALS['stored']; }
    public function write(string $id, string $data): bool { return true; }
    public function destroy(string $id): bool { return true; }
    public function gc(int $max_lifetime): int { return 0; }
    public function create_sid(): string { return 'fuzz'; }
}

enum Suit { case Hearts; }

ini_set('session.use_cookies', '0');
ini_set('session.cache_limiter', '');
session_set_save_handler(new Quiet(), false);

function fuzz(string $input): void
{
    $GLOBALS['stored'] = $input;
    foreach (['php', 'php_binary', 'php_serialize'] as $format) {
        ini_set('session.serialize_handler', $format);
        try {
            if (session_start() && session_decode($input) && ($encoded = session_encode())) {
                assert(session_decode($encoded));
            }
        } catch (Exception) {
        } finally {
            session_abort();
        }
    }
}
