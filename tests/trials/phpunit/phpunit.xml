<?xml version="1.0" encoding="UTF-8"?>
<phpunit cacheResult="false">
    <testsuites>
        <testsuite name="till"><directory>tests</directory></testsuite>
    </testsuites>
    <php><env name="CURRENCY" value="EUR"/></php>
</phpunit>
