/* Random refreshes of tables of many shapes, against the same done on an array. */
#include "tests/support/refreshing.h"

#include <stdio.h>

enum { ROUNDS = 250, MOST_ROWS = 12, KEYS = 8, DAYS = 6 };

typedef struct Row {
    int key, day, value;
} Row;

typedef LIST(Row) Rows;

typedef struct Shape {
    const char *definition;
    bool is_unique;
} Shape;

static const Shape SHAPES[] = {
    {"(k, day, v)", false},
    {"(k TEXT, day INT, v INT); CREATE INDEX i ON t(k, day)", false},
    {"(k REAL, day, v); CREATE INDEX i ON t(day)", false},
    {"(k, day, v); CREATE TRIGGER g AFTER DELETE ON t BEGIN SELECT 1; END", false},
    {"(k INTEGER PRIMARY KEY, day, v)", true},
    {"(k TEXT COLLATE RTRIM UNIQUE, day, v, w AS (v + 1) STORED)", true},
    {"(k INT PRIMARY KEY, day INT, v ANY) WITHOUT ROWID, STRICT", true},
    {"(k, day, v, PRIMARY KEY (day, k)) WITHOUT ROWID", true},
};

typedef struct Round {
    Rows stored, source;
    bool has_key;
    int cleaned_from, expired_before;
} Round;

static Row *find_key(const Rows *rows, int key)
{
    FOR_EACH (row, rows)
        if (row->key == key)
            return row;
    return NULL;
}

static Rows random_rows(Random *random, bool is_unique)
{
    Rows rows = {0};
    for (size_t left = random_below(random, MOST_ROWS); left; left--) {
        const int key = (int)random_below(random, KEYS);
        /* Most rows of a key are alike, as they are between an extract and its source. */
        const Row row = {key,
                         random_below(random, 3) ? key % DAYS : (int)random_below(random, DAYS),
                         (int)random_below(random, 2)};
        if (!is_unique || !find_key(&rows, key))
            LIST_PUSH(test_arena, &rows, row);
    }
    return rows;
}

static const char *insertion(const char *table, const Rows *rows)
{
    Buffer sql = {0};
    FOR_EACH (row, rows)
        buffer_printf(&sql, "INSERT INTO %s(k, day, v) VALUES (%d, %d, %d);", table, row->key,
                      row->day, row->value);
    return buffer_finish(&sql, test_arena);
}

static Rows model(const Round *round, RefreshFigures *figures)
{
    Rows rows = {0}, replaced = {0};
    FOR_EACH (row, &round->stored) {
        const bool is_read = round->has_key && find_key(&round->source, row->key);
        const bool is_expired = row->day < round->expired_before;
        const bool is_cleaned = !is_expired && row->day >= round->cleaned_from;
        figures->lost += is_cleaned && !is_read;
        if (is_expired || is_cleaned || (is_read && find_key(&replaced, row->key)))
            figures->deleted++;
        else
            LIST_PUSH(test_arena, is_read ? &replaced : &rows, *row);
    }
    const size_t kept = rows.count;
    FOR_EACH (row, &round->source) {
        Row *earlier = round->has_key ? find_key(&rows, row->key) : NULL;
        if (earlier)
            *earlier = *row;
        else
            LIST_PUSH(test_arena, &rows, *row);
    }
    figures->read = (int64_t)round->source.count;
    figures->updated = (int64_t)replaced.count;
    figures->inserted = (int64_t)(rows.count - kept - replaced.count);
    figures->lost = round->has_key ? figures->lost : MAX(figures->lost - figures->read, 0);
    figures->after = (int64_t)rows.count;
    return rows;
}

#define LISTING "SELECT CAST(k AS INT), day, v FROM t ORDER BY 1, 2, 3"

static void play(Random *random)
{
    const Shape *shape = &RANDOM_PICK(random, SHAPES);
    Round round = {.has_key = shape->is_unique || random_below(random, 4)};
    round.stored = random_rows(random, shape->is_unique);
    round.source = random_rows(random, false);
    round.cleaned_from = (int)random_below(random, DAYS + 1);
    round.expired_before = (int)random_below(random, 3);
    remove("data.db");
    run_sql("data.db",
            "PRAGMA synchronous = OFF; BEGIN; CREATE TABLE t%s; CREATE TABLE s(v, day, k); %s %s "
            "COMMIT",
            shape->definition, insertion("t", &round.stored), insertion("s", &round.source));
    const char *extract =
        arena_printf(test_arena, "preClean: day >= %d, expire: day < %d, query: SELECT * FROM s%s",
                     round.cleaned_from, round.expired_before, round.has_key ? ", key: k" : "");
    const Refreshed done =
        refresh_with(refresh_monitor(extract, NULL), (RefreshOptions){.is_forced = true});
    if (done.refresh->end != REFRESH_APPLIED)
        fail_msg("%s, %s: %s", shape->definition, extract, done.said);

    Refresh expected = {0};
    const Rows rows = model(&round, &expected.figures);
    assert_string_equal(refresh_figures(done.refresh), refresh_figures(&expected));
    assert_string_equal(
        run_sql("data.db", LISTING),
        run_sql(":memory:", "CREATE TABLE t(k, day, v); %s" LISTING, insertion("t", &rows)));
}

static void agrees_with_the_model(void **state)
{
    Random random = {6};
    for (int i = 0; i < ROUNDS; i++)
        play(&random);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(agrees_with_the_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
