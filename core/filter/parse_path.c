/* Partition paths: dt=$[yyyymmdd]/hh=07 stands for dt = '...' AND hh = '07'. */
#include "core/filter/parser.h"

#include <string.h>

typedef struct PathStep {
    Token name, value;
} PathStep;

typedef LIST(PathStep) PathSteps;

/* A value is a string in quotes, or everything up to the next "/". */
static Token scan_value(const char *text, size_t end, size_t at)
{
    if (text[at] == '\'')
        return token_scan(text, end, at);
    Token value = {.kind = TOKEN_STRING, .span = {at, at}};
    while (at < end && !strchr("/='\"()<> \t\r\n", text[at])) {
        Placeholder placeholder;
        const bool is_placeholder = placeholder_at(text, end, at, &placeholder);
        value.has_placeholder |= is_placeholder;
        at = is_placeholder ? placeholder.span.end : at + 1;
    }
    value.span.end = at;
    return value;
}

/* False unless the whole text is steps. */
static bool scan_steps(const Parser *parser, PathSteps *steps)
{
    const char *text = parser->text;
    const size_t length = parser->filter->phrase->length;
    for (size_t at = parser_start(parser);;) {
        const Token name = token_scan(text, length, at);
        if (name.span.start != at || !token_is_name(text, &name) || text[name.span.end] != '=')
            return false;
        const Token value = scan_value(text, length, name.span.end + 1);
        if (value.is_open || value.span.start == value.span.end)
            return false;
        LIST_PUSH(parser->arena, steps, (PathStep){name, value});
        at = value.span.end;
        if (text[at] != '/')
            return steps->count > 1 && token_scan(text, length, at).kind == TOKEN_END;
        at++;
    }
}

static Node *parse_step(Parser *parser, const PathStep *step)
{
    const Node *column = parse_column(parser);
    parser_substitute(parser, (Span){step->name.span.end, step->value.span.start}, " = ");
    return comparison_new(parser, column, COMPARE_EQUAL, constant_of(parser, &step->value));
}

Node *try_partition_path(Parser *parser)
{
    PathSteps steps = {0};
    if (!scan_steps(parser, &steps))
        return NULL;
    parser->filter->is_path = true;
    Node *path = node_new(parser, NODE_AND, PRECEDENCE_AND, parser_start(parser));
    /* The names are all that the parser has left to read. */
    const Token end = parser->tokens.items[parser->tokens.count - 1];
    parser->tokens.count = 0;
    FOR_EACH (step, &steps)
        LIST_PUSH(parser->arena, &parser->tokens, step->name);
    LIST_PUSH(parser->arena, &parser->tokens, end);
    FOR_EACH (step, &steps) {
        if (step != steps.items)
            parser_substitute(parser, (Span){path->span.end, step->name.span.start}, " AND ");
        node_add(parser, path, "", parse_step(parser, step), PRECEDENCE_AND);
        path->span.end = step->value.span.end;
    }
    return path;
}
