/* Gathering the completions of a word that is not SQL. */
#pragma once

#include "tui/editor/completions.h"

typedef struct Candidates {
    Arena *arena;
    const CompletionContext *context;
    Ranking ranking;
} Candidates;

/* For the word that takes up `span` of the text. */
Candidates candidates_start(Arena *arena, const CompletionContext *context, Span span);

/* Keeps the candidate if its label fits what is typed. */
void candidates_offer(Candidates *candidates, Candidate candidate);

/* Variables and time expressions, if the cursor is within the start of one. */
bool complete_placeholder(Arena *arena, const CompletionContext *context, Completion *completion);

void offer_dates(Candidates *candidates);
void offer_variables(Candidates *candidates, bool numbers_only);

/* For an assertion, and for the list of thresholds in `warn`, `fail` or `pass`. */
Completion complete_assertion(Arena *arena, const CompletionContext *context);
void offer_thresholds(Candidates *candidates);
