/* The list of themes, each shown at once as it is selected. */
#pragma once

#include "tui/screens/screen.h"

void theme_picker_open(Screen *screen);
