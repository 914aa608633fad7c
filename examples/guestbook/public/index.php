<?php

// A guest book. Built with `tusk build --web examples/guestbook/public`, it keeps its database in its state folder.

$database = new PDO('sqlite:' . __DIR__ . '/../guestbook.sqlite');
$database->exec('CREATE TABLE IF NOT EXISTS entries (id INTEGER PRIMARY KEY, name TEXT NOT NULL, message TEXT NOT NULL)');

$name = trim(filter_input(INPUT_POST, 'name') ?: '');
$message = trim(filter_input(INPUT_POST, 'message') ?: '');
if ($name !== '' && $message !== '') {
    $database->prepare('INSERT INTO entries (name, message) VALUES (?, ?)')->execute([$name, $message]);
    header('Location: /', response_code: 303);
    exit;
}

$entries = $database->query('SELECT name, message FROM entries ORDER BY id DESC LIMIT 50', PDO::FETCH_OBJ);
?>
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Guest book</title>
<link rel="stylesheet" href="/style.css">
<h1>Guest book</h1>
<form method="post">
    <label>Name <input name="name" required maxlength="80"></label>
    <label>Message <textarea name="message" required maxlength="2000"></textarea></label>
    <button>Sign</button>
</form>
<?php foreach ($entries as $entry): ?>
    <blockquote><?= nl2br(htmlspecialchars($entry->message)) ?> <cite><?= htmlspecialchars($entry->name) ?></cite></blockquote>
<?php endforeach ?>
</html>
