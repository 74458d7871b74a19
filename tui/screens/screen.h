/* A screen, and what it may ask of the program. Screens are stacked, and the top one has the
 * keyboard. A new screen is one file with a ScreenOps, and one row in action_table.c. */
#pragma once

#include "tui/screens/app.h"
#include "tui/tasks/task.h"
#include "tui/term/term.h"

typedef struct Screen Screen;

typedef void ScreenStep(Screen *screen);

/* All but `draw` and `free` are optional. */
typedef struct ScreenOps {
    bool is_popup; /* it floats over the screen below */

    /* The title bar after the program's name, and all between that and the footer. Without a
     * title, that of the screen below stays. */
    void (*title)(Screen *screen, Pen *pen);
    void (*draw)(Screen *screen, Canvas *canvas, Rect area);

    /* Comes before a key's action is looked up, for a screen that has put work off. */
    void (*before_key)(Screen *screen, Key key);

    /* Gets the keys that run no action. */
    void (*key)(Screen *screen, Key key);
    void (*paste)(Screen *screen, const char *text);

    /* For slower work, and for looking at tasks. Every screen on the stack gets it once all input
     * has been handled. True if there is something new to draw. */
    bool (*settle)(Screen *screen);

    /* The screen is on top again, after one that was no popup. */
    ScreenStep *resume;

    /* For a screen that holds unsaved work: asks, and calls `then` if the user does want to go. */
    void (*leave)(Screen *screen, ScreenStep *then);

    /* The program is about to stand still, and may never go on; and it has gone on. */
    ScreenStep *pause, *unpause;

    ScreenStep *free;
} ScreenOps;

/* Embed it as the first member of a screen's state, and set `ops` and `app`. */
struct Screen {
    const ScreenOps *ops;
    App *app;
    Screen *below; /* NULL for the first */
};

/* Puts the screen on top. The program frees it when it is closed. */
void screen_open(Screen *screen);

/* Closes the screen and those above it. They are freed once the current event has been handled.
 * With the first screen, the program ends. */
void screen_close(Screen *screen);

/* Closes the popups that are on top. */
void app_close_popups(App *app);

/* Closes the screen, or ends the whole program, after any question about unsaved work. */
void screen_leave(Screen *screen);
void screen_quit(Screen *screen);

bool screen_has_below(const Screen *screen);

/* Around anything that stops the program for long, such as Ctrl-Z. In between, unsaved work is on
 * disk and no read lock is held. */
void app_pause(App *app);
void app_resume(App *app);

Screen *app_top(const App *app); /* NULL once the last is closed */
Term *app_term(const App *app);
Worker *app_worker(const App *app);
const AppOptions *app_options(const App *app);

/* Shows one line above the footer, until the next key. */
void app_notify(App *app, Role role, const char *format, ...) PRINTF_LIKE(3, 4);

/* Has every screen settle again within so many seconds, even if nothing happens. */
void app_settle_within(App *app, double seconds);

/* Says how long settling is likely to take after a key. If it is long, keys are echoed first. */
void app_expect_settling(App *app, double seconds);
