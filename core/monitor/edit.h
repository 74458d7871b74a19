/* The editor's changes to a monitor. Each is a pure function from a loaded monitor, which may have
 * errors, to the new text of its file; load that to go on. item_values reads a field. */
#pragma once

#include "core/monitor/monitor.h"
#include "core/yaml/splice.h"

/* `texts` are as item_values gives them. Having none clears the field. */
typedef struct FieldValue {
    const Field *field;
    Strings texts;
} FieldValue;

typedef LIST(FieldValue) FieldValues;

/* Adds one text to `values`, for the field that field_find gives. NULL or "" clears it. */
void field_values_add(Arena *arena, FieldValues *values, ItemKind item, const char *name,
                      const char *text);

/* A key keeps its spelling and place; a new one goes where the field table has it. A rule that is
 * a bare assertion becomes a mapping when it must, and a custom metric's key follows its name. */
Edited edit_fields(Arena *arena, const Item *item, const FieldValues *values);

/* The same for one field. For edit_text, NULL or "" clears it; edit_list can set "". */
Edited edit_list(Arena *arena, const Item *item, const Field *field, const Strings *texts);
Edited edit_text(Arena *arena, const Item *item, const Field *field, const char *text);
Edited edit_clear(Arena *arena, const Item *item, const Field *field);

/* Adds an item to the monitor or, for a rule, to a dataset. An `index` past the end appends. */
Edited edit_add(Arena *arena, const Item *parent, ItemKind kind, size_t index,
                const FieldValues *values);

/* Adds rules to the end of the monitor's or a dataset's, each as a bare assertion if it can be. */
Edited edit_append_rules(Arena *arena, const Item *parent, const FieldValues *rules, size_t count);

/* The copy follows its original. A variable's gets a free name; a rule's loses its `identity`. */
Edited edit_duplicate(Arena *arena, const Item *item);

/* To the index `to` of the same list. */
Edited edit_move(Arena *arena, const Item *item, size_t to);

/* Moves a rule to the end of the rules of another parent: the monitor, or a dataset. */
Edited edit_transfer(Arena *arena, const Item *rule, const Item *parent);

Edited edit_delete(Arena *arena, const Item *item);

/* The first of that name, or NULL. */
const Variable *monitor_variable_named(const Monitor *monitor, const char *name);

/* Also renames its uses. Refused if another variable has that name, or if it is no name. */
Edited edit_rename_variable(Arena *arena, const Monitor *monitor, const Variable *variable,
                            const char *name);

/* Applies the fix of a diagnostic about the monitor, be it in a key or in a value. */
Edited edit_fix(Arena *arena, const Monitor *monitor, const Diagnostic *diagnostic);

/* The text for a file at `path`, in which relative paths lead where they do now. One that starts
 * with a variable may or may not be relative: it stays as it is, and sets `*is_unsure`. */
Edited edit_relocate(Arena *arena, const Monitor *monitor, const char *path, bool *is_unsure);

/* One step of a fix that is more than new text for a span. */
typedef struct Amendment {
    const Item *item;
    const Field *field; /* NULL to delete the item, which has to be the last step */
    const char *text;   /* NULL to clear the field */
} Amendment;

typedef LIST(Amendment) Amendments;

/* Takes all the steps, as one edit. */
Edited edit_amend(Arena *arena, const Monitor *monitor, const Amendments *amendments);

typedef struct NewMonitor {
    const char *path;     /* where it will be saved */
    const char *database; /* as opened; the text names it from `path` */
    const char *table;
    const char *name, *timezone; /* or NULL */
} NewMonitor;

/* The text of a monitor with one dataset and no rules. */
const char *monitor_new_text(Arena *arena, const NewMonitor *wanted);
