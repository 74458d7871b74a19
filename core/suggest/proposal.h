/* How advisers put a rule together, and how much room they leave it. */
#pragma once

#include "core/suggest/profile.h"

/* A rule with no condition yet. `column` may be NULL. */
Suggestion rule_of(Arena *arena, const char *metric, const char *column);
Suggestion rule_of_columns(Arena *arena, const char *metric, const Strings *columns);

/* Sets a key to text as it is to be written, or to names or values from the database. */
void rule_set(Arena *arena, Suggestion *rule, const char *key, const char *text);
void rule_set_literals(Arena *arena, Suggestion *rule, const char *key, const Strings *texts);

/* Makes the rule leave out the column's empty text and stand-ins, as it does NULL. */
void rule_spare_empty(Arena *arena, Suggestion *rule, const Sketch *sketch);

/* `condition` may be NULL. */
void propose(Profile *profile, Suggestion rule, const char *condition, const char *reason, ...)
    PRINTF_LIKE(4, 5);

/* What a rule that counts offending rows demands. */
typedef struct Demand {
    const char *claim; /* a sentence on what holds; or NULL */
    const char *fault; /* completes "3 of 900 rows ...", in the past tense */
    double most_share; /* of the rows that may offend today, beyond which it is no rule */
    bool expects_some; /* though none may offend today */
} Demand;

/* For a rule whose metric is such a count: that it is 0 if it is today, and otherwise that its
 * percentage stays near today's. Gives whether the rule was proposed, or yet may be. */
bool propose_count(Profile *profile, Suggestion rule, Demand demand);

/* The same, where the count is known from another rule. */
bool propose_counted(Profile *profile, Suggestion rule, Figure offenders, Demand demand);

void remark(Profile *profile, const char *format, ...) PRINTF_LIKE(2, 3);

/* The nearest of ... 0.5, 1, 2, 5, 10, 20 ... to a positive number, on that side of it. */
double round_up(double number);
double round_down(double number);

/* As a monitor writes it. */
const char *bound_text(Arena *arena, double bound);
