/* What a column's name says of it. */
#pragma once

#include "core/base/arena.h"

#include <stdbool.h>

/* In lower case, between single spaces: "BillingPostalCode2" gives "billing postal code 2". */
const char *name_words(Arena *arena, const char *name);

/* Whether any of the words, or the last of them, is among the `wanted`, which spaces part too. */
bool words_include(const char *words, const char *wanted);
bool words_end_in(const char *words, const char *wanted);
