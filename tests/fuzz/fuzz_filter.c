/* The input is SQL. It is coloured, completed, and then parsed, bound and run as each kind. */
#include "core/filter/complete.h"
#include "core/filter/highlight.h"
#include "core/filter/where.h"
#include "tests/fuzz/fuzzing.h"

#include <string.h>

/* A query may rightly run for ever, or make values of any size. */
static const double PATIENCE_SECONDS = 0.2;
enum { LONGEST_VALUE = 1 << 20 };

static void check_highlights(Arena *arena, const char *text)
{
    const Highlights highlights = filter_highlight(arena, text);
    const size_t length = strlen(text);
    size_t covered = 0;
    FOR_EACH (highlight, &highlights) {
        require_within(highlight->span, length);
        REQUIRE(highlight->span.start >= covered);
        covered = highlight->span.end;
    }
}

static void check_completion(Arena *arena, const CompletionRequest *request)
{
    const Completion completion = filter_complete(arena, request);
    require_within(completion.span, strlen(request->text));
    FOR_EACH (candidate, &completion.candidates)
        REQUIRE(candidate->label && candidate->text && candidate->detail);
}

/* A bit for each row that the condition is true of. False if SQLite gives up. */
static bool matching_rows(Arena *arena, Connection *connection, const char *sql, unsigned *rows)
{
    sqlite3_stmt *statement = connection_prepare(
        connection, arena_printf(arena, "SELECT id FROM \"main\".\"t\" WHERE %s", sql));
    int status = SQLITE_ERROR;
    *rows = 0;
    while (statement && (status = sqlite3_step(statement)) == SQLITE_ROW)
        *rows |= 1U << sqlite3_column_int(statement, 0);
    sqlite3_finalize(statement);
    return status == SQLITE_DONE;
}

static void check_forms_agree(Arena *arena, Connection *connection, const BoundFilter *bound)
{
    Strings terms = {0};
    FOR_EACH (term, &bound->terms) {
        if (!term->is_stable)
            return;
        LIST_PUSH(arena, &terms, term->test);
    }
    const char *forms[] = {arena_printf(arena, "CASE WHEN %s THEN 1 END", bound->test),
                           text_join(arena, &terms, " AND ")};
    unsigned expected, found;
    if (!matching_rows(arena, connection, bound->sql, &expected))
        return;
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        REQUIRE(!matching_rows(arena, connection, forms[i], &found) || found == expected);
}

static Diagnostics check_filter(Arena *arena, const char *text, FilterKind kind, const Scope *scope,
                                const FilterPlace *place)
{
    Diagnostics diagnostics = {.arena = arena};
    const Filter *filter =
        filter_parse(arena, phrase_new(arena, "filter", text), kind, scope, &diagnostics);
    const BoundFilter *bound = filter ? filter_bind(arena, filter, place, &diagnostics) : NULL;
    REQUIRE(!bound == (diagnostics.errors > 0));
    if (bound)
        filter_probe(bound, place->connection, NULL, &diagnostics);
    if (bound && kind == FILTER_CONDITION)
        check_forms_agree(arena, place->connection, bound);
    require_sound_diagnostics(&diagnostics);
    return diagnostics;
}

void fuzz_one(Arena *arena, const Source *input)
{
    const char *text = input->text;
    const size_t length = strlen(text);
    const Scope scope = fuzz_scope(arena);
    Connection *connection = fuzz_connection();
    Catalog *catalog = connection_catalog(connection);
    const FilterPlace place = {connection, catalog_find(catalog, NULL, "t"), NULL,
                               "SELECT * FROM \"main\".\"t\""};

    check_highlights(arena, text);
    filter_where_of(arena, text);
    const uint64_t hash = fuzz_hash(input);
    check_completion(arena, &(CompletionRequest){text, MIN(hash % (2 * length + 1), length),
                                                 (FilterKind)((hash >> 32) % (FILTER_QUERY + 1)),
                                                 catalog, place.table, .scope = &scope});

    const Cancel cancel = {.deadline = monotonic_seconds() + PATIENCE_SECONDS};
    connection_set_cancel(connection, &cancel);
    sqlite3_limit(connection_handle(connection), SQLITE_LIMIT_LENGTH, LONGEST_VALUE);
    for (FilterKind kind = FILTER_CONDITION; kind <= FILTER_QUERY; kind++) {
        const Diagnostics diagnostics = check_filter(arena, text, kind, &scope, &place);
        const Fix *fix = diagnostics.count ? &diagnostics.items[0].fix : NULL;
        if (fix && fix->text)
            check_filter(arena, text_replaced(arena, text, fix->span, fix->text), kind, &scope,
                         &place);
    }
    connection_set_cancel(connection, NULL);
}
