/* All that can be known of one text without reading a row. It never changes. */
#pragma once

#include "core/monitor/places.h"
#include "tui/editor/address.h"
#include "tui/editor/connections.h"
#include "tui/editor/trial.h"
#include "tui/tasks/monitor_snapshot.h"

typedef struct Problem {
    const Diagnostic *diagnostic;
    Place place;
    bool stops_run; /* an error that needs no database, so that `dqmon run` would refuse the file */
} Problem;

typedef struct Analysis {
    Arena *arena;
    MonitorSnapshot snapshot;
    const Monitor *monitor;
    const Job *job;
    Connection **connections; /* of each target; NULL where it could not be opened */
    LIST(Problem) problems;   /* errors before warnings */
    size_t errors;
    VariableUses uses;
} Analysis;

/* Copies the text. Without `connections` no database is opened, and no target resolved; with them,
 * it lasts until they are swept twice. */
Analysis *analysis_new(const char *path, const char *text, const Trial *trial,
                       Connections *connections);

/* Accepts NULL. */
void analysis_free(Analysis *analysis);

/* False if it is so broken that there are no items, and it has to be mended as text. */
bool analysis_has_items(const Analysis *analysis);

/* The first problem of an item, or of one of its fields. NULL if there is none. */
const Problem *analysis_problem_of(const Analysis *analysis, const Item *item);
const Problem *analysis_problem_in(const Analysis *analysis, const Item *item, const Field *field);

/* Where the problem is in the whole text; empty, at the start, if it has no place there. */
Span problem_source_span(const Analysis *analysis, const Problem *problem);

/* The name in the ${NAME} that the problem is about, if no variable has it; else NULL. */
const char *problem_undeclared_name(const Analysis *analysis, const Problem *problem);

typedef LIST(const Target *) Targets;

/* The tables that the item at `address` bears on. */
Targets analysis_targets(Arena *arena, const Analysis *analysis, Address address);

size_t analysis_target_index(const Analysis *analysis, const Target *target);

/* The first variable that has no value, or NULL. */
const Binding *analysis_missing_value(const Analysis *analysis);

const BoundRule *analysis_bound_rule(const Analysis *analysis, const Item *rule);
