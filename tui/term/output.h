/* Showing frames, through curses, which knows each terminal's codes and sends only what changed. */
#pragma once

#include "tui/term/canvas.h"
#include "tui/term/theme.h"

typedef struct Output Output;

/* Puts the terminal in raw mode, on its second screen. NULL if it cannot place the cursor. */
Output *output_open(void);
void output_close(Output *output);

/* Gives the terminal back for a while, and takes it again. */
void output_leave(void);
void output_enter(void);

/* Gives the terminal back from a signal handler. */
void output_rescue(void);

int output_colours(const Output *output);

/* Borrows the theme. */
void output_set_theme(Output *output, const Theme *theme);

/* A blank canvas of the size that the terminal has now. */
Canvas *output_canvas(Output *output, Arena *arena);

void output_show(Output *output, const Canvas *canvas);
void output_repaint(void);

/* Sends a control sequence that curses does not know. */
void output_send(const char *sequence);
