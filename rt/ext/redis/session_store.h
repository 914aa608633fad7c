// rt/ext/redis/session_store.h: sessions in Redis, under the keys and locks that phpredis gives them.
#pragma once

#include "rt/ext/session/store.h"

extern const SessionStore redis_session_store;
