#include "core/filter/parser.h"

#include <string.h>

enum { LONGEST_FILTER = 1 << 20 };

static bool is_acceptable(const Phrase *phrase, Diagnostics *diagnostics)
{
    const size_t length = strlen(phrase->text);
    if (phrase->length > LONGEST_FILTER)
        diagnose(diagnostics, LEVEL_ERROR, phrase, (Span){0, 0},
                 "this SQL is over the limit of 1 MiB");
    else if (length < phrase->length)
        diagnose(diagnostics, LEVEL_ERROR, phrase, (Span){length, length + 1},
                 "SQL cannot hold a NUL character; write char(0)");
    else
        return true;
    return false;
}

static void open_own_block(Parser *parser)
{
    FromItem *table = ARENA_NEW(parser->arena, FromItem);
    table->is_own = true;
    parser->block = ARENA_NEW(parser->arena, SelectBlock);
    LIST_PUSH(parser->arena, &parser->block->from, table);
    parser->filter->own_block = parser->block;
}

static Node *parse_condition(Parser *parser)
{
    const Token *first = parser_peek(parser, 0);
    if (parser_at(parser, "WHERE"))
        parser_fail(parser, first->span, "a filter is only the condition; leave out WHERE")->fix =
            (Fix){{first->span.start, first[1].span.start}, ""};
    else if (parser_at(parser, "SELECT"))
        parser_fail(parser, first->span,
                    "a filter is not a whole query; write only what would follow WHERE");
    Node *path = parser->filter->is_native ? NULL : try_partition_path(parser);
    return path ? path : parse_expression(parser);
}

static Node *parse_root(Parser *parser)
{
    if (parser->filter->kind != FILTER_QUERY) {
        open_own_block(parser);
        return parser->filter->kind == FILTER_CONDITION ? parse_condition(parser)
                                                        : parse_expression(parser);
    }
    const Token *first = parser_peek(parser, 0);
    if (!parser_at_query(parser, 0) && !parser_at_subquery(parser) &&
        parser_peek(parser, 1)->kind != TOKEN_END)
        parser_fail(parser, first->span, "a query can only read, so it starts with SELECT or WITH");
    return parse_query(parser);
}

/* From the first token or comment to the last. */
static Span trimmed(const Phrase *phrase)
{
    Span span = {token_scan(phrase->text, phrase->length, 0).span.start, phrase->length};
    while (span.end > span.start && strchr(" \t\r\n", phrase->text[span.end - 1]))
        span.end--;
    return span;
}

const Filter *filter_parse(Arena *arena, const Phrase *phrase, FilterKind kind, const Scope *scope,
                           Diagnostics *diagnostics)
{
    if (!is_acceptable(phrase, diagnostics))
        return NULL;
    const size_t errors = diagnostics->errors;
    const size_t start =
        kind == FILTER_CONDITION ? native_prefix_length(phrase->text, phrase->length) : 0;
    Filter *filter = ARENA_NEW(arena, Filter);
    *filter = (Filter){.phrase = phrase, .kind = kind, .is_native = start > 0, .zone = scope->zone};
    Parser parser = {
        .arena = arena,
        .filter = filter,
        .text = phrase->text,
        .scope = scope,
        .diagnostics = diagnostics,
        .tokens = tokens_scan(arena, phrase->text, phrase->length, start),
    };
    filter->root = parse_root(&parser);
    parser_expect_end(&parser);
    if (parser.failed)
        check_remaining_placeholders(&parser);
    check_offsets(&parser);
    if (diagnostics->errors > errors || parser.has_gap)
        return NULL;
    filter->text = filter_filled_part(arena, filter, trimmed(phrase));
    return filter;
}
