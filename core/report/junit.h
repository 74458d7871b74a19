/* One JUnit document: a test suite for each monitor, and a test case for each result. */
#pragma once

#include "core/report/subject.h"

typedef struct JunitCounts {
    size_t tests, failures, errors, skipped;
} JunitCounts;

/* Start with `(Junit){.strict = strict}`; with it, a warning is a failure. */
typedef struct Junit {
    bool strict;
    Buffer suites;
    JunitCounts counts;
} Junit;

/* A NULL outcome is that of an invalid monitor, which is one test case with an error. */
void junit_add(Junit *junit, Arena *arena, const Subject *subject, const Outcome *outcome);

/* Writes the document, and releases what `junit` holds. */
void junit_finish(Junit *junit, Buffer *out);
