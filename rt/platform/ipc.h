// rt/platform/ipc.h: System V's shared memory, semaphores and message queues.
// Each outlives the process until it is removed. A failure gives false or a negative number, with errno set.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum IpcOpening { OPEN_EXISTING, OPEN_OR_CREATE, OPEN_NEW } IpcOpening;

// The key that names nothing, and so always makes something new.
enum { PRIVATE_IPC_KEY = 0 };

typedef struct Segment {
    int id;
    char *bytes;  // NULL unless it is attached
    size_t size;
} Segment;

int platform_segment_open(int64_t key, size_t size, IpcOpening opening, int permissions);
// Sets the size from the id.
bool platform_segment_measure(Segment *segment);
bool platform_segment_attach(Segment *segment, bool is_read_only);
// Does nothing if it is not attached.
void platform_segment_detach(Segment *segment);
bool platform_segment_remove(int id);

typedef struct SemaphoreStep {
    unsigned short index;
    short change;  // 0 waits until the value is 0
} SemaphoreStep;

enum { MOST_SEMAPHORE_STEPS = 3 };

int platform_semaphores_open(int64_t key, int count, int permissions);
// Takes all the steps or none, whatever signals come. The system undoes them when the process ends.
bool platform_semaphores_change(int id, const SemaphoreStep *steps, size_t count, bool waits);
int platform_semaphore_value(int id, int index);
bool platform_semaphore_set(int id, int index, int value);
bool platform_semaphores_exist(int id);
bool platform_semaphores_remove(int id);

typedef struct QueueMessage {
    long type;
    char text[];
} QueueMessage;

typedef struct QueueStatus {
    int64_t user, group, mode, capacity;  // only these can be set
    int64_t sent_at, received_at, changed_at, count, last_sender, last_receiver;
} QueueStatus;

typedef struct Receiving {
    bool waits, truncates, excepts_type;
} Receiving;

int platform_queue_open(int64_t key, IpcOpening opening, int permissions);
bool platform_queue_send(int id, const QueueMessage *message, size_t length, bool waits);
// Gives the length of the text.
ptrdiff_t platform_queue_receive(int id, QueueMessage *message, size_t capacity, long type, Receiving how);
bool platform_queue_status(int id, QueueStatus *status);
bool platform_queue_set(int id, const QueueStatus *status);
bool platform_queue_remove(int id);
