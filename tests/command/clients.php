<?php
// A small library's day, through Doctrine DBAL and Guzzle. The argument is a driver's name, or an HTTP handler's.

error_reporting(E_ALL & ~E_DEPRECATED);
require '/usr/share/php/Doctrine/DBAL/autoload.php';
require '/usr/share/php/GuzzleHttp/autoload.php';

use Doctrine\DBAL\{ArrayParameterType, Connection, DriverManager, Exception\DriverException, ParameterType};
use Doctrine\DBAL\Schema\Schema;
use GuzzleHttp\{Client, HandlerStack, Promise};

function show(string $title, mixed $value): void
{
    echo $title, ': ', json_encode($value, JSON_UNESCAPED_UNICODE), "\n";
}

function connect(string $driver): Connection
{
    $isMysql = str_contains($driver, 'mysql');
    $place = str_contains($driver, 'sqlite') ? ['memory' => true] : [
        'host' => '127.0.0.1', 'port' => (int) getenv($isMysql ? 'TUSK_TEST_MARIADB_PORT' : 'TUSK_TEST_POSTGRES_PORT'),
        'dbname' => 'test', 'user' => 'tusk', 'password' => 'secret', 'charset' => $isMysql ? 'utf8mb4' : 'utf8',
    ];
    return DriverManager::getConnection(['driver' => $driver] + $place);
}

function lend_books(Connection $database): void
{
    $schema = new Schema();
    $books = $schema->createTable('client_books');
    $books->addOption('charset', 'utf8mb4');
    $books->addColumn('id', 'integer', ['autoincrement' => true]);
    $books->addColumn('title', 'string', ['length' => 80]);
    $books->addColumn('pages', 'integer');
    $books->addColumn('added', 'datetime_immutable');
    $books->addColumn('tags', 'json');
    $books->addColumn('cover', 'blob', ['notnull' => false]);
    $books->setPrimaryKey(['id']);
    $books->addUniqueIndex(['title']);
    array_map($database->executeStatement(...), $schema->toSql($database->getDatabasePlatform()));
    show('columns', array_keys($database->createSchemaManager()->listTableColumns('client_books')));

    $add = fn(string $title, int $pages) => $database->insert('client_books', [
        'title' => $title, 'pages' => $pages, 'added' => new DateTimeImmutable("2024-01-01 +$pages hours"),
        'tags' => ['even' => $pages % 2 == 0], 'cover' => $pages % 3 ? "\0\xff'$pages" : null,
    ], ['added' => 'datetime_immutable', 'tags' => 'json', 'cover' => ParameterType::LARGE_OBJECT]);
    $database->transactional(function () use ($add) {
        foreach (range(1, 200) as $number) $add("Café \\ '$number' 📚", $number * 7 % 101);
    });
    try {
        $database->transactional(fn() => $add('Lost', 1) + $add('Lost', 2));
    } catch (DriverException $exception) {
        show('refused', $exception::class);
    }
    show('count', $database->fetchOne('select count(*) from client_books'));
    $query = $database->createQueryBuilder()->select('id', 'title', 'added', 'tags', 'cover')->from('client_books')
        ->where('pages in (:pages)')->setParameter('pages', [7, 14, 21], ArrayParameterType::INTEGER)->orderBy('id');
    foreach ($query->setMaxResults(4)->executeQuery()->iterateAssociative() as $row) {
        $cover = $database->convertToPHPValue($row['cover'], 'blob');
        show('book', [$row['id'], $row['title'], $database->convertToPHPValue($row['added'], 'datetime_immutable')->format('c'),
            $database->convertToPHPValue($row['tags'], 'json'), $cover ? bin2hex(stream_get_contents($cover)) : null]);
    }
    show('changed', $database->executeStatement('update client_books set pages = pages + ? where pages > ?', [1, 90]));
    show('longest', $database->fetchAllKeyValue('select id, pages from client_books order by pages desc, id limit 3'));
    $database->createSchemaManager()->dropTable('client_books');
}

function fetch_pages(object $handler): void
{
    $options = ['handler' => HandlerStack::create($handler), 'cookies' => true, 'proxy' => '',
        'base_uri' => 'https://localhost:' . getenv('TUSK_TEST_HTTPS_PORT')];
    $client = new Client(['verify' => getenv('TUSK_TEST_CERTIFICATES') . '/ca.pem'] + $options);
    $text = fn($response) => trim($response->getBody());
    show('redirected', $text($client->get('/redirect')));
    show('posted', $text($client->post('/echo', ['json' => ['a' => 'é'], 'headers' => ['Host' => 'shelf', 'X-Word' => 'w']])));
    show('cookies', [$text($client->get('/cookie')), $text($client->get('/cookie'))]);
    show('together', array_map($text, Promise\Utils::unwrap(array_map($client->getAsync(...), ['/hello', '/cookie']))));
    foreach ([[$client, '/none'], [new Client($options), '/hello']] as [$sender, $path]) {
        try {
            $sender->get($path);
        } catch (GuzzleHttp\Exception\TransferException $exception) {
            show('failed', $exception->getCode());
        }
    }
}

$handler = "GuzzleHttp\\Handler\\$argv[1]";
class_exists($handler) ? fetch_pages(new $handler()) : lend_books(connect($argv[1]));
