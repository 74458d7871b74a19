#include "tui/editor/colours.h"

#include "core/filter/highlight.h"
#include "core/template/placeholder.h"
#include "tui/editor/form.h"

#include <string.h>

static StyledSpans colour_sql(Arena *arena, const char *text)
{
    static const Role roles[] = {
        [HIGHLIGHT_KEYWORD] = ROLE_KEYWORD,   [HIGHLIGHT_NAME] = ROLE_TEXT,
        [HIGHLIGHT_FUNCTION] = ROLE_FUNCTION, [HIGHLIGHT_STRING] = ROLE_STRING,
        [HIGHLIGHT_NUMBER] = ROLE_NUMBER,     [HIGHLIGHT_OPERATOR] = ROLE_TEXT,
        [HIGHLIGHT_VARIABLE] = ROLE_VARIABLE, [HIGHLIGHT_TIME] = ROLE_VARIABLE,
        [HIGHLIGHT_COMMENT] = ROLE_COMMENT,   [HIGHLIGHT_INVALID] = ROLE_ERROR,
    };
    StyledSpans spans = {0};
    Highlights highlights = filter_highlight(arena, text);
    FOR_EACH (highlight, &highlights)
        LIST_PUSH(arena, &spans, (StyledSpan){highlight->span, roles[highlight->kind]});
    return spans;
}

static StyledSpans colour_assertion(Arena *arena, const char *text)
{
    static const Role roles[] = {
        [PART_KEYWORD] = ROLE_KEYWORD, [PART_METRIC] = ROLE_FUNCTION, [PART_COLUMN] = ROLE_TEXT,
        [PART_OPERATOR] = ROLE_TEXT,   [PART_NUMBER] = ROLE_NUMBER,
    };
    Diagnostics shown_elsewhere = {.arena = arena};
    Parts parts = assertion_parse(arena, phrase_new(arena, "", text), &shown_elsewhere).parts;
    StyledSpans spans = {0};
    FOR_EACH (part, &parts) {
        Placeholder placeholder;
        bool is_filled = placeholder_at(text, part->span.end, part->span.start, &placeholder);
        LIST_PUSH(arena, &spans,
                  (StyledSpan){part->span, is_filled ? ROLE_VARIABLE : roles[part->kind]});
    }
    return spans;
}

static StyledSpans colour_placeholders(Arena *arena, const char *text)
{
    StyledSpans spans = {0};
    size_t length = strlen(text);
    for (size_t at = 0; at < length;) {
        Placeholder placeholder;
        bool found = placeholder_at(text, length, at, &placeholder);
        if (found)
            LIST_PUSH(arena, &spans, (StyledSpan){placeholder.span, ROLE_VARIABLE});
        at = found ? placeholder.span.end : at + 1;
    }
    return spans;
}

StyledSpans colours_of_field(Arena *arena, const Field *field, const char *text)
{
    if (field_is_sql(field))
        return colour_sql(arena, text);
    if (field->content == CONTENT_ASSERTION)
        return colour_assertion(arena, text);
    return field_takes_placeholders(field) ? colour_placeholders(arena, text) : (StyledSpans){0};
}
