/* The tables of a SELECT, and their joins. */
#include "core/filter/parser.h"

#include "core/base/text.h"

enum { MOST_TABLES = 200 }; /* SQLite's limit for one FROM */

/* SQLite lacks `(query) AS name(a, b)`, but a common table can name its columns. */
static void rename_columns(Parser *parser, Node *node, FromItem *item, const Node *query)
{
    node_add_text(parser, node, "WITH " RENAMED_TABLE);
    const CommonTable table = {RENAMED_TABLE, parse_names(parser, node), query->query};
    node_add(parser, node, " AS (", query, PRECEDENCE_ANY);
    node_add_text(parser, node, ") SELECT * FROM " RENAMED_TABLE);
    With *with = ARENA_NEW(parser->arena, With);
    LIST_PUSH(parser->arena, &with->tables, table);
    *item = (FromItem){.name = table.name, .alias = item->alias, .with = with};
}

/* A subquery after FROM does not see the tables beside it. */
static void parse_derived_table(Parser *parser, Node *node, FromItem *item)
{
    SelectBlock *const block = parser->block;
    parser->block = block->outer;
    const Node *query = parse_subquery(parser);
    parser->block = block;
    item->query = query->query;
    Node *alias = node_new(parser, NODE_PIECES, PRECEDENCE_PRIMARY, parser_start(parser));
    item->alias = parse_alias(parser, alias);
    node_add_text(parser, node, "(");
    if (item->alias && parser_at(parser, "("))
        rename_columns(parser, node, item, query);
    else
        node_add(parser, node, "", query, PRECEDENCE_ANY);
    node_add(parser, node, ")", alias, PRECEDENCE_ANY);
}

static void parse_own_rows(Parser *parser, Node *node, FromItem *item)
{
    item->span = parser_take(parser)->span;
    item->is_own = true;
    Node *rows = node_new(parser, NODE_ROWS, PRECEDENCE_PRIMARY, item->span.start);
    node_add(parser, node, "", rows, PRECEDENCE_ANY);
    item->alias = parse_alias(parser, rows);
}

static void parse_named_table(Parser *parser, Node *node, FromItem *item)
{
    do {
        item->schema = item->name;
        item->span = parser_peek(parser, 0)->span;
        item->name = copy_name(parser, node, item->schema ? "." : "", "a table");
    } while (!item->schema && parser_accept(parser, "."));
    item->is_function = parser_accept(parser, "(");
    if (!item->is_function)
        return;
    node_add_text(parser, node, "(");
    if (!parser_at(parser, ")"))
        parse_list(parser, node, "");
    parser_expect(parser, ")");
    node_add_text(parser, node, ")");
}

static void parse_index_hint(Parser *parser, Node *node)
{
    if (parser_accept(parser, "NOT INDEXED"))
        node_add_text(parser, node, " NOT INDEXED");
    if (parser_accept(parser, "INDEXED")) {
        parser_expect(parser, "BY");
        copy_name(parser, node, " INDEXED BY ", "an index");
    }
}

static void parse_nested_join(Parser *parser, Node *node)
{
    parser_enter(parser);
    node_add_text(parser, node, "(");
    parse_from(parser, node);
    parser_expect(parser, ")");
    node_add_text(parser, node, ")");
    parser->block->is_opaque |= parse_alias(parser, node) != NULL;
    parser_leave(parser);
}

static void parse_table(Parser *parser, Node *node)
{
    if (!parser_at_subquery(parser) && parser_accept(parser, "(")) {
        parse_nested_join(parser, node);
        return;
    }
    if (parser->block->from.count == MOST_TABLES)
        parser_fail(parser, parser_peek(parser, 0)->span, "a FROM can have at most %d tables",
                    MOST_TABLES);
    FromItem *item = ARENA_NEW(parser->arena, FromItem);
    item->with = parser->with;
    if (parser_at_rows(parser)) {
        parse_own_rows(parser, node, item);
    } else if (parser_at(parser, "(")) {
        parse_derived_table(parser, node, item);
    } else {
        parse_named_table(parser, node, item);
        item->alias = parse_alias(parser, node);
        parse_index_hint(parser, node);
    }
    LIST_PUSH(parser->arena, &parser->block->from, item);
    LIST_PUSH(parser->arena, &parser->filter->tables, item);
}

static bool parse_join_operator(Parser *parser, Node *node)
{
    static const char *const kinds[] = {"NATURAL", "LEFT",  "RIGHT", "FULL",
                                        "OUTER",   "INNER", "CROSS", NULL};
    if (parser_accept(parser, ",")) {
        node_add_text(parser, node, ", ");
        return true;
    }
    bool is_join = parser_at(parser, "JOIN");
    for (const char *kind; (kind = parser_accept_any(parser, kinds)); is_join = true) {
        node_add_text(parser, node, arena_printf(parser->arena, " %s", kind));
        parser->block->has_right_join |= text_equal(kind, "RIGHT") || text_equal(kind, "FULL");
    }
    if (is_join) {
        parser_expect(parser, "JOIN");
        node_add_text(parser, node, " JOIN ");
    }
    return is_join;
}

void parse_from(Parser *parser, Node *node)
{
    do {
        parse_table(parser, node);
        if (parser_accept(parser, "ON")) {
            node_add_condition(parser, node, " ON ", parse_expression(parser));
        } else if (parser_accept(parser, "USING")) {
            node_add_text(parser, node, " USING ");
            parse_names(parser, node);
        }
    } while (parse_join_operator(parser, node));
}
