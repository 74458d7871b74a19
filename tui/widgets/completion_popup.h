/* The popup of completions beside a text field's cursor. */
#pragma once

#include "tui/widgets/list.h"

typedef struct PopupItem {
    const char *label;
    const char *detail; /* may be NULL */
    Role role;          /* of the label */
} PopupItem;

/* Starts zeroed, which is closed. */
typedef struct CompletionPopup {
    const PopupItem *items;
    ListView list;
    bool chosen; /* the arrows have picked one */
} CompletionPopup;

typedef enum PopupResult {
    POPUP_IGNORED,
    POPUP_HANDLED,
    POPUP_TAKEN, /* insert item `list.selected` */
} PopupResult;

/* Borrows the items, with none chosen. With a `count` of 0 it is closed. */
void completion_popup_show(CompletionPopup *popup, const PopupItem *items, size_t count);
bool completion_popup_is_open(const CompletionPopup *popup);

/* Up, Down, PgUp and PgDn choose; Tab takes the chosen item or the first; Enter takes only a chosen
 * one; Esc closes. */
PopupResult completion_popup_key(CompletionPopup *popup, Key key);

/* Below `anchor`, the cell where the word starts, or above if there is more room; never outside
 * `bounds`. The cursor stays in the field. */
void completion_popup_draw(CompletionPopup *popup, Canvas *canvas, Rect anchor, Rect bounds);
