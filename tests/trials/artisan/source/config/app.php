<?php
return [
    'env' => 'local',
    'timezone' => 'UTC',
    'providers' => [
        ...array_map(fn ($name) => "Illuminate\\$name\\{$name}ServiceProvider", ['Bus', 'Cache', 'Database', 'Filesystem', 'Queue']),
        Illuminate\Foundation\Providers\ConsoleSupportServiceProvider::class,
    ],
];
