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
} Member;

static void *run_member(void *argument)
{
    const Member *member = argument;
    member->crew->work(member->crew, member->index);
    return NULL;
}

void crew_run(Crew *crew, size_t size)
{
    Member *members = HEAP_ARRAY(Member, size);
    sigset_t all, before;
    sigfillset(&all);
    sigdelset(&all, SIGSEGV);
    sigdelset(&all, SIGBUS);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    for (size_t i = 1; i < size; i++) {
        members[i] = (Member){.crew = crew, .index = i};
        members[i].started = pthread_create(&members[i].thread, NULL, run_member, &members[i]) == 0;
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
