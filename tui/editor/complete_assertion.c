/* Completion that lets a rule be picked from lists: its metric, column and relation in turn. */
#include "tui/editor/candidates.h"

#include <string.h>

typedef struct Word {
    const char *label, *meaning;
    const char *rest; /* what is typed after the label and a space */
} Word;

static const Word openings[] = {
    {"change", "a metric, less its previous result", "for "},
    {"change percent", "the same, in percent", "for "},
    {"change 7 days ago", "a metric, less that day's result", "for "},
    {"change avg", "a metric, less its recent mean", "last 7 days for "},
    {"anomaly detection", "a metric outside its usual band", "for "},
};

static const Word relations[] = {
    {"=", "equals", ""},
    {">", "is more than", ""},
    {">=", "is at least", ""},
    {"<", "is less than", ""},
    {"<=", "is at most", ""},
    {"!=", "differs from", ""},
    {"between", "A and B, both included", ""},
    {"not between", "A and B", ""},
};

static const Word links[] = {
    {"for", "", ""}, {"and", "", ""}, {"percent", "", ""}, {"days ago", "", ""}};

static void offer_words(Candidates *candidates, const char *before, const Word *words, size_t count)
{
    Arena *arena = candidates->arena;
    for (const Word *word = words; word < words + count; word++) {
        const char *label = arena_printf(arena, "%s%s", before, word->label);
        const char *text = arena_printf(arena, "%s %s", label, word->rest);
        candidates_offer(candidates, (Candidate){CANDIDATE_KEYWORD, label + (*label == ' '), text,
                                                 word->meaning});
    }
}

static void offer_metrics(Candidates *candidates, const Assertion *assertion, const char *rest)
{
    for (const Metric *metric = metrics; metric < metrics + metric_count; metric++) {
        const char *after = *rest ? "" : metric->arguments == ARGUMENTS_NONE ? " " : "(";
        candidates_offer(candidates,
                         (Candidate){CANDIDATE_FUNCTION, metric->name,
                                     arena_printf(candidates->arena, "%s%s", metric->name, after),
                                     metric->summary});
    }
    if (assertion->baseline.kind == BASELINE_NONE)
        offer_words(candidates, "", openings, COUNT_OF(openings));
    if (!*candidates->ranking.typed)
        candidates_offer(candidates, (Candidate){CANDIDATE_FUNCTION, "my_metric", "my_metric ",
                                                 custom_metric.summary});
}

static void offer_columns(Candidates *candidates, const Metric *metric, const char *rest)
{
    const Target *target = candidates->context->target;
    if (!target || !target->table)
        return;
    bool has_fraction = metric && metric->arguments == ARGUMENTS_COLUMN_AND_FRACTION;
    const char *after = *rest ? "" : has_fraction ? ", 0.95) " : ") ";
    Arena *arena = candidates->arena;
    FOR_EACH (column, &target->table->columns) {
        const char *text =
            arena_printf(arena, "%s%s", assertion_spell_column(arena, column->name), after);
        if (!column->hidden)
            candidates_offer(candidates,
                             (Candidate){CANDIDATE_COLUMN, column->name, text, column->type});
    }
}

static bool is_word_byte(char byte)
{
    return byte && !strchr(" \t\n(),<>=!", byte);
}

Completion complete_assertion(Arena *arena, const CompletionContext *context)
{
    const char *text = context->text;
    Diagnostics shown_elsewhere = {.arena = arena};
    const Phrase *before = phrase_new(arena, "", arena_copy(arena, text, context->cursor));
    Assertion assertion = assertion_parse(arena, before, &shown_elsewhere);
    bool is_begun = assertion.typing.end > assertion.typing.start;
    Span word = {is_begun ? assertion.typing.start : context->cursor, context->cursor};
    while (is_word_byte(text[word.end]))
        word.end++;

    Candidates candidates = candidates_start(arena, context, word);
    const char *space = word.start && text[word.start - 1] != ' ' ? " " : "";
    if (assertion.expected == EXPECTED_METRIC)
        offer_metrics(&candidates, &assertion, text + word.end);
    else if (assertion.expected == EXPECTED_COLUMN)
        offer_columns(&candidates, assertion.metric, text + word.end);
    else if (assertion.expected == EXPECTED_RELATION)
        offer_words(&candidates, space, relations, COUNT_OF(relations));
    else if (assertion.expected == EXPECTED_KEYWORD)
        offer_words(&candidates, space, links, COUNT_OF(links));
    else if (assertion.expected == EXPECTED_NUMBER)
        offer_variables(&candidates, true);
    return ranking_finish(&candidates.ranking);
}

void offer_thresholds(Candidates *candidates)
{
    const Rule *rule = (const Rule *)candidates->context->item;
    if (!rule || rule->assertion.metric != metric_find("schema")) {
        bool is_bare = *candidates->ranking.typed && !strchr("wW", *candidates->ranking.typed);
        offer_words(candidates, is_bare ? "" : "when ", relations, COUNT_OF(relations));
        return;
    }
    for (const SchemaChangeName *change = schema_change_names; change->words; change++) {
        const char *text = arena_printf(candidates->arena, "when %s", change->words);
        candidates_offer(candidates, (Candidate){CANDIDATE_KEYWORD, text, text, ""});
    }
}
