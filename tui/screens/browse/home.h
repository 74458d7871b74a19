/* The monitors and databases in a folder. */
#pragma once

#include "tui/screens/screen.h"

void home_open(App *app, const char *directory);
