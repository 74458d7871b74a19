/* Text being edited, with the shell's keys: arrows, Home, End, Ctrl-A E B F, Ctrl-arrows and Alt-B
 * F by word; Backspace, Delete, Ctrl-D W U K to delete and Ctrl-Y to put back; Ctrl-_ to undo and
 * Ctrl-^ to redo. A multi-line field wraps, and takes Ctrl-J; a single line scrolls sideways. */
#pragma once

#include "core/base/source.h"
#include "tui/term/canvas.h"
#include "tui/term/key.h"

/* One change, for undo: at `start`, `removed` gave way to `added` bytes. */
typedef struct TextChange {
    size_t start, added, cursor;
    char *removed;
} TextChange;

typedef struct TextChanges {
    TextChange *items;
    size_t count;
} TextChanges;

/* Starts zeroed, but for `multiline`. Only read the other members. */
typedef struct TextField {
    bool multiline;
    Buffer text;
    size_t cursor; /* in bytes */

    Buffer killed;
    TextChanges undo, redo;
    bool typing;     /* the next character joins the last change */
    int width;       /* as last drawn */
    int scroll;      /* rows above the top, or columns before the left edge */
    int goal_column; /* that Up and Down aim for, plus 1; else 0 */
} TextField;

typedef enum TextResult {
    TEXT_IGNORED, /* not the field's key: Enter, Tab, Esc, Up on the first row, Down on the last */
    TEXT_MOVED,   /* taken, but the text is the same */
    TEXT_CHANGED,
} TextResult;

void text_field_done(TextField *field);

/* Starts afresh with `text`, the cursor at its end and nothing to undo. */
void text_field_set(TextField *field, const char *text);

/* Borrowed until the next change. */
const char *text_field_text(const TextField *field);

TextResult text_field_key(TextField *field, Key key);

/* Each is one edit, and leaves the cursor after the new text. A single-line field takes pasted
 * line ends as spaces. */
void text_field_paste(TextField *field, const char *text);
void text_field_replace(TextField *field, Span span, const char *text);

void text_field_move_to(TextField *field, size_t offset);

typedef struct StyledSpan {
    Span span;
    Role role;
} StyledSpan;

typedef LIST(StyledSpan) StyledSpans;

/* All of it is optional. */
typedef struct TextStyle {
    Role role;            /* of text outside the spans */
    StyledSpans colours;  /* in order, and not overlapping */
    StyledSpans problems; /* each gets ~~~ on a row of its own below it; an empty span, one ~ */
    const char *placeholder;
    Rect gutter;        /* beside the area, for the numbers of the lines */
    size_t lines_above; /* of an excerpt: how many come before its first */
    bool focused;       /* shows the cursor, and scrolls to it */
} TextStyle;

/* The rows needed at this width, those of the problems included. */
int text_field_height(const TextField *field, int width, const TextStyle *style);

/* Draws on whatever backdrop is there. Gives the cell of the cursor. */
Rect text_field_draw(TextField *field, Canvas *canvas, Rect area, const TextStyle *style);

/* The same two for text that is not being edited, which ends in an ellipsis if it is cut short. */
int styled_text_height(const char *text, int width, const TextStyle *style);
void styled_text_draw(Canvas *canvas, Rect area, const char *text, const TextStyle *style);
