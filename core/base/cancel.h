/* Stopping long work from a signal handler, another thread or a deadline. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

/* Starts zeroed. Wherever one is asked for, NULL means work that is never stopped. */
typedef struct Cancel {
    atomic_bool requested;
    double deadline; /* on monotonic_seconds(), or 0; set it before the work starts */
} Cancel;

double monotonic_seconds(void);

/* Safe in a signal handler. */
void cancel_request(Cancel *cancel);

/* Why the work should stop ("interrupted", "timed out"), or NULL if it should go on. */
const char *cancel_reason(const Cancel *cancel);
