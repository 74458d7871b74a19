/* Drawing the editor. Each pane is given its frame, border included. */
#pragma once

#include "tui/screens/editor/editor.h"

void panes_title(Screen *screen, Pen *pen);
void panes_draw(Screen *screen, Canvas *canvas, Rect area);

void outline_pane_draw(Editor *editor, Canvas *canvas, Rect frame);
void preview_pane_draw(Editor *editor, Canvas *canvas, Rect frame);
void forecast_pane_draw(Editor *editor, Canvas *canvas, Rect frame);
void source_pane_draw(Editor *editor, Canvas *canvas, Rect frame);

/* The list of completions may go anywhere in `around`. */
void form_pane_draw(Editor *editor, Canvas *canvas, Rect frame, Rect around);
