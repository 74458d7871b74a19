/* PCRE2 regular expressions over UTF-8. Bytes that are not valid UTF-8 match nothing. */
#pragma once

#include "core/base/arena.h"

/* Any number of threads may use one at once. It lasts as long as its arena. */
typedef struct Regex Regex;

typedef struct RegexProblem {
    const char *message; /* PCRE2's: "missing closing parenthesis" */
    size_t offset;       /* in the pattern, at most its length */
} RegexProblem;

typedef enum RegexResult { REGEX_NO_MATCH, REGEX_MATCH, REGEX_GAVE_UP } RegexResult;

/* NULL, with a problem, if the pattern is malformed. */
const Regex *regex_compile(Arena *arena, const char *pattern, RegexProblem *problem);

const char *regex_pattern(const Regex *regex);

/* Looks for a match anywhere in the text. Gives up at a limit on backtracking. */
RegexResult regex_search(const Regex *regex, const char *text, size_t length);
