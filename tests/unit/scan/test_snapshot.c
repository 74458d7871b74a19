/* Reading beside a writer, which is another process, as it would be. */
#include "tests/support/outcome.h"

#include "core/scan/snapshot.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each transaction moves an amount between rows that different threads read. */
static void write_for_ever(int started)
{
    sqlite3 *db;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sqlite3_open("data.db", &db);
    sqlite3_busy_timeout(db, 10000);
    sqlite3_exec(db, "PRAGMA synchronous = OFF", NULL, NULL, NULL);
    for (bool is_first = true;; is_first = false) {
        sqlite3_exec(db,
                     "UPDATE t SET n = n + iif(rowid = 1, 7, -1)"
                     " WHERE rowid IN (1, 2500, 5000, 7500, 10000, 12500, 15000, 20000)",
                     NULL, NULL, NULL);
        if (is_first)
            close(started);
        usleep(300);
    }
}

static void run_beside_a_writer(const char *journal_mode)
{
    run_sql(
        "data.db",
        "PRAGMA journal_mode = %s; CREATE TABLE t AS %s SELECT 0 AS n, printf('%%60d', i) FROM n",
        journal_mode, numbers_up_to(20000));
    int started[2];
    assert_int_equal(pipe(started), 0);
    const pid_t writer = fork();
    if (writer == 0)
        write_for_ever(started[1]);
    close(started[1]);
    assert_int_equal(read(started[0], &(char){0}, 1), 0);
    close(started[0]);
    for (int i = 0; i < 15; i++) {
        const Outcome *outcome = run_rules(NULL, "- sum(n) = 0\n- max(n) > 0\n", .jobs = 4);
        assert_contains(outcome_summary(outcome), "pass 0, pass");
    }
    kill(writer, SIGKILL);
    waitpid(writer, NULL, 0);
}

static void a_scan_sees_one_state_in_wal_mode(void **state)
{
    run_beside_a_writer("wal");
}

static void a_scan_sees_one_state_in_rollback_mode(void **state)
{
    run_beside_a_writer("delete");
}

static void all_threads_stay_at_the_beginning_until_a_pause(void **state)
{
    run_sql("data.db", "PRAGMA journal_mode = wal; CREATE TABLE t AS SELECT zeroblob(2000000)");
    const char *error;
    Connection *first =
        connection_open(test_arena, &(Database){.path = "data.db"}, (ConnectionOptions){0}, &error);
    Arena *arena = arena_new();
    Snapshot *snapshot = snapshot_new(arena, first, 3);
    assert_null(snapshot_begin(arena, snapshot));
    assert_int_equal(snapshot_threads(snapshot), 3);
    assert_false(snapshot_blocks_writers(snapshot));
    const int64_t version = snapshot_version(snapshot);
    run_sql("data.db", "INSERT INTO t VALUES (1)");
    for (int64_t wanted = 1, rows; wanted <= 2; wanted++) {
        for (size_t i = 0; i < 3; i++) {
            connection_integer(snapshot_connection(snapshot, i), "SELECT count(*) FROM t", &rows);
            assert_int_equal(rows, wanted);
        }
        assert_null(snapshot_pause(arena, snapshot));
    }
    assert_int_not_equal(snapshot_version(snapshot), version);
    snapshot_end(snapshot);
    arena_free(arena);
    connection_close(first);
}

static void threads_do_not_read_a_file_that_took_the_place_of_the_first(void **state)
{
    const char *const paths[] = {"data.db", "new.db"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        run_sql(paths[i], "CREATE TABLE t AS %s SELECT %zu AS n, printf('%%60d', i) FROM n",
                numbers_up_to(20000), i);
    const char *error;
    Arena *arena = arena_new();
    Connection *first =
        connection_open(arena, &(Database){.path = "data.db"}, (ConnectionOptions){0}, &error);
    assert_int_equal(rename("new.db", "data.db"), 0);
    Snapshot *snapshot = snapshot_new(arena, first, 2);
    assert_null(snapshot_begin(arena, snapshot));
    for (size_t i = 0; i < snapshot_threads(snapshot); i++) {
        int64_t sum;
        assert_true(
            connection_integer(snapshot_connection(snapshot, i), "SELECT sum(n) FROM t", &sum));
        assert_int_equal(sum, 0);
    }
    snapshot_end(snapshot);
    arena_free(arena);
    connection_close(first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_scan_sees_one_state_in_wal_mode),
        TEST(a_scan_sees_one_state_in_rollback_mode),
        TEST(all_threads_stay_at_the_beginning_until_a_pause),
        TEST(threads_do_not_read_a_file_that_took_the_place_of_the_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
