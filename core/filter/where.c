#include "core/filter/where.h"

#include "core/base/text.h"
#include "core/filter/token.h"

#include <string.h>

/* The first token from `token` on that is one of `words`, outside parentheses; or the end. */
static const Token *find_outermost(const char *text, const Token *token, const char *const *words)
{
    while (token->kind != TOKEN_END && !token_is_any(text, token, words))
        token = token_after_group(text, token);
    return token;
}

/* What the query calls its table, if it reads just one; else NULL. `where` ends the FROM. */
static const char *sole_table(Arena *arena, const char *text, const Token *first,
                              const Token *where)
{
    static const char *const from[] = {"FROM", NULL}, *const joins[] = {",", "JOIN", "WHERE", NULL};
    const Token *clause = find_outermost(text, first, from);
    if (clause > where || find_outermost(text, clause, joins) != where)
        return NULL;
    return token_text(arena, text, where - 1);
}

const char *filter_where_of(Arena *arena, const char *query)
{
    static const char *const starts[] = {"WHERE", NULL};
    static const char *const ends[] = {"GROUP", "HAVING",    "WINDOW", "ORDER", "LIMIT",
                                       "UNION", "INTERSECT", "EXCEPT", ";",     NULL};
    const Tokens tokens = tokens_scan(arena, query, strlen(query), 0);
    const Token *where = find_outermost(query, tokens.items, starts),
                *end = find_outermost(query, where, ends);
    if (end - where < 2)
        return NULL;
    const char *table = sole_table(arena, query, tokens.items, where);
    Buffer out = {0};
    size_t copied = where[1].span.start;
    for (const Token *token = where + 1; table && token < end; token++) {
        /* In a subquery, a bare name could mean a column of another table. */
        if (token_is(query, token, "(") && token_is(query, token + 1, "SELECT")) {
            token = token_after_group(query, token) - 1;
        } else if (token_is(query, token + 1, ".") && !token_is(query, token - 1, ".") &&
                   text_same_name(token_text(arena, query, token), table)) {
            buffer_add_bytes(&out, query + copied, token->span.start - copied);
            copied = token[1].span.end;
        }
    }
    buffer_add_bytes(&out, query + copied, end[-1].span.end - copied);
    return buffer_finish(&out, arena);
}
