--TEST--
static:: and new static follow the called class, even one that is declared at run time
--FILE--
<?php
abstract class Model {
    protected function __construct(public int $id) {}
    public static function make(int $id): static { return new static($id); }
    protected static function table(): string { return strtolower(static::class); }
    public function row(): string { return static::table() . '#' . $this->id; }
}
class User extends Model { public array $roles = ['guest']; }
class Post extends Model {}
$classes = ['User', 'Post', 'Model'];
for ($round = 0; $round < 2; $round++) {
    foreach ($classes as $id => $class) {
        try {
            $model = $class::make($id);
            echo $model->row(), ' ', json_encode($model), "\n";
        } catch (Error $error) {
            echo $error->getMessage(), "\n";
        }
    }
    if (!$round) eval('class Draft extends Post { protected function __construct(int $id) { $this->id = -$id; }
                       protected static function table(): string { return "drafts"; } }');
    $classes[] = 'Draft';
}
--EXPECT--
user#0 {"id":0,"roles":["guest"]}
post#1 {"id":1}
Cannot instantiate abstract class Model
user#0 {"id":0,"roles":["guest"]}
post#1 {"id":1}
Cannot instantiate abstract class Model
drafts#-3 {"id":-3}
