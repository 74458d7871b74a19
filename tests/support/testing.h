/* What every test file needs: cmocka, an empty folder to work in, and seeded randomness. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/base/text.h"

/* A test that starts in an empty folder of its own, which holds its XDG_STATE_HOME ("state") and
 * XDG_CONFIG_HOME ("config"), with a fresh test_arena. */
#define TEST(function) cmocka_unit_test_setup_teardown(function, scratch_enter, scratch_leave)

extern Arena *test_arena;

int scratch_enter(void **state);
int scratch_leave(void **state);

/* A file of the project, from whose root tests are started. */
const char *source_path(const char *name);

/* Makes the folders of `path` too. */
void write_file(const char *path, const char *text);
void write_bytes(const char *path, const char *bytes, size_t length);

/* Fails the test if there is no such file. */
const char *read_file(const char *path);
bool file_exists(const char *path);

/* Runs plain SQLite on the database, creating it if need be. Gives the rows as the sqlite3 shell
 * prints them, "1|a\n2|NULL", with no final line end. */
const char *run_sql(const char *path, const char *format, ...) PRINTF_LIKE(2, 3);

#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);

/* Start with `(Random){seed}`. */
typedef struct Random {
    uint64_t state;
} Random;

size_t random_below(Random *random, size_t limit);

#define RANDOM_PICK(random, array) ((array)[random_below(random, COUNT_OF(array))])
