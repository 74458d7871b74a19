#include "tui/commands/selection.h"

#include "core/base/text.h"

#include <string.h>

/* A number wins over a name that looks like one. */
static bool rule_is_called(const Job *job, const BoundRule *rule, const char *word)
{
    Number number;
    if (number_parse(word, strlen(word), &number) && !number.is_real && number.integer > 0 &&
        (size_t)number.integer <= job->rules.count)
        return (size_t)number.integer == rule->number;
    return text_same_name(rule->name, word);
}

static bool is_selected(const Job *job, const BoundRule *rule, const Strings *words)
{
    for (size_t i = 0; i < words->count; i++)
        if (rule_is_called(job, rule, words->items[i]))
            return true;
    return false;
}

static bool is_among(const Strings *names, const char *name)
{
    for (size_t i = 0; i < names->count; i++)
        if (text_same_name(names->items[i], name))
            return true;
    return false;
}

static void demand_table(const Job *job, const char *name, Diagnostics *diagnostics)
{
    Nearest nearest = {.typed = name};
    FOR_EACH (target, &job->targets) {
        if (text_same_name(target->name, name))
            return;
        nearest_offer(&nearest, target->name);
    }
    diagnostic_suggest(diagnostics,
                       diagnose_error(diagnostics, NULL, "the monitor has no table \"%s\"", name),
                       nearest.best);
}

static void demand_rule(const Job *job, const char *word, Diagnostics *diagnostics)
{
    FOR_EACH (target, &job->targets)
        FOR_EACH (check, &target->checks)
            if (rule_is_called(job, check->rule, word))
                return;
    Nearest nearest = {.typed = word};
    FOR_EACH (rule, &job->rules) {
        if (rule_is_called(job, rule, word)) {
            diagnose_error(diagnostics, NULL, "rule %zu %s", rule->number,
                           rule->rule->enabled.index ? "is not for that table" : "is disabled");
            return;
        }
        nearest_offer(&nearest, rule->name);
    }
    const char *count = text_counted(diagnostics->arena, (int64_t)job->rules.count, "rule");
    diagnostic_suggest(
        diagnostics,
        diagnose_error(diagnostics, NULL, "no rule \"%s\" among the monitor's %s", word, count),
        nearest.best);
}

void job_select(Arena *arena, Job *job, const Strings *tables, const Strings *rules,
                Diagnostics *diagnostics)
{
    for (size_t i = 0; i < tables->count; i++)
        demand_table(job, tables->items[i], diagnostics);
    Job narrowed = *job;
    memset(&narrowed.targets, 0, sizeof narrowed.targets);
    FOR_EACH (target, &job->targets) {
        if (tables->count && !is_among(tables, target->name))
            continue;
        size_t kept = 0;
        FOR_EACH (check, &target->checks)
            if (!rules->count || is_selected(job, check->rule, rules))
                target->checks.items[kept++] = *check;
        target->checks.count = kept;
        if (kept || !rules->count)
            LIST_PUSH(arena, &narrowed.targets, *target);
    }
    *job = narrowed;
    for (size_t i = 0; i < rules->count && !diagnostics->errors; i++)
        demand_rule(job, rules->items[i], diagnostics);
}
