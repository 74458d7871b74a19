#include "tui/widgets/fuzzy.h"

#include "core/base/text.h"

#include <ctype.h>
#include <string.h>

enum { FOR_LETTER = 1, FOR_RUN = 8, FOR_WORD_START = 10, FOR_TEXT_START = 6, FOR_ALL = 20 };
enum { STARTS_TRIED = 32 };

static bool starts_word(const char *text, size_t at)
{
    if (!at)
        return true;
    const unsigned char before = (unsigned char)text[at - 1];
    return before < 0x80 &&
           (!isalnum(before) || (islower(before) && isupper((unsigned char)text[at])));
}

static size_t character_size(const char *text)
{
    uint32_t character;
    return utf8_decode(text, strnlen(text, 4), &character);
}

/* Where the first character of `query` next is; the end of the text if nowhere. */
static size_t find(const char *query, const char *text, size_t from)
{
    const size_t size = character_size(query);
    while (text[from] && strncasecmp(text + from, query, size) != 0)
        from++;
    return from;
}

static int score_from(const char *query, const char *text, size_t at, bool *matched)
{
    int score = at ? 0 : FOR_TEXT_START;
    bool whole = !at;
    for (size_t start = at, size; *(query += strspn(query, " ")); query += size, at += size) {
        const size_t previous = at;
        size = character_size(query);
        at = find(query, text, at);
        if (!text[at])
            return 0;
        whole = whole && at == previous;
        score += FOR_LETTER + (starts_word(text, at)           ? FOR_WORD_START
                               : at == previous && at != start ? FOR_RUN
                                                               : 0);
        if (matched)
            memset(matched + at, true, size);
    }
    return score + (whole && !text[at] ? FOR_ALL : 0);
}

int fuzzy_score(const char *query, const char *text, bool *matched)
{
    query += strspn(query, " ");
    if (!*query)
        return 1;
    int best = 0;
    size_t best_start = 0, start = find(query, text, 0);
    for (int tries = 0; text[start] && tries < STARTS_TRIED; tries++) {
        const int score = score_from(query, text, start, NULL);
        if (score > best) {
            best = score;
            best_start = start;
        }
        start = find(query, text, start + 1);
    }
    if (best && matched)
        score_from(query, text, best_start, matched);
    return best;
}
