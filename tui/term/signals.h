/* The signals that a full-screen program must answer. They stay blocked outside the one wait, so
 * none can slip in between looking for it and going to sleep. */
#pragma once

#include <signal.h>
#include <stdbool.h>

/* Until signals_release, a crash first calls `rescue`, which must be safe in a signal handler. */
void signals_catch(void (*rescue)(void));
void signals_release(void);

/* The mask for ppoll, and for a child. */
const sigset_t *signals_open_mask(void);

/* Whether the signal has come since this was last asked. */
bool signals_take(int signal);

/* The signal that asked the process to end, or 0. */
int signals_ending(void);

/* While lent, the keyboard's signals act as for a shell's foreground job: Ctrl-Z stops this process
 * along with its children, and Ctrl-C is theirs alone. */
void signals_lend(void);
void signals_reclaim(void);
