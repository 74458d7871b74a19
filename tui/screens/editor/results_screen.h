/* The screen of a run: its progress, then its results. It stands directly on the editor. */
#pragma once

#include "tui/screens/editor/editor.h"
#include "tui/tasks/run_task.h"

typedef struct Results {
    Screen screen;
    RunTask *run;
    ListView list;
    bool has_landed; /* the selection has been put on the worst result */
} Results;

extern const ScreenOps results_ops;

/* Runs the editor's text as it is, saved or not. */
void results_open(Editor *editor);

/* NULL until the run is done. */
const Result *results_selected(const Results *results);

void results_draw(Screen *screen, Canvas *canvas, Rect area);
