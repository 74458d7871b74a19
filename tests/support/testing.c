#include "tests/support/testing.h"

#include <ftw.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

Arena *test_arena;

static char *home, *folder;

int scratch_enter(void **state)
{
    (void)state;
    test_arena = arena_new();
    home = getcwd(NULL, 0);
    folder = mkdtemp(arena_strdup(test_arena, P_tmpdir "/dqmon-test-XXXXXX"));
    return !folder || chdir(folder) ||
           setenv("XDG_STATE_HOME", arena_printf(test_arena, "%s/state", folder), 1) ||
           setenv("XDG_CONFIG_HOME", arena_printf(test_arena, "%s/config", folder), 1);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int scratch_leave(void **state)
{
    (void)state;
    const int failed = chdir(home) || nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(home);
    arena_free(test_arena);
    return failed;
}

const char *source_path(const char *name)
{
    return arena_printf(test_arena, "%s/%s", home, name);
}

void write_bytes(const char *path, const char *bytes, size_t length)
{
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
        mkdir(arena_copy(test_arena, path, (size_t)(slash - path)), 0777);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
}

void write_file(const char *path, const char *text)
{
    write_bytes(path, text, strlen(text));
}

const char *read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    Buffer text = {0};
    char block[4096];
    for (size_t length; (length = fread(block, 1, sizeof block, file));)
        buffer_add_bytes(&text, block, length);
    fclose(file);
    return buffer_finish(&text, test_arena);
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

static int add_row(void *rows, int count, char **values, char **names)
{
    (void)names;
    for (int i = 0; i < count; i++)
        buffer_printf(rows, "%s%c", values[i] ? values[i] : "NULL", i + 1 < count ? '|' : '\n');
    return 0;
}

const char *run_sql(const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *sql = arena_vprintf(test_arena, format, arguments);
    va_end(arguments);

    sqlite3 *db;
    Buffer rows = {0};
    assert_int_equal(sqlite3_open(path, &db), SQLITE_OK);
    sqlite3_busy_timeout(db, 10000);
    sqlite3_exec(db, "PRAGMA synchronous = OFF", NULL, NULL, NULL);
    if (sqlite3_exec(db, sql, add_row, &rows, NULL) != SQLITE_OK)
        fail_msg("%s in %s", sqlite3_errmsg(db), sql);
    sqlite3_close(db);
    buffer_truncate(&rows, rows.length - 1);
    return buffer_finish(&rows, test_arena);
}

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line)
{
    if (text && (strstr(text, part) != NULL) == wanted)
        return;
    fprintf(stderr, "%s \"%s\" in:\n%s\n", wanted ? "no" : "unwanted", part, text ? text : "NULL");
    _fail(file, line);
}

size_t random_below(Random *random, size_t limit)
{
    random->state = XXH3_64bits(&random->state, sizeof random->state);
    return random->state % limit;
}
