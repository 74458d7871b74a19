/* Showing frames, through curses, which knows each terminal's codes and sends only what changed. */
#pragma once

#include "tui/term/canvas.h"
#include "tui/term/theme.h"

typedef struct Tty Tty;

/* Puts the terminal in raw mode, on its second screen. NULL if it cannot place the cursor. */
Tty *tty_open(void);
void tty_close(Tty *tty);

/* Gives the terminal back for a while, and takes it again. */
void tty_leave(void);
void tty_enter(void);

/* Gives the terminal back from a signal handler. */
void tty_rescue(void);

int tty_colours(const Tty *tty);

/* Borrows the theme. */
void tty_set_theme(Tty *tty, const Theme *theme);

/* A blank canvas of the size that the terminal has now. */
Canvas *tty_canvas(Tty *tty, Arena *arena);

void tty_show(Tty *tty, const Canvas *canvas);
void tty_repaint(void);

/* Sends a control sequence that curses does not know. */
void tty_send(const char *sequence);
