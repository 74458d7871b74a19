/* Two ways to find orphans, which agree: SQLite looks each key up in the parent table, or the keys
 * of both tables are gathered and compared. Text is compared in the parent's collation. */
#pragma once

#include "core/metric/statistic.h"
#include "core/scan/scan.h"

/* A condition for the rows whose key is not in the parent table. */
const char *reference_is_broken_sql(Arena *arena, const Check *check);

/* About how many keys the larger table has to give, if gathering keys is possible and the quicker
 * way for about `rows` rows. Otherwise 0. */
int64_t reference_keys_to_gather(const Scan *scan, const Check *check, int64_t rows);

/* How SQLite's `=` compares the key's column of that index. */
KeyRule reference_key_rule(const Check *check, size_t index);

/* The parent's keys, gathered as `like` gathers the child's. NULL with an error on failure. */
const Tally *reference_gather_keys(Arena *arena, const Scan *scan, const Check *check,
                                   const Gauge *like, const char **error);
