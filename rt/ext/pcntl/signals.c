// rt/ext/pcntl/signals.c: signals. The system's handler only queues them; PHP's handlers run at a safe point.
#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#include "rt/ext/pcntl/pcntl.h"

// PHP too has room for as many signals as there are kinds, and drops those that come while it is full.
enum { QUEUE_SIZE = NSIG, NANOSECONDS = 1000000000 };

// The system's handler alone moves `written`, and the dispatcher alone `read`.
static PER_PROCESS_ZEROED struct {
    siginfo_t items[QUEUE_SIZE];
    volatile uint64_t written, read;
    volatile bool is_asynchronous;
} queue;

typedef struct Handlers {
    Value given[NSIG];  // undefined, an int or a callable
    Callable resolved[NSIG];
    bool is_dispatching, has_set_alarm;
    // As they were before the request. An action is kept only for a signal that has been given a handler.
    struct sigaction original_actions[NSIG];
    sigset_t original_mask;
} Handlers;

static void remember_mask(void *state) { sigprocmask(SIG_BLOCK, NULL, &((Handlers *)state)->original_mask); }

// A signal that the program blocked and never took must not end the process when the mask is lifted.
static void discard_blocked(const sigset_t *original_mask) {
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    for (int number = 1; number < NSIG; number++)
        if (sigismember(original_mask, number) == 1) sigdelset(&blocked, number);
    while (sigtimedwait(&blocked, NULL, &(struct timespec){0}) > 0) continue;
}

static void restore_signals(void *state) {
    const Handlers *handlers = state;
    if (handlers->has_set_alarm) alarm(0);
    for (int number = 1; number < NSIG; number++)
        if (handlers->given[number].tag) sigaction(number, &handlers->original_actions[number], NULL);
    discard_blocked(&handlers->original_mask);
    sigprocmask(SIG_SETMASK, &handlers->original_mask, NULL);
    queue.read = queue.written;
    queue.is_asynchronous = false;
}

static StateKey handlers_key = {.size = sizeof(Handlers), .start = remember_mask, .finish = restore_signals};

// Whatever changes the process's signals calls this first, so that the end of the request undoes the change.
static Handlers *own_signals(void) { return request_state(&handlers_key); }

static void enqueue(UNUSED int number, siginfo_t *details, UNUSED void *context) {
    if (queue.written - queue.read == QUEUE_SIZE) return;
    queue.items[queue.written % QUEUE_SIZE] = *details;
    queue.written++;
    if (queue.is_asynchronous) request.interrupts |= INTERRUPT_SIGNAL;
}

Array *pcntl_signal_details(const siginfo_t *details) {
    Array *fields = array_new_hashed(0);
    int number = details->si_signo;
    array_set_c(fields, "signo", value_int(number));
    array_set_c(fields, "errno", value_int(details->si_errno));
    array_set_c(fields, "code", value_int(details->si_code));
    if (number == SIGCHLD) {
        array_set_c(fields, "status", value_int(details->si_status));
        array_set_c(fields, "utime", value_int(details->si_utime));
        array_set_c(fields, "stime", value_int(details->si_stime));
    }
    if (number == SIGCHLD || number == SIGUSR1 || number == SIGUSR2 || number >= SIGRTMIN) {
        array_set_c(fields, "pid", value_int(details->si_pid));
        array_set_c(fields, "uid", value_int(details->si_uid));
    }
    if (number == SIGILL || number == SIGFPE || number == SIGSEGV || number == SIGBUS)
        array_set_c(fields, "addr", value_float((double)(intptr_t)details->si_addr));
    if (number == SIGPOLL) {
        array_set_c(fields, "band", value_int(details->si_band));
        array_set_c(fields, "fd", value_int(details->si_fd));
    }
    return fields;
}

static void deliver(const Handlers *handlers, const siginfo_t *details) {
    Callable handler = callable_copy(&handlers->resolved[details->si_signo]);
    if (!handler.function) return;
    Value fields = value_array(pcntl_signal_details(details));
    value_release(callable_call(&handler, ARGUMENTS(value_int(details->si_signo), fields)));
    value_release(fields);
    callable_release(&handler);
}

// As in PHP, nothing interrupts a handler, and one that throws drops the signals that were queued behind it.
static void deliver_queued(Handlers *handlers) {
    sigset_t all, mask;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &mask);
    handlers->is_dispatching = true;
    request.fiber_blocks++;
    for (uint64_t end = queue.written; queue.read != end;) {
        siginfo_t details = queue.items[queue.read % QUEUE_SIZE];
        queue.read++;
        if (!has_thrown()) deliver(handlers, &details);
    }
    request.fiber_blocks--;
    handlers->is_dispatching = false;
    sigprocmask(SIG_SETMASK, &mask, NULL);
}

// While an exception is on its way, signals wait for the next safe point.
static void dispatch(void) {
    Handlers *handlers = own_signals();
    if (handlers->is_dispatching || queue.read == queue.written) return;
    if (!has_thrown()) deliver_queued(handlers);
    if (queue.is_asynchronous && queue.read != queue.written) request.interrupts |= INTERRUPT_SIGNAL;
}

bool php_pcntl_signal_dispatch(void) {
    dispatch();
    return true;
}

bool php_pcntl_async_signals(Value enable) {
    own_signals();
    bool was_enabled = queue.is_asynchronous;
    if (enable.tag != TAG_NULL) queue.is_asynchronous = enable.tag == TAG_TRUE;
    return was_enabled;
}

// False after throwing.
static bool resolve_handler(int64_t number, Value handler, Callable *callable) {
    if (number < 1)
        throw_argument_error(CLASS(ValueError), 1, "must be greater than or equal to 1");
    else if (number >= NSIG)
        throw_argument_error(CLASS(ValueError), 1, "must be less than %d", NSIG);
    else if (handler.tag == TAG_INT && handler.integer != CONSTANT_SIG_DFL && handler.integer != CONSTANT_SIG_IGN)
        throw_argument_error(CLASS(ValueError), 2, "must be either SIG_DFL or SIG_IGN when an integer value is given");
    else if (handler.tag != TAG_INT && !callable_resolve(handler, callable, NULL))
        throw_argument_error(CLASS(TypeError), 2, "must be of type callable|int, %s given", value_name(handler));
    return !has_thrown();
}

static void unblock(int number) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    sigprocmask(SIG_UNBLOCK, &set, NULL);
}

bool php_pcntl_signal(int64_t number, Value handler, bool restarts) {
    Callable callable = {0};
    if (!resolve_handler(number, handler, &callable)) return false;
    // An alarm is meant to cut a wait short.
    if (number == SIGALRM && builtin_argument_count() < 3) restarts = false;
    struct sigaction action = {.sa_sigaction = enqueue, .sa_flags = SA_SIGINFO | (restarts ? SA_RESTART : 0)};
    if (handler.tag == TAG_INT)
        action = (struct sigaction){.sa_handler = handler.integer == CONSTANT_SIG_IGN ? SIG_IGN : SIG_DFL};
    sigfillset(&action.sa_mask);
    Handlers *handlers = own_signals();
    if (sigaction((int)number, &action, handlers->given[number].tag ? NULL : &handlers->original_actions[number]) != 0)
        fatal_error("Error installing signal handler for %" PRId64, number);
    unblock((int)number);
    Callable old = handlers->resolved[number];
    handlers->resolved[number] = callable;
    request.dispatch_signals = dispatch;
    value_replace(&handlers->given[number], value_retain(handler));
    callable_release(&old);
    return true;
}

Value php_pcntl_signal_get_handler(int64_t number) {
    if (number < 1 || number >= NSIG) {
        throw_argument_error(CLASS(ValueError), 1, "must be between 1 and %d", NSIG - 1);
        return VALUE_NULL;
    }
    Value handler = own_signals()->given[number];
    return handler.tag ? value_retain(handler) : value_int(CONSTANT_SIG_DFL);
}

int64_t php_pcntl_alarm(int64_t seconds) {
    own_signals()->has_set_alarm = true;
    return alarm((unsigned)seconds);
}

// False after throwing.
static bool read_set(const Array *signals, uint32_t position, bool may_be_empty, sigset_t *set) {
    sigemptyset(set);
    if (!array_count(signals) && !may_be_empty) throw_argument_error(CLASS(ValueError), position, "must not be empty");
    ARRAY_FOR_EACH(entry, signals) {
        Value number = value_retain(entry.value);
        if (number.tag != TAG_INT && !coerce_scalar(TYPE_INT, &number, false))
            throw_argument_error(CLASS(TypeError), position, "signals must be of type int, %s given",
                                 value_name(number));
        else if (number.integer < 1 || number.integer >= NSIG)
            throw_argument_error(CLASS(ValueError), position, "signals must be between 1 and %d", NSIG - 1);
        else
            sigaddset(set, (int)number.integer);
        value_release(number);
        if (has_thrown()) break;
    }
    return !has_thrown();
}

bool php_pcntl_sigprocmask(int64_t mode, Array *signals, Reference *old_signals) {
    sigset_t set, old;
    own_signals();
    if (mode != SIG_BLOCK && mode != SIG_UNBLOCK && mode != SIG_SETMASK)
        throw_argument_error(CLASS(ValueError), 1, "must be one of SIG_BLOCK, SIG_UNBLOCK, or SIG_SETMASK");
    if (has_thrown() || !read_set(signals, 2, mode == SIG_SETMASK, &set) ||
        !pcntl_note(sigprocmask((int)mode, &set, &old) == 0))
        return false;
    Array *numbers = array_new(0);
    for (int number = 1; number < NSIG; number++)
        if (sigismember(&old, number) == 1) array_append(numbers, value_int(number));
    return reference_assign(old_signals, value_array(numbers));
}

// `timeout` may be NULL.
static Value await_signal(const sigset_t *set, Reference *info, const struct timespec *timeout) {
    siginfo_t details;
    int number = sigtimedwait(set, &details, timeout);
    if (number > 0) reference_assign(info, value_array(pcntl_signal_details(&details)));
    if (!pcntl_note(number > 0 || errno == EAGAIN)) builtin_warning("%s", strerror(errno));
    return number > 0 ? value_int(number) : VALUE_FALSE;
}

Value php_pcntl_sigwaitinfo(Array *signals, Reference *info) {
    sigset_t set;
    return read_set(signals, 1, false, &set) ? await_signal(&set, info, NULL) : VALUE_NULL;
}

Value php_pcntl_sigtimedwait(Array *signals, Reference *info, int64_t seconds, int64_t nanoseconds) {
    sigset_t set;
    if (!read_set(signals, 1, false, &set)) return VALUE_NULL;
    if (seconds < 0)
        throw_argument_error(CLASS(ValueError), 3, "must be greater than or equal to 0");
    else if (nanoseconds < 0 || nanoseconds >= NANOSECONDS)
        throw_argument_error(CLASS(ValueError), 4, "must be between 0 and 1e9");
    else if (!seconds && !nanoseconds)
        throw_error(CLASS(ValueError), "pcntl_sigtimedwait(): At least one of argument #3 ($seconds) or argument #4 "
                                       "($nanoseconds) must be greater than 0");
    return has_thrown() ? VALUE_NULL : await_signal(&set, info, &(struct timespec){seconds, nanoseconds});
}
