/* Saying what is wrong at the token where the parser stopped, and how to mend it. */
#include "core/filter/parser.h"

#include "core/base/text.h"
#include "core/db/sql.h"

#include <string.h>

enum { LONGEST_QUOTATION = 40 };

/* What people bring from other languages. */
static const struct {
    const char *typed, *message, *fix;
} slips[] = {
    {"&&", "SQL has no \"&&\"; write AND", " AND "},
    {"=>", "SQL has no \"=>\"; write >=", ">="},
    {"=<", "SQL has no \"=<\"; write <=", "<="},
    {"≥", "SQL has no \"≥\"; write >=", ">="},
    {"≤", "SQL has no \"≤\"; write <=", "<="},
    {"≠", "SQL has no \"≠\"; write <>", "<>"},
    {"<=>", "SQLite has no \"<=>\"; write IS", " IS "},
    {"::", "SQLite has no \"::\"; write CAST(value AS type)", NULL},
    {"ILIKE", "SQLite has no ILIKE; write LIKE, which ignores ASCII case", "LIKE"},
    {"OVERLAPS", "OVERLAPS is not supported; write start1 < end2 AND start2 < end1", NULL},
    {"?", "a filter takes no parameters; declare a variable and write ${NAME}", NULL},
    {":", "a filter takes no parameters; declare a variable and write ${NAME}", NULL},
    {"@", "a filter takes no parameters; declare a variable and write ${NAME}", NULL},
    {"#", "a comment in SQL starts with --", "--"},
    {"{", "a time expression has three braces, as in {{{today}}}; a variable is ${NAME}", NULL},
};

/* What can follow a whole value. */
static const char *const continuations[] = {"AND", "OR", "NOT", "BETWEEN", "LIKE", "IN", "IS"};

static Diagnostic *report(Parser *parser, bool is_wanted, Span span, const char *message)
{
    if (!is_wanted)
        return ARENA_NEW(parser->arena, Diagnostic);
    return diagnose(parser->diagnostics, LEVEL_ERROR, parser->filter->phrase, span, "%s", message);
}

Diagnostic *parser_fail(Parser *parser, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(parser->arena, format, arguments);
    va_end(arguments);
    const bool is_first = !parser->failed;
    parser->failed = true;
    return report(parser, is_first, span, message);
}

Diagnostic *parser_refuse(Parser *parser, Span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(parser->arena, format, arguments);
    va_end(arguments);
    return report(parser, !parser->failed && !parser->has_gap, span, message);
}

static const char *typed(const Parser *parser, const Token *token)
{
    return filter_typed_part(parser->arena, parser->filter, token->span);
}

/* A token as a message shows it. */
static const char *quotation(const Parser *parser, const Token *token)
{
    const char *text = typed(parser, token);
    if (strlen(text) > LONGEST_QUOTATION)
        return token->kind == TOKEN_STRING ? "a string" : "a long word";
    return token->quote ? text : arena_printf(parser->arena, "\"%s\"", text);
}

static void offer(const Parser *parser, Diagnostic *diagnostic, Span span, const char *text)
{
    diagnostic->fix = (Fix){span, arena_strdup(parser->diagnostics->arena, text)};
}

static bool is_last(const Parser *parser, const Token *token)
{
    return token->span.end == parser->filter->phrase->length;
}

static void fail_open(Parser *parser, const Token *token)
{
    const char *closer = token->quote ? arena_copy(parser->arena, &token->quote, 1) : "*/";
    const char *what = token->kind == TOKEN_COMMENT ? "comment has no closing"
                       : token->kind == TOKEN_NAME  ? "name has no closing quote"
                                                    : "string has no closing quote";
    Diagnostic *diagnostic = parser_fail(parser, token->span, "this %s (%s)", what, closer);
    diagnostic->unfinished = true;
    offer(parser, diagnostic, (Span){token->span.end, token->span.end}, closer);
}

static size_t read_character(const Parser *parser, size_t at, uint32_t *character)
{
    return utf8_decode(parser->text + at, parser->filter->phrase->length - at, character);
}

/* The fix straightens the closing quote too. */
static void fail_typographic(Parser *parser, const Token *token)
{
    Span span = token->span;
    const char *inside = NULL;
    uint32_t character;
    for (size_t at = span.end, size; !inside && at < parser->filter->phrase->length; at += size) {
        size = read_character(parser, at, &character);
        if (is_typographic_quote(character) || character == '\'') {
            inside = filter_typed_part(parser->arena, parser->filter, (Span){span.end, at});
            span.end = at + size;
        }
    }
    offer(parser,
          parser_fail(parser, span,
                      "%s is a typographic quote; use straight quotes: '...' for text, \"...\" "
                      "for a name",
                      typed(parser, token)),
          span, inside ? sql_string(parser->arena, inside) : "'");
}

static void fail_invalid(Parser *parser, const Token *token)
{
    const char *text = typed(parser, token);
    uint32_t character;
    read_character(parser, token->span.start, &character);
    if (is_typographic_quote(character)) {
        fail_typographic(parser, token);
    } else if (text[0] == '$' && text[1]) {
        const char *right = arena_printf(parser->arena, "${%s}", text + 1);
        offer(parser, parser_fail(parser, token->span, "a variable is written %s", right),
              token->span, right);
    } else if (text[1]) {
        Diagnostic *diagnostic = parser_fail(
            parser, token->span, "%s is not a number; text needs quotes", quotation(parser, token));
        diagnostic->unfinished = is_last(parser, token);
        offer(parser, diagnostic, token->span, sql_string(parser->arena, text));
    } else {
        parser_fail(parser, token->span, "%s has no meaning here", quotation(parser, token))
            ->unfinished = (is_last(parser, token) && strchr("!$", text[0])) ||
                           text_equal(parser->text + token->span.start, "$[");
    }
}

/* Fails, and is true, if the next token is wrong wherever it stands. */
static bool fail_if_malformed(Parser *parser)
{
    const Token *token = parser_peek(parser, 0);
    const char *text = typed(parser, token);
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        if (!text_same_name(text, slips[i].typed))
            continue;
        Diagnostic *diagnostic = parser_fail(parser, token->span, "%s", slips[i].message);
        diagnostic->fix = (Fix){token->span, slips[i].fix};
        diagnostic->unfinished =
            text[0] == '{' && strspn(parser->text + token->span.start, "{") ==
                                  parser->filter->phrase->length - token->span.start;
        return true;
    }
    if (token->is_open)
        fail_open(parser, token);
    else if (token->kind == TOKEN_INVALID)
        fail_invalid(parser, token);
    return parser->failed;
}

static void fail_at_end(Parser *parser, const char *what)
{
    const Span end = {parser_end(parser), parser_end(parser)};
    Diagnostic *diagnostic =
        parser->next ? parser_fail(parser, end, "expected %s after %s", what,
                                   quotation(parser, &parser->tokens.items[parser->next - 1]))
                     : parser_fail(parser, end, "expected %s", what);
    diagnostic->unfinished = true;
    if (text_equal(what, "\")\""))
        offer(parser, diagnostic, end, ")");
}

static bool is_followed_by_comparison(const Parser *parser)
{
    static const char *const tests[] = {"=",  "==", "<>", "!=",   "<",       "<=", ">",
                                        ">=", "IS", "IN", "LIKE", "BETWEEN", NULL};
    return token_is_any(parser->text, parser_peek(parser, 1), tests);
}

/* A word that is out of place is a keyword where a name was meant, a condition with no AND before
 * it, or a mistyped keyword. */
static void fail_at_word(Parser *parser, const char *what, const char *message)
{
    const Token *token = parser_peek(parser, 0);
    const char *word = typed(parser, token);
    const bool is_column = is_followed_by_comparison(parser);
    const bool is_reserved = token_is_reserved(parser->text, token);
    Diagnostic *diagnostic = parser_fail(
        parser, token->span, "%s%s", message,
        is_column && is_reserved ? "; a name that is also a keyword needs double quotes" : "");
    diagnostic->unfinished = is_last(parser, token);
    if (is_column) {
        offer(parser, diagnostic, token->span,
              is_reserved ? sql_name(parser->arena, word)
                          : arena_printf(parser->arena, "AND %s", word));
    } else if (!is_reserved) {
        Nearest nearest = {.typed = word};
        if (!strpbrk(what, " \""))
            nearest_offer(&nearest, what);
        const bool starts_query = text_equal(what, "SELECT");
        for (size_t i = 0; !starts_query && i < COUNT_OF(continuations); i++)
            nearest_offer(&nearest, continuations[i]);
        if (nearest.best && !text_same_name(nearest.best, word))
            diagnostic_suggest(parser->diagnostics, diagnostic, nearest.best);
    }
}

void parser_expected(Parser *parser, const char *what)
{
    if (parser->failed || fail_if_malformed(parser))
        return;
    const Token *token = parser_peek(parser, 0);
    const char *message =
        arena_printf(parser->arena, "expected %s, found %s", what, quotation(parser, token));
    if (token->kind == TOKEN_END)
        fail_at_end(parser, what);
    else if (token->kind == TOKEN_WORD)
        fail_at_word(parser, what, message);
    else /* a last "-" or "/" may be half of a comment's mark */
        parser_fail(parser, token->span, "%s", message)->unfinished =
            is_last(parser, token) && (parser_at(parser, "-") || parser_at(parser, "/"));
}

void parser_expect_end(Parser *parser)
{
    const FilterKind kind = parser->filter->kind;
    while (kind == FILTER_QUERY && parser_at(parser, ";") &&
           (parser_peek(parser, 1)->kind == TOKEN_END || parser_at(parser, "; ;")))
        parser_take(parser);
    const Token *token = parser_peek(parser, 0);
    const Span span = token->span;
    if (token->kind == TOKEN_END)
        return;
    if (parser_at(parser, ";") && parser_peek(parser, 1)->kind == TOKEN_END)
        offer(parser, parser_fail(parser, span, "only a whole query can end with \";\""), span, "");
    else if (parser_at(parser, ";"))
        parser_fail(parser, span, "a second statement is not allowed");
    else if (parser_at(parser, ")"))
        offer(parser, parser_fail(parser, span, "this \")\" closes nothing"), span, "");
    else if (parser_at(parser, ",") && kind == FILTER_CONDITION)
        offer(parser,
              parser_fail(parser, span, "conditions are joined by AND or OR, not by commas"),
              (Span){parser_end(parser), MAX(span.end, token[1].span.start)}, " AND ");
    else
        parser_expected(parser, kind == FILTER_CONDITION ? "AND, OR or an operator"
                                : kind == FILTER_QUERY   ? "the end of the query"
                                                         : "an operator");
}
