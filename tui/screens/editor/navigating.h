/* Getting about in the outline. */
#pragma once

#include "tui/screens/editor/editor.h"

void navigating_key(Editor *editor, Key key);

/* Selects the item that has the problem. */
void navigating_show(Editor *editor, const Problem *problem);

/* Whether the outline has the keyboard, and is not hidden by a file that is too broken. */
bool navigating_has_outline(const Screen *screen);
