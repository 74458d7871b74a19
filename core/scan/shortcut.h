/* What a table's indexes can do for a selection. */
#pragma once

#include "core/scan/scan.h"

/* Conditions that an index answers by itself. Every selected row meets just one of them. */
typedef struct Shortcut {
    Strings conditions;       /* none if no index helps */
    double share;             /* of the table's rows that are left to read, by a sample */
    const DateWindow *window; /* whose column is in that index; or NULL */
} Shortcut;

/* Above this share of the rows, reading the whole table is quicker than going through an index. */
#define WIDEST_SHORTCUT 0.25

/* The narrowest on offer. Reads only a small sample. */
Shortcut shortcut_find(const Scan *scan, const Selection *selection);

/* What SQLite says it would do. The wording is no promise, but only speed depends on it. */
typedef struct QueryPlan {
    bool seeks;   /* it does not read the whole table */
    bool covered; /* nor any row of it but by rowid */
    size_t constraints;
} QueryPlan;

QueryPlan query_plan_of(const Scan *scan, const char *condition);

/* Whether one plain statement is as quick as anything, or all that is possible. */
bool scan_is_plain(const Scan *scan);
