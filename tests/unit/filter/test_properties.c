/* Random filters against an evaluator that shares no code with dqmon. */
#include "tests/support/filters.h"

#include "core/db/sql.h"

#include <math.h>
#include <string.h>

enum { ROWS = 24 };

/* In this order, AND is the least of its operands and OR the greatest. */
typedef enum Truth { NO, UNKNOWN, YES } Truth;

/* A stored value, and what it reads as; NAN if it does not. */
typedef struct Cell {
    const char *sql;
    double reading;
} Cell;

static const Cell numbers[] = {{"NULL", NAN},  {"''", NAN},    {"'n/a'", NAN}, {"'7x'", NAN},
                               {"x'39'", NAN}, {"-3", -3},     {"9", 9},       {"'9'", 9},
                               {"' 20 '", 20}, {"20.5", 20.5}, {"'1e2'", 100}, {"100", 100}};
static const Cell number_constants[] = {{"-3", -3},        {"9.0", 9},         {"20", 20},
                                        {"${HALF}", 20.5}, {"(50 + 50)", 100}, {"NULL", NAN}};

/* In hours from 2025-06-15 00:00 UTC. */
static const Cell dates[] = {{"NULL", NAN},
                             {"'soon'", NAN},
                             {"20250631", NAN},
                             {"42", NAN},
                             {"'2025-06-15'", 0},
                             {"20250615", 0},
                             {"'20250614'", -24},
                             {"'2025/06/16'", 24},
                             {"'2025-06-15 08:00:00.000'", 8},
                             {"20250615120000", 12},
                             {"'2025-06-14T22:00:00-10:00'", 8},
                             {"'2025-06-16T02:00+14:00'", 12},
                             {"1749974400", 8},
                             {"'1749945600000'", 0},
                             {"2460842.0", 12},
                             {"'2024-06-15'", -8760}};
static const Cell date_constants[] = {{"'2025-06-15'", 0},
                                      {"'$[yyyymmdd-1]'", -24},
                                      {"CURRENT_TIMESTAMP", 8},
                                      {"'2025-06-15T14:00:00+02:00'", 12},
                                      {"CURRENT_DATE + INTERVAL '1' DAY", 24},
                                      {"NULL", NAN}};

static const char *const columns[] = {"n_int",  "n_text", "n_any", "n_real",
                                      "d_text", "d_date", "d_any"};
enum { FIRST_DATE = 4, COLUMNS = COUNT_OF(columns) };

static const char *const comparators[] = {"=", "<>", "<", "<=", ">", ">="};
enum { EQUAL, UNEQUAL, LESS, AT_MOST, GREATER, AT_LEAST };

typedef struct World {
    Random random;
    const Cell *cells[ROWS][COLUMNS];
} World;

typedef struct Condition {
    const char *text;
    Truth truths[ROWS];
} Condition;

static Truth compare(double a, size_t comparator, double b)
{
    const bool answers[] = {a == b, a != b, a<b, a <= b, a> b, a >= b};
    return isnan(a) || isnan(b) ? UNKNOWN : answers[comparator] ? YES : NO;
}

static Truth negate(Truth truth, bool is_negated)
{
    return is_negated ? (Truth)(YES - truth) : truth;
}

static Condition random_predicate(World *world)
{
    Random *random = &world->random;
    const size_t column = random_below(random, COLUMNS), shape = random_below(random, 5);
    const size_t comparator = random_below(random, COUNT_OF(comparators));
    const Cell *constants = column < FIRST_DATE ? number_constants : date_constants;
    const Cell *a = &constants[random_below(random, 5)], *b = &constants[random_below(random, 6)];
    const bool is_negated = random_below(random, 3) == 0;
    const char *name = columns[column], *symbol = comparators[comparator],
               *negation = is_negated ? "NOT " : "";
    const char *const texts[] = {
        arena_printf(test_arena, "%s %s %s", name, symbol, b->sql),
        arena_printf(test_arena, "%s %s %s", a->sql, symbol, name),
        arena_printf(test_arena, "%s %sBETWEEN %s AND %s", name, negation, a->sql, b->sql),
        arena_printf(test_arena, "%s %sIN (%s, %s)", name, negation, a->sql, b->sql),
        arena_printf(test_arena,
                     "%s %s ALL (SELECT %s FROM t u WHERE u.id BETWEEN t.id AND t.id + 1)", a->sql,
                     comparators[LESS + comparator % 4], name),
    };
    Condition condition = {.text = texts[shape]};
    for (size_t row = 0; row < ROWS; row++) {
        const double value = world->cells[row][column]->reading,
                     next = world->cells[MIN(row + 1, ROWS - 1)][column]->reading;
        const Truth truths[] = {
            compare(value, comparator, b->reading),
            compare(a->reading, comparator, value),
            negate(MIN(compare(value, AT_LEAST, a->reading), compare(value, AT_MOST, b->reading)),
                   is_negated),
            negate(MAX(compare(value, EQUAL, a->reading), compare(value, EQUAL, b->reading)),
                   is_negated),
            MIN(compare(a->reading, LESS + comparator % 4, value),
                compare(a->reading, LESS + comparator % 4, next)),
        };
        condition.truths[row] = truths[shape];
    }
    return condition;
}

static Condition random_condition(World *world, int depth)
{
    const size_t shape = random_below(&world->random, 7);
    if (!depth || shape == 6)
        return random_predicate(world);
    Condition a = random_condition(world, depth - 1);
    const Condition b = random_condition(world, depth - 1);
    const char *const texts[] = {
        arena_printf(test_arena, "(%s) AND (%s)", a.text, b.text),
        arena_printf(test_arena, "(%s)and(%s)", a.text, b.text),
        arena_printf(test_arena, "%s OR %s", a.text, b.text),
        arena_printf(test_arena, "NOT (%s)", a.text),
        arena_printf(test_arena, "(%s) IS NULL", a.text),
        arena_printf(test_arena, "CASE WHEN %s THEN %s END", a.text, b.text),
    };
    a.text = texts[shape];
    for (size_t row = 0; row < ROWS; row++) {
        const Truth x = a.truths[row], y = b.truths[row];
        const Truth truths[] = {MIN(x, y),
                                MIN(x, y),
                                MAX(x, y),
                                negate(x, true),
                                x == UNKNOWN ? YES : NO,
                                x == YES ? y : UNKNOWN};
        a.truths[row] = truths[shape];
    }
    return a;
}

static const char *random_table(World *world, bool is_indexed)
{
    Buffer sql = {0};
    buffer_add(
        &sql,
        "CREATE TABLE t(id INTEGER PRIMARY KEY, n_int INTEGER, n_text TEXT, n_any, n_real REAL,"
        " d_text TEXT COLLATE NOCASE, d_date DATETIME, d_any)");
    for (size_t row = 0; row < ROWS; row++) {
        buffer_printf(&sql, "; INSERT INTO t VALUES (%zu", row + 1);
        for (size_t column = 0; column < COLUMNS; column++) {
            world->cells[row][column] = column < FIRST_DATE ? &RANDOM_PICK(&world->random, numbers)
                                                            : &RANDOM_PICK(&world->random, dates);
            buffer_printf(&sql, ", %s", world->cells[row][column]->sql);
        }
        buffer_add(&sql, ")");
    }
    for (size_t column = 0; is_indexed && column < COLUMNS; column++)
        buffer_printf(&sql, "; CREATE INDEX i%zu ON t(%s)", column, columns[column]);
    buffer_add(&sql, "; CREATE VIEW v AS SELECT * FROM t");
    return buffer_finish(&sql, test_arena);
}

static const char *rows_of(const Condition *condition)
{
    Buffer rows = {0};
    for (size_t row = 0; row < ROWS; row++)
        if (condition->truths[row] == YES)
            buffer_printf(&rows, "%s%zu", rows.length ? "," : "", row + 1);
    return buffer_finish(&rows, test_arena);
}

static void random_filters_match_the_evaluator(void **state)
{
    for (uint64_t seed = 1; seed <= 6; seed++) {
        World world = {.random = {seed}};
        Bench *bench = bench_new(random_table(&world, seed % 3 != 0));
        bench_declare(bench, "HALF", VARIABLE_NUMBER, "20.5");
        if (seed % 3 == 2) {
            bench->place.table =
                catalog_find(connection_catalog(bench->place.connection), NULL, "v");
            bench->place.alias = "t";
        }
        for (int round = 0; round < 120; round++) {
            const Condition condition = random_condition(&world, round % 4);
            bench_check_rows(bench, &(RowsCase){condition.text, rows_of(&condition)}, 1);
        }
    }
}

/* By definition, ALL is false if one comparison is, and else unknown if one is. */
static void quantifiers_agree_with_their_comparisons(void **state)
{
    static const char *const operands[] = {"n_int", "n_text",       "n_any",     "n_real", "d_text",
                                           "d_any", "n_text || ''", "n_int + 0", "+n_any"};
    static const char *const quantifiers[][2] = {{"ALL", "coalesce(min"}, {"ANY", "coalesce(max"}};
    World world = {.random = {99}};
    Bench *bench = bench_new(random_table(&world, false));
    for (int round = 0; round < 500; round++) {
        const char *left = RANDOM_PICK(&world.random, operands),
                   *right = RANDOM_PICK(&world.random, operands);
        const size_t comparator = random_below(&world.random, COUNT_OF(comparators)),
                     is_any = (size_t)round % 2;
        if (comparator == (is_any ? EQUAL : UNEQUAL) ||
            (comparator <= UNEQUAL && strstr(right, " + ")) ||
            (comparator <= UNEQUAL && strstr(left, " + ")))
            continue;
        const char *subject =
            arena_printf(test_arena, "%st.%s", *left == '+' ? "+" : "", left + (*left == '+'));
        const char *from = arena_printf(
            test_arena, "FROM t u WHERE u.id BETWEEN t.id + 1 AND t.id + %d", 1 + round % 3);
        const char *text = arena_printf(test_arena,
                                        "coalesce(%s %s %s (SELECT %s %s), 0.5) <> (SELECT "
                                        "%s(coalesce(%s %s %s, 0.5)), %d) %s)",
                                        subject, comparators[comparator], quantifiers[is_any][0],
                                        right, from, quantifiers[is_any][1], subject,
                                        comparators[comparator], right, !is_any, from);
        const char *rows =
            bench_rows_where(bench, bench_must_bind(bench, text, FILTER_CONDITION)->sql);
        if (*rows)
            fail_msg("%s for rows %s", text, rows);
    }
}

static void no_value_changes_the_shape_of_a_filter(void **state)
{
    static const char *const parts[] = {"'",         "\"", "`",   "]", "\\",   " OR 1",
                                        "--",        "/*", ")",   ";", "${V}", "$[dd]",
                                        "{{{now}}}", "\n", "/a=", "é", "."};
    static const char *const filters[] = {
        "a = '${V}'",
        "a = ${V}",
        "query: '<${V}>' = '<' || a || '>'",
        "a=${V}/b=x",
        "a IN (SELECT ${V})",
        "rowid IN (SELECT \"c${V}\" FROM t WHERE c${V} = `c${V}`)"};
    Random random = {5};
    for (int round = 0; round < 60; round++) {
        const char *value = "";
        for (size_t count = random_below(&random, 5); count; count--)
            value = arena_printf(test_arena, "%s%s", value, RANDOM_PICK(&random, parts));
        Bench *bench = bench_new(arena_printf(
            test_arena,
            "CREATE TABLE t(a, b, %s); INSERT INTO t VALUES ('z', 'x', NULL), (%s, 'x', 2)",
            sql_name(test_arena, arena_printf(test_arena, "c%s", value)),
            sql_string(test_arena, value)));
        bench_declare(bench, "V", VARIABLE_STRING, value);
        for (size_t i = 0; i < COUNT_OF(filters); i++)
            bench_check_rows(bench, &(RowsCase){filters[i], "2"}, 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(random_filters_match_the_evaluator),
        TEST(quantifiers_agree_with_their_comparisons),
        TEST(no_value_changes_the_shape_of_a_filter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
