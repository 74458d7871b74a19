#include "core/filter/highlight.h"

#include "core/filter/token.h"

#include <string.h>

/* Keywords that are not reserved. */
static const char *const keywords[] = {"ANY",
                                       "ASC",
                                       "BOTH",
                                       "BY",
                                       "CROSS",
                                       "CURRENT_DATE",
                                       "CURRENT_TIME",
                                       "CURRENT_TIMESTAMP",
                                       "DESC",
                                       "END",
                                       "FALSE",
                                       "FOR",
                                       "FULL",
                                       "GLOB",
                                       "INNER",
                                       "INTERVAL",
                                       "LEADING",
                                       "LEFT",
                                       "LIKE",
                                       "MATCH",
                                       "NATURAL",
                                       "OFFSET",
                                       "OUTER",
                                       "OVER",
                                       "PARTITION",
                                       "RECURSIVE",
                                       "REGEXP",
                                       "RIGHT",
                                       "RLIKE",
                                       "SOME",
                                       "TRAILING",
                                       "TRUE",
                                       "WINDOW",
                                       "WITH",
                                       NULL};

static void add(Arena *arena, Highlights *highlights, Span span, HighlightClass kind)
{
    if (span.start < span.end)
        LIST_PUSH(arena, highlights, (Highlight){span, kind});
}

static HighlightClass word_class(const char *text, const Token *word, const Token *before,
                                 const Token *after)
{
    static const char *const units[] = {"YEAR", "MONTH",  "WEEK",   "DAY",
                                        "HOUR", "MINUTE", "SECOND", NULL};
    static const char *const types[] = {"DATE", "TIMESTAMP", NULL};
    if (token_is(text, before, "."))
        return HIGHLIGHT_NAME;
    const bool is_unit = before->kind == TOKEN_STRING && token_is_any(text, word, units);
    const bool is_type = after->kind == TOKEN_STRING && token_is_any(text, word, types);
    if (is_unit || is_type || token_is_reserved(text, word) || token_is_any(text, word, keywords))
        return HIGHLIGHT_KEYWORD;
    return token_is(text, after, "(") ? HIGHLIGHT_FUNCTION : HIGHLIGHT_NAME;
}

static void add_token(Arena *arena, Highlights *highlights, const char *text, const Token *token,
                      HighlightClass kind)
{
    Span rest = token->span;
    Placeholder placeholder;
    while (token->has_placeholder && placeholder_within(text, rest, &placeholder)) {
        add(arena, highlights, (Span){rest.start, placeholder.span.start}, kind);
        add(arena, highlights, placeholder.span,
            placeholder.kind == PLACEHOLDER_VARIABLE ? HIGHLIGHT_VARIABLE : HIGHLIGHT_TIME);
        rest.start = placeholder.span.end;
    }
    add(arena, highlights, rest, kind);
}

Highlights filter_highlight(Arena *arena, const char *text)
{
    static const HighlightClass classes[] = {
        [TOKEN_NAME] = HIGHLIGHT_NAME,       [TOKEN_PLACEHOLDER] = HIGHLIGHT_VARIABLE,
        [TOKEN_STRING] = HIGHLIGHT_STRING,   [TOKEN_NUMBER] = HIGHLIGHT_NUMBER,
        [TOKEN_BLOB] = HIGHLIGHT_STRING,     [TOKEN_SYMBOL] = HIGHLIGHT_OPERATOR,
        [TOKEN_COMMENT] = HIGHLIGHT_COMMENT, [TOKEN_INVALID] = HIGHLIGHT_INVALID,
    };
    const size_t length = strlen(text), start = native_prefix_length(text, length);
    Highlights highlights = {0};
    add(arena, &highlights, (Span){token_scan(text, length, 0).span.start, start},
        HIGHLIGHT_KEYWORD);
    Token before = {0};
    for (Token token = token_scan(text, length, start); token.kind != TOKEN_END;) {
        const Token after = token_scan(text, length, token.span.end);
        add_token(arena, &highlights, text, &token,
                  token.kind == TOKEN_WORD ? word_class(text, &token, &before, &after)
                                           : classes[token.kind]);
        before = token;
        token = after;
    }
    return highlights;
}
