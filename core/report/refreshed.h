/* What a refresh did, or would do. */
#pragma once

#include "core/refresh/refresh.h"
#include "core/report/page.h"

#include <jansson.h>

/* One figure, with what it is made of. */
typedef struct RefreshLine {
    const char *label;
    int64_t figure;
    const char *detail; /* or "" */
    bool is_loss;
} RefreshLine;

typedef LIST(RefreshLine) RefreshLines;

/* None if the refresh has no figures. */
RefreshLines refresh_lines(Arena *arena, const Refresh *refresh);

/* A sentence on how it ended, which says whether the table is as before or as after. */
const char *refresh_conclusion(Arena *arena, const Refresh *refresh);

/* The samples, if it has any, then the figures, notes and objections. */
void report_refresh(Page *page, const Refresh *refresh);

void report_refresh_conclusion(Page *page, const Refresh *refresh);

void json_set_refresh(Arena *arena, json_t *report, const Refresh *refresh);
