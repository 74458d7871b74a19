/* Names that do not exist, and SQLite's objections, each at its place in the user's text. */
#include "core/filter/bind_parts.h"

#include "core/base/text.h"
#include "core/db/functions.h"
#include "core/db/sql.h"
#include "core/filter/builtins.h"
#include "core/filter/token.h"

#include <string.h>

enum { MOST_UNKNOWN_NAMES = 20 };

/* Other databases' names for what SQLite has. */
static const char *const synonyms[][2] = {
    {"len", "length"},   {"nvl", "coalesce"},
    {"if", "iif"},       {"lcase", "lower"},
    {"ucase", "upper"},  {"least", "min"},
    {"greatest", "max"}, {"to_char", "date_format"},
    {"rand", "random"},  {"get_json_object", "json_extract"},
};

static Diagnostic *error_at(Binder *binder, Span span, const char *message)
{
    return diagnose(binder->diagnostics, LEVEL_ERROR, binder->filter->phrase, span, "%s", message);
}

static const char *typed(const Binder *binder, Span span)
{
    return filter_typed_part(binder->arena, binder->filter, span);
}

/* A name that nothing follows may be the start of a longer one, or of a keyword. */
static bool ends_text(const Binder *binder, Span span)
{
    return text_is_blank(binder->filter->phrase->text + span.end);
}

/* What came from a placeholder is not mended by overwriting it. */
static void suggest_name(Binder *binder, Diagnostic *diagnostic, const char *name)
{
    diagnostic_suggest(binder->diagnostics, diagnostic, name);
    if (name && strpbrk(typed(binder, diagnostic->span), "${"))
        diagnostic->fix.text = NULL;
    else if (name)
        diagnostic->fix.text = sql_name_as_typed(binder->diagnostics->arena, name);
}

static void advise(Binder *binder, Diagnostic *diagnostic, const char *advice)
{
    diagnostic->message =
        arena_printf(binder->diagnostics->arena, "%s; %s", diagnostic->message, advice);
}

/* " in orders or customers" */
static const char *places_searched(Binder *binder, const ColumnName *name, const FromItem *named)
{
    Strings places = {0};
    for (const SelectBlock *block = name->block; block; block = block->outer) {
        FOR_EACH (item, &block->from) {
            const Table *table = item_table(binder, *item);
            const char *place = table ? table->name : item_name(binder, *item);
            const bool is_repeat =
                place && places.count && text_equal(places.items[places.count - 1], place);
            if ((!named || named == *item) && !is_repeat)
                LIST_PUSH(binder->arena, &places, place ? place : "the subquery");
        }
    }
    return places.count
               ? arena_printf(binder->arena, " in %s", text_join(binder->arena, &places, " or "))
               : "";
}

static void report_unknown_qualifier(Binder *binder, const ColumnName *name)
{
    Nearest nearest = {.typed = name->table};
    for (const SelectBlock *block = name->block; block; block = block->outer) {
        FOR_EACH (item, &block->from) {
            const char *known = item_name(binder, *item);
            if ((*item)->name && text_same_name((*item)->name, name->table))
                nearest = (Nearest){.typed = name->table, .best = known};
            else if (known)
                nearest_offer(&nearest, known);
        }
    }
    Diagnostic *diagnostic = error_at(
        binder, name->table_span,
        arena_printf(binder->arena, "no table or alias \"%s%s%s\" here",
                     name->schema ? name->schema : "", name->schema ? "." : "", name->table));
    if (nearest.best && !text_same_name(nearest.best, name->table))
        suggest_name(binder, diagnostic, nearest.best);
    else if (binder->filter->own_block && !binder->place->alias && !name->schema)
        advise(binder, diagnostic,
               arena_printf(binder->arena, "to call %s that, give its dataset \"alias: %s\"",
                            binder->place->table->name, name->table));
}

static void report_unknown_column(Binder *binder, const ColumnName *name, const FromItem *named)
{
    const char *nearest = nearest_column(binder, name);
    const bool is_quoted = binder->filter->phrase->text[name->span.start] == '"';
    Diagnostic *diagnostic = error_at(binder, name->span,
                                      arena_printf(binder->arena, "no column \"%s\"%s", name->name,
                                                   places_searched(binder, name, named)));
    diagnostic->unfinished = ends_text(binder, name->span);
    if (!name->may_be_text || (nearest && !is_quoted)) {
        suggest_name(binder, diagnostic, nearest);
        return;
    }
    const char *text = typed(binder, name->span);
    const char *string =
        strpbrk(text, "${") && is_quoted
            ? sql_string(binder->diagnostics->arena,
                         typed(binder, (Span){name->span.start + 1, name->span.end - 1}))
            : sql_string(binder->diagnostics->arena, strpbrk(text, "${") ? text : name->name);
    advise(binder, diagnostic,
           arena_printf(binder->arena, "text goes in single quotes: %s", string));
    diagnostic->fix = (Fix){name->span, string};
}

static void report_unknown_name(Binder *binder, const ColumnName *name)
{
    const FromItem *named = resolve(binder, name)->item;
    if (name->table && !named)
        report_unknown_qualifier(binder, name);
    else
        report_unknown_column(binder, name, name->table ? named : NULL);
}

void report_unknown_names(Binder *binder)
{
    FOR_EACH (item, &binder->filter->tables) {
        if ((*item)->is_own && !binder->place->table) {
            error_at(binder, (*item)->span,
                     ROWS_NAME " has no meaning in this query; name the table");
            return;
        }
    }
    size_t reported = 0;
    FOR_EACH (name, &binder->filter->names)
        if (resolve(binder, *name)->presence == NAME_ABSENT && !(*name)->is_truth &&
            reported++ < MOST_UNKNOWN_NAMES)
            report_unknown_name(binder, *name);
}

/* Whether SQLite's message, which gives a name with its qualifiers, is about `name`. */
static bool is_about(const char *subject, const char *name)
{
    const size_t whole = strlen(subject), length = strlen(name);
    return whole >= length && text_same_name(subject + whole - length, name) &&
           (whole == length || subject[whole - length - 1] == '.');
}

static bool explain_table(Binder *binder, const char *subject)
{
    FOR_EACH (item, &binder->filter->tables) {
        if (!(*item)->name || !is_about(subject, (*item)->name))
            continue;
        suggest_name(
            binder,
            error_at(binder, (*item)->span,
                     arena_printf(binder->arena, "no table \"%s\"", subject)),
            catalog_nearest_table(connection_catalog(binder->place->connection), (*item)->name));
        return true;
    }
    return false;
}

static bool explain_column(Binder *binder, const char *subject)
{
    FOR_EACH (name, &binder->filter->names) {
        if (is_about(subject, (*name)->name) && resolve(binder, *name)->presence != NAME_FOUND) {
            report_unknown_name(binder, *name);
            return true;
        }
    }
    return false;
}

static bool explain_ambiguity(Binder *binder, const char *subject)
{
    FOR_EACH (name, &binder->filter->names) {
        const Resolution *resolution = resolve(binder, *name);
        if (!text_same_name(subject, (*name)->name) || (*name)->table ||
            !resolution->traits.block || resolution->traits.block->from.count < 2)
            continue;
        Diagnostic *diagnostic =
            error_at(binder, (*name)->span,
                     arena_printf(binder->arena,
                                  "more than one table has a column \"%s\"; say which", subject));
        const char *table = item_name(binder, resolution->item);
        if (table)
            diagnostic->fix = (Fix){{(*name)->span.start, (*name)->span.start},
                                    arena_printf(binder->diagnostics->arena, "%s.",
                                                 sql_name_as_typed(binder->arena, table))};
        return true;
    }
    return false;
}

/* The first call of the function that `subject` names, as in "sum" or "sum()". */
static const Node *find_call(const Binder *binder, const char *subject)
{
    FOR_EACH (call, &binder->filter->calls)
        if (text_is_name(subject, strcspn(subject, "("), (*call)->text))
            return *call;
    return NULL;
}

static Span name_span(const Binder *binder, const Node *call)
{
    const Phrase *phrase = binder->filter->phrase;
    Token token = token_scan(phrase->text, phrase->length, call->span.start);
    while (token.kind == TOKEN_SYMBOL || token.kind == TOKEN_COMMENT)
        token = token_scan(phrase->text, phrase->length, token.span.end);
    return token.span;
}

static bool explain_function(Binder *binder, const char *subject)
{
    const Node *call = find_call(binder, subject);
    if (!call)
        return false;
    Diagnostic *diagnostic = error_at(binder, name_span(binder, call),
                                      arena_printf(binder->arena, "no function \"%s\"", subject));
    if (text_same_name(subject, "now") || text_same_name(subject, "getdate") ||
        text_same_name(subject, "curdate")) {
        const char *right =
            text_same_name(subject, "curdate") ? "CURRENT_DATE" : "CURRENT_TIMESTAMP";
        advise(binder, diagnostic, arena_printf(binder->arena, "write %s", right));
        diagnostic->fix = (Fix){call->span, right};
        return true;
    }
    Nearest nearest = {.typed = subject};
    FOR_EACH (name, catalog_functions(connection_catalog(binder->place->connection)))
        nearest_offer(&nearest, *name);
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (text_same_name(subject, synonyms[i][0]))
            nearest.best = synonyms[i][1];
    diagnostic_suggest(binder->diagnostics, diagnostic, nearest.best);
    return true;
}

static bool explain_arguments(Binder *binder, const char *subject)
{
    const Node *call = find_call(binder, subject);
    if (!call)
        return false;
    const Builtin *builtin = builtin_find(call->text);
    const SqlFunction *added = sql_function_find(call->text);
    Diagnostic *diagnostic =
        error_at(binder, call->span,
                 arena_printf(binder->arena, "wrong number of arguments to %s", subject));
    if (builtin)
        advise(binder, diagnostic,
               arena_printf(binder->arena, "write %s%s", builtin->name, builtin->parameters));
    else if (added && added->signature)
        advise(binder, diagnostic, arena_printf(binder->arena, "write %s", added->signature));
    return true;
}

static bool explain_aggregate(Binder *binder, const char *subject)
{
    const Node *call = find_call(binder, subject);
    if (call)
        error_at(binder, call->span,
                 arena_printf(binder->arena,
                              "%s works on many rows, and here there is one; put it in a subquery: "
                              "(SELECT %s FROM ...)",
                              subject, typed(binder, call->span)));
    return call != NULL;
}

static bool explain_depth(Binder *binder, const char *subject)
{
    (void)subject;
    diagnose_error(binder->diagnostics, binder->filter->phrase,
                   "this is nested too deeply: it is past SQLite's limit (%s)",
                   sqlite3_errmsg(connection_handle(binder->place->connection)));
    return true;
}

/* Each is given the rest of the message, and is false if it cannot find the place. */
static const struct {
    const char *start;
    bool (*explain)(Binder *binder, const char *subject);
} refusals[] = {
    {"no such table: ", explain_table},
    {"no such column: ", explain_column},
    {"ambiguous column name: ", explain_ambiguity},
    {"no such function: ", explain_function},
    {"wrong number of arguments to function ", explain_arguments},
    {"misuse of aggregate function ", explain_aggregate},
    {"misuse of aggregate: ", explain_aggregate},
    {"misuse of window function ", explain_aggregate},
    {"parser stack overflow", explain_depth},
    {"Recursion limit", explain_depth},
    {"Expression tree is too large", explain_depth},
};

void report_refusal(Binder *binder)
{
    const Connection *connection = binder->place->connection;
    const char *cause = connection_error(binder->arena, connection);
    const char *message =
        arena_strdup(binder->arena, sqlite3_errmsg(connection_handle(connection)));
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        if (text_starts_with(message, refusals[i].start) &&
            refusals[i].explain(binder, message + strlen(refusals[i].start)))
            return;
    if (text_starts_with(message, "table dq_set has "))
        cause = "the subquery of ALL, ANY or SOME must give one column";
    if (text_starts_with(message, "table " RENAMED_TABLE " has "))
        cause = "the names after a subquery's alias must be as many as its columns";
    diagnose_error(binder->diagnostics, binder->filter->phrase, "%s", cause);
}
