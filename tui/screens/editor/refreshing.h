/* "Refresh now": a dry run with its figures, the question, and then the refresh. The screen stands
 * directly on the editor. */
#pragma once

#include "tui/screens/editor/editor.h"

typedef struct Refreshing {
    Screen screen;
    RefreshTask *task;
    bool has_landed; /* its answer is on the screen, so that a key can be a reply to it */
    bool shows_read; /* rather than the rows to delete */
    RowsView rows;
} Refreshing;

/* For the editor's text as it is, saved or not. Says why not, if it cannot be done. */
void refreshing_open(Screen *screen);

/* For one that has landed. */
const Sample *refreshing_rows(const Refreshing *refreshing);

void refreshing_draw(Screen *screen, Canvas *canvas, Rect frame);
