/* Where things stand in a monitor: the item and field of a diagnostic, and the variables' uses. */
#pragma once

#include "core/monitor/monitor.h"

typedef struct Place {
    const Item *item;    /* the monitor's own if no other fits */
    const Field *field;  /* NULL if it is about the item as a whole, or an unknown key */
    const Phrase *value; /* the field's value that it lies in; or NULL */
    Span span;           /* within `value` */
    Fix fix;             /* within `value`; none without one */
} Place;

/* The place of each diagnostic, in the same order. Text that several items share through an anchor
 * belongs to the first. */
const Place *monitor_locate(Arena *arena, const Monitor *monitor, const Diagnostics *diagnostics);

/* Of the diagnostics from index `from` on, drops those that repeat another in place and words, as
 * happens when several items share one text. */
void diagnostics_drop_repeats(Diagnostics *diagnostics, size_t from);

typedef struct VariableUse {
    const char *name;
    Place place; /* its span is that of the name, between the braces */
} VariableUse;

typedef LIST(VariableUse) VariableUses;

/* Every ${NAME} that is filled in, declared or not, item by item. */
VariableUses monitor_variable_uses(Arena *arena, const Monitor *monitor);
