/* Running one piece of work on several threads. */
#pragma once

#include <stddef.h>

/* Embed it as the first member of the work's shared state. */
typedef struct Crew Crew;
struct Crew {
    void (*work)(Crew *crew, size_t member);
};

/* Calls `work` once for each member from 0 to size - 1, and waits for them all. Member 0 runs on
 * the caller's thread. The others receive no signals. */
void crew_run(Crew *crew, size_t size);

/* The cores that this process may use. */
unsigned core_count(void);
