/* Which checks share a pass, and why a filter left no rows. */
#include "core/scan/measure.h"

#include "core/base/map.h"
#include "core/scan/pass.h"
#include "core/scan/sieve.h"

enum { MOST_SEPARATE_PASSES = 32 };

typedef LIST(Pass) Passes;

static Pass pass_for(const Measuring *measuring, const BoundFilter *rule_filter)
{
    Pass pass = {.measuring = measuring, .has_rule_filter = rule_filter};
    pass.selection.within = measuring->within;
    selection_add(measuring->scan->arena, &pass.selection, measuring->target->filter);
    selection_add(measuring->scan->arena, &pass.selection, rule_filter);
    return pass;
}

static Passes pass_for_each_filter(const Measuring *measuring, const Questions *questions)
{
    Arena *arena = measuring->scan->arena;
    Passes passes = {0};
    Map filters = {0};
    FOR_EACH (question, questions) {
        const BoundFilter *filter = question->check->filter;
        const size_t index = map_intern(arena, &filters, filter ? filter->test : "", passes.count);
        if (index == MOST_SEPARATE_PASSES)
            return (Passes){0};
        if (index >= passes.count)
            LIST_PUSH(arena, &passes, pass_for(measuring, filter));
        LIST_PUSH(arena, &passes.items[index].questions, *question);
    }
    return passes;
}

static bool only_counts_table(const Pass *pass)
{
    FOR_EACH (question, &pass->questions)
        if (question->check->columns.count || question->check->condition)
            return false;
    return !pass->selection.test;
}

/* A pass for each rule filter, if there is just one or indexes make them all short; else one. */
static Passes arrange_passes(const Measuring *measuring, const Questions *questions)
{
    const Scan *scan = measuring->scan;
    Pass shared = pass_for(measuring, NULL);
    shared.questions = *questions;
    shared.shortcut = shortcut_find(scan, &shared.selection);

    Passes passes = pass_for_each_filter(measuring, questions);
    const double affordable = MIN(shared.shortcut.share, WIDEST_SHORTCUT);
    double share = 0;
    FOR_EACH (pass, &passes) {
        pass->shortcut =
            pass->has_rule_filter ? shortcut_find(scan, &pass->selection) : shared.shortcut;
        share += only_counts_table(pass) ? 0 : pass->shortcut.share;
        if (share >= affordable)
            break;
    }
    if (passes.count != 1 && (!passes.count || share >= affordable)) {
        passes.count = 0;
        LIST_PUSH(scan->arena, &passes, shared);
    }
    return passes;
}

/* For a pass that had no rows at all. */
static void blame_term(const Pass *pass)
{
    const Scan *scan = pass->measuring->scan;
    const size_t terms = pass->selection.terms.count;
    size_t blamed = 0;
    Failure failure = {0};
    if (terms > 1) {
        Selection earlier = selection_prefix(scan->arena, &pass->selection, terms - 1);
        earlier.within = NULL;
        Sieve sieve = {.selection = &earlier, .counts = ARENA_ARRAY(scan->arena, int64_t, terms)};
        failure = sieve_run(scan, &sieve);
        while (sieve.counts[blamed])
            blamed++;
    }
    const BoundFilter *dataset = pass->measuring->target->filter;
    FOR_EACH (question, &pass->questions) {
        Measurement *measurement = question->measurement;
        measurement->empty_term = pass->selection.terms.items[blamed].text;
        measurement->dataset_is_empty = dataset && blamed < dataset->terms.count;
        if (failure.message)
            *measurement = (Measurement){.error = failure.message};
    }
}

void measure_checks(const Measuring *measuring, const Questions *questions)
{
    if (!questions->count)
        return;
    const Passes passes = arrange_passes(measuring, questions);
    FOR_EACH (pass, &passes)
        if (pass_run(pass) == PASS_FOUND_NO_ROWS && pass->selection.test)
            blame_term(pass);
}
