#include "core/filter/parser.h"

#include "core/base/text.h"

#include <string.h>

/* SQLite's own limit on the depth of an expression. It also bounds every walk of the tree. */
enum { DEEPEST = 1000 };

const Token *parser_peek(const Parser *parser, size_t ahead)
{
    const size_t last = parser->tokens.count - 1;
    return &parser->tokens.items[parser->failed ? last : MIN(parser->next + ahead, last)];
}

const Token *parser_take(Parser *parser)
{
    const Token *token = parser_peek(parser, 0);
    parser->next += token->kind != TOKEN_END;
    return token;
}

size_t parser_start(const Parser *parser)
{
    return parser->tokens.items[parser->next].span.start;
}

size_t parser_end(const Parser *parser)
{
    return parser->next ? parser->tokens.items[parser->next - 1].span.end : parser_start(parser);
}

/* How many tokens `words` are, if they are next; else 0. */
static size_t match(const Parser *parser, const char *words)
{
    for (size_t count = 0;; count++) {
        const Token *token = parser_peek(parser, count);
        const char *typed = parser->text + token->span.start;
        const size_t length = token->span.end - token->span.start;
        if ((token->kind != TOKEN_WORD && token->kind != TOKEN_SYMBOL) ||
            (*typed | 0x20) != (*words | 0x20) || strncasecmp(typed, words, length) != 0)
            return 0;
        if (words[length] != ' ')
            return words[length] ? 0 : count + 1;
        words += length + 1;
    }
}

bool parser_at(const Parser *parser, const char *words)
{
    return match(parser, words) > 0;
}

bool parser_accept(Parser *parser, const char *words)
{
    const size_t count = match(parser, words);
    parser->next += count;
    return count > 0;
}

void parser_expect(Parser *parser, const char *word)
{
    if (!parser_accept(parser, word))
        parser_expected(parser, word[1] ? word : arena_printf(parser->arena, "\"%s\"", word));
}

const char *parser_accept_any(Parser *parser, const char *const *choices)
{
    while (*choices && !parser_accept(parser, *choices))
        choices++;
    return *choices;
}

static void fail_too_deep(Parser *parser)
{
    parser_fail(parser, parser_peek(parser, 0)->span,
                "this is nested too deeply: the limit is %d levels", DEEPEST);
}

void parser_enter(Parser *parser)
{
    if (++parser->nesting > DEEPEST)
        fail_too_deep(parser);
}

void parser_leave(Parser *parser)
{
    parser->nesting--;
}

Node *node_new(Parser *parser, NodeKind kind, Precedence precedence, size_t start)
{
    Node *node = ARENA_NEW(parser->arena, Node);
    *node = (Node){.kind = kind, .precedence = precedence, .span = {start, start}};
    return node;
}

static void add_piece(Parser *parser, Node *node, Piece piece)
{
    LIST_PUSH(parser->arena, &node->pieces, piece);
    if (!piece.node)
        return;
    node->contents |= piece.node->contents;
    node->depth = MAX(node->depth, piece.node->depth + 1);
    if (node->depth > DEEPEST)
        fail_too_deep(parser);
}

void node_add(Parser *parser, Node *node, const char *text, const Node *child, Precedence least)
{
    add_piece(parser, node, (Piece){text, child, {least, false}});
}

void node_add_condition(Parser *parser, Node *node, const char *text, const Node *child)
{
    add_piece(parser, node, (Piece){text, child, {PRECEDENCE_ANY, true}});
}

void node_add_text(Parser *parser, Node *node, const char *text)
{
    add_piece(parser, node, (Piece){.text = text});
}

bool gives_number(const Node *node)
{
    return node->yield == YIELD_NUMBER || node->kind == NODE_NULL;
}

Node *node_finish(const Parser *parser, Node *node)
{
    node->span.end = MAX(node->span.start, parser_end(parser));
    return node;
}
