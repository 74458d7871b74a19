/* Ctrl-C, SIGTERM and a hang-up stop the work, so that it can clean up and report. */
#pragma once

#include "core/base/cancel.h"

#include <stdbool.h>

/* From now on the signals cancel, as does the end of `timeout` seconds unless that is 0. A second
 * signal ends the process there and then. Later calls give the same, and change nothing. */
const Cancel *interrupt_watch(double timeout);

bool interrupt_came(void);

/* Ends the process by the signal that came, if one did, so that a script around it stops too. */
void interrupt_pass_on(void);
