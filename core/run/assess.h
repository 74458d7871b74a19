/* The checks of one table: measured, then judged. */
#pragma once

#include "core/run/session.h"

typedef struct Assessment {
    const Job *job;
    Target *target;
    Result *results;      /* one for each check, each knowing its target and check */
    const RowSet *within; /* where the rows of every check are known to lie; or NULL */
} Assessment;

/* For a target that has been resolved. Rules with a baseline are left to recall_history. */
void assess_target(const Visit *visit, const Assessment *assessment);

/* Makes every result an error. */
void assess_impossible(Arena *arena, const Assessment *assessment, const char *why);
