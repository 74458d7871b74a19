/* Finding a name from some of its letters. */
#pragma once

#include <stdbool.h>

/* 0 unless the characters of `query` are in `text` in order, ASCII case and the query's spaces
 * aside. Otherwise higher for runs of letters and for the starts of words. Unless it is NULL,
 * `matched` has a flag for each byte of `text`, and those that matched are set. */
int fuzzy_score(const char *query, const char *text, bool *matched);
