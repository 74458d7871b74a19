#include "core/base/file.h"
#include "core/history/store.h"
#include "tests/support/testing.h"

#include <math.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char path[] = "new/folder/history.db";
static const SeriesKey series = {{1}}, other_series = {{2}};

static void add_to(History *history, const SeriesKey *key, Instant time, Slice slice, int64_t value)
{
    history_add_record(history, key, &(Record){time, slice, {VALUE_INTEGER, .integer = value}});
}

static const char *add(Instant time, Slice slice, int64_t value)
{
    History *history = history_open(test_arena, path, HISTORY_WRITE, NULL);
    add_to(history, &series, time, slice, value);
    return history_close(history);
}

static Records records(RecordQuery query)
{
    History *history = history_open(test_arena, path, HISTORY_READ, NULL);
    query.series = &series;
    query.before = query.before ? query.before : INT64_MAX;
    const Records found = history_records(test_arena, history, query);
    assert_null(history_close(history));
    return found;
}

static const char *values(RecordQuery query)
{
    const Records found = records(query);
    Strings texts = {0};
    FOR_EACH (record, &found)
        LIST_PUSH(test_arena, &texts,
                  number_text(test_arena, number_integer(record->value.integer)));
    return text_join(test_arena, &texts, " ");
}

static void reading_creates_nothing(void **state)
{
    assert_string_equal(values((RecordQuery){0}), "");
    assert_false(file_exists("new"));
}

static void the_file_is_private_and_alone(void **state)
{
    const mode_t mask = umask(0);
    assert_null(add(1, NO_SLICE, 10));
    umask(mask);
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir("new/folder"), 0);
}

static void queries_pick_by_time_slice_and_kind(void **state)
{
    History *history = history_open(test_arena, path, HISTORY_WRITE, NULL);
    for (int64_t time = 5; time >= 1; time--)
        add_to(history, &series, time, time + 100, time * 10);
    add_to(history, &other_series, 3, 103, 99);
    history_add_record(history, &series, &(Record){6, NO_SLICE, {VALUE_BLOB, 3, .bytes = "a\0b"}});
    assert_null(history_close(history));
    assert_string_equal(values((RecordQuery){0}), "10 20 30 40 50");
    assert_string_equal(values((RecordQuery){.from = 2, .before = 5}), "20 30 40");
    assert_string_equal(values((RecordQuery){.limit = 2, .except = 104}), "30 50");
    const Records schemas = records((RecordQuery){.schemas = true});
    assert_int_equal(schemas.count, 1);
    assert_memory_equal(schemas.items[0].value.bytes, "a\0b", 4);
}

static void the_same_time_or_slice_replaces(void **state)
{
    add(1, NO_SLICE, 10);
    add(2, NO_SLICE, 20);
    add(2, NO_SLICE, 21);
    add(3, 7, 30);
    add(4, 7, INT64_MAX);
    assert_string_equal(values((RecordQuery){0}), "10 21 9223372036854775807");
}

static void a_backfill_never_replaces_a_real_run(void **state)
{
    static const RunRecord added[] = {
        {1, "fail", 50, false}, {1, "pass", 100, true}, {2, "fail", 0, true},
        {2, "skip", NAN, true}, {3, "pass", 100, true}, {3, "warn", 75, false},
    };
    History *history = history_open(test_arena, path, HISTORY_WRITE, NULL);
    for (size_t i = 0; i < COUNT_OF(added); i++)
        history_add_run(history, "/m.yaml", &added[i]);
    const RunRecords runs = history_runs(test_arena, history, "/m.yaml", 0);
    assert_int_equal(history_runs(test_arena, history, "/n.yaml", 0).count, 0);
    assert_null(history_close(history));
    assert_int_equal(runs.count, 3);
    assert_string_equal(runs.items[0].status, "fail");
    assert_true(isnan(runs.items[1].score));
    assert_string_equal(runs.items[2].status, "warn");
}

static Source bytes_of_file(void)
{
    Source content;
    assert_int_equal(file_read(test_arena, path, 1 << 24, &content), 0);
    return content;
}

static void assert_refused_and_untouched(const char *cause)
{
    const Source before = bytes_of_file();
    assert_contains(add(9, NO_SLICE, 9), cause);
    History *history = history_open(test_arena, path, HISTORY_READ, NULL);
    history_records(test_arena, history, (RecordQuery){&series, .before = INT64_MAX});
    const char *error = history_close(history);
    assert_contains(error, cause);
    assert_contains(error, path);
    const Source after = bytes_of_file();
    assert_int_equal(after.length, before.length);
    assert_memory_equal(after.text, before.text, before.length);
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir("new/folder"), 0);
}

static void a_newer_file_is_left_alone(void **state)
{
    add(1, NO_SLICE, 10);
    run_sql(path, "PRAGMA user_version = 2");
    assert_refused_and_untouched("a newer dqmon");
}

static void other_files_are_left_alone(void **state)
{
    write_file(path, "x");
    assert_refused_and_untouched("not a history");
    write_file(path, "");
    run_sql(path, "PRAGMA journal_mode = WAL; CREATE TABLE result(a)");
    assert_refused_and_untouched("not a history");
}

static void a_damaged_file_is_left_alone(void **state)
{
    add(1, NO_SLICE, 10);
    assert_int_equal(truncate(path, 5000), 0);
    assert_refused_and_untouched("damaged");

    add(1, NO_SLICE, 10);
    const Source whole = bytes_of_file();
    char *bytes = arena_copy(test_arena, whole.text, whole.length);
    for (size_t i = 4096; i < whole.length; i++)
        bytes[i] = 'x';
    write_bytes(path, bytes, whole.length);
    assert_refused_and_untouched("damaged");
}

static void a_path_that_cannot_be_written_says_why(void **state)
{
    write_file("new", "");
    assert_contains(add(1, NO_SLICE, 1), "Not a directory");
    assert_contains(history_close(history_open(test_arena, ".", HISTORY_WRITE, NULL)),
                    "not a regular file");
    assert_contains(history_close(history_open(test_arena, NULL, HISTORY_WRITE, NULL)),
                    "--history");
}

static void waiting_for_a_lock_can_be_cancelled(void **state)
{
    History *holder = history_open(test_arena, path, HISTORY_WRITE, NULL);
    Cancel cancel = {0};
    cancel_request(&cancel);
    assert_contains(history_close(history_open(test_arena, path, HISTORY_WRITE, &cancel)),
                    "interrupted");
    assert_null(history_close(holder));
}

static int ending_of(pid_t child)
{
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

static void many_record_at_once_into_a_new_file(void **state)
{
    enum { WRITERS = 8, EACH = 10 };
    pid_t children[WRITERS];
    for (int writer = 0; writer < WRITERS; writer++) {
        children[writer] = fork();
        if (children[writer] != 0)
            continue;
        for (int i = 0; i < EACH; i++)
            if (add(writer * EACH + i, NO_SLICE, i))
                _exit(1);
        _exit(0);
    }
    for (int writer = 0; writer < WRITERS; writer++)
        assert_int_equal(ending_of(children[writer]), 0);
    assert_int_equal(records((RecordQuery){0}).count, WRITERS * EACH);
}

/* More than SQLite's cache holds, so that the file itself changes before the commit. */
static History *overwrite_at_length(void)
{
    enum { SIZE = 1 << 16, COUNT = 100 };
    const Value blob = {VALUE_BLOB, SIZE, .bytes = ARENA_ARRAY(test_arena, char, SIZE)};
    History *history = history_open(test_arena, path, HISTORY_WRITE, NULL);
    for (Instant time = 1; time <= COUNT; time++)
        history_add_record(history, &series, &(Record){time, NO_SLICE, blob});
    return history;
}

static void kill_a_writer(void)
{
    const pid_t child = fork();
    if (child == 0) {
        overwrite_at_length();
        raise(SIGKILL);
    }
    assert_true(WIFSIGNALED(ending_of(child)));
}

static void a_kill_loses_no_earlier_result(void **state)
{
    add(1, NO_SLICE, 10);
    const size_t size = bytes_of_file().length;
    kill_a_writer();
    assert_true(bytes_of_file().length > size);
    assert_string_equal(values((RecordQuery){0}), "10");
    assert_null(add(2, NO_SLICE, 20));
}

static void a_kill_during_the_first_run_leaves_a_usable_file(void **state)
{
    kill_a_writer();
    assert_null(add(2, NO_SLICE, 20));
    assert_string_equal(values((RecordQuery){0}), "20");
}

static void a_full_disk_loses_no_earlier_result(void **state)
{
    add(1, NO_SLICE, 10);
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 16, 1 << 16});
        _exit(history_close(overwrite_at_length()) ? 0 : 1);
    }
    assert_int_equal(ending_of(child), 0);
    assert_string_equal(values((RecordQuery){0}), "10");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(reading_creates_nothing),
        TEST(the_file_is_private_and_alone),
        TEST(queries_pick_by_time_slice_and_kind),
        TEST(the_same_time_or_slice_replaces),
        TEST(a_backfill_never_replaces_a_real_run),
        TEST(a_newer_file_is_left_alone),
        TEST(other_files_are_left_alone),
        TEST(a_damaged_file_is_left_alone),
        TEST(a_path_that_cannot_be_written_says_why),
        TEST(waiting_for_a_lock_can_be_cancelled),
        TEST(many_record_at_once_into_a_new_file),
        TEST(a_kill_loses_no_earlier_result),
        TEST(a_kill_during_the_first_run_leaves_a_usable_file),
        TEST(a_full_disk_loses_no_earlier_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
