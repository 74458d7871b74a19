/* Saving and leaving, with the questions that keep anyone's work from being lost. */
#pragma once

#include "tui/screens/screen.h"

/* Accepts the open field, and saves. */
void saving_save(Screen *screen);

/* The editor's `leave`. */
void saving_leave(Screen *screen, ScreenStep *then);
