/* Keeping the preview and the rules' values in step with the text and the selection. */
#pragma once

#include "tui/screens/editor/editor.h"

/* Starts the tasks that are needed, and takes in answers. True if there is something new. */
bool figures_settle(Editor *editor);

/* As live_count_now. An earlier count stays only while the mistake is being typed. */
CountState figures_count(const Editor *editor, const Count **count);

/* The rows in the preview; they have no columns while there are none to show. */
Sample figures_rows(const Editor *editor);

/* A key while the preview has the keyboard. */
void figures_key(Editor *editor, Key key);
