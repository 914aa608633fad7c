// rt/sapi/front/pool.h: the front's side of the workers, and the requests that wait for one, in order of arrival.
#pragma once

#include "rt/sapi/front/exchange.h"

typedef struct Worker Worker;

// It takes the two pipes.
void pool_add_worker(int requests, int responses);
// The exchange has its variables and its whole body.
void pool_submit(Exchange *exchange);
// Takes it out of the queue, or away from its worker, if it is there.
void pool_withdraw(Exchange *exchange);
// Its client has taken some of the response.
void pool_note_room(Worker *worker);
void pool_check_times(void);

typedef struct PoolFigures {
    uint64_t workers, idle, waiting, lost;
} PoolFigures;

PoolFigures pool_figures(void);
