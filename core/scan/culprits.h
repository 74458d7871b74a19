/* The rows that break a rule, picked in SQL by the same value tests that count them. */
#pragma once

#include "core/scan/scan.h"

/* Gives the snapshot's connections the functions that the selection below needs, for this check. */
void culprits_install(const Snapshot *snapshot, const Check *check);
void culprits_remove(const Snapshot *snapshot);

/* The rows after the filters that break the rule. */
Selection culprits_select(Arena *arena, const Target *target, const Check *check);

/* An ORDER BY clause that keeps repeated values together, or "". */
const char *culprits_order(Arena *arena, const Check *check);
