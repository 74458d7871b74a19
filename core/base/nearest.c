#include "core/base/nearest.h"

#include "core/base/memory.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_WORD = 64, SHORTEST_PREFIX = 3 };

static bool same(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, replacements and swaps of neighbours. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][LONGEST_WORD + 1] = {0};
    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + !same(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
                row[j] = MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

void nearest_offer(Nearest *nearest, const char *candidate)
{
    const size_t typed = strnlen(nearest->typed, LONGEST_WORD + 1), offered = strlen(candidate);
    if (typed > LONGEST_WORD || offered > LONGEST_WORD)
        return;
    const size_t distance = edit_distance(nearest->typed, typed, candidate, offered);
    const bool is_slip = distance <= (MAX(typed, offered) + 1) / 3 && distance < typed;
    const bool is_unfinished =
        typed >= SHORTEST_PREFIX && strncasecmp(nearest->typed, candidate, typed) == 0;
    if ((is_slip || is_unfinished) && (!nearest->best || distance < nearest->distance)) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}
