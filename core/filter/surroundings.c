#include "core/filter/surroundings.h"

#include "core/base/text.h"
#include "core/filter/syntax.h"

#include <string.h>

enum {
    MARGIN = 4,        /* empty tokens on each side, so that looking a little way off is safe */
    MOST_QUERIES = 16, /* of those around the cursor, whose tables are looked for */
    MOST_VISIBLE = 64,
};

typedef struct Survey {
    Arena *arena;
    const CompletionRequest *request;
    const char *text;
    const Token *first;
    Surroundings *found;
} Survey;

static const char *const table_leads[] = {"FROM", "JOIN", NULL};
static const char *const combinations[] = {"UNION", "INTERSECT", "EXCEPT", NULL};

static bool is(const Survey *survey, const Token *token, const char *spelling)
{
    return token_is(survey->text, token, spelling);
}

static const char *name_of(const Survey *survey, const Token *token)
{
    return token_text(survey->arena, survey->text, token);
}

/* The token before, or the "(" of the group that ends there. */
static const Token *step_back(const Survey *survey, const Token *token)
{
    for (size_t depth = is(survey, token, ")"); depth && token > survey->first;) {
        token--;
        depth = depth + is(survey, token, ")") - is(survey, token, "(");
    }
    return token - 1;
}

/* The nearest of `words` from `token` backwards; or else the "(" around it, or an empty token. */
static const Token *find_back(const Survey *survey, const Token *token, const char *const *words)
{
    while (token >= survey->first && !is(survey, token, "(") &&
           !token_is_any(survey->text, token, words))
        token = step_back(survey, token);
    return token;
}

static bool is_in_from(const Survey *survey, const Token *token)
{
    static const char *const clauses[] = {"SELECT", "FROM",   "JOIN",  "ON", "WHERE",
                                          "BY",     "HAVING", "LIMIT", NULL};
    static const char *const selects[] = {"SELECT", NULL};
    const Token *clause = find_back(survey, token, clauses);
    return token_is_any(survey->text, clause, table_leads) && !is(survey, clause - 1, "DISTINCT") &&
           is(survey, find_back(survey, clause, selects), "SELECT");
}

static bool leads_table(const Survey *survey, const Token *token)
{
    return (token_is_any(survey->text, token, table_leads) || is(survey, token, ",")) &&
           is_in_from(survey, token);
}

static bool ends_block(const Survey *survey, const Token *token)
{
    return token->kind == TOKEN_END || is(survey, token, ")") ||
           token_is_any(survey->text, token, combinations);
}

/* The names of the results of the query that starts at `token`. */
static Strings result_names(const Survey *survey, const Token *token)
{
    Strings names = {0};
    for (; !ends_block(survey, token) && !is(survey, token, "FROM");
         token = token_after_group(survey->text, token))
        if (token_is_name(survey->text, token) &&
            (is(survey, token + 1, ",") || is(survey, token + 1, "FROM") ||
             ends_block(survey, token + 1)))
            LIST_PUSH(survey->arena, &names, name_of(survey, token));
    return names;
}

/* If a common table is defined at `token`, the "(" of its columns, or else of its query. */
static const Token *common_table_at(const Survey *survey, const Token *token)
{
    static const char *const leads[] = {"WITH", "RECURSIVE", ",", NULL};
    if (!token_is_any(survey->text, token - 1, leads) || !token_is_name(survey->text, token))
        return NULL;
    const Token *as =
        is(survey, token + 1, "(") ? token_after_group(survey->text, token + 1) : token + 1;
    if (!is(survey, as, "AS") || !is(survey, as + 1, "("))
        return NULL;
    return as == token + 1 ? as + 1 : token + 1;
}

static void look_up_table(const Survey *survey, const char *schema, VisibleTable *visible)
{
    const CompletionRequest *request = survey->request;
    for (const Token *token = survey->first; !schema && token->kind != TOKEN_END; token++) {
        const Token *list =
            token_is(survey->text, token, visible->name) ? common_table_at(survey, token) : NULL;
        if (list) {
            visible->results = result_names(survey, list + 1);
            return;
        }
    }
    if (text_equal(visible->name, ROWS_NAME))
        visible->table = request->table;
    else if (request->catalog)
        visible->table = catalog_find(request->catalog, schema, visible->name);
}

static void add_table(const Survey *survey, const Token *token)
{
    VisibleTable visible = {0};
    if (is(survey, token, "(")) {
        visible.results = result_names(survey, token + 1);
    } else if (token_is_name(survey->text, token) || token->kind == TOKEN_PLACEHOLDER) {
        const char *schema = is(survey, token + 1, ".") ? name_of(survey, token) : NULL;
        token += schema ? 2 : 0;
        visible.name = name_of(survey, token);
        look_up_table(survey, schema, &visible);
    } else {
        return;
    }
    token = token_after_group(survey->text, token);
    token += is(survey, token, "AS");
    if (token_is_alias(survey->text, token))
        visible.name = name_of(survey, token);
    LIST_PUSH(survey->arena, &survey->found->tables, visible);
}

static void add_tables_of(const Survey *survey, const Token *select)
{
    static const char *const ends[] = {"WHERE", "GROUP", "HAVING", "ORDER", "LIMIT", NULL};
    bool is_from = false;
    for (const Token *token = select;
         !ends_block(survey, token) && !token_is_any(survey->text, token, ends);
         token = token_after_group(survey->text, token)) {
        const bool is_lead = token_is_any(survey->text, token, table_leads);
        is_from |= is_lead;
        if ((is_lead || (is_from && is(survey, token, ","))) &&
            survey->found->tables.count < MOST_VISIBLE)
            add_table(survey, token + 1);
    }
}

static void find_tables(const Survey *survey)
{
    static const char *const selects[] = {"SELECT", NULL};
    const CompletionRequest *request = survey->request;
    Surroundings *found = survey->found;
    size_t queries = 0;
    for (const Token *token = found->before; token >= survey->first && queries < MOST_QUERIES;
         token--) {
        token = find_back(survey, token, selects);
        if (is(survey, token, "SELECT")) {
            add_tables_of(survey, token);
            queries++;
            token = find_back(survey, token, (const char *const[]){NULL});
        }
    }
    found->is_in_query = queries > 0;
    if (request->kind != FILTER_QUERY && request->table)
        LIST_PUSH(survey->arena, &found->tables,
                  (VisibleTable){
                      request->alias ? request->alias : request->table->name, request->table, {0}});
}

static void find_common_tables(const Survey *survey)
{
    for (const Token *token = survey->first; token < survey->found->before; token++)
        if (common_table_at(survey, token))
            LIST_PUSH(survey->arena, &survey->found->common_tables, name_of(survey, token));
}

/* The last token of what a value after `token` is compared with; NULL if there is no such thing. */
static const Token *compared_token(const Survey *survey, const Token *token)
{
    static const char *const tests[] = {
        "=", "==", "<>", "!=", "<", "<=", ">", ">=", "LIKE", "BETWEEN", NULL};
    static const char *const conjuncts[] = {"BETWEEN", "AND", "OR", NULL};
    if (is(survey, token, ",") || is(survey, token, "(")) {
        token = find_back(survey, token, (const char *const[]){NULL}) - 1;
        if (!is(survey, token, "IN"))
            return NULL;
    } else if (is(survey, token, "AND")) {
        token = find_back(survey, token - 1, conjuncts);
        if (!is(survey, token, "BETWEEN"))
            return NULL;
    } else if (!token_is_any(survey->text, token, tests)) {
        return NULL;
    }
    return is(survey, token - 1, "NOT") ? token - 2 : token - 1;
}

static void find_compared(const Survey *survey)
{
    Surroundings *found = survey->found;
    const Token *token = compared_token(survey, found->before);
    if (!token || !token_is_name(survey->text, token))
        return;
    const char *qualifier = is(survey, token - 1, ".") ? name_of(survey, token - 2) : NULL;
    FOR_EACH (visible, &found->tables) {
        if (!visible->table || (qualifier && !text_same_name(qualifier, visible->name)))
            continue;
        found->compared = table_column(visible->table, name_of(survey, token));
        if (found->compared) {
            found->compared_table = visible->table;
            return;
        }
    }
}

static bool ends_value(const Survey *survey, const Token *token)
{
    static const char *const leads[] = {"LIKE", "GLOB",   "RLIKE", "REGEXP", "MATCH",
                                        "BY",   "OFFSET", "FOR",   NULL};
    static const char *const star_leads[] = {"SELECT", "DISTINCT", ",", ".", NULL};
    if (token->kind == TOKEN_SYMBOL)
        return is(survey, token, ")") ||
               (is(survey, token, "*") && token_is_any(survey->text, token - 1, star_leads));
    if (token->kind == TOKEN_WORD)
        return is(survey, token, "NULL") ||
               (token_is_name(survey->text, token) && !token_is_any(survey->text, token, leads));
    return token->kind != TOKEN_END;
}

static Expectation slot_after(const Survey *survey, const Token *before)
{
    if (is(survey, before, ".")) {
        survey->found->qualifier = name_of(survey, before - 1);
        return leads_table(survey, before - 2) ? SLOT_TABLE : SLOT_MEMBER;
    }
    if (leads_table(survey, before))
        return SLOT_TABLE;
    if (is(survey, before, "AS"))
        return SLOT_NOTHING;
    if (ends_value(survey, is(survey, before, "NOT") ? before - 1 : before))
        return is_in_from(survey, before) ? SLOT_CLAUSE : SLOT_OPERATOR;
    return SLOT_VALUE;
}

/* The token that the cursor is in or at the end of, as if the text stopped there. */
static Token token_at_cursor(const CompletionRequest *request, size_t start)
{
    Token token = token_scan(request->text, request->cursor, start);
    while (token.span.end < request->cursor)
        token = token_scan(request->text, request->cursor, token.span.end);
    return token;
}

/* Where the placeholder that is being typed starts; the cursor if there is none. */
static size_t placeholder_start(const CompletionRequest *request, const Token *token)
{
    const char *text = request->text;
    Placeholder found;
    for (Span rest = token->span; placeholder_within(text, rest, &found);
         rest.start = found.span.end)
        if (found.span.end == request->cursor && !found.closed)
            return found.span.start;
    size_t start = request->cursor;
    if (start >= 2 && text_starts_with(text + start - 2, "$["))
        return start - 2;
    while (start && request->cursor - start < 2 && text[start - 1] == '{')
        start--;
    return start && start == request->cursor && text[start - 1] == '$' ? start - 1 : start;
}

/* Sets the span, and the slot if the token at the cursor decides it. False if it does not. */
static bool find_span(const Survey *survey, const Token *token, bool is_balanced)
{
    const CompletionRequest *request = survey->request;
    Surroundings *found = survey->found;
    const size_t length = strlen(survey->text), start = placeholder_start(request, token);
    found->span = (Span){request->cursor, request->cursor};
    if (token->kind == TOKEN_COMMENT || token->kind == TOKEN_BLOB)
        return true;
    if (start < request->cursor) {
        Placeholder whole;
        found->slot = SLOT_PLACEHOLDER;
        found->span.start = start;
        if (placeholder_at(survey->text, length, start, &whole) && whole.closed)
            found->span = whole.span;
        return true;
    }
    if (token->kind == TOKEN_END || token->kind == TOKEN_SYMBOL || token->kind == TOKEN_INVALID)
        return false;
    if (!token->is_open && (token->quote || token->has_placeholder))
        return true;
    found->span.start = token->span.start;
    /* A quote that was just opened pairs up with the start of some later string. */
    if (!token->quote || is_balanced)
        found->span.end = token_scan(survey->text, length, token->span.start).span.end;
    if (token->kind == TOKEN_STRING)
        found->slot = SLOT_STRING;
    return token->kind == TOKEN_STRING;
}

Surroundings surroundings_of(Arena *arena, const CompletionRequest *request)
{
    const size_t length = strlen(request->text);
    const size_t start =
        request->kind == FILTER_CONDITION ? native_prefix_length(request->text, length) : 0;
    const Tokens tokens = tokens_scan(arena, request->text, length, start);
    Token *first = ARENA_ARRAY(arena, Token, tokens.count + 2 * (size_t)MARGIN) + MARGIN;
    memcpy(first, tokens.items, tokens.count * sizeof *first);

    Surroundings found = {.before = first - 1, .is_native = start > 0};
    const Survey survey = {arena, request, request->text, first, &found};
    const Token token = token_at_cursor(request, MIN(start, request->cursor));
    const bool is_balanced = tokens.count < 2 || !tokens.items[tokens.count - 2].is_open;
    const bool is_decided = find_span(&survey, &token, is_balanced);
    const size_t boundary = token.quote ? token.span.start : found.span.start;
    while (found.before[1].kind != TOKEN_END && found.before[1].span.end <= boundary)
        found.before++;
    if (!is_decided)
        found.slot = slot_after(&survey, found.before);
    const size_t typed =
        found.span.start == token.span.start ? token_inside(&token).start : found.span.start;
    found.typed = arena_copy(arena, request->text + typed, request->cursor - typed);
    find_tables(&survey);
    find_common_tables(&survey);
    find_compared(&survey);
    return found;
}
