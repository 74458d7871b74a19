/* The way into the full-screen program. */
#pragma once

#include "core/run/run.h"

typedef struct AppOptions {
    const char *path;  /* a monitor, a file yet to be made, a directory or a database */
    const char *theme; /* NULL for the config file's choice, or else the default */
    Inputs inputs;     /* --db, and the first trial values and trigger time */
    RunOptions run;    /* its `jobs`, `memory_limit` and `history`; nothing is ever recorded */
} AppOptions;

typedef struct App App;

/* As start_open. It is passed in so that the event loop knows no particular screen. */
typedef const char *FirstScreen(Arena *arena, App *app, const char *path, const char *folder);

/* Takes over the terminal until the user quits, then restores it. False, with the cause in
 * `*error`, if it could not start: no terminal, an unknown theme, a file that cannot be read. */
bool app_run(Arena *arena, const AppOptions *options, FirstScreen *open, const char **error);
