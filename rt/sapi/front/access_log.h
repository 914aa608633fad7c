// rt/sapi/front/access_log.h: a line for each request. Whatever a client sent is escaped, so it stays within its field.
#pragma once

#include "rt/sapi/front/exchange.h"

// False after saying why it cannot.
bool access_log_open(void);
void access_log_close(void);
// The duration is in microseconds. Lines are held until the flush, which ends each round of the loop.
void access_log_add(const Exchange *exchange, uint64_t duration);
void access_log_flush(void);
// Now, as `php -S` writes it.
const char *access_log_php_time(void);
