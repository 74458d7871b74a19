/* What placeholders are filled in from: the variables' values and the trigger time. */
#pragma once

#include "core/base/diagnostic.h"
#include "core/base/map.h"
#include "core/value/instant.h"

typedef enum VariableType {
    VARIABLE_STRING,
    VARIABLE_NUMBER,
    VARIABLE_DATE,
    VARIABLE_BOOLEAN,
} VariableType;

/* "String", "Number", "Date", "Boolean", NULL */
extern const char *const variable_type_names[];

typedef struct Binding {
    const char *name;
    VariableType type;
    const char *text;     /* the value as it reads between quotes; NULL while there is none */
    Number number;        /* of a Number; 1 or 0 for a Boolean */
    bool follows_trigger; /* the value came from a time expression */
    bool is_date;         /* a String whose default is one time expression that gives a date */
} Binding;

typedef struct Scope {
    Instant trigger;
    const Zone *zone;
    LIST(Binding) bindings;
    Map names; /* of the bindings */
} Scope;

/* What the placeholders of some text depend on. Starts zeroed, and accumulates. */
typedef struct Uses {
    bool trigger;      /* directly, or through a variable that follows it */
    Strings variables; /* each name once */
} Uses;

/* False, adding nothing, if its name is taken. */
bool scope_declare(Arena *arena, Scope *scope, Binding binding);

/* For "did you mean"; NULL if nothing is close. */
const char *scope_nearest(const Scope *scope, const char *name);

/* NULL if no variable is declared by that name. */
const Binding *scope_find(const Scope *scope, const char *name);

/* Gives a binding, which has its name and type, the value that `value` spells. Time expressions are
 * filled in if it is a default or a Date. False, with a diagnostic, if it is not of the type. */
bool binding_assign(Arena *arena, Binding *binding, const Phrase *value, bool is_default,
                    const Scope *scope, Diagnostics *diagnostics);

/* Reads a Date, or 10 or 13 digits of Unix time. False, with a diagnostic, if it is neither. */
bool trigger_time_parse(const Phrase *phrase, const Zone *zone, Instant *trigger,
                        Diagnostics *diagnostics);

void uses_merge(Arena *arena, Uses *into, const Uses *from);
