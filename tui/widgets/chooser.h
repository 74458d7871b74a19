/* A list that narrows as one types: the palette, metrics, columns, themes. */
#pragma once

#include "tui/term/canvas.h"
#include "tui/term/key.h"

typedef struct ChooserItem {
    const char *label;
    const char *detail; /* beside it, and searched too; may be NULL */
    const char *note;   /* at the right edge, such as a key; may be NULL */
    bool ticked;
} ChooserItem;

typedef struct ChooserOptions {
    const char *title;
    const char *prompt; /* in place of "type to search"; may be NULL */
    bool ticks;         /* Space ticks an item, and Ctrl-A all that are shown */
    bool free_text;     /* Enter also accepts text that matches nothing */
} ChooserOptions;

typedef enum ChooserResult {
    CHOOSER_IGNORED,
    CHOOSER_HANDLED,
    CHOOSER_ACCEPTED,  /* Enter */
    CHOOSER_CANCELLED, /* Esc */
} ChooserResult;

typedef struct Chooser Chooser;

Chooser *chooser_new(ChooserOptions options);

/* Accepts NULL. */
void chooser_free(Chooser *chooser);

/* Copies the item. Items are numbered from 0 as they are added. */
void chooser_add(Chooser *chooser, ChooserItem item);
size_t chooser_count(const Chooser *chooser);
const ChooserItem *chooser_item(const Chooser *chooser, size_t index);

void chooser_select(Chooser *chooser, size_t index);

/* False if nothing matches. */
bool chooser_selected(Chooser *chooser, size_t *index);

const char *chooser_query(const Chooser *chooser);

ChooserResult chooser_key(Chooser *chooser, Key key);
void chooser_paste(Chooser *chooser, const char *text);

/* As a popup that takes what it needs of `screen`. */
void chooser_draw(Chooser *chooser, Canvas *canvas, Rect screen);

/* Without a border, in all of `area`. */
void chooser_draw_inside(Chooser *chooser, Canvas *canvas, Rect area);
