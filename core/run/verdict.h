/* From a value to a verdict. */
#pragma once

#include "core/run/outcome.h"

/* As number_compare, but a real within one part in 10^12 of the bound equals it. */
int verdict_compare(Number value, Number bound);

/* Sets the result's value, status and threshold. An infinite value is beyond every bound. */
void verdict_judge(Arena *arena, Result *result, Number value);

/* Sets the status and threshold of `change for schema`, given the SchemaChanges that happened. */
void verdict_judge_changes(Arena *arena, Result *result, unsigned changes);

/* Makes the result an error or a skip, with `why` as its first note. */
void verdict_withhold(Arena *arena, Result *result, Status status, const char *why);
