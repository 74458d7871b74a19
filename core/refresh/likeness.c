#include "core/refresh/likeness.h"

#include "core/base/text.h"

#include <math.h>
#include <string.h>

/* SQL takes 1 for equal to 1.0, and 0.0 to -0.0. */
static bool are_identical(const Value *a, const Value *b)
{
    if (a->type != b->type)
        return false;
    if (a->type == VALUE_INTEGER)
        return a->integer == b->integer;
    if (a->type == VALUE_REAL)
        return a->real == b->real && !signbit(a->real) == !signbit(b->real);
    return a->type == VALUE_NULL ||
           (a->length == b->length && (!a->length || !memcmp(a->bytes, b->bytes, a->length)));
}

static void identical(sqlite3_context *context, int count, sqlite3_value **pair)
{
    (void)count;
    const Value stored = value_of_argument(pair[0]), staged = value_of_argument(pair[1]);
    sqlite3_result_int(context, are_identical(&stored, &staged));
}

bool likeness_install(Work *work)
{
    return work_define(work, "dqmon_identical", 2, identical, NULL);
}

/* A list, unlike a chain of ORs, has no limit on its length. A TEXT column holds no numbers, so
 * SQLite's own comparison, which is quicker, is exact for it. */
const char *likeness_differs(const Work *work, ColumnTest *test)
{
    Arena *arena = work->arena;
    Strings tests = {0};
    for (size_t i = 0; i < work->columns.count; i++) {
        const ReadColumn *column = &work->columns.items[i];
        if (test(column))
            LIST_PUSH(arena, &tests,
                      column->stored->affinity == AFFINITY_TEXT
                          ? arena_printf(arena, "t.c%zu COLLATE BINARY IS s.c%zu", i, i)
                          : arena_printf(arena, "dqmon_identical(t.c%zu, s.c%zu)", i, i));
    }
    return arena_printf(arena, "0 IN (%s)", text_join(arena, &tests, ", "));
}
