/* What the parts of the parser share.
 *
 * After a syntax error every token reads as the end of the text, so that each rule finishes at once
 * and none has to check for failure. No rule gives NULL. */
#pragma once

#include "core/filter/syntax.h"
#include "core/filter/token.h"

typedef struct Parser {
    Arena *arena;
    Filter *filter;
    const char *text;
    const Scope *scope;
    Diagnostics *diagnostics;
    Tokens tokens;
    size_t next;
    bool failed;
    bool has_gap; /* a placeholder could not be filled in */
    unsigned nesting;
    unsigned aggregates; /* how many calls that may be aggregates are open */
    size_t filled_bytes;
    SelectBlock *block;
    const With *with;
    LIST(Span) offsets; /* the insides of the $[...] */
} Parser;

/* parser.c: reading tokens and building nodes */

const Token *parser_peek(const Parser *parser, size_t ahead);
const Token *parser_take(Parser *parser);

/* Where the next token starts, and where the last one ended. */
size_t parser_start(const Parser *parser);
size_t parser_end(const Parser *parser);

/* `words` are keywords or symbols, with one space between two. */
bool parser_at(const Parser *parser, const char *words);
bool parser_accept(Parser *parser, const char *words);
void parser_expect(Parser *parser, const char *word);

/* The one that it took, of a list that ends with NULL; or NULL. */
const char *parser_accept_any(Parser *parser, const char *const *choices);

/* Around a rule that can hold itself. */
void parser_enter(Parser *parser);
void parser_leave(Parser *parser);

Node *node_new(Parser *parser, NodeKind kind, Precedence precedence, size_t start);
void node_add(Parser *parser, Node *node, const char *text, const Node *child, Precedence least);
void node_add_condition(Parser *parser, Node *node, const char *text, const Node *child);
void node_add_text(Parser *parser, Node *node, const char *text);

/* Whether a value is a number wherever it is not NULL. */
bool gives_number(const Node *node);

/* Ends its span at the last token. */
Node *node_finish(const Parser *parser, Node *node);

/* syntax_errors.c. A diagnostic that these lend can be changed, even if it was not reported. */

/* An error after which parsing cannot go on. */
Diagnostic *parser_fail(Parser *parser, Span span, const char *format, ...) PRINTF_LIKE(3, 4);

/* An error in what a well-formed part means. */
Diagnostic *parser_refuse(Parser *parser, Span span, const char *format, ...) PRINTF_LIKE(3, 4);

/* Fails at the next token, which is not `what`. */
void parser_expected(Parser *parser, const char *what);

/* Fails unless the text ends here. */
void parser_expect_end(Parser *parser);

/* constants.c: the only place where placeholders are filled in */

/* A string, a number, a blob or a placeholder. */
Node *parse_constant(Parser *parser);

/* The value of a token that need not be one of the parser's. */
Node *constant_of(Parser *parser, const Token *token);

/* A placeholder on its own is a name here too, and so, as to SQLite, is a string. */
const char *parse_name(Parser *parser, const char *what);

/* Whether ${table} is next. */
bool parser_at_rows(const Parser *parser);

void parser_substitute(Parser *parser, Span span, const char *shown);

/* After a syntax error: reports the placeholders in the rest of the text that have no value. */
void check_remaining_placeholders(Parser *parser);

/* The rules. Those called try_ give NULL, and take nothing, if theirs is not next. */

Node *parse_expression(Parser *parser);
Node *parse_operand(Parser *parser, Precedence least);
Node *parse_primary(Parser *parser);
Node *parse_column(Parser *parser);
Node *parse_call(Parser *parser);
Node *parse_query(Parser *parser);
Node *try_predicate(Parser *parser, Node *left, Precedence least);
Node *try_date(Parser *parser);
Node *try_interval(Parser *parser, const Node *date);
Node *try_partition_path(Parser *parser);

bool parser_at_query(const Parser *parser, size_t ahead);

/* Whether a "(" is next that holds a query, which may itself start with one in parentheses. */
bool parser_at_subquery(const Parser *parser);

/* A query in parentheses, without them. */
Node *parse_subquery(Parser *parser);

/* These add to `node`: expressions between commas, any ORDER BY, `(PARTITION BY ...)`, and the
 * tables after FROM. */
void parse_list(Parser *parser, Node *node, const char *before);
void parse_order(Parser *parser, Node *node);
void parse_window(Parser *parser, Node *node);
void parse_from(Parser *parser, Node *node);

/* A name, which is added to `node` too, after `before`. */
const char *copy_name(Parser *parser, Node *node, const char *before, const char *what);

/* `(a, b)`, which is added to `node` too. */
Strings parse_names(Parser *parser, Node *node);

/* Any `[AS] name`, which is added to `node` too; or NULL. */
const char *parse_alias(Parser *parser, Node *node);

Node *comparison_new(Parser *parser, const Node *left, Comparator comparator, const Node *right);

/* checks.c: mistakes in SQL that is well-formed */

void check_comparison(Parser *parser, const Node *comparison);
void check_sum(Parser *parser, const Node *sum);
void check_list(Parser *parser, const Node *in);
void check_regex(Parser *parser, const Node *pattern);
void check_patterns(Parser *parser, const Node *call);
void check_offsets(Parser *parser);
