/* Finding an action by its name. */
#pragma once

#include "tui/screens/screen.h"

/* Lists the actions that apply to `screen`. */
void palette_open(Screen *screen);
