/* Operators, by precedence climbing. A chain of one precedence is one node, however long it is. */
#include "core/filter/parser.h"

#include "core/db/sql.h"

typedef struct InfixOperator {
    const char *symbol, *text;
    Precedence precedence;
    NodeKind kind;
    Yield yield;
} InfixOperator;

static const InfixOperator operators[] = {
    {"OR", " OR ", PRECEDENCE_OR, NODE_OR, YIELD_TRUTH},
    {"AND", " AND ", PRECEDENCE_AND, NODE_AND, YIELD_TRUTH},
    {"&", " & ", PRECEDENCE_BITS, NODE_PIECES, YIELD_NUMBER},
    {"|", " | ", PRECEDENCE_BITS, NODE_PIECES, YIELD_NUMBER},
    {"<<", " << ", PRECEDENCE_BITS, NODE_PIECES, YIELD_NUMBER},
    {">>", " >> ", PRECEDENCE_BITS, NODE_PIECES, YIELD_NUMBER},
    {"+", " + ", PRECEDENCE_SUM, NODE_PIECES, YIELD_NUMBER},
    {"-", " - ", PRECEDENCE_SUM, NODE_PIECES, YIELD_NUMBER},
    {"*", " * ", PRECEDENCE_PRODUCT, NODE_PIECES, YIELD_NUMBER},
    {"/", " / ", PRECEDENCE_PRODUCT, NODE_PIECES, YIELD_NUMBER},
    {"%", " % ", PRECEDENCE_PRODUCT, NODE_PIECES, YIELD_NUMBER},
    {"||", " || ", PRECEDENCE_CONCATENATION, NODE_PIECES, YIELD_ANYTHING},
    {"->", " -> ", PRECEDENCE_CONCATENATION, NODE_PIECES, YIELD_ANYTHING},
    {"->>", " ->> ", PRECEDENCE_CONCATENATION, NODE_PIECES, YIELD_ANYTHING},
};

static const InfixOperator *next_operator(const Parser *parser)
{
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (parser_at(parser, operators[i].symbol))
            return &operators[i];
    return NULL;
}

static Node *parse_chain(Parser *parser, const Node *left, const InfixOperator *first)
{
    const Precedence precedence = first->precedence, tighter = precedence + 1;
    Node *chain = node_new(parser, first->kind, precedence, left->span.start);
    chain->yield = first->yield;
    node_add(parser, chain, "", left, precedence);
    for (const InfixOperator *next = first; next && next->precedence == precedence;
         next = next_operator(parser)) {
        parser_take(parser);
        node_add(parser, chain, next->text, parse_operand(parser, tighter), tighter);
    }
    node_finish(parser, chain);
    if (precedence == PRECEDENCE_SUM)
        check_sum(parser, chain);
    return chain;
}

static Node *parse_collation(Parser *parser, const Node *left)
{
    Node *node = node_new(parser, NODE_COLLATE, PRECEDENCE_COLLATE, left->span.start);
    node->text = sql_name_as_typed(parser->arena, parse_name(parser, "a collation"));
    node_add(parser, node, "", left, PRECEDENCE_COLLATE);
    node_add_text(parser, node, arena_printf(parser->arena, " COLLATE %s", node->text));
    return node_finish(parser, node);
}

static Node *parse_signed(Parser *parser, const char *sign, size_t start)
{
    Node *operand = parse_operand(parser, PRECEDENCE_UNARY);
    if (operand->kind == NODE_NUMBER && operand->text[0] != '-' && *sign != '~') {
        if (*sign == '-') {
            operand->text = arena_printf(parser->arena, "-%s", operand->text);
            operand->precedence = PRECEDENCE_UNARY;
        }
        operand->span.start = start;
        return operand;
    }
    Node *node = node_new(parser, NODE_PIECES, PRECEDENCE_UNARY, start);
    node->yield = *sign == '+' ? operand->yield : YIELD_NUMBER;
    /* The space keeps two minus signs from starting a comment. */
    if (operand->precedence == PRECEDENCE_UNARY)
        sign = arena_printf(parser->arena, "%s ", sign);
    node_add(parser, node, sign, operand, PRECEDENCE_UNARY);
    return node_finish(parser, node);
}

static Node *parse_prefixed(Parser *parser)
{
    static const char *const signs[] = {"-", "+", "~", NULL};
    const size_t start = parser_start(parser);
    const char *sign = parser_accept_any(parser, signs);
    if (sign)
        return parse_signed(parser, sign, start);
    if (!parser_accept(parser, "NOT"))
        return parse_primary(parser);
    Node *node = node_new(parser, NODE_PIECES, PRECEDENCE_NOT, start);
    node->yield = YIELD_TRUTH;
    node_add(parser, node, "NOT ", parse_operand(parser, PRECEDENCE_NOT), PRECEDENCE_NOT);
    return node_finish(parser, node);
}

/* What `left` is the first operand of, if that binds at least as tightly as `least`; or NULL. */
static Node *try_infix(Parser *parser, Node *left, Precedence least)
{
    const InfixOperator *next = next_operator(parser);
    if (next && next->precedence < least)
        return NULL;
    if (next) {
        Node *shifted = try_interval(parser, left);
        return shifted ? shifted : parse_chain(parser, left, next);
    }
    if (least <= PRECEDENCE_COLLATE && parser_accept(parser, "COLLATE"))
        return parse_collation(parser, left);
    return try_predicate(parser, left, least);
}

Node *parse_operand(Parser *parser, Precedence least)
{
    parser_enter(parser);
    Node *node = parse_prefixed(parser);
    for (Node *wider; (wider = try_infix(parser, node, least));)
        node = wider;
    parser_leave(parser);
    return node;
}

Node *parse_expression(Parser *parser)
{
    return parse_operand(parser, PRECEDENCE_ANY);
}

void parse_list(Parser *parser, Node *node, const char *before)
{
    do {
        node_add(parser, node, before, parse_expression(parser), PRECEDENCE_ANY);
        before = ", ";
    } while (parser_accept(parser, ","));
}
