/* What every report says about its monitor, whatever the command. */
#pragma once

#include "core/report/page.h"

typedef struct Subject {
    const char *path; /* as the user gave it; NULL for a monitor made of options */
    const Job *job;   /* NULL if the monitor could not be read */
    const Diagnostics *diagnostics;
} Subject;

const char *subject_name(const Subject *subject);

/* The name and file, then the trigger time and the variables. There must be a job. */
void report_subject(Page *page, const Subject *subject);

/* After an empty line: the table, `rows` (such as "12 rows", or NULL) and the dataset filter. */
void report_target(Page *page, const Target *target, const char *rows);

/* A filter as it is quoted in a report: on one line, and cut if it is very long. */
const char *filter_excerpt(Arena *arena, const char *text);
