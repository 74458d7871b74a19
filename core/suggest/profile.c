#include "core/suggest/profile.h"

#include "core/base/text.h"
#include "core/suggest/proposal.h"
#include "core/suggest/writing.h"

#include <string.h>

typedef LIST(Probe *) Probes;

static const char *probe_key(Arena *arena, const Suggestion *rule, const char *within)
{
    Buffer key = {0};
    buffer_printf(&key, "%s\n%s", within ? within : "", rule->assertion);
    FOR_EACH (value, &rule->keys) {
        buffer_printf(&key, "\n%s", field_name(arena, value->field));
        FOR_EACH (text, &value->texts)
            buffer_add_quoted(&key, *text, '"');
    }
    return buffer_finish(&key, arena);
}

Figure profile_ask_within(Profile *profile, const Suggestion *rule, const char *filter)
{
    Arena *arena = profile->arena;
    const char *identity = probe_key(arena, rule, filter);
    if (!text_is_writable(identity, strlen(identity)))
        return (Figure){0};
    const size_t index = map_intern(arena, &profile->probe_keys, identity, profile->probes.count);
    if (index < profile->probes.count)
        return profile->probes.items[index].figure;
    Probe probe = {*rule, .within = filter};
    probe.rule.keys = (FieldValues){0};
    FOR_EACH (key, &rule->keys)
        LIST_PUSH(arena, &probe.rule.keys, *key);
    if (rule->metric->takes & METRIC_KEY_FILTER) {
        probe.rule.assertion = arena_printf(arena, "%s >= 0%s", rule->assertion,
                                            rule->metric->unit == UNIT_SECONDS ? "s" : "");
        rule_set(arena, &probe.rule, "onEmpty", "evaluate");
    }
    LIST_PUSH(arena, &profile->probes, probe);
    return probe.figure;
}

Figure profile_ask(Profile *profile, const Suggestion *rule)
{
    return profile_ask_within(profile, rule, NULL);
}

static bool is_same_filter(const char *one, const char *other)
{
    return one && other ? text_equal(one, other) : one == other;
}

static Probes take_open(Arena *arena, const Profile *profile)
{
    Probes open = {0};
    FOR_EACH (probe, &profile->probes) {
        if (probe->was_tried ||
            (open.count && !is_same_filter(probe->within, open.items[0]->within)))
            continue;
        probe->was_tried = true;
        LIST_PUSH(arena, &open, probe);
    }
    return open;
}

static const Monitor *reload(Arena *arena, const Profile *profile, const char *text)
{
    Diagnostics ignored = {.arena = arena};
    return monitor_load(arena, phrase_new(arena, "", text)->source, profile->job->monitor->path,
                        &ignored);
}

/* The user's own monitor with the probes added, so that all else in it applies as it will later. */
static Edited trial_text(Arena *arena, const Profile *profile, const Probes *probes)
{
    const Dataset *dataset = profile->target->dataset;
    const char *within = probes->items[0]->within;
    if (within) {
        const Edited filtered =
            edit_text(arena, &dataset->item, field_find(ITEM_DATASET, "filter"), within);
        if (!filtered.text)
            return filtered;
        dataset = reload(arena, profile, filtered.text)->datasets.items[dataset->item.index];
    }
    Suggestions rules = {0};
    FOR_EACH (probe, probes)
        LIST_PUSH(arena, &rules, (*probe)->rule);
    return suggestions_add(arena, dataset, &rules);
}

/* Leaves the job with one target, and that with the last `count` rules that were added for it. */
static void narrow(Job *job, size_t index, size_t count)
{
    Target *target = job->targets.items += index;
    job->targets.count = job->targets.capacity = 1;
    const Rules *place = suggestions_place(target->dataset);
    const size_t first = place->items[place->count - count]->number;
    size_t kept = 0;
    FOR_EACH (check, &target->checks)
        if (check->rule->number >= first && check->rule->number < first + count)
            target->checks.items[kept++] = *check;
    target->checks.count = kept;
}

static bool is_warned_of(const Result *result, const Diagnostics *diagnostics)
{
    const Phrase *filter = result->check->rule->rule->filter;
    FOR_EACH (diagnostic, diagnostics)
        if (filter && diagnostic->phrase && text_equal(diagnostic->phrase->text, filter->text))
            return true;
    return false;
}

/* Gives NULL, or why the table could not be read at all. */
static const char *run_trial(Arena *arena, const Profile *profile, const Probes *probes,
                             const Inputs *inputs, const RunOptions *options)
{
    const Edited edited = trial_text(arena, profile, probes);
    if (!edited.text)
        return edited.refusal;
    Diagnostics diagnostics = {.arena = arena};
    Job *job = job_bind(arena, reload(arena, profile, edited.text), inputs, &diagnostics);
    narrow(job, (size_t)(profile->target - profile->job->targets.items), probes->count);
    const Outcome *outcome = run_job(arena, job, options, &diagnostics);
    for (size_t i = 0; i < outcome->results.count; i++) {
        const Result *result = &outcome->results.items[i];
        if (result->status == STATUS_ERROR &&
            result->check->rule->metric == metric_find("row_count"))
            return result->notes.items[0];
        probes->items[i]->figure =
            (Figure){result->status != STATUS_ERROR && !is_warned_of(result, &diagnostics),
                     number_as_double(result->value), result->rows};
    }
    return cancel_reason(options->cancel);
}

bool profile_measure(Profile *profile, const Inputs *inputs, const RunOptions *options)
{
    Arena *arena = arena_new();
    const Probes probes = take_open(arena, profile);
    const char *error = probes.count ? run_trial(arena, profile, &probes, inputs, options) : NULL;
    profile->advice.error = error ? arena_strdup(profile->arena, error) : NULL;
    arena_free(arena);
    return probes.count && !error;
}
