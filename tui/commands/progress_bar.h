/* A bar on standard error, which must be a terminal. It appears once work has taken a moment, and
 * its clock runs on through work that cannot say how far it is. */
#pragma once

#include "core/base/progress.h"

#include <stddef.h>

/* Each update starts the bar, if it is not running. */
Progress *progress_bar(size_t terminal_width);

/* Stops the bar and erases it, so that something else can be printed. */
void progress_bar_stop(void);
