#include "core/scan/culprits.h"

#include "core/base/text.h"
#include "core/db/sql.h"
#include "core/scan/references.h"

static void give_answer(sqlite3_context *context, sqlite3_value *argument,
                        Answer (*test)(const ValueTests *, const Value *))
{
    const Value value = value_of_argument(argument);
    const Answer answer = test(sqlite3_user_data(context), &value);
    if (answer == ANSWER_UNDECIDED)
        sqlite3_result_error(context, UNDECIDED_MESSAGE, -1);
    else
        sqlite3_result_int(context, answer == ANSWER_YES);
}

static void call_missing(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    give_answer(context, arguments[0], value_is_missing);
}

static Answer is_present_and_invalid(const ValueTests *tests, const Value *value)
{
    const Answer missing = value_is_missing(tests, value);
    if (missing == ANSWER_NO)
        return value_is_invalid(tests, value);
    return missing == ANSWER_YES ? ANSWER_NO : missing;
}

static void call_invalid(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    give_answer(context, arguments[0], is_present_and_invalid);
}

static void define_functions(const Snapshot *snapshot, const ValueTests *tests)
{
    for (size_t i = 0; i < snapshot_threads(snapshot); i++) {
        sqlite3 *db = connection_handle(snapshot_connection(snapshot, i));
        const int flags = SQLITE_UTF8 | SQLITE_DIRECTONLY;
        sqlite3_create_function(db, "dq_missing", 1, flags, (void *)tests,
                                tests ? call_missing : NULL, NULL, NULL);
        sqlite3_create_function(db, "dq_invalid", 1, flags, (void *)tests,
                                tests ? call_invalid : NULL, NULL, NULL);
    }
}

void culprits_install(const Snapshot *snapshot, const Check *check)
{
    define_functions(snapshot, &check->rule->tests);
}

void culprits_remove(const Snapshot *snapshot)
{
    define_functions(snapshot, NULL);
}

static const char *each_column(Arena *arena, const Check *check, const char *before,
                               const char *after, const char *separator)
{
    Strings parts = {0};
    FOR_EACH (column, &check->columns)
        LIST_PUSH(arena, &parts,
                  arena_printf(arena, "%s%s%s", before, sql_name(arena, (*column)->name), after));
    return text_join(arena, &parts, separator);
}

static const char *present(Arena *arena, const Check *check)
{
    return each_column(arena, check, "NOT dq_missing(", ")", " AND ");
}

static const char *missing(Arena *arena, const Target *target, const Check *check)
{
    (void)target;
    return each_column(arena, check, "dq_missing(", ")", "");
}

static const char *invalid(Arena *arena, const Target *target, const Check *check)
{
    (void)target;
    return each_column(arena, check, "dq_invalid(", ")", "");
}

static const char *repeated(Arena *arena, const Target *target, const Check *check)
{
    const char *key = each_column(arena, check, "", "", ", ");
    return arena_printf(
        arena, "%s AND (%s) IN (SELECT %s FROM %s WHERE %s AND %s GROUP BY %s HAVING count(*) > 1)",
        present(arena, check), key, key, target->from, target_where(arena, target, check),
        present(arena, check), key);
}

static const char *orphaned(Arena *arena, const Target *target, const Check *check)
{
    (void)target;
    return arena_printf(arena, "%s AND %s", present(arena, check),
                        reference_is_broken_sql(arena, check));
}

static const char *(*const conditions[])(Arena *, const Target *, const Check *) = {
    [CULPRITS_MISSING] = missing,  [CULPRITS_INVALID] = invalid, [CULPRITS_DUPLICATES] = repeated,
    [CULPRITS_ORPHANS] = orphaned, [CULPRITS_CONDITION] = NULL,
};

Selection culprits_select(Arena *arena, const Target *target, const Check *check)
{
    Selection selection = {0};
    selection_add(arena, &selection, target->filter);
    selection_add(arena, &selection, check->filter);
    selection_add(arena, &selection, check->condition);
    const Culprits kind = check->rule->metric->culprits;
    if (conditions[kind])
        selection_add_condition(arena, &selection, conditions[kind](arena, target, check));
    return selection;
}

const char *culprits_order(Arena *arena, const Check *check)
{
    if (check->rule->metric->culprits != CULPRITS_DUPLICATES)
        return "";
    return arena_printf(arena, " ORDER BY %s", each_column(arena, check, "", "", ", "));
}
