/* A question with a few answers, each with its key. */
#pragma once

#include "tui/term/canvas.h"
#include "tui/term/key.h"

typedef struct DialogChoice {
    Key key; /* a lower-case letter */
    const char *label;
} DialogChoice;

/* Borrows its text. */
typedef struct Dialog {
    const char *title, *message;
    const DialogChoice *choices;
    size_t count;
    size_t selected; /* what Enter answers; start it on the safe one */
} Dialog;

typedef enum DialogResult {
    DIALOG_OPEN,
    DIALOG_ANSWERED, /* with `selected` */
    DIALOG_CANCELLED,
} DialogResult;

/* Arrows and Tab select; Enter or a choice's key answers; Esc cancels. */
DialogResult dialog_key(Dialog *dialog, Key key);

void dialog_draw(const Dialog *dialog, Canvas *canvas, Rect screen);
