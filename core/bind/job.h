/* A monitor with its values filled in: what every command, and the editor, works from. */
#pragma once

#include "core/bind/assignments.h"
#include "core/bind/bound_rule.h"
#include "core/monitor/edit.h"

/* What a run is given beside the monitor. */
typedef struct Inputs {
    const char *database;       /* replaces the path of every dataSource; or NULL */
    Assignments assignments;    /* of two for one name, the later holds */
    const Phrase *trigger_time; /* NULL for now */
    /* As in the editor: a variable with no value is no error, though what uses it cannot run. */
    bool values_may_be_missing;
} Inputs;

/* One enabled rule on one table. */
typedef struct Check {
    const BoundRule *rule;
    bool is_filtered;  /* by its dataset or by itself */
    const char *error; /* why it cannot run, the target's error aside */

    /* Set by target_resolve. Unless there is an error, each is there if the rule has it. */
    LIST(const Column *) columns;
    const BoundFilter *filter, *condition, *query, *expression, *failed_rows_query;
    const Table *parent;
    LIST(const Column *) parent_columns;
} Check;

/* One table of one dataset. */
typedef struct Target {
    const Dataset *dataset;
    Database database;     /* its path is NULL if there is none, which is an error */
    const Phrase *written; /* its entry in `tables` */
    const char *name;      /* that, filled in */
    bool is_named;         /* false if it could not be filled in */
    const char *alias;     /* or NULL */
    const Filter *parsed_filter;
    LIST(Check) checks;
    const char *error; /* why none of its checks can run */

    /* Set by target_resolve. The table is there whenever it was found. */
    const Table *table;
    const char *from; /* the table and its alias, as after FROM */
    const BoundFilter *filter;
} Target;

typedef struct BoundExtract {
    Database source;     /* its path is NULL if it was not given */
    const Filter *query; /* each of these may be NULL */
    const Filter *pre_clean, *expire;
    Phrases key;       /* filled in; each keeps its place */
    const char *error; /* the first of its errors; nothing above can then be relied on */
} BoundExtract;

/* The fix of a warning about the monitor as a whole. */
typedef struct Remedy {
    const char *message; /* the warning's own, by which it is known */
    Amendments amendments;
} Remedy;

typedef struct Job {
    const Monitor *monitor;
    const char *name;
    Scope scope; /* with a binding for each declared name; one with no value has no text */
    LIST(BoundRule) rules; /* all of them by number, disabled ones too */
    LIST(Target) targets;
    const BoundExtract *extract; /* or NULL */
    LIST(Remedy) remedies;
} Job;

/* Fills in the monitor and finds everything that is wrong without a database. Always gives a job,
 * in which the parts with errors are marked, so that the editor can work with the others. */
Job *job_bind(Arena *arena, const Monitor *monitor, const Inputs *inputs, Diagnostics *diagnostics);

/* For edit_amend: what mends a warning of job_bind that no Fix could. NULL for any other. */
const Amendments *job_remedy(const Job *job, const Diagnostic *diagnostic);

/* The rule on the target, not yet resolved. */
Check check_of_rule(const Target *target, const BoundRule *rule);

/* "(dataset filter) AND (rule filter)", with placeholders filled in; NULL if there is neither. */
const char *effective_filter(Arena *arena, const Target *target, const Check *check);

/* The table that a monitor means by `name` or `schema.name`, quoted or not; or NULL. */
const Table *table_as_written(Arena *arena, Catalog *catalog, const char *name);

/* Finds the target's table and columns and binds its filters, reading no rows. What is wrong gets
 * a diagnostic, and marks the target or check. The results borrow from `connection`. */
void target_resolve(Arena *arena, Target *target, Connection *connection, Diagnostics *diagnostics);

/* The condition for the rows after the filters, or "1". `check` may be NULL. */
const char *target_where(Arena *arena, const Target *target, const Check *check);

/* A SELECT of those rows. */
const char *target_rows_sql(Arena *arena, const Target *target, const Check *check);

/* The check of any rule, a disabled one too, on a target that has been resolved. */
Check target_try_rule(Arena *arena, const Target *target, const BoundRule *rule,
                      Connection *connection, Diagnostics *diagnostics);

typedef enum Fitness { FITNESS_FITS, FITNESS_DATABASE_UNUSABLE, FITNESS_MISMATCH } Fitness;

/* Resolves a copy of every target, and the extract, against its database, reading no rows. A
 * mismatch is an unknown table or column, or SQL that the database refuses. Gives the worst. */
Fitness job_check(const Job *job, const Cancel *cancel, Diagnostics *diagnostics);
