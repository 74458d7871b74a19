/* What a column's name, and the words in it, say of it. */
#pragma once

#include "core/base/arena.h"

#include <stdbool.h>

/* In lower case, between single spaces: "BillingPostalCode2" gives "billing postal code 2". */
const char *name_words(Arena *arena, const char *name);

/* Whether any of the words, or the last of them, is among the `wanted`, which spaces part too. */
bool words_include(const char *words, const char *wanted);
bool words_end_in(const char *words, const char *wanted);

/* Whether people or exports write this where they have no value, as they do n/a or a question mark.
 * Words that may well be meant, such as none, unknown and NA (Namibia), are not. */
bool text_is_stand_in(const char *bytes, size_t length);

/* Whether the two differ at most in ASCII case and in the spaces around them. */
bool texts_look_alike(const char *one, const char *other);
