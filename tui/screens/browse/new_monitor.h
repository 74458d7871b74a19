/* The last step before a table gets a monitor: where it will be saved, and its time zone. */
#pragma once

#include "tui/screens/screen.h"

/* Copies the text. A relative file name starts from `folder`, which is "" or ends in a slash. */
void new_monitor_open(App *app, const char *database, const char *table, const char *folder);
