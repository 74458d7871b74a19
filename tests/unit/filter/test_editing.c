/* Colours, completion and rewriting: what the editor asks of half-written SQL. */
#include "tests/support/filters.h"

#include "core/filter/complete.h"
#include "core/filter/highlight.h"
#include "core/filter/where.h"

#include <string.h>

static const char SHOP[] =
    "CREATE TABLE t(status TEXT, day TEXT, total REAL, \"unit price\" REAL, paid_at);"
    "CREATE TABLE clients(id INTEGER, town TEXT); CREATE VIEW towns AS SELECT town FROM clients";

/* One letter for each byte, a space where there is no colour. */
static const char *colours(const char *text)
{
    char *letters = arena_strdup(test_arena, text);
    memset(letters, ' ', strlen(text));
    const Highlights highlights = filter_highlight(test_arena, text);
    size_t end = 0;
    FOR_EACH (highlight, &highlights) {
        assert_true(highlight->span.start >= end && highlight->span.end <= strlen(text));
        end = highlight->span.end;
        memset(letters + highlight->span.start, "knfs1ovtc?"[highlight->kind],
               end - highlight->span.start);
    }
    return letters;
}

static void colours_every_kind_of_token(void **state)
{
    static const char *const cases[][2] = {
        {"not abs(a) >= 1.5 -- ${X}", "kkk fffono oo 111 ccccccc"},
        {"a like 'x${V}$[dd]' ?", "n kkkk ssvvvvttttts ?"},
        {"query: t_${E}.end = 'ope", "kkkkkk nnvvvvonnn o ssss"},
        {"date > date '1' {{{to", "nnnn o kkkk sss ttttt"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(colours(cases[i][0]), cases[i][1]);
}

static CompletionRequest request_for(const Bench *bench, const char *text, size_t cursor)
{
    return (CompletionRequest){text,
                               cursor,
                               text_starts_with(text, "SELECT") || text_starts_with(text, "WITH")
                                   ? FILTER_QUERY
                                   : FILTER_CONDITION,
                               connection_catalog(bench->place.connection),
                               bench->place.table,
                               "o",
                               &bench->scope,
                               NULL};
}

/* The text after the first candidate is taken at the "|"; "" if there is none. */
static const char *completed(const Bench *bench, const char *marked, const char *stored)
{
    const size_t cursor = strcspn(marked, "|");
    const char *text = arena_printf(test_arena, "%.*s%s", (int)cursor, marked, marked + cursor + 1);
    CompletionRequest request = request_for(bench, text, cursor);
    CommonValues common = {.column = filter_complete(test_arena, &request).column};
    if (stored) {
        assert_non_null(common.column);
        LIST_PUSH(test_arena, &common.values,
                  (CommonValue){{VALUE_TEXT, (uint32_t)strlen(stored), .bytes = stored}, 3});
        request.common = &common;
    }
    const Completion completion = filter_complete(test_arena, &request);
    if (!completion.candidates.count)
        return "";
    return arena_printf(test_arena, "%.*s%s%s", (int)completion.span.start, text,
                        completion.candidates.items[0].text, text + completion.span.end);
}

static void offers_what_fits_the_place_first(void **state)
{
    static const struct {
        const char *text, *result, *stored;
    } cases[] = {
        {"|", "status", NULL},
        {"TO|x > 1", "total > 1", NULL},
        {"price|", "\"unit price\"", NULL},
        {"\"unit |", "\"unit price\"", NULL},
        {"o.d|", "o.day", NULL},
        {"total > 1 a|", "total > 1 AND", NULL},
        {"total NOT b|", "total NOT BETWEEN", NULL},
        {"day IS NOT |", "day IS NOT NULL", NULL},
        {"coal|", "coalesce(", NULL},
        {"day rl|", "", NULL},
        {"query: day rl|", "query: day RLIKE", NULL},
        {"day -- st|", "", NULL},
        {"day = 'a'|", "", NULL},
        {"EXISTS (SELECT 1 FROM c|", "EXISTS (SELECT 1 FROM clients", NULL},
        {"EXISTS (SELECT 1 FROM clients, main.to|", "EXISTS (SELECT 1 FROM clients, main.towns",
         NULL},
        {"EXISTS (SELECT 1 FROM clients c w|", "EXISTS (SELECT 1 FROM clients c WHERE", NULL},
        {"day IN (SELECT c.t| FROM clients c)", "day IN (SELECT c.town FROM clients c)", NULL},
        {"EXISTS (SELECT 1 FROM clients WHERE (to|", "EXISTS (SELECT 1 FROM clients WHERE (town",
         NULL},
        {"EXISTS (SELECT 1 FROM clients) AND to|", "EXISTS (SELECT 1 FROM clients) AND total",
         NULL},
        {"EXTRACT(DAY FROM pa|", "EXTRACT(DAY FROM paid_at", NULL},
        {"SELECT st| FROM ${table}", "SELECT status FROM ${table}", NULL},
        {"SELECT 1 FROM |", "SELECT 1 FROM ${table}", NULL},
        {"WITH w AS (SELECT 1 AS one) SELECT w.| FROM w",
         "WITH w AS (SELECT 1 AS one) SELECT w.one FROM w", NULL},
        {"day = '${R|", "day = '${REGION}", NULL},
        {"day = '${|X}'", "day = '${REGION}'", NULL},
        {"day = reg|", "day = '${REGION}'", NULL},
        {"day = '{{{yes|'", "day = '{{{yesterday}}}'", NULL},
        {"day = $[|", "day = $[yyyymmdd]", NULL},
        {"status = |", "status = 'it''s'", "it's"},
        {"status = |", "status = '$' || '{X}'", "${X}"},
        {"o.status NOT IN ('a', 'p|')", "o.status NOT IN ('a', 'paid')", "paid"},
        {"status = N'p|'", "status = 'paid'", "paid"},
        {"status = 'p| AND day = 'x'", "status = 'paid' AND day = 'x'", "paid"},
        {"day >= |", "day >= '$[yyyymmdd]'", "20250101"},
        {"day BETWEEN 1 AND |", "day BETWEEN 1 AND '$[yyyy-mm-dd]'", "2025-01-01"},
        {"paid_at > yest|", "paid_at > '{{{yesterday}}}'", NULL},
    };
    Bench *bench = bench_new(SHOP);
    bench_declare(bench, "REGION", VARIABLE_STRING, "EU");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *result = completed(bench, cases[i].text, cases[i].stored);
        if (!text_equal(result, cases[i].result))
            fail_msg("%s became %s", cases[i].text, result);
    }
}

static void details_give_types_and_todays_values(void **state)
{
    const Bench *bench = bench_new(SHOP);
    CompletionRequest request = request_for(bench, "tot", 3);
    assert_string_equal(filter_complete(test_arena, &request).candidates.items[0].detail, "REAL");
    request = request_for(bench, "{{{yes", 6);
    assert_contains(filter_complete(test_arena, &request).candidates.items[0].detail, "2025-06-14");
}

static void takes_any_jumble_at_any_cursor(void **state)
{
    static const char *const parts[] = {
        "SELECT ", "FROM ", "WITH ", "AS ", "IN ", "NOT ", "AND ",   "WHERE ", "BETWEEN ", "(",
        ")",       ",",     ".",     "'",   "\"",  "[",    "t",      "day ",   "=",        "${",
        "$[",      "{{{",   "}",     "$",   "--",  "/*",   "query:", "\xC2",   "*",        "x'"};
    const Bench *bench = bench_new(SHOP);
    Random random = {7};
    for (int round = 0; round < 1500; round++) {
        const char *text = "";
        for (size_t count = random_below(&random, 9); count; count--)
            text = arena_printf(test_arena, "%s%s", text, RANDOM_PICK(&random, parts));
        colours(text);
        filter_where_of(test_arena, text);
        const size_t cursor = random_below(&random, strlen(text) + 1);
        const CompletionRequest request = round % 4
                                              ? request_for(bench, text, cursor)
                                              : (CompletionRequest){.text = text, .cursor = cursor};
        const Span span = filter_complete(test_arena, &request).span;
        if (span.start > cursor || span.end < cursor || span.end > strlen(text))
            fail_msg("%s at %zu", text, cursor);
    }
}

static void takes_the_condition_out_of_a_query(void **state)
{
    static const char *const cases[][2] = {
        {"SELECT * FROM t WHERE day >= '{{{today}}}';", "day >= '{{{today}}}'"},
        {"select (select 1 where 2) from s.t x where x.a = 'order' order by 1", "a = 'order'"},
        {"SELECT * FROM t WHERE t.a IN (SELECT a FROM u WHERE t.b) LIMIT 1",
         "a IN (SELECT a FROM u WHERE t.b)"},
        {"SELECT * FROM t JOIN u WHERE u.a", "u.a"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(filter_where_of(test_arena, cases[i][0]), cases[i][1]);
    assert_null(filter_where_of(test_arena, "SELECT * FROM (SELECT 1 WHERE 2)"));
    assert_null(filter_where_of(test_arena, "SELECT * FROM t WHERE"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(colours_every_kind_of_token),          TEST(offers_what_fits_the_place_first),
        TEST(details_give_types_and_todays_values), TEST(takes_any_jumble_at_any_cursor),
        TEST(takes_the_condition_out_of_a_query),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
