/* A database's tables, with their columns and first rows. Choosing one starts a monitor. */
#pragma once

#include "tui/screens/screen.h"

/* New monitors go in `folder`, which is "" or ends in a slash. */
void database_open(App *app, const char *path, const char *folder);
