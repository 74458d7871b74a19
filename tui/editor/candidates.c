#include "tui/editor/candidates.h"

#include "core/template/time_expression.h"
#include "tui/editor/form.h"

#include <string.h>

Candidates candidates_start(Arena *arena, const CompletionContext *context, Span span)
{
    size_t end = MIN(MAX(context->cursor, span.start), span.end);
    const char *typed = arena_copy(arena, context->text + span.start, end - span.start);
    return (Candidates){arena, context, {arena, typed, .completion.span = span}};
}

void candidates_offer(Candidates *candidates, Candidate candidate)
{
    ranking_offer(&candidates->ranking, candidate.label, true, candidate);
}

/* Those in words come first, as they explain themselves. */
static void offer_times(Candidates *candidates, VariableType type)
{
    Arena *arena = candidates->arena;
    const Scope *scope = &candidates->context->analysis->job->scope;
    Diagnostics unfit = {.arena = arena};
    for (const char *opening = "{$"; *opening; opening++) {
        for (size_t i = 0; i < time_example_count; i++) {
            const char *text = time_examples[i].text;
            Binding value = {.name = "", .type = type};
            if (*text == *opening &&
                binding_assign(arena, &value, phrase_new(arena, "", text), true, scope, &unfit))
                candidates_offer(candidates, (Candidate){CANDIDATE_TIME, text, text, value.text});
        }
    }
}

void offer_dates(Candidates *candidates)
{
    offer_times(candidates, VARIABLE_DATE);
}

void offer_variables(Candidates *candidates, bool numbers_only)
{
    FOR_EACH (binding, &candidates->context->analysis->job->scope.bindings) {
        const char *use = arena_printf(candidates->arena, "${%s}", binding->name);
        const char *detail = binding->text ? binding->text : variable_type_names[binding->type];
        if (!numbers_only || binding->type == VARIABLE_NUMBER)
            candidates_offer(candidates, (Candidate){CANDIDATE_VARIABLE, use, use, detail});
    }
}

/* Where a placeholder that is still open at the cursor starts; the cursor if there is none. */
static size_t placeholder_start(const char *text, size_t cursor)
{
    size_t start = cursor;
    while (start && !strchr("${}]", text[start - 1]))
        start--;
    if (!start || !strchr("${", text[start - 1]))
        return cursor;
    while (start && text[start - 1] == '{')
        start--;
    return start && text[start - 1] == '$' ? start - 1 : start;
}

bool complete_placeholder(Arena *arena, const CompletionContext *context, Completion *completion)
{
    size_t start = placeholder_start(context->text, context->cursor);
    /* A regex has its own use for `$` and `{`. */
    if (start == context->cursor || !field_takes_placeholders(context->field) ||
        context->field->content == CONTENT_REGEX)
        return false;
    Candidates candidates = candidates_start(arena, context, (Span){start, context->cursor});
    Content content = context->field->content;
    if (context->field->item != ITEM_VARIABLE)
        offer_variables(&candidates, false);
    if (content != CONTENT_ASSERTION && content != CONTENT_THRESHOLD)
        offer_times(&candidates, VARIABLE_STRING);
    *completion = candidates.ranking.completion;
    return true;
}
