/* The terminal. One is open at a time, and one thread makes every call but term_wake.
 *
 *     while (running) {
 *         if (!term_has_input(term)) {
 *             draw(term_begin_frame(term));
 *             term_end_frame(term);
 *         }
 *         handle(term_wait(term, TERM_FOREVER));
 *     }
 */
#pragma once

#include "tui/term/canvas.h"
#include "tui/term/key.h"
#include "tui/term/theme.h"

typedef struct Term Term;

typedef enum TermEventType {
    TERM_KEY,
    TERM_PASTE,
    TERM_RESIZE,
    TERM_WAKE, /* term_wake was called, once or more */
    TERM_TIMEOUT,
    TERM_HANG_UP, /* the terminal is gone, or a signal asks the process to end; it keeps coming */
} TermEventType;

typedef struct TermEvent {
    TermEventType type;
    Key key;          /* KEY_NONE unless the type is TERM_KEY */
    const char *text; /* of a paste, until more is read: UTF-8, its only controls \n and \t */
} TermEvent;

enum { TERM_FOREVER = -1 };

/* Takes over the terminal, in the default theme; a crash gives it back. Call it before starting any
 * thread, which then inherits the blocked signals. NULL, with the cause in `*error`, on failure. */
Term *term_open(Arena *arena, const char **error);

/* Gives the terminal back as it was. Accepts NULL. */
void term_close(Term *term);

/* The signal behind TERM_HANG_UP, for an exit status of 128 plus it; 0 before one. */
int term_ending_signal(const Term *term);

/* Sleeps until something happens, or for `milliseconds`. Ctrl-C and Ctrl-Z are plain keys, and
 * SIGTSTP comes as Ctrl-Z, so that the caller can let go of its locks first. */
TermEvent term_wait(Term *term, int milliseconds);

/* Whether more has been typed already, so that drawing now would be wasted. */
bool term_has_input(Term *term);

/* Makes term_wait give TERM_WAKE. For any thread. */
void term_wake(Term *term);

/* A blank canvas of the terminal's size, lent until the next frame begins. */
Canvas *term_begin_frame(Term *term);
void term_end_frame(Term *term);

/* Makes the next frame be sent whole, for Ctrl-L. */
void term_repaint(Term *term);

/* Copies the theme. */
void term_set_theme(Term *term, const Theme *theme);

/* A copy of the one in use, with its name but no description. */
const Theme *term_theme(const Term *term, Arena *arena);

/* How many colours are in use: 0 (also under NO_COLOR), 8, 16, 256 or more. */
int term_colours(const Term *term);

/* Stops the process for Ctrl-Z, and returns when it is continued. */
void term_suspend(Term *term);

/* Lends the terminal to $VISUAL, $EDITOR or vi until it exits. `line` counts from 1; 0 is none.
 * Gives NULL, or what went wrong. */
const char *term_edit_file(Term *term, Arena *arena, const char *path, size_t line);

/* Asks the terminal to put `text` on the clipboard, which also works over SSH. */
void term_copy(Term *term, const char *text);
