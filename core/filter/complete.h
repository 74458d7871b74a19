/* What could be typed at the cursor of half-written SQL. It reads the catalog, but never a row. */
#pragma once

#include "core/filter/filter.h"

typedef enum CandidateKind {
    CANDIDATE_VALUE,
    CANDIDATE_TIME,
    CANDIDATE_VARIABLE,
    CANDIDATE_COLUMN,
    CANDIDATE_TABLE,
    CANDIDATE_KEYWORD,
    CANDIDATE_FUNCTION,
} CandidateKind;

typedef struct Candidate {
    CandidateKind kind;
    const char *label;
    const char *text;   /* what replaces the completion's span, quoted if need be */
    const char *detail; /* a type, today's value, a count of rows; "" if there is none */
} Candidate;

typedef struct CommonValue {
    Value value;
    int64_t rows; /* how many hold it; 0 if that is not known */
} CommonValue;

/* A column's commonest values, the commonest first. */
typedef struct CommonValues {
    const Column *column;
    LIST(CommonValue) values;
} CommonValues;

typedef struct CompletionRequest {
    const char *text;
    size_t cursor; /* in bytes */
    FilterKind kind;
    Catalog *catalog; /* each of these may be NULL */
    const Table *table;
    const char *alias;
    const Scope *scope;
    const CommonValues *common; /* used if they are those of the completion's `column` */
} CompletionRequest;

typedef struct Completion {
    Span span;                  /* the word at the cursor; empty between words */
    LIST(Candidate) candidates; /* those that fit what is typed of the word, the best first */
    /* After `column =` and the like, the column whose commonest values the caller should fetch,
     * and then ask again with. Otherwise NULL. */
    const Table *table;
    const Column *column;
} Completion;

/* Puts candidates in order as they are offered. Start it with its first two members. */
typedef struct Ranking {
    Arena *arena;
    const char *typed;
    Completion completion;
    LIST(Candidate) weaker; /* those that hold what is typed, but do not start with it */
} Ranking;

/* Keeps the candidate if `key`, which is what one would type to get it, starts as typed; or, if it
 * `matches_inside`, has that anywhere. */
void ranking_offer(Ranking *ranking, const char *key, bool matches_inside, Candidate candidate);

Completion ranking_finish(Ranking *ranking);

Completion filter_complete(Arena *arena, const CompletionRequest *request);
