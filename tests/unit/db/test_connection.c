#include "tests/support/connections.h"
#include "tests/support/testing.h"

#include "core/db/database_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOBODY = 65534 };

static const Database SHOP = {.path = "shop.db"};

static void make_shop(const char *pragmas)
{
    run_sql(SHOP.path, "%s; CREATE TABLE t(a); INSERT INTO t VALUES ('é'), (2)", pragmas);
}

/* The number of rows in t, or why the database cannot be opened. */
static const char *outcome(const Database *database, ConnectionOptions options)
{
    const char *answer;
    Connection *connection = connection_open(test_arena, database, options, &answer);
    if (connection)
        answer = connection_answer(connection, "SELECT count(*) FROM t");
    connection_close(connection);
    return answer;
}

static const char *outcome_of(const char *path)
{
    return outcome(&(Database){.path = path}, (ConnectionOptions){0});
}

/* The same for a user whom permissions bind, as they do not bind root. */
static const char *outcome_unprivileged(mode_t directory_mode, ConnectionOptions options)
{
    const bool is_root = geteuid() == 0;
    assert_int_equal(chmod(".", directory_mode), 0);
    if (is_root && setresuid(NOBODY, NOBODY, 0) != 0)
        skip();
    const char *answer = outcome(&SHOP, options);
    assert_true(!is_root || setresuid(0, 0, 0) == 0);
    assert_int_equal(chmod(".", 0700), 0);
    return answer;
}

static sqlite3 *writer_after(const char *sql)
{
    sqlite3 *writer;
    assert_int_equal(sqlite3_open(SHOP.path, &writer), SQLITE_OK);
    assert_int_equal(sqlite3_exec(writer, sql, NULL, NULL, NULL), SQLITE_OK);
    return writer;
}

static int exit_status(pid_t child)
{
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WEXITSTATUS(status);
}

static void leave_a_hot_journal(void)
{
    const pid_t child = fork();
    if (!child)
        _exit(!writer_after("PRAGMA cache_size = 1; BEGIN; DELETE FROM t; INSERT INTO t VALUES "
                            "(randomblob(200000))"));
    assert_int_equal(exit_status(child), 0);
    assert_true(file_exists("shop.db-journal"));
}

static void what_is_no_database_is_refused_with_its_path(void **state)
{
    write_file("folder/notes.txt",
               "These are notes, and quite long enough to hold the header of a database.");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    static const char *const cases[][2] = {
        {"gone.db", "gone.db: no such"},        {"folder", "directory"}, {"pipe", "a pipe"},
        {"folder/notes.txt", "not a database"}, {":memory:", "no such"}, {"", "no such"},
        {"file:x?mode=memory", "no such"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(outcome_of(cases[i][0]), cases[i][1]);
        assert_false(file_is_database(cases[i][0]));
    }
    assert_contains(outcome(&(Database){.path = "gone.db"}, (ConnectionOptions){.writable = true}),
                    "no such");
    assert_false(file_exists("gone.db"));
}

static void a_path_is_never_a_uri(void **state)
{
    run_sql("./file:it's?mode=memory", "CREATE TABLE t(a); INSERT INTO t VALUES (1)");
    assert_string_equal(outcome_of("file:it's?mode=memory"), "1");
    run_sql(SHOP.path, "CREATE TABLE other(a)");
    Attachment attachment = {"a \"b", "file:it's?mode=memory"};
    const Database both = {SHOP.path, {&attachment, 1, 1}};
    assert_string_equal(outcome(&both, (ConnectionOptions){0}), "1");
    assert_false(database_equal(&both, &SHOP));
    assert_true(
        database_equal(&both, connection_database(connection_to(&both, (ConnectionOptions){0}))));
    attachment.path = "gone.db";
    assert_contains(outcome(&both, (ConnectionOptions){0}), "gone.db: no such");
}

static void a_corrupt_database_is_unusable(void **state)
{
    make_shop("PRAGMA page_size = 512");
    const int file = open(SHOP.path, O_WRONLY);
    assert_int_equal(pwrite(file, "garbage!", 8, 512), 8);
    close(file);
    Connection *connection = connection_to(&SHOP, (ConnectionOptions){0});
    assert_contains(connection_answer(connection, "SELECT absent"), "no such column");
    assert_false(connection_is_unusable(connection));
    assert_contains(connection_answer(connection, "SELECT a FROM t"),
                    "shop.db: the database is corrupt");
    assert_true(connection_is_unusable(connection));
}

static void utf16_is_read_as_any_other(void **state)
{
    make_shop("PRAGMA encoding = 'UTF-16be'");
    Connection *connection = connection_to(&SHOP, (ConnectionOptions){0});
    assert_string_equal(
        connection_answer(
            connection,
            "SELECT a || dq_number(' 1.5') || to_date('20240102') FROM t WHERE a REGEXP '^é$'"),
        "é1.52024-01-02");
}

static void users_sql_can_only_read(void **state)
{
    make_shop("CREATE VIRTUAL TABLE old USING fts4(a); INSERT INTO old VALUES ('x')");
    Connection *connection = connection_to(&SHOP, (ConnectionOptions){.writable = true});
    static const char *const refused[] = {"DELETE FROM t",
                                          "WITH x AS (SELECT 1) INSERT INTO t SELECT * FROM x",
                                          "DROP TABLE IF EXISTS none",
                                          "BEGIN",
                                          "REINDEX",
                                          "CREATE TEMP TABLE x AS SELECT 1",
                                          "ATTACH (SELECT 'new.db') AS x",
                                          "VACUUM INTO (SELECT 'new.db')",
                                          "PRAGMA case_sensitive_like = 1",
                                          "EXPLAIN PRAGMA case_sensitive_like = 1",
                                          "SELECT * FROM pragma_optimize",
                                          "SELECT load_extension('none')",
                                          "SELECT optimize(old) FROM old",
                                          "",
                                          "-- nothing"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_contains(connection_answer(connection, refused[i]), "can only read");
    static const char *const doubled[] = {"SELECT 1; SELECT 2",
                                          "SELECT 1;; PRAGMA case_sensitive_like = 1",
                                          "SELECT 1; oops", "SELECT 1; VACUUM"};
    for (size_t i = 0; i < COUNT_OF(doubled); i++)
        assert_contains(connection_answer(connection, doubled[i]), "only one statement");
    assert_contains(connection_answer(connection, "SELECT \"b\" FROM t"), "no such column");
    assert_string_equal(
        connection_answer(connection, "SELECT count(*) FROM t WHERE 'a' LIKE 'A'; -- end\n;"), "2");
    assert_false(file_exists("new.db"));
}

static void virtual_tables_and_our_own_statements_work(void **state)
{
    make_shop(
        "CREATE VIRTUAL TABLE words USING fts5(a); INSERT INTO words VALUES ('red fox');"
        "CREATE VIRTUAL TABLE boxes USING rtree(id, x, y); INSERT INTO boxes VALUES (1, 0, 5)");
    Connection *connection = connection_to(&SHOP, (ConnectionOptions){0});
    static const char *const queries[] = {
        "SELECT count(*) FROM words WHERE words MATCH 'fox'", "SELECT id FROM boxes WHERE y > 4",
        "SELECT value FROM json_each('[1]')", "VALUES (1), (2)",
        "WITH RECURSIVE n(i) AS (SELECT 3 UNION SELECT 1 FROM n) SELECT min(i) FROM n"};
    for (size_t i = 0; i < COUNT_OF(queries); i++)
        assert_string_equal(connection_answer(connection, queries[i]), "1");
    assert_lacks(connection_answer(connection, "EXPLAIN QUERY PLAN SELECT * FROM t"), "error");
    assert_true(
        connection_execute(connection, "BEGIN; CREATE TEMP TABLE mine AS SELECT * FROM t; COMMIT"));
    assert_false(connection_execute(connection, "DELETE FROM t"));
    int64_t size;
    assert_true(connection_integer(connection, "PRAGMA mmap_size", &size));
    assert_true(size > 0);
    connection = connection_to(&SHOP, (ConnectionOptions){.unmapped = true});
    assert_true(connection_integer(connection, "PRAGMA mmap_size", &size));
    assert_int_equal(size, 0);
}

static void a_cancellation_ends_a_query_and_a_wait(void **state)
{
    make_shop("");
    Cancel cancel = {0};
    Connection *connection = connection_to(&SHOP, (ConnectionOptions){.cancel = &cancel});
    cancel.deadline = monotonic_seconds() + 0.02;
    assert_string_equal(
        connection_answer(
            connection,
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n"),
        "error: timed out");
    assert_true(connection_is_unusable(connection));

    sqlite3 *writer = writer_after("BEGIN EXCLUSIVE");
    assert_contains(outcome(&SHOP, (ConnectionOptions){.impatient = true}),
                    "locked by another program");
    cancel.deadline = monotonic_seconds() + 0.02;
    assert_contains(outcome(&SHOP, (ConnectionOptions){.cancel = &cancel}),
                    "timed out while the database was locked");
    sqlite3_close(writer);
}

static void looking_at_a_file_keeps_its_locks(void **state)
{
    make_shop("");
    sqlite3 *writer = writer_after("BEGIN EXCLUSIVE");
    assert_true(file_is_database(SHOP.path));
    const pid_t child = fork();
    if (!child) {
        struct flock lock = {.l_type = F_RDLCK};
        _exit(fcntl(open(SHOP.path, O_RDONLY), F_GETLK, &lock) != 0 || lock.l_type != F_WRLCK);
    }
    assert_int_equal(exit_status(child), 0);
    sqlite3_close(writer);
}

static void a_hot_journal_is_rolled_back_by_one_who_may(void **state)
{
    make_shop("");
    leave_a_hot_journal();
    assert_int_equal(chmod(SHOP.path, 0444), 0);
    assert_contains(outcome_unprivileged(0555, (ConnectionOptions){0}), "a writer was killed");
    assert_int_equal(chmod(SHOP.path, 0644), 0);
    Connection *connection = connection_to(&SHOP, (ConnectionOptions){0});
    assert_false(file_exists("shop.db-journal"));

    leave_a_hot_journal();
    int64_t count;
    assert_true(connection_integer(connection, "SELECT count(*) FROM t", &count));
    assert_int_equal(count, 2);
}

static void a_read_only_directory_stops_only_wal_and_writing(void **state)
{
    make_shop("");
    assert_int_equal(chmod(SHOP.path, 0444), 0);
    assert_string_equal(outcome_unprivileged(0555, (ConnectionOptions){0}), "2");
    assert_contains(outcome_unprivileged(0555, (ConnectionOptions){.writable = true}),
                    "cannot write");
    assert_int_equal(chmod(SHOP.path, 0644), 0);
    run_sql(SHOP.path, "PRAGMA journal_mode = WAL");
    assert_contains(outcome_unprivileged(0555, (ConnectionOptions){0}), "read-only directory");
}

static void a_wal_database_is_left_so_that_its_owner_can_write(void **state)
{
    make_shop("PRAGMA journal_mode = WAL");
    assert_int_equal(chmod(SHOP.path, 0444), 0);
    assert_string_equal(outcome_of(SHOP.path), "2");
    struct stat status;
    assert_true(stat("shop.db-shm", &status) != 0 || status.st_mode & S_IWUSR);
    assert_true(stat("shop.db-wal", &status) != 0 || status.st_mode & S_IWUSR);
}

static void another_users_wal_is_read_only_through_the_owners_files(void **state)
{
    if (geteuid() != 0)
        skip();
    make_shop("PRAGMA journal_mode = WAL");
    assert_int_equal(chmod(SHOP.path, 0644), 0);
    assert_contains(outcome_unprivileged(0777, (ConnectionOptions){0}), "belongs to another user");
    assert_false(file_exists("shop.db-wal") || file_exists("shop.db-shm"));

    const pid_t child = fork();
    if (!child)
        _exit(!writer_after("INSERT INTO t VALUES (3)"));
    assert_int_equal(exit_status(child), 0);
    assert_string_equal(outcome_unprivileged(0777, (ConnectionOptions){0}), "3");
    assert_string_equal(run_sql(SHOP.path, "DELETE FROM t; SELECT count(*) FROM t"), "0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(what_is_no_database_is_refused_with_its_path),
        TEST(a_path_is_never_a_uri),
        TEST(a_corrupt_database_is_unusable),
        TEST(utf16_is_read_as_any_other),
        TEST(users_sql_can_only_read),
        TEST(virtual_tables_and_our_own_statements_work),
        TEST(a_cancellation_ends_a_query_and_a_wait),
        TEST(looking_at_a_file_keeps_its_locks),
        TEST(a_hot_journal_is_rolled_back_by_one_who_may),
        TEST(a_read_only_directory_stops_only_wal_and_writing),
        TEST(a_wal_database_is_left_so_that_its_owner_can_write),
        TEST(another_users_wal_is_read_only_through_the_owners_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
