#include "core/base/parallel.h"

#include "core/base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct Member {
    Crew *crew;
    size_t index;
    pthread_t thread;
    bool started;
    const cpu_set_t *cores;
} Member;

static void *run_member(void *argument)
{
    const Member *member = argument;
    sched_setaffinity(0, sizeof *member->cores, member->cores);
    member->crew->work(member->crew, member->index);
    return NULL;
}

/* Starts it away from the caller's core, where it could wait some milliseconds to be moved. */
static bool start_member(Member *member)
{
    cpu_set_t others = *member->cores;
    CPU_CLR((size_t)sched_getcpu(), &others);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (CPU_COUNT(&others))
        pthread_attr_setaffinity_np(&attributes, sizeof others, &others);
    const int failure = pthread_create(&member->thread, &attributes, run_member, member);
    pthread_attr_destroy(&attributes);
    return !failure;
}

void crew_run(Crew *crew, size_t size)
{
    Member *members = HEAP_ARRAY(Member, size);
    cpu_set_t cores = {0};
    sched_getaffinity(0, sizeof cores, &cores);
    sigset_t all, before;
    sigfillset(&all);
    sigdelset(&all, SIGSEGV);
    sigdelset(&all, SIGBUS);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    for (size_t i = 1; i < size; i++) {
        members[i] = (Member){.crew = crew, .index = i, .cores = &cores};
        members[i].started = start_member(&members[i]);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);

    for (size_t i = 0; i < size; i++) {
        if (members[i].started)
            pthread_join(members[i].thread, NULL);
        else
            crew->work(crew, i);
    }
    free(members);
}

unsigned core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores) : 1;
}
