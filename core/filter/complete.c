#include "core/filter/surroundings.h"

#include "core/base/text.h"
#include "core/db/functions.h"
#include "core/db/sql.h"
#include "core/filter/builtins.h"
#include "core/filter/syntax.h"
#include "core/template/time_expression.h"

#include <string.h>

typedef enum Spelling { SPELLING_NONE, SPELLING_DASHED, SPELLING_COMPACT, SPELLING_ANY } Spelling;

typedef struct Completer {
    Arena *arena;
    const CompletionRequest *request;
    const Surroundings *around;
    Ranking ranking;
} Completer;

void ranking_offer(Ranking *ranking, const char *key, bool matches_inside, Candidate candidate)
{
    const char *found = strcasestr(key, ranking->typed);
    if (found == key)
        LIST_PUSH(ranking->arena, &ranking->completion.candidates, candidate);
    else if (found && matches_inside)
        LIST_PUSH(ranking->arena, &ranking->weaker, candidate);
}

Completion ranking_finish(Ranking *ranking)
{
    FOR_EACH (candidate, &ranking->weaker)
        LIST_PUSH(ranking->arena, &ranking->completion.candidates, *candidate);
    return ranking->completion;
}

/* SQL has so many words that a match inside one, or of one letter, would mostly be noise. */
static void offer(Completer *completer, const char *key, Candidate candidate)
{
    Ranking *ranking = &completer->ranking;
    ranking_offer(ranking, key, candidate.kind < CANDIDATE_KEYWORD && strlen(ranking->typed) > 1,
                  candidate);
}

static void offer_name(Completer *completer, CandidateKind kind, const char *name,
                       const char *detail)
{
    offer(completer, name,
          (Candidate){kind, name, sql_name_as_typed(completer->arena, name), detail});
}

static void offer_keywords(Completer *completer, const char *const *keywords)
{
    for (; *keywords; keywords++)
        offer(completer, *keywords, (Candidate){CANDIDATE_KEYWORD, *keywords, *keywords, ""});
}

static void offer_columns(Completer *completer)
{
    const Surroundings *around = completer->around;
    FOR_EACH (visible, &around->tables) {
        if (around->qualifier &&
            !(visible->name && text_same_name(visible->name, around->qualifier)))
            continue;
        FOR_EACH (name, &visible->results)
            offer_name(completer, CANDIDATE_COLUMN, *name, "");
        const bool needs_owner = around->tables.count > 1 && !around->qualifier;
        for (size_t i = 0; visible->table && i < visible->table->columns.count; i++) {
            const Column *column = &visible->table->columns.items[i];
            offer_name(completer, CANDIDATE_COLUMN, column->name,
                       needs_owner ? arena_printf(completer->arena, "%s%sin %s", column->type,
                                                  *column->type ? " " : "", visible->name)
                                   : column->type);
        }
        if (around->qualifier)
            return;
    }
}

static void offer_qualifiers(Completer *completer)
{
    FOR_EACH (visible, &completer->around->tables) {
        if (!visible->name || text_equal(visible->name, ROWS_NAME))
            continue;
        const char *text = arena_printf(completer->arena, "%s.",
                                        sql_name_as_typed(completer->arena, visible->name));
        offer(completer, visible->name,
              (Candidate){CANDIDATE_TABLE, text, text, visible->table ? visible->table->name : ""});
    }
}

static void offer_own_rows(Completer *completer, const char *key)
{
    if (completer->request->kind == FILTER_QUERY && completer->request->table)
        offer(completer, key,
              (Candidate){CANDIDATE_TABLE, ROWS_NAME, ROWS_NAME, "the rows after the filters"});
}

static void offer_tables(Completer *completer)
{
    const char *schema = completer->around->qualifier;
    if (!schema) {
        offer_own_rows(completer, "table");
        FOR_EACH (name, &completer->around->common_tables)
            offer_name(completer, CANDIDATE_TABLE, *name, "WITH");
    }
    if (!completer->request->catalog)
        return;
    FOR_EACH (table, catalog_tables(completer->request->catalog)) {
        if (schema && !text_same_name(schema, table->schema))
            continue;
        const char *text = sql_name_as_typed(completer->arena, table->name);
        if (!schema && !text_equal(table->schema, "main"))
            text = arena_printf(completer->arena, "%s.%s",
                                sql_name_as_typed(completer->arena, table->schema), text);
        offer(
            completer, table->name,
            (Candidate){CANDIDATE_TABLE, text, text, table->kind == TABLE_VIEW ? "view" : "table"});
    }
}

static void offer_function(Completer *completer, const char *name, const char *detail)
{
    offer(
        completer, name,
        (Candidate){CANDIDATE_FUNCTION, name, arena_printf(completer->arena, "%s(", name), detail});
}

/* The many that dqmon has nothing to say about are offered only to someone who has started one. */
static void offer_functions(Completer *completer)
{
    const CompletionRequest *request = completer->request;
    const bool can_aggregate = request->kind != FILTER_CONDITION || completer->around->is_in_query;
    for (size_t i = 0; i < builtin_count; i++)
        if (can_aggregate || !(builtins[i].traits & BUILTIN_AGGREGATE))
            offer_function(completer, builtins[i].name, builtins[i].parameters);
    for (size_t i = 0; i < sql_function_count; i++)
        if (sql_functions[i].signature)
            offer_function(completer, sql_functions[i].name,
                           strchr(sql_functions[i].signature, '('));
    if (request->catalog && strlen(completer->around->typed) > 1)
        FOR_EACH (name, catalog_functions(request->catalog))
            if (!builtin_find(*name) && !sql_function_find(*name))
                offer_function(completer, *name, "");
}

static void offer_variables(Completer *completer)
{
    const Scope *scope = completer->request->scope;
    const bool is_started = completer->around->slot == SLOT_PLACEHOLDER;
    for (size_t i = 0; scope && i < scope->bindings.count; i++) {
        const Binding *binding = &scope->bindings.items[i];
        const char *label = arena_printf(completer->arena, "${%s}", binding->name);
        const bool is_text = binding->type == VARIABLE_STRING || binding->type == VARIABLE_DATE;
        offer(completer, is_started ? label : binding->name,
              (Candidate){CANDIDATE_VARIABLE, label,
                          is_text && !is_started ? sql_string(completer->arena, label) : label,
                          arena_printf(completer->arena, "%s%s%s",
                                       variable_type_names[binding->type], binding->text ? " " : "",
                                       binding->text ? binding->text : "")});
    }
}

static Spelling spelling_of(const char *text, size_t length)
{
    Moment moment;
    if (moment_parse_iso(text, length, &moment))
        return SPELLING_DASHED;
    return moment_parse_compact(text, length, &moment) ? SPELLING_COMPACT : SPELLING_NONE;
}

static void offer_times(Completer *completer, Spelling spelling)
{
    Arena *arena = completer->arena;
    const bool is_started = completer->around->slot == SLOT_PLACEHOLDER;
    for (size_t i = 0;
         completer->request->scope && spelling != SPELLING_NONE && i < time_example_count; i++) {
        const TimeExample *example = &time_examples[i];
        Diagnostics ignored = {.arena = arena};
        const char *value = placeholders_fill(arena, phrase_new(arena, "", example->text),
                                              completer->request->scope, NULL, &ignored);
        if (value && (spelling == SPELLING_ANY || spelling == spelling_of(value, strlen(value))))
            offer(completer, example->text + (is_started ? 0 : strspn(example->text, "$[{")),
                  (Candidate){CANDIDATE_TIME, example->text,
                              is_started ? example->text : sql_string(arena, example->text),
                              arena_printf(arena, "%s, %s", value, example->description)});
    }
}

static const CommonValues *common_values(const Completer *completer)
{
    const CommonValues *common = completer->request->common;
    return common && common->column == completer->around->compared ? common : NULL;
}

/* Dates of any other spelling are best compared with dashed ones. */
static Spelling column_spelling(const Completer *completer)
{
    const Column *column = completer->around->compared;
    const CommonValues *common = common_values(completer);
    for (size_t i = 0; common && i < common->values.count; i++) {
        Digits digits;
        const Value text = value_as_text(&common->values.items[i].value, &digits);
        const Spelling spelling =
            text.type == VALUE_TEXT ? spelling_of(text.bytes, text.length) : SPELLING_NONE;
        if (spelling != SPELLING_NONE)
            return spelling;
    }
    const size_t length = strlen(column->name);
    const bool is_date = strcasestr(column->type, "DATE") || strcasestr(column->type, "TIME") ||
                         strcasestr(column->name, "date") || strcasestr(column->name, "time") ||
                         (length > 3 && text_same_name(column->name + length - 3, "_at"));
    return is_date ? SPELLING_DASHED : SPELLING_NONE;
}

/* Stored text that looks like a placeholder is cut in two after each "$" and "{". */
static const char *literal_of(Arena *arena, const Value *value)
{
    Buffer sql = {0}, out = {0};
    sql_add_value(&sql, value);
    for (size_t at = 0; at < sql.length; at++) {
        Placeholder placeholder;
        buffer_add_char(&out, sql.bytes[at]);
        if (placeholder_at(sql.bytes, sql.length, at, &placeholder))
            buffer_add(&out, "' || '");
    }
    buffer_done(&sql);
    return buffer_finish(&out, arena);
}

static void offer_values(Completer *completer)
{
    const CommonValues *common = common_values(completer);
    for (size_t i = 0; common && i < common->values.count; i++) {
        const CommonValue *item = &common->values.items[i];
        if (item->value.type == VALUE_NULL || item->value.type == VALUE_BLOB)
            continue;
        const char *literal = literal_of(completer->arena, &item->value);
        offer(completer, literal + (*literal == '\''),
              (Candidate){CANDIDATE_VALUE, literal, literal,
                          item->rows ? text_counted(completer->arena, item->rows, "row") : ""});
    }
}

static void offer_constants(Completer *completer)
{
    if (completer->around->compared) {
        offer_times(completer, column_spelling(completer));
        offer_values(completer);
        offer_variables(completer);
    }
}

static void complete_string(Completer *completer)
{
    if (completer->around->compared)
        offer_constants(completer);
    else
        offer_variables(completer);
}

static bool follows(const Completer *completer, size_t back, const char *spelling)
{
    return token_is(completer->request->text, completer->around->before - back, spelling);
}

/* True if nothing else can stand here. */
static bool offer_required_keywords(Completer *completer)
{
    const bool is_start = completer->around->before->kind == TOKEN_END;
    if (follows(completer, 0, "IS"))
        offer_keywords(completer, (const char *const[]){"NULL", "NOT NULL", "DISTINCT FROM", NULL});
    else if (follows(completer, 0, "NOT") && follows(completer, 1, "IS"))
        offer_keywords(completer, (const char *const[]){"NULL", "DISTINCT FROM", NULL});
    else if (follows(completer, 0, "GROUP") || follows(completer, 0, "ORDER"))
        offer_keywords(completer, (const char *const[]){"BY", NULL});
    else if (follows(completer, 0, "IN") || follows(completer, 0, "EXISTS"))
        offer_keywords(completer, (const char *const[]){"(SELECT", NULL});
    else if (is_start && completer->request->kind == FILTER_QUERY)
        offer_keywords(completer, (const char *const[]){"SELECT", "WITH", NULL});
    else
        return false;
    return true;
}

static void complete_value(Completer *completer)
{
    static const char *const starts[] = {
        "NOT",      "EXISTS", "CASE", "CAST", "NULL", "CURRENT_DATE", "CURRENT_TIMESTAMP",
        "INTERVAL", NULL};
    const Surroundings *around = completer->around;
    if (offer_required_keywords(completer))
        return;
    offer_constants(completer);
    offer_columns(completer);
    if (around->is_in_query)
        offer_qualifiers(completer);
    if (!around->compared)
        offer_variables(completer);
    if (follows(completer, 0, "("))
        offer_keywords(completer, (const char *const[]){"SELECT", NULL});
    else if (around->compared && around->before->kind == TOKEN_SYMBOL)
        offer_keywords(completer, (const char *const[]){"ALL", "ANY", NULL});
    offer_keywords(completer, starts);
    offer_functions(completer);
}

static void complete_operator(Completer *completer)
{
    static const char *const joints[] = {"AND", "OR", "IS NULL", "IS NOT NULL", "NOT", NULL};
    static const char *const tests[] = {"IN", "BETWEEN", "LIKE", NULL};
    static const char *const native[] = {"RLIKE", "GLOB", "MATCH", NULL};
    static const char *const clauses[] = {"FROM",   "AS",       "WHERE", "GROUP BY",
                                          "HAVING", "ORDER BY", "LIMIT", NULL};
    static const char *const branches[] = {"WHEN", "THEN", "ELSE", "END", NULL};
    const bool is_negated = follows(completer, 0, "NOT");
    if (!is_negated)
        offer_keywords(completer, joints);
    offer_keywords(completer, tests);
    if (completer->around->is_native || completer->request->kind != FILTER_CONDITION)
        offer_keywords(completer, native);
    if (!is_negated && completer->around->is_in_query)
        offer_keywords(completer, clauses);
    if (!is_negated && strcasestr(completer->request->text, "CASE"))
        offer_keywords(completer, branches);
}

static void complete_clause(Completer *completer)
{
    static const char *const clauses[] = {"WHERE",    "JOIN",     "LEFT JOIN", "ON",        "AS",
                                          "GROUP BY", "ORDER BY", "LIMIT",     "UNION ALL", NULL};
    offer_keywords(completer, clauses);
}

static void complete_placeholder(Completer *completer)
{
    offer_own_rows(completer, ROWS_NAME);
    offer_variables(completer);
    offer_times(completer, SPELLING_ANY);
}

Completion filter_complete(Arena *arena, const CompletionRequest *request)
{
    static void (*const completers[])(Completer *) = {
        [SLOT_VALUE] = complete_value,
        [SLOT_OPERATOR] = complete_operator,
        [SLOT_TABLE] = offer_tables,
        [SLOT_CLAUSE] = complete_clause,
        [SLOT_MEMBER] = offer_columns,
        [SLOT_STRING] = complete_string,
        [SLOT_PLACEHOLDER] = complete_placeholder,
    };
    const Surroundings around = surroundings_of(arena, request);
    Completer completer = {.arena = arena,
                           .request = request,
                           .around = &around,
                           .ranking = {arena, around.typed, .completion.span = around.span}};
    if (around.slot != SLOT_NOTHING)
        completers[around.slot](&completer);
    Completion completion = ranking_finish(&completer.ranking);
    if (around.slot == SLOT_VALUE || around.slot == SLOT_STRING) {
        completion.table = around.compared_table;
        completion.column = around.compared;
    }
    return completion;
}
