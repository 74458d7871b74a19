/* Small questions about UTF-8 text. None of them depends on the locale. */
#pragma once

#include "core/base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD };

bool text_equal(const char *a, const char *b);

/* Equal but for ASCII case, which is how keys, keywords and SQLite's names compare. */
bool text_same_name(const char *a, const char *b);

/* The same, for `length` bytes that are not terminated. */
bool text_is_name(const char *bytes, size_t length, const char *name);

/* Makes ASCII capitals small, in place, and gives `bytes`. */
static inline char *text_fold_case(char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (bytes[i] >= 'A' && bytes[i] <= 'Z')
            bytes[i] += 'a' - 'A';
    return bytes;
}

/* A copy that is the same for every way of writing one name. */
const char *text_folded(Arena *arena, const char *name);

bool text_starts_with(const char *text, const char *prefix);

/* Whether `text` is NULL or holds only ASCII white space. */
bool text_is_blank(const char *text);

/* Reads one character from `length` > 0 bytes and gives its size. A byte that is not valid UTF-8
 * reads as REPLACEMENT_CHARACTER, with size 1. */
size_t utf8_decode(const char *bytes, size_t length, uint32_t *character);
void utf8_append(Buffer *out, uint32_t character);

/* The number of characters. */
size_t utf8_count(const char *bytes, size_t length);

/* How many of the bytes, at most `most`, can be kept without splitting a character. */
size_t utf8_fit(const char *bytes, size_t length, size_t most);

/* "1,234,567" */
const char *text_grouped(Arena *arena, int64_t number);

/* "1 row", "1,200 rows" */
const char *text_counted(Arena *arena, int64_t count, const char *noun);

const char *text_join(Arena *arena, const Strings *parts, const char *separator);
