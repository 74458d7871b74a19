/* SELECT. Its text goes into one node, and what names can refer to into its blocks. */
#include "core/filter/parser.h"

#include "core/db/sql.h"

bool parser_at_query(const Parser *parser, size_t ahead)
{
    static const char *const starts[] = {"SELECT", "WITH", "VALUES", NULL};
    return token_is_any(parser->text, parser_peek(parser, ahead), starts);
}

bool parser_at_subquery(const Parser *parser)
{
    static const char *const sequels[] = {")", "UNION", "INTERSECT", "EXCEPT", NULL};
    if (!parser_at(parser, "( ("))
        return parser_at(parser, "(") && parser_at_query(parser, 1);
    return parser_at_query(parser, 2) &&
           token_is_any(parser->text, token_after_group(parser->text, parser_peek(parser, 1)),
                        sequels);
}

/* Takes and adds one of `choices`, if one is next. */
static bool copy_any(Parser *parser, Node *node, const char *const *choices)
{
    const char *words = parser_accept_any(parser, choices);
    if (words)
        node_add_text(parser, node, arena_printf(parser->arena, " %s", words));
    return words != NULL;
}

const char *copy_name(Parser *parser, Node *node, const char *before, const char *what)
{
    const char *name = parse_name(parser, what);
    node_add_text(parser, node, before);
    node_add_text(parser, node, sql_name_as_typed(parser->arena, name));
    return name;
}

Strings parse_names(Parser *parser, Node *node)
{
    Strings names = {0};
    parser_expect(parser, "(");
    do {
        const char *name = copy_name(parser, node, names.count ? ", " : "(", "a column");
        LIST_PUSH(parser->arena, &names, name);
    } while (parser_accept(parser, ","));
    parser_expect(parser, ")");
    node_add_text(parser, node, ")");
    return names;
}

const char *parse_alias(Parser *parser, Node *node)
{
    if (parser_accept(parser, "AS") || token_is_alias(parser->text, parser_peek(parser, 0)))
        return copy_name(parser, node, " AS ", "a name");
    return NULL;
}

static bool at_table_star(const Parser *parser)
{
    return token_is(parser->text, parser_peek(parser, 1), ".") &&
           token_is(parser->text, parser_peek(parser, 2), "*");
}

/* SQLite names a result after its SQL, which should be the SQL that was typed. */
static ResultColumn add_unnamed(Parser *parser, Node *node, const Node *value)
{
    const Node *bare = value->kind == NODE_COLLATE ? node_operand(value, 0) : value;
    const char *name = bare->kind == NODE_COLUMN ? bare->column->name : NULL;
    if (name || parser->block->outer || parser->filter->kind != FILTER_QUERY) {
        node_add(parser, node, "", value, PRECEDENCE_ANY);
        return (ResultColumn){value, name, false};
    }
    Node *result = node_new(parser, NODE_RESULT, PRECEDENCE_PRIMARY, value->span.start);
    result->text = filter_filled_part(parser->arena, parser->filter, value->span);
    node_add(parser, result, "", value, PRECEDENCE_ANY);
    node_add(parser, node, "", result, PRECEDENCE_ANY);
    return (ResultColumn){value, NULL, false};
}

static ResultColumn parse_result(Parser *parser, Node *node)
{
    if (parser_accept(parser, "*")) {
        node_add_text(parser, node, "*");
        return (ResultColumn){0};
    }
    if (at_table_star(parser)) {
        const char *table = copy_name(parser, node, "", "a table");
        parser_accept(parser, ". *");
        node_add_text(parser, node, ".*");
        return (ResultColumn){.name = table};
    }
    const Node *value = parse_expression(parser);
    if (!parser_at(parser, "AS") && !token_is_alias(parser->text, parser_peek(parser, 0)))
        return add_unnamed(parser, node, value);
    node_add(parser, node, "", value, PRECEDENCE_ANY);
    return (ResultColumn){value, parse_alias(parser, node), true};
}

static void parse_results(Parser *parser, Node *node)
{
    static const char *const quantities[] = {"DISTINCT", "ALL", NULL};
    node_add_text(parser, node, "SELECT");
    copy_any(parser, node, quantities);
    do {
        node_add_text(parser, node, parser->block->results.count ? ", " : " ");
        const ResultColumn result = parse_result(parser, node);
        LIST_PUSH(parser->arena, &parser->block->results, result);
    } while (parser_accept(parser, ","));
    parser->block->results_end = parser_end(parser);
}

static void parse_select(Parser *parser, Node *node)
{
    parser_expect(parser, "SELECT");
    parse_results(parser, node);
    if (parser_accept(parser, "FROM")) {
        node_add_text(parser, node, " FROM ");
        parse_from(parser, node);
    }
    if (parser_accept(parser, "WHERE"))
        node_add_condition(parser, node, " WHERE ", parse_expression(parser));
    if (parser_accept(parser, "GROUP")) {
        parser_expect(parser, "BY");
        parse_list(parser, node, " GROUP BY ");
    }
    if (parser_accept(parser, "HAVING"))
        node_add_condition(parser, node, " HAVING ", parse_expression(parser));
    for (bool is_first = true; parser_accept(parser, is_first ? "WINDOW" : ","); is_first = false) {
        copy_name(parser, node, is_first ? " WINDOW " : ", ", "a name");
        parser_expect(parser, "AS");
        node_add_text(parser, node, " AS ");
        parse_window(parser, node);
    }
}

/* SQLite takes no parentheses around a query, or a part of one, but after FROM. */
static void parse_enclosed(Parser *parser, Node *node)
{
    node_add_text(parser, node, "SELECT * FROM ");
    LIST_PUSH(parser->arena, &parser->block->results, (ResultColumn){0});
    parse_from(parser, node);
}

static void parse_values(Parser *parser, Node *node, Query *query)
{
    const char *before = "VALUES (";
    do {
        parser_expect(parser, "(");
        const size_t first = node->pieces.count;
        parse_list(parser, node, before);
        Nodes row = {0};
        for (size_t i = first; i < node->pieces.count; i++)
            LIST_PUSH(parser->arena, &row, node_operand(node, i));
        LIST_PUSH(parser->arena, &query->rows, row);
        parser_expect(parser, ")");
        node_add_text(parser, node, ")");
        before = ", (";
    } while (parser_accept(parser, ","));
}

void parse_order(Parser *parser, Node *node)
{
    static const char *const directions[] = {"ASC", "DESC", NULL};
    static const char *const nulls[] = {"NULLS FIRST", "NULLS LAST", NULL};
    if (!parser_accept(parser, "ORDER"))
        return;
    parser_expect(parser, "BY");
    const char *before = " ORDER BY ";
    do {
        node_add(parser, node, before, parse_expression(parser), PRECEDENCE_ANY);
        copy_any(parser, node, directions);
        copy_any(parser, node, nulls);
        before = ", ";
    } while (parser_accept(parser, ","));
}

static void parse_limit(Parser *parser, Node *node)
{
    if (!parser_accept(parser, "LIMIT"))
        return;
    parse_list(parser, node, " LIMIT ");
    if (parser_accept(parser, "OFFSET"))
        node_add(parser, node, " OFFSET ", parse_expression(parser), PRECEDENCE_ANY);
}

static void parse_with(Parser *parser, Node *node)
{
    static const char *const hints[] = {"MATERIALIZED", "NOT MATERIALIZED", NULL};
    With *with = ARENA_NEW(parser->arena, With);
    with->outer = parser->with;
    parser->with = with;
    const char *before = parser_accept(parser, "RECURSIVE") ? "WITH RECURSIVE " : "WITH ";
    do {
        CommonTable table = {.name = copy_name(parser, node, before, "a name")};
        if (parser_at(parser, "("))
            table.columns = parse_names(parser, node);
        parser_expect(parser, "AS");
        node_add_text(parser, node, " AS");
        copy_any(parser, node, hints);
        const Node *body = parse_subquery(parser);
        node_add(parser, node, " (", body, PRECEDENCE_ANY);
        table.query = body->query;
        LIST_PUSH(parser->arena, &with->tables, table);
        before = "), ";
    } while (parser_accept(parser, ","));
    node_add_text(parser, node, ") ");
}

static void open_block(Parser *parser, SelectBlock *outer, bool is_opaque)
{
    parser->block = ARENA_NEW(parser->arena, SelectBlock);
    *parser->block = (SelectBlock){.outer = outer, .is_opaque = is_opaque};
}

static void add_result_row(Parser *parser, Query *query)
{
    const SelectBlock *block = parser->block;
    Nodes row = {0};
    for (size_t i = 0; i < block->results.count && block->results.items[i].value; i++)
        LIST_PUSH(parser->arena, &row, block->results.items[i].value);
    LIST_PUSH(parser->arena, &query->rows, row);
}

static void parse_blocks(Parser *parser, Node *node, Query *query)
{
    static const char *const combinations[] = {"UNION ALL", "UNION", "INTERSECT", "EXCEPT", NULL};
    SelectBlock *outer = parser->block;
    for (;;) {
        const bool is_values = parser_accept(parser, "VALUES");
        open_block(parser, outer, is_values);
        query->first = query->first ? query->first : parser->block;
        if (is_values)
            parse_values(parser, node, query);
        else if (parser_at(parser, "("))
            parse_enclosed(parser, node);
        else
            parse_select(parser, node);
        if (!is_values)
            add_result_row(parser, query);
        if (!copy_any(parser, node, combinations))
            break;
        node_add_text(parser, node, " ");
        query->is_compound = true;
    }
    if (query->is_compound)
        open_block(parser, outer, true);
    parse_order(parser, node);
    parse_limit(parser, node);
}

Node *parse_query(Parser *parser)
{
    SelectBlock *const block = parser->block;
    const With *const with = parser->with;
    Node *node = node_new(parser, NODE_SUBQUERY, PRECEDENCE_PRIMARY, parser_start(parser));
    Query *query = ARENA_NEW(parser->arena, Query);
    node->query = query;
    node->contents = HOLDS_SUBQUERY;
    parser_enter(parser);
    if (parser_accept(parser, "WITH"))
        parse_with(parser, node);
    parse_blocks(parser, node, query);
    parser_leave(parser);
    parser->block = block;
    parser->with = with;
    return node_finish(parser, node);
}

Node *parse_subquery(Parser *parser)
{
    parser_expect(parser, "(");
    Node *query = parse_query(parser);
    parser_expect(parser, ")");
    return query;
}
