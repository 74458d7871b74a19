/* Whatever happens at whichever write, the table ends up exactly as before or exactly as after. */
#include "tests/support/job.h"
#include "tests/support/refreshing.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum Fault {
    FAULT_NONE,
    FAULT_KILL,
    FAULT_FULL_DISK,
    FAULT_ONE_BAD_WRITE,
    FAULT_INTERRUPT
} Fault;

/* Small enough for both the table's pages and the staged rows to be written out early. */
enum { MEMORY_LIMIT = 512 << 10 };

static struct {
    Fault fault;
    int countdown; /* writes until it happens */
    Cancel cancel;
} plot;

/* Gives whether this write is to fail. */
static bool strikes(void)
{
    if (plot.fault == FAULT_NONE || --plot.countdown > 0)
        return false;
    if (plot.fault == FAULT_KILL)
        raise(SIGKILL);
    if (plot.fault == FAULT_INTERRUPT)
        cancel_request(&plot.cancel);
    errno = plot.fault == FAULT_FULL_DISK ? ENOSPC : EIO;
    return plot.fault == FAULT_FULL_DISK ||
           (plot.fault == FAULT_ONE_BAD_WRITE && plot.countdown == 0);
}

static ssize_t faulty_write(int file, const void *bytes, size_t length)
{
    return strikes() ? -1 : write(file, bytes, length);
}

static ssize_t faulty_pwrite(int file, const void *bytes, size_t length, off_t offset)
{
    return strikes() ? -1 : pwrite(file, bytes, length, offset);
}

/* Removing the journal is what commits, and needs no room. */
static int faulty_unlink(const char *path)
{
    return strikes() && plot.fault != FAULT_FULL_DISK ? -1 : unlink(path);
}

/* These take the C library's place. No power is cut here, so they need not wait for the disk. */
int fsync(int fd)
{
    return strikes() && plot.fault != FAULT_FULL_DISK ? -1 : 0;
}

int fdatasync(int fildes)
{
    return fsync(fildes);
}

static void plant(Fault fault, int countdown)
{
    sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    system->xSetSystemCall(system, "write", (sqlite3_syscall_ptr)faulty_write);
    system->xSetSystemCall(system, "pwrite", (sqlite3_syscall_ptr)faulty_pwrite);
    system->xSetSystemCall(system, "pwrite64", (sqlite3_syscall_ptr)faulty_pwrite);
    system->xSetSystemCall(system, "unlink", (sqlite3_syscall_ptr)faulty_unlink);
    plot.fault = fault;
    plot.countdown = countdown;
}

#define NUMBERS(first, last) \
    "WITH n(i) AS (SELECT " #first " UNION ALL SELECT i + 1 FROM n WHERE i < " #last ") "
#define CONTENT "SELECT * FROM t ORDER BY id"

static const char *monitor(void)
{
    return refresh_monitor("query: SELECT * FROM s, key: id, preClean: id > 70, expire: id < 5",
                           "{assertion: duplicate_count(id) = 0, severity: High}");
}

static void make_table(const char *journal_mode)
{
    remove("data.db");
    run_sql("data.db",
            "PRAGMA synchronous = OFF; PRAGMA journal_mode = %s; BEGIN;"
            "CREATE TABLE t(id INT, v TEXT); CREATE INDEX i ON t(v);" NUMBERS(
                1, 100) "INSERT INTO t SELECT i, printf('%%0150d', i) FROM n; COMMIT",
            journal_mode);
}

static void make_source(void)
{
    run_sql("source.db",
            "CREATE TABLE s(id, v);" NUMBERS(
                60, 130) "INSERT INTO s SELECT i, printf('%%0200d', i * i) FROM n WHERE i <> 80");
}

enum { NOT_STRUCK = 64 };

/* The child's exit status is how the refresh ended, plus NOT_STRUCK if it had too few writes. */
static pid_t start_refresh(Fault fault, int countdown)
{
    const pid_t child = fork();
    if (child)
        return child;
    plant(fault, countdown);
    const RefreshOptions options = {.run = {.memory_limit = MEMORY_LIMIT, .cancel = &plot.cancel}};
    const RefreshEnd end = refresh_with(monitor(), options).refresh->end;
    _exit((int)end + (plot.countdown > 0 ? NOT_STRUCK : 0));
}

/* -1 if it was killed. */
static int wait_for(pid_t child)
{
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

/* A run only reads, so it has to come first to show that it copes with what was left behind. */
static const char *content_after_run(void)
{
    Arena *arena = arena_new();
    const Outcome *outcome =
        run_job(arena, job_from(monitor()), &(RunOptions){0}, &(Diagnostics){.arena = arena});
    assert_int_equal(outcome_status(outcome), STATUS_PASS);
    arena_free(arena);
    assert_string_equal(run_sql("data.db", "PRAGMA integrity_check"), "ok");
    return run_sql("data.db", CONTENT);
}

static void strike_at_every_write(Fault fault, const char *journal_mode)
{
    make_table(journal_mode);
    const char *before = run_sql("data.db", CONTENT);
    assert_int_equal(wait_for(start_refresh(fault, INT32_MAX)), REFRESH_APPLIED + NOT_STRUCK);
    const char *after = content_after_run();
    assert_string_not_equal(before, after);

    int countdown = 0, end;
    for (const char *content = after; true;) {
        if (content != before)
            make_table(journal_mode);
        if ((end = wait_for(start_refresh(fault, ++countdown))) >= NOT_STRUCK)
            break;
        content = content_after_run();
        content = text_equal(content, before) ? before : content;
        if (end == -1 || end == REFRESH_UNCERTAIN)
            assert_true(content == before || text_equal(content, after));
        else
            assert_string_equal(content, end == REFRESH_APPLIED ? after : before);
        assert_true(end != REFRESH_UNCERTAIN || fault == FAULT_ONE_BAD_WRITE);
    }
    assert_int_equal(end, REFRESH_APPLIED + NOT_STRUCK);
    assert_true(countdown > 20);
}

static void strike_in_both_modes(Fault fault)
{
    make_source();
    strike_at_every_write(fault, "DELETE");
    strike_at_every_write(fault, "WAL");
}

static void survives_a_kill(void **state)
{
    strike_in_both_modes(FAULT_KILL);
}

static void survives_a_full_disk(void **state)
{
    strike_in_both_modes(FAULT_FULL_DISK);
}

static void survives_a_bad_write(void **state)
{
    strike_in_both_modes(FAULT_ONE_BAD_WRITE);
}

static void survives_an_interruption(void **state)
{
    strike_in_both_modes(FAULT_INTERRUPT);
}

/* A writer keeps the refresh from starting, and in this mode a reader keeps it from committing. */
static void gives_up_on_a_lock(void **state)
{
    static const char *const holders[] = {"BEGIN IMMEDIATE", "BEGIN; SELECT count(*) FROM t"};
    make_source();
    make_table("DELETE");
    const char *before = run_sql("data.db", CONTENT);
    for (size_t i = 0; i < COUNT_OF(holders); i++) {
        sqlite3 *holder;
        sqlite3_open("data.db", &holder);
        assert_int_equal(sqlite3_exec(holder, holders[i], NULL, NULL, NULL), SQLITE_OK);
        const Cancel timeout = {.deadline = monotonic_seconds() + 0.2};
        const Refreshed done = refresh_with(monitor(), (RefreshOptions){.run.cancel = &timeout});
        sqlite3_close(holder);
        assert_int_equal(done.refresh->end, REFRESH_FAILED);
        assert_contains(done.said, "timed out");
        assert_string_equal(content_after_run(), before);
    }
}

static void takes_turns_with_other_refreshes(void **state)
{
    static const char *const modes[] = {"DELETE", "WAL"};
    make_source();
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        make_table(modes[i]);
        wait_for(start_refresh(FAULT_KILL, INT32_MAX));
        const char *after = content_after_run();
        make_table(modes[i]);
        pid_t children[3];
        for (size_t j = 0; j < COUNT_OF(children); j++)
            children[j] = start_refresh(FAULT_KILL, INT32_MAX);
        for (size_t j = 0; j < COUNT_OF(children); j++)
            assert_int_equal(wait_for(children[j]), REFRESH_APPLIED + NOT_STRUCK);
        assert_string_equal(content_after_run(), after);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(survives_a_kill),      TEST(survives_a_full_disk),
        TEST(survives_a_bad_write), TEST(survives_an_interruption),
        TEST(gives_up_on_a_lock),   TEST(takes_turns_with_other_refreshes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
