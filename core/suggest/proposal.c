#include "core/suggest/proposal.h"

#include "core/base/text.h"
#include "core/suggest/writing.h"

#include <math.h>
#include <string.h>

Suggestion rule_of_columns(Arena *arena, const char *metric, const Strings *columns)
{
    Suggestion rule = {.metric = metric_find(metric), .assertion = metric};
    Strings spelt = {0};
    FOR_EACH (name, columns) {
        LIST_PUSH(arena, &rule.columns, arena_strdup(arena, *name));
        LIST_PUSH(arena, &spelt, assertion_spell_column(arena, text_as_literal(arena, *name)));
    }
    if (spelt.count)
        rule.assertion = arena_printf(arena, "%s(%s)", metric, text_join(arena, &spelt, ", "));
    return rule;
}

Suggestion rule_of(Arena *arena, const char *metric, const char *column)
{
    return rule_of_columns(arena, metric, &(Strings){&column, column != NULL, 1});
}

void rule_set(Arena *arena, Suggestion *rule, const char *key, const char *text)
{
    field_values_add(arena, &rule->keys, ITEM_RULE, key, text);
}

void rule_set_literals(Arena *arena, Suggestion *rule, const char *key, const Strings *texts)
{
    FieldValue value = {.field = field_find(ITEM_RULE, key)};
    FOR_EACH (text, texts)
        LIST_PUSH(arena, &value.texts, text_as_literal(arena, *text));
    if (value.texts.count)
        LIST_PUSH(arena, &rule->keys, value);
}

void rule_spare_empty(Arena *arena, Suggestion *rule, const Sketch *sketch)
{
    if (!sketch)
        return;
    Strings absent = {0};
    if (sketch->empty)
        LIST_PUSH(arena, &absent, "");
    FOR_EACH (text, &sketch->stand_ins)
        LIST_PUSH(arena, &absent, *text);
    rule_set_literals(arena, rule, "missing.values", &absent);
}

static bool is_about_same(const BoundRule *old, const Suggestion *new)
{
    if (old->metric->statistic != new->metric->statistic ||
        old->metric->takes != new->metric->takes || old->metric->source != new->metric->source ||
        old->columns.count != new->columns.count)
        return false;
    for (size_t i = 0; i < new->columns.count; i++)
        if (!text_same_name(old->columns.items[i]->text, new->columns.items[i]))
            return false;
    bool is_filtered = false;
    FOR_EACH (key, &new->keys)
        is_filtered |= key->field == field_find(ITEM_RULE, "filter");
    return is_filtered ? old->filter && filter_uses(old->filter)->trigger : !old->filter;
}

/* A disabled rule counts too: it was turned down. */
static bool is_there_already(const Profile *profile, const Suggestion *rule)
{
    FOR_EACH (old, &profile->job->rules) {
        const Item *holder = old->rule->item.parent;
        if ((holder->kind == ITEM_MONITOR || holder == &profile->target->dataset->item) &&
            is_about_same(old, rule))
            return true;
    }
    return false;
}

void propose(Profile *profile, Suggestion rule, const char *condition, const char *reason, ...)
{
    if (is_there_already(profile, &rule))
        return;
    va_list arguments;
    va_start(arguments, reason);
    rule.reason = arena_vprintf(profile->arena, reason, arguments);
    va_end(arguments);
    if (condition)
        rule.assertion = arena_printf(profile->arena, "%s %s", rule.assertion, condition);
    LIST_PUSH(profile->arena, &profile->advice.rules, rule);
}

void remark(Profile *profile, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    LIST_PUSH(profile->arena, &profile->advice.remarks,
              arena_vprintf(profile->arena, format, arguments));
    va_end(arguments);
}

/* Twice today's share, and three standard deviations of chance on top. */
static double percent_allowed(Figure offenders)
{
    const double count = 2 * offenders.value + 3 * sqrt(offenders.value + 1);
    const double percent = 100 * count / (double)MAX(offenders.rows, 1);
    return percent > 10 ? 5 * ceil(percent / 5) : round_up(MAX(percent, 0.5));
}

static Suggestion as_percentage(Arena *arena, const Suggestion *rule)
{
    const char *name = rule->metric->name;
    const int stem = (int)(strlen(name) - strlen("count"));
    Suggestion percentage =
        rule_of_columns(arena, arena_printf(arena, "%.*spercent", stem, name), &rule->columns);
    percentage.keys = rule->keys;
    return percentage;
}

bool propose_counted(Profile *profile, Suggestion rule, Figure offenders, Demand demand)
{
    Arena *arena = profile->arena;
    if (!offenders.is_known)
        return true;
    const bool is_strict = offenders.value == 0 && !demand.expects_some;
    const double allowed = percent_allowed(offenders);
    if (!is_strict &&
        (offenders.value > demand.most_share * (double)offenders.rows || allowed > 50))
        return false;

    Strings reason = {0};
    if (demand.claim)
        LIST_PUSH(arena, &reason, demand.claim);
    if (!demand.claim || offenders.value > 0)
        LIST_PUSH(arena, &reason,
                  arena_printf(arena, "%s of %s %s.",
                               offenders.value > 0 ? text_grouped(arena, (int64_t)offenders.value)
                                                   : "None",
                               text_counted(arena, offenders.rows, "row"), demand.fault));
    if (is_strict)
        propose(profile, rule, "= 0", "%s", text_join(arena, &reason, " "));
    else
        propose(profile, as_percentage(arena, &rule),
                arena_printf(arena, "< %s%%", bound_text(arena, allowed)), "%s",
                text_join(arena, &reason, " "));
    return true;
}

bool propose_count(Profile *profile, Suggestion rule, Demand demand)
{
    return propose_counted(profile, rule, profile_ask(profile, &rule), demand);
}

static const double STEPS[] = {1, 2, 5, 10};

double round_up(double number)
{
    const double unit = pow(10, floor(log10(number)));
    size_t step = 0;
    while (step + 1 < COUNT_OF(STEPS) && STEPS[step] * unit < number)
        step++;
    return STEPS[step] * unit;
}

double round_down(double number)
{
    const double unit = pow(10, floor(log10(number)));
    size_t step = COUNT_OF(STEPS) - 1;
    while (step && STEPS[step] * unit > number)
        step--;
    return STEPS[step] * unit;
}

const char *bound_text(Arena *arena, double bound)
{
    return bound == floor(bound) && fabs(bound) < 1e15
               ? number_text(arena, number_integer((int64_t)bound))
               : number_text_to(arena, bound, 6);
}
