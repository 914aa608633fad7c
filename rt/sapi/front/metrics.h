// rt/sapi/front/metrics.h: /health, and /metrics in Prometheus's text form. The counts start again with the front.
#pragma once

#include "rt/sapi/front/exchange.h"

// The duration is in microseconds.
void metrics_count(const Exchange *exchange, uint64_t duration);
void metrics_answer(Exchange *exchange);
