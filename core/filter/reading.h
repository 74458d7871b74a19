/* A column that is compared as what it may not hold, and what was found in it. */
#pragma once

#include "core/filter/syntax.h"

typedef enum ReadingKind {
    READING_NUMBER,
    READING_DATE,
    READING_COMPACT_TEXT, /* against a plain '20250615' */
    READING_LOOSE_DATE,   /* against text such as '6/15/2025' or 'today' */
    READING_ARGUMENT,     /* by a date function that reads in its own way, and is compared */
    READING_WHOLE_DAY,    /* against a bare date that was perhaps meant as all of that day */
} ReadingKind;

struct Reading {
    ReadingKind kind;
    const Table *table;
    const Column *column;
    const Node *subject, *constant;
    /* For an argument: the call, and SQL on the bare column that is NULL if it cannot be read. */
    const Node *call;
    const char *trial;
    /* For a whole day: any lower bound, and the predicate if that can be rewritten. */
    const Node *start, *whole;
};

/* A stored value that does not suit a reading. */
typedef struct Misfit {
    const char *example; /* as a message shows it */
    bool is_date;
    bool is_rule; /* no value suits it */
} Misfit;

void report_misfit(const Filter *filter, const Reading *reading, const Misfit *misfit,
                   Diagnostics *diagnostics);
