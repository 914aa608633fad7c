<?php

#[Handlers, NotCloneable, NotSerializable]
class RedisSentinel
{
    #[ServedBy('redis_sentinel_construct', ''), OpensUrl]
    function __construct(
        $host,
        $port = UNKNOWN,
        $timeout = UNKNOWN,
        $persistent = UNKNOWN,
        $retry_interval = UNKNOWN,
        $read_timeout = UNKNOWN,
    ) {}
    #[ServedBy('redis_run', 'SENTINEL CKQUORUM text: ok')] function ckquorum($value) {}
    #[ServedBy('redis_run', 'SENTINEL FAILOVER text: ok')] function failover($value) {}
    #[ServedBy('redis_run', 'SENTINEL FLUSHCONFIG: ok')] function flushconfig() {}
    #[ServedBy('redis_run', 'SENTINEL GET-MASTER-ADDR-BY-NAME text')] function getMasterAddrByName($value) {}
    #[ServedBy('redis_run', 'SENTINEL MASTER text: pairs')] function master($value) {}
    #[ServedBy('redis_run', 'SENTINEL MASTERS: records')] function masters() {}
    #[ServedBy('redis_run', 'PING: ok')] function ping() {}
    #[ServedBy('redis_run', 'SENTINEL RESET text: bool')] function reset($value) {}
    #[ServedBy('redis_run', 'SENTINEL SENTINELS text: records')] function sentinels($value) {}
    #[ServedBy('redis_run', 'SENTINEL SLAVES text: records')] function slaves($value) {}
}
