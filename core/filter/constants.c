/* Turning tokens into values and names. A placeholder is filled in after the text was cut into
 * tokens, and its value is never scanned, which is why no value can change the shape of the SQL. */
#include "core/filter/parser.h"

#include "core/base/text.h"
#include "core/db/sql.h"

#include <string.h>

enum { MOST_FILLED_MIB = 8 };

/* The inside of a token, filled in. */
typedef struct Filled {
    const char *text;
    bool is_sole; /* one placeholder is all there is */
    Filling sole;
    bool has_time_expression;
} Filled;

void parser_substitute(Parser *parser, Span span, const char *shown)
{
    LIST_PUSH(parser->arena, &parser->filter->substitutions, (Substitution){span, shown});
}

static Filling evaluate(Parser *parser, const Placeholder *placeholder)
{
    Filling filling;
    if (!placeholder_evaluate(parser->arena, parser->filter->phrase, placeholder, parser->scope,
                              &filling, &parser->filter->uses, parser->diagnostics)) {
        parser->has_gap = true;
        return (Filling){.text = ""};
    }
    if (placeholder->kind == PLACEHOLDER_OFFSET)
        LIST_PUSH(parser->arena, &parser->offsets, placeholder->inside);
    parser->filled_bytes += strlen(filling.text);
    if (parser->filled_bytes > (size_t)MOST_FILLED_MIB << 20) {
        parser_fail(parser, placeholder->span,
                    "the values of the placeholders are over the limit of %d MiB", MOST_FILLED_MIB);
        filling.text = "";
    }
    return filling;
}

static Filled fill(Parser *parser, const Token *token)
{
    const Span inside = token_inside(token);
    Filled filled = {0};
    Buffer out = {0};
    Span rest = inside;
    Placeholder placeholder;
    while (token->has_placeholder && placeholder_within(parser->text, rest, &placeholder)) {
        token_add_unquoted(&out, parser->text, (Span){rest.start, placeholder.span.start},
                           token->quote);
        const Filling filling = evaluate(parser, &placeholder);
        buffer_add(&out, filling.text);
        filled.has_time_expression |= placeholder.kind != PLACEHOLDER_VARIABLE;
        filled.is_sole =
            placeholder.span.start == inside.start && placeholder.span.end == inside.end;
        filled.sole = filling;
        rest.start = placeholder.span.end;
    }
    token_add_unquoted(&out, parser->text, rest, token->quote);
    filled.text = buffer_finish(&out, parser->arena);
    return filled;
}

static bool is_rows(const Parser *parser, const Token *token)
{
    return parser->filter->kind == FILTER_QUERY && token->has_placeholder &&
           text_is_name(parser->text + token->span.start, token->span.end - token->span.start,
                        ROWS_NAME) &&
           text_starts_with(parser->text + token->span.start, ROWS_NAME);
}

bool parser_at_rows(const Parser *parser)
{
    return is_rows(parser, parser_peek(parser, 0));
}

const char *parse_name(Parser *parser, const char *what)
{
    const Token *token = parser_peek(parser, 0);
    if (token->kind != TOKEN_PLACEHOLDER && !token_is_string(token) &&
        !token_is_name(parser->text, token)) {
        parser_expected(parser, what);
        return "";
    }
    parser_take(parser);
    if (is_rows(parser, token))
        return ROWS_NAME;
    const char *name = fill(parser, token).text;
    if (token->has_placeholder)
        parser_substitute(parser, token->span, sql_name_as_typed(parser->arena, name));
    return name;
}

static void make_number(Parser *parser, Node *node, const char *text)
{
    text += strspn(text, " \t\r\n\f\v+");
    node->kind = NODE_NUMBER;
    node->yield = YIELD_NUMBER;
    node->text = arena_copy(parser->arena, text, strspn(text, "0123456789.eE+-"));
    if (node->text[0] == '-')
        node->precedence = PRECEDENCE_UNARY;
}

static void make_string(Parser *parser, Node *node, const Token *token, const Filled *filled)
{
    node->kind = NODE_STRING;
    node->text = filled->text;
    if (parser->filter->is_native && !token->has_placeholder)
        return;
    const size_t length = strlen(filled->text);
    const bool may_be_compact =
        filled->is_sole ? filled->sole.is_date : filled->has_time_expression;
    Moment moment;
    if (moment_parse_iso(filled->text, length, &moment) ||
        (may_be_compact && moment_parse_compact(filled->text, length, &moment))) {
        Date *date = ARENA_NEW(parser->arena, Date);
        *date = (Date){moment, moment_instant(&moment, parser->scope->zone)};
        node->kind = NODE_DATE;
        node->date = date;
    }
}

/* "--" would start a comment. */
static const char *shown_number(const Parser *parser, const Node *node)
{
    const size_t start = node->span.start;
    if (node->text[0] == '-' && start && parser->text[start - 1] == '-')
        return arena_printf(parser->arena, "(%s)", node->text);
    return node->text;
}

Node *constant_of(Parser *parser, const Token *token)
{
    Node *node = node_new(parser, NODE_PIECES, PRECEDENCE_PRIMARY, token->span.start);
    node->span = token->span;
    const Filled filled = fill(parser, token);
    const Binding *binding = filled.is_sole ? filled.sole.binding : NULL;
    const char *shown;
    if (binding && binding->type == VARIABLE_NUMBER) {
        make_number(parser, node, binding->text);
        shown = shown_number(parser, node);
    } else if (binding && binding->type == VARIABLE_BOOLEAN && token->kind == TOKEN_PLACEHOLDER) {
        shown = binding->number.integer ? "TRUE" : "FALSE";
        node->yield = YIELD_NUMBER;
        /* To SQLite, TRUE is a column if there is one of that name. */
        node_add_text(parser, node, binding->number.integer ? "1" : "0");
    } else {
        make_string(parser, node, token, &filled);
        if (token->quote && !token->has_placeholder)
            return node;
        shown = sql_string(parser->arena, filled.text);
    }
    parser_substitute(parser, token->span, shown);
    return node;
}

static Node *blob_of(Parser *parser, const Token *token)
{
    const char *digits = fill(parser, token).text;
    if (digits[strspn(digits, "0123456789abcdefABCDEF")] || strlen(digits) % 2)
        parser_refuse(parser, token->span, "a blob is written as pairs of hexadecimal digits");
    Node *node = node_new(parser, NODE_PIECES, PRECEDENCE_PRIMARY, token->span.start);
    const char *sql = arena_printf(parser->arena, "x%s", sql_string(parser->arena, digits));
    node_add_text(parser, node, sql);
    parser_substitute(parser, token->span, sql);
    return node_finish(parser, node);
}

Node *parse_constant(Parser *parser)
{
    if (parser_peek(parser, 0)->is_open)
        parser_expected(parser, "a value");
    if (parser_at_rows(parser))
        parser_fail(parser, parser_peek(parser, 0)->span, "%s belongs after FROM or JOIN",
                    ROWS_NAME);
    const Token *token = parser_take(parser);
    if (token->kind == TOKEN_BLOB)
        return blob_of(parser, token);
    if (token->kind != TOKEN_NUMBER)
        return constant_of(parser, token);
    Node *node = node_new(parser, NODE_NUMBER, PRECEDENCE_PRIMARY, token->span.start);
    node->yield = YIELD_NUMBER;
    node->text = filter_typed_part(parser->arena, parser->filter, token->span);
    return node_finish(parser, node);
}

void check_remaining_placeholders(Parser *parser)
{
    for (size_t i = parser->next + 1; i < parser->tokens.count; i++) {
        const Token *token = &parser->tokens.items[i];
        if (token->has_placeholder && !token->is_open && !is_rows(parser, token))
            fill(parser, token);
    }
}
