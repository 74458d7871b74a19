/* Standard output and standard error: their width and colour, and what happens when they fail. */
#pragma once

#include "core/base/progress.h"
#include "core/report/page.h"
#include "tui/commands/options.h"

void output_set_colouring(Colouring colouring);

/* Whether a person can see standard output and answer on standard input. */
bool is_interactive(void);

/* An empty page that suits STDOUT_FILENO or STDERR_FILENO. */
Page output_page(Arena *arena, int descriptor);

/* Prints the page's text and empties it. False once standard output has failed. */
bool output_write(Page *page, int descriptor);

/* "dqmon: error: ..." on standard error. */
void output_error(const char *format, ...) PRINTF_LIKE(1, 2);

/* On standard error, for those that belong to no monitor. */
void output_diagnostics(const Diagnostics *diagnostics);

/* A bar on standard error, which goes before anything is printed. NULL off a terminal. */
Progress *output_progress(void);

/* Closes standard output. False, after saying why, if any of it was lost. */
bool output_close(void);
