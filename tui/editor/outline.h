/* The monitor as one list, from top to bottom. */
#pragma once

#include "tui/editor/address.h"

typedef struct OutlineRow {
    const char *heading; /* of a section; such a row is never selected */
    Address address;
    const Item *item; /* NULL for a heading, and for an invitation to add the item at `address` */
} OutlineRow;

typedef LIST(OutlineRow) Outline;

/* Unless it is NULL, `pending` is where an item is about to be added, and gets a row too. */
Outline outline_of(Arena *arena, const Monitor *monitor, const Address *pending);

/* The row of `address` or, if there is none, the nearest that can be selected. */
size_t outline_find(const Outline *outline, Address address);

/* What an item is called: its name, assertion or tables. */
const char *outline_label(Arena *arena, const Item *item);

/* "Dataset", "Refresh" */
const char *outline_kind_title(ItemKind kind);
