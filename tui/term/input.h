/* Turns the bytes from a terminal, however they are split, into keys and pastes. */
#pragma once

#include "tui/term/term.h"

/* Starts zeroed. */
typedef struct Input {
    Buffer bytes;
    size_t taken;
    Buffer paste;
    bool pasting, after_return;
} Input;

void input_done(Input *input);
void input_add(Input *input, const char *bytes, size_t length);

/* False if there is no whole event. With `overdue`, makes the best of what has come. */
bool input_next(Input *input, bool overdue, TermEvent *event);

/* After input_next gave false: the milliseconds of silence after which the rest is overdue, or
 * TERM_FOREVER if nothing is half read. */
int input_patience(const Input *input, int escape_delay);
