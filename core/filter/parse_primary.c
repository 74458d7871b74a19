/* The values that operators work on. */
#include "core/filter/parser.h"

#include "core/base/text.h"

static void check_aggregated(Parser *parser, const ColumnName *column)
{
    if (parser->filter->kind == FILTER_EXPRESSION && column->block == parser->filter->own_block &&
        !parser->aggregates && !column->is_truth)
        parser_refuse(parser, column->span,
                      "an expression gives one value for all rows, so \"%s\" belongs inside an "
                      "aggregate such as sum() or max()",
                      column->name)
            ->unfinished = parser_peek(parser, 0)->kind == TOKEN_END;
}

Node *parse_column(Parser *parser)
{
    Node *node = node_new(parser, NODE_COLUMN, PRECEDENCE_PRIMARY, parser_start(parser));
    ColumnName *column = ARENA_NEW(parser->arena, ColumnName);
    column->is_truth = parser_at(parser, "TRUE") || parser_at(parser, "FALSE");
    do {
        column->schema = column->table;
        column->table = column->name;
        column->table_span = column->span;
        column->span = parser_peek(parser, 0)->span;
        column->name = parse_name(parser, "a column");
    } while (!column->schema && parser_accept(parser, "."));
    column->block = parser->block;
    column->index = parser->filter->names.count;
    LIST_PUSH(parser->arena, &parser->filter->names, column);
    check_aggregated(parser, column);
    node->column = column;
    node->contents = HOLDS_COLUMN;
    return node_finish(parser, node);
}

static void parse_branch(Parser *parser, Node *node, const char *word)
{
    const Node *value = parse_expression(parser);
    node_add(parser, node, word, value, PRECEDENCE_ANY);
    LIST_PUSH(parser->arena, &node->choices, value);
    if (!gives_number(value))
        node->yield = YIELD_ANYTHING;
}

static Node *parse_case(Parser *parser, Node *node)
{
    const bool has_subject = !parser_at(parser, "WHEN");
    node->yield = YIELD_NUMBER;
    node_add_text(parser, node, "CASE");
    if (has_subject)
        node_add(parser, node, " ", parse_expression(parser), PRECEDENCE_ANY);
    parser_expect(parser, "WHEN");
    do {
        if (has_subject)
            node_add(parser, node, " WHEN ", parse_expression(parser), PRECEDENCE_ANY);
        else
            node_add_condition(parser, node, " WHEN ", parse_expression(parser));
        parser_expect(parser, "THEN");
        parse_branch(parser, node, " THEN ");
    } while (parser_accept(parser, "WHEN"));
    if (parser_accept(parser, "ELSE"))
        parse_branch(parser, node, " ELSE ");
    parser_expect(parser, "END");
    node_add_text(parser, node, " END");
    return node_finish(parser, node);
}

static Node *wrap_subquery(Parser *parser, Node *node, const char *opening)
{
    const Node *query = parse_subquery(parser);
    node_add(parser, node, opening, query, PRECEDENCE_ANY);
    node_add_text(parser, node, ")");
    node->query = query->query;
    return node_finish(parser, node);
}

/* Plain parentheses leave no node: rendering adds those that are needed. */
static Node *parse_parenthesized(Parser *parser)
{
    const size_t start = parser_start(parser);
    if (parser_at_query(parser, 1))
        return wrap_subquery(parser, node_new(parser, NODE_SUBQUERY, PRECEDENCE_PRIMARY, start),
                             "(");
    parser_take(parser);
    Node *node = parse_expression(parser);
    if (parser_accept(parser, ",")) {
        const Node *first = node;
        node = node_new(parser, NODE_ROW, PRECEDENCE_PRIMARY, start);
        node_add(parser, node, "(", first, PRECEDENCE_ANY);
        parse_list(parser, node, ", ");
        node_add_text(parser, node, ")");
    }
    parser_expect(parser, ")");
    node->span.start = start;
    return node_finish(parser, node);
}

static Node *parse_keyword(Parser *parser)
{
    Node *node = node_new(parser, NODE_PIECES, PRECEDENCE_PRIMARY, parser_start(parser));
    if (parser_accept(parser, "CASE"))
        return parse_case(parser, node);
    node->yield = YIELD_TRUTH;
    if (parser_accept(parser, "EXISTS"))
        return wrap_subquery(parser, node, "EXISTS (");
    if (!parser_accept(parser, "NULL"))
        parser_expected(parser, parser->next ? "a value" : "a condition");
    node->kind = NODE_NULL;
    node_add_text(parser, node, "NULL");
    return node_finish(parser, node);
}

Node *parse_primary(Parser *parser)
{
    const Token *token = parser_peek(parser, 0);
    if (token->kind == TOKEN_STRING || token->kind == TOKEN_NUMBER || token->kind == TOKEN_BLOB ||
        token->kind == TOKEN_PLACEHOLDER)
        return parse_constant(parser);
    if (parser_at(parser, "("))
        return parse_parenthesized(parser);
    if (!token_is_name(parser->text, token))
        return parse_keyword(parser);
    Node *date = try_date(parser);
    if (date)
        return date;
    if (!token->has_placeholder && token_is(parser->text, parser_peek(parser, 1), "("))
        return parse_call(parser);
    return parse_column(parser);
}
