/* Texts that are equal for two jobs just when a figure found for one holds for the other. */
#pragma once

#include "core/bind/job.h"

const char *table_key(Arena *arena, const Target *target);

/* For the rows after the dataset's filter and, unless it is NULL, the rule's. */
const char *rows_key(Arena *arena, const Job *job, const Target *target, const BoundRule *rule);

/* For the rule's value and verdict. `rows` is the key of the dataset's rows. */
const char *value_key(Arena *arena, const Job *job, const char *rows, const BoundRule *rule);
