#include "rt/platform/ipc.h"

#include <errno.h>
#include <sys/msg.h>
#include <sys/sem.h>
#include <sys/shm.h>

static int flags_of(IpcOpening opening, int permissions) {
    return permissions | (opening == OPEN_EXISTING ? 0 : IPC_CREAT) | (opening == OPEN_NEW ? IPC_EXCL : 0);
}

// Shared memory.

int platform_segment_open(int64_t key, size_t size, IpcOpening opening, int permissions) {
    return shmget((key_t)key, size, flags_of(opening, permissions));
}

bool platform_segment_measure(Segment *segment) {
    struct shmid_ds status;
    if (shmctl(segment->id, IPC_STAT, &status) != 0) return false;
    segment->size = status.shm_segsz;
    return true;
}

bool platform_segment_attach(Segment *segment, bool is_read_only) {
    void *address = shmat(segment->id, NULL, is_read_only ? SHM_RDONLY : 0);
    segment->bytes = (intptr_t)address == -1 ? NULL : address;
    return segment->bytes != NULL;
}

void platform_segment_detach(Segment *segment) {
    if (segment->bytes) shmdt(segment->bytes);
    segment->bytes = NULL;
}

bool platform_segment_remove(int id) { return shmctl(id, IPC_RMID, NULL) == 0; }

// Semaphores.

// POSIX leaves it to the caller to declare this.
typedef union SemaphoreArgument {
    int value;
    struct semid_ds *status;
} SemaphoreArgument;

int platform_semaphores_open(int64_t key, int count, int permissions) {
    return semget((key_t)key, count, flags_of(OPEN_OR_CREATE, permissions));
}

bool platform_semaphores_change(int id, const SemaphoreStep *steps, size_t count, bool waits) {
    struct sembuf operations[MOST_SEMAPHORE_STEPS];
    for (size_t i = 0; i < count; i++)
        operations[i] = (struct sembuf){
            .sem_num = steps[i].index, .sem_op = steps[i].change, .sem_flg = waits ? SEM_UNDO : SEM_UNDO | IPC_NOWAIT};
    while (semop(id, operations, count) != 0)
        if (errno != EINTR) return false;
    return true;
}

int platform_semaphore_value(int id, int index) { return semctl(id, index, GETVAL); }

bool platform_semaphore_set(int id, int index, int value) {
    return semctl(id, index, SETVAL, (SemaphoreArgument){.value = value}) == 0;
}

bool platform_semaphores_exist(int id) {
    struct semid_ds status;
    return semctl(id, 0, IPC_STAT, (SemaphoreArgument){.status = &status}) == 0;
}

bool platform_semaphores_remove(int id) { return semctl(id, 0, IPC_RMID) == 0; }

// Message queues.

int platform_queue_open(int64_t key, IpcOpening opening, int permissions) {
    return msgget((key_t)key, flags_of(opening, permissions));
}

bool platform_queue_send(int id, const QueueMessage *message, size_t length, bool waits) {
    return msgsnd(id, message, length, waits ? 0 : IPC_NOWAIT) == 0;
}

ptrdiff_t platform_queue_receive(int id, QueueMessage *message, size_t capacity, long type, Receiving how) {
    return msgrcv(id, message, capacity, type,
                  (how.waits ? 0 : IPC_NOWAIT) | (how.truncates ? MSG_NOERROR : 0) |
                      (how.excepts_type ? MSG_EXCEPT : 0));
}

bool platform_queue_status(int id, QueueStatus *status) {
    struct msqid_ds queue;
    if (msgctl(id, IPC_STAT, &queue) != 0) return false;
    *status = (QueueStatus){.user = queue.msg_perm.uid,
                            .group = queue.msg_perm.gid,
                            .mode = queue.msg_perm.mode,
                            .capacity = (int64_t)queue.msg_qbytes,
                            .sent_at = queue.msg_stime,
                            .received_at = queue.msg_rtime,
                            .changed_at = queue.msg_ctime,
                            .count = (int64_t)queue.msg_qnum,
                            .last_sender = queue.msg_lspid,
                            .last_receiver = queue.msg_lrpid};
    return true;
}

bool platform_queue_set(int id, const QueueStatus *status) {
    struct msqid_ds queue = {
        .msg_perm = {.uid = (uid_t)status->user, .gid = (gid_t)status->group, .mode = (mode_t)status->mode},
        .msg_qbytes = (msglen_t)status->capacity};
    return msgctl(id, IPC_SET, &queue) == 0;
}

bool platform_queue_remove(int id) { return msgctl(id, IPC_RMID, NULL) == 0; }
