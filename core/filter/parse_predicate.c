/* What follows a value to test it: comparisons, BETWEEN, IN, LIKE and IS. */
#include "core/filter/parser.h"

#include "core/base/text.h"

#include <string.h>

static const struct {
    const char *symbol;
    Comparator comparator;
} comparators[] = {
    {"=", COMPARE_EQUAL},    {"==", COMPARE_EQUAL},    {"<>", COMPARE_UNEQUAL},
    {"!=", COMPARE_UNEQUAL}, {"<", COMPARE_LESS},      {"<=", COMPARE_AT_MOST},
    {">", COMPARE_GREATER},  {">=", COMPARE_AT_LEAST},
};

static Node *predicate_new(Parser *parser, NodeKind kind, const Node *subject)
{
    Node *node = node_new(parser, kind, PRECEDENCE_EQUALITY, subject->span.start);
    node->yield = YIELD_TRUTH;
    node_add(parser, node, "", subject, PRECEDENCE_EQUALITY);
    return node;
}

Node *comparison_new(Parser *parser, const Node *left, Comparator comparator, const Node *right)
{
    Node *node = predicate_new(parser, NODE_COMPARE, left);
    node->comparator = comparator;
    node_add(parser, node, "", right, PRECEDENCE_ANY);
    node->span.end = right->span.end;
    return node;
}

/* The right side of a test, where a bare word may have been meant as text. */
static Node *parse_compared(Parser *parser, Precedence least)
{
    Node *node = parse_operand(parser, least);
    if (node->kind == NODE_COLUMN)
        node->column->may_be_text = !node->column->table;
    return node;
}

static Node *parse_in_query(Parser *parser, const Node *subject, bool negated)
{
    Node *node = predicate_new(parser, NODE_PIECES, subject);
    node_add(parser, node, negated ? " NOT IN (" : " IN (", parse_subquery(parser), PRECEDENCE_ANY);
    node_add_text(parser, node, ")");
    return node_finish(parser, node);
}

/* `x > ANY (s)` is `NOT x <= ALL (s)`, so only ALL needs a node. */
static Node *parse_quantified(Parser *parser, const Node *subject, Comparator comparator)
{
    const bool is_all = parser_at(parser, "ALL");
    parser_take(parser);
    const Comparator for_all = is_all ? comparator : comparator_negated(comparator);
    if (for_all == COMPARE_UNEQUAL)
        return parse_in_query(parser, subject, is_all);
    if (subject->kind == NODE_ROW)
        parser_refuse(parser, subject->span, "a row can only be tested with = ANY or <> ALL");
    Node *all = comparison_new(parser, subject, for_all, parse_subquery(parser));
    all->kind = NODE_ALL;
    node_finish(parser, all);
    if (is_all)
        return all;
    Node *any = node_new(parser, NODE_PIECES, PRECEDENCE_NOT, all->span.start);
    any->yield = YIELD_TRUTH;
    node_add(parser, any, "NOT ", all, PRECEDENCE_NOT);
    return node_finish(parser, any);
}

static Node *parse_comparison(Parser *parser, const Node *left, Comparator comparator)
{
    if (parser_at(parser, "ALL") || parser_at(parser, "ANY (") || parser_at(parser, "SOME ("))
        return parse_quantified(parser, left, comparator);
    const Node *right = parse_compared(parser, comparator_precedence(comparator) + 1);
    Node *node = comparison_new(parser, left, comparator, right);
    check_comparison(parser, node);
    return node;
}

static Node *parse_between(Parser *parser, const Node *subject, bool negated)
{
    Node *node = predicate_new(parser, NODE_BETWEEN, subject);
    node->negated = negated;
    node_add(parser, node, "", parse_compared(parser, PRECEDENCE_NOT), PRECEDENCE_ANY);
    parser_expect(parser, "AND");
    node_add(parser, node, "", parse_compared(parser, PRECEDENCE_ORDER), PRECEDENCE_ANY);
    check_comparison(parser, node);
    return node_finish(parser, node);
}

/* SQLite's `x IN table`. */
static Node *parse_in_table(Parser *parser, const Node *subject, bool negated)
{
    Node *node = predicate_new(parser, NODE_PIECES, subject);
    copy_name(parser, node, negated ? " NOT IN " : " IN ", "a table");
    if (parser_accept(parser, "."))
        copy_name(parser, node, ".", "a table");
    if (parser_accept(parser, "(")) {
        parse_list(parser, node, "(");
        parser_expect(parser, ")");
        node_add_text(parser, node, ")");
    }
    node->contents |= HOLDS_SUBQUERY;
    return node_finish(parser, node);
}

static Node *parse_in(Parser *parser, const Node *subject, bool negated)
{
    /* What `IN ((SELECT ...))` means to SQLite depends on its version. */
    if (parser->filter->is_native ? parser_at_query(parser, 1) : parser_at_subquery(parser))
        return parse_in_query(parser, subject, negated);
    if (token_is_name(parser->text, parser_peek(parser, 0)))
        return parse_in_table(parser, subject, negated);
    Node *node = predicate_new(parser, NODE_IN, subject);
    node->negated = negated;
    parser_expect(parser, "(");
    for (bool more = !parser_at(parser, ")"); more; more = parser_accept(parser, ","))
        node_add(parser, node, "", parse_compared(parser, PRECEDENCE_ANY), PRECEDENCE_ANY);
    parser_expect(parser, ")");
    check_list(parser, node);
    return node_finish(parser, node);
}

static void refuse_unless_native(Parser *parser, const char *word, Span span)
{
    if (parser->filter->is_native || parser->filter->kind != FILTER_CONDITION)
        return;
    const char *advice = text_equal(word, "MATCH") ? "for a full-text search, start" : "start";
    parser_refuse(parser, span, "%s is not supported in an SQL-92 filter; %s it with \"query:\"",
                  word, advice)
        ->fix = (Fix){{0, 0}, "query: "};
}

static Node *parse_match(Parser *parser, const Node *subject, bool negated, const char *word)
{
    if (!text_equal(word, "LIKE"))
        refuse_unless_native(parser, word, parser->tokens.items[parser->next - 1].span);
    const bool is_regex = text_equal(word, "RLIKE") || text_equal(word, "REGEXP");
    Node *node = predicate_new(parser, NODE_PIECES, subject);
    const Node *pattern = parse_compared(parser, PRECEDENCE_ORDER);
    node_add(
        parser, node,
        arena_printf(parser->arena, "%s %s ", negated ? " NOT" : "", is_regex ? "REGEXP" : word),
        pattern, PRECEDENCE_BITS);
    if (is_regex)
        check_regex(parser, pattern);
    if (parser_accept(parser, "ESCAPE")) {
        const Node *escape = parse_operand(parser, PRECEDENCE_BITS);
        if (escape->kind == NODE_STRING && utf8_count(escape->text, strlen(escape->text)) != 1)
            parser_refuse(parser, escape->span, "ESCAPE takes exactly one character");
        node_add(parser, node, " ESCAPE ", escape, PRECEDENCE_BITS);
    }
    return node_finish(parser, node);
}

/* A row is NULL if all its values are, and NOT NULL if none is. */
static Node *null_test(Parser *parser, const Node *subject, bool negated)
{
    if (subject->kind != NODE_ROW) {
        Node *node = predicate_new(parser, NODE_PIECES, subject);
        node_add_text(parser, node, negated ? " IS NOT NULL" : " IS NULL");
        return node_finish(parser, node);
    }
    Node *all = node_new(parser, NODE_PIECES, PRECEDENCE_AND, subject->span.start);
    all->yield = YIELD_TRUTH;
    for (size_t i = 0; i < row_width(subject); i++)
        node_add(parser, all, i ? " AND " : "",
                 null_test(parser, node_operand(subject, i), negated), PRECEDENCE_AND);
    return node_finish(parser, all);
}

static Node *parse_is(Parser *parser, const Node *subject)
{
    bool negated = parser_accept(parser, "NOT");
    if (parser_accept(parser, "DISTINCT")) {
        parser_expect(parser, "FROM");
        negated = !negated;
    }
    if (parser_accept(parser, "UNKNOWN"))
        return null_test(parser, subject, negated);
    const Node *other = parse_operand(parser, PRECEDENCE_ORDER);
    if (other->kind == NODE_NULL)
        return null_test(parser, subject, negated);
    Node *node = predicate_new(parser, NODE_PIECES, subject);
    node_add(parser, node, negated ? " IS NOT " : " IS ", other, PRECEDENCE_ORDER);
    return node_finish(parser, node);
}

static Node *try_worded(Parser *parser, const Node *subject)
{
    static const char *const matches[] = {"LIKE", "GLOB", "REGEXP", "RLIKE", "MATCH", NULL};
    if (parser_accept(parser, "IS"))
        return parse_is(parser, subject);
    if (parser_accept(parser, "ISNULL"))
        return null_test(parser, subject, false);
    if (parser_accept(parser, "NOTNULL") || parser_accept(parser, "NOT NULL"))
        return null_test(parser, subject, true);
    const bool negated = parser_accept(parser, "NOT");
    if (parser_accept(parser, "BETWEEN"))
        return parse_between(parser, subject, negated);
    if (parser_accept(parser, "IN"))
        return parse_in(parser, subject, negated);
    const char *word = parser_accept_any(parser, matches);
    if (word)
        return parse_match(parser, subject, negated, word);
    if (negated)
        parser_expected(parser, "BETWEEN, IN or LIKE");
    return NULL;
}

Node *try_predicate(Parser *parser, Node *left, Precedence least)
{
    for (size_t i = 0; i < COUNT_OF(comparators); i++)
        if (comparator_precedence(comparators[i].comparator) >= least &&
            parser_accept(parser, comparators[i].symbol))
            return parse_comparison(parser, left, comparators[i].comparator);
    return least <= PRECEDENCE_EQUALITY ? try_worded(parser, left) : NULL;
}
