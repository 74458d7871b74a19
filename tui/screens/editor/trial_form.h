/* The form for trial values and the trigger time. It leaves the preview in sight. */
#pragma once

#include "tui/screens/editor/editor.h"

void trial_form_open(Screen *editor);

/* Asks for just the variables that have no value, and then calls `then`. */
void trial_form_ask(Editor *editor, ScreenStep *then);
