#include "core/run/verdict.h"

#include "core/base/text.h"

#include <math.h>
#include <string.h>

static const double TOLERANCE = 1e-12;

/* What thresholds are held against. */
typedef struct Evidence {
    Number value;
    unsigned changes;
} Evidence;

int verdict_compare(Number value, Number bound)
{
    const double limit = number_as_double(bound);
    if (value.is_real && fabs(value.real - limit) <= TOLERANCE * fabs(limit))
        return 0;
    return number_compare(value, bound);
}

static bool holds(const Threshold *threshold, Evidence evidence)
{
    const int order = verdict_compare(evidence.value, threshold->low);
    const bool is_between = order >= 0 && verdict_compare(evidence.value, threshold->high) <= 0;
    const bool answers[] = {
        [RELATION_EQUAL] = order == 0,
        [RELATION_NOT_EQUAL] = order != 0,
        [RELATION_LESS] = (order < 0),
        [RELATION_AT_MOST] = order <= 0,
        [RELATION_GREATER] = (order > 0),
        [RELATION_AT_LEAST] = order >= 0,
        [RELATION_BETWEEN] = is_between,
        [RELATION_NOT_BETWEEN] = !is_between,
        [RELATION_SCHEMA_CHANGE] = threshold->changes & evidence.changes,
    };
    return answers[threshold->relation];
}

/* One step on the way to a verdict. */
typedef struct Clause {
    const char *prefix;
    const Thresholds *thresholds;
    bool decides_if_held;
    Status status;
} Clause;

static const char *clause_text(Arena *arena, const Clause *clause)
{
    Strings texts = {0};
    FOR_EACH (threshold, clause->thresholds)
        LIST_PUSH(arena, &texts, threshold->text);
    return arena_printf(arena, "%s%s", clause->prefix, text_join(arena, &texts, " or "));
}

/* With no evidence, only words the thresholds. */
static void judge(Arena *arena, Result *result, const Evidence *evidence)
{
    const BoundRule *rule = result->check->rule;
    const Clause clauses[] = {
        {"", &rule->assertion_holds, false, STATUS_FAIL},
        {"fail when ", &rule->fail, true, STATUS_FAIL},
        {"warn when ", &rule->warn, true, STATUS_WARN},
        {"pass when ", &rule->pass, false, STATUS_FAIL},
    };
    Strings all = {0};
    for (const Clause *clause = clauses; clause < clauses + COUNT_OF(clauses); clause++) {
        if (!clause->thresholds->count)
            continue;
        bool held = false;
        FOR_EACH (threshold, clause->thresholds)
            held = held || (evidence && holds(threshold, *evidence));
        result->threshold = clause_text(arena, clause);
        result->status = clause->status;
        if (evidence && held == clause->decides_if_held)
            return;
        LIST_PUSH(arena, &all, result->threshold);
    }
    result->threshold = text_join(arena, &all, ", ");
    result->status = STATUS_PASS;
}

void verdict_judge(Arena *arena, Result *result, Number value)
{
    result->has_value = true;
    result->value = value;
    judge(arena, result, &(Evidence){.value = value});
}

void verdict_judge_changes(Arena *arena, Result *result, unsigned changes)
{
    judge(arena, result, &(Evidence){.changes = changes});
}

void verdict_withhold(Arena *arena, Result *result, Status status, const char *why)
{
    result->threshold = "";
    if (!result->check->rule->error)
        judge(arena, result, NULL);
    result->status = status;
    result->has_value = false;
    LIST_PUSH(arena, &result->notes, why);
    memmove(result->notes.items + 1, result->notes.items, (result->notes.count - 1) * sizeof why);
    result->notes.items[0] = why;
}
