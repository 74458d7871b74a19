#include "tests/support/testing.h"

#include "core/base/file.h"

#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NOBODY = 65534 };

static struct stat status_of(const char *path)
{
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status;
}

static void assert_untouched(const char *path)
{
    glob_t found;
    assert_string_equal(read_file(path), "old");
    assert_int_equal(glob(path_beside(test_arena, path, ".dqmon*"), 0, NULL, &found), GLOB_NOMATCH);
    globfree(&found);
}

static void reading_has_a_limit(void **state)
{
    Source content;
    write_bytes("f", "a\0b", 3);
    assert_int_equal(file_read(test_arena, "f", 3, &content), 0);
    assert_int_equal(content.length, 3);
    assert_memory_equal(content.text, "a\0b", 4);
    assert_int_equal(file_read(test_arena, "f", 2, &content), EFBIG);
    assert_int_equal(file_read(test_arena, "absent", 9, &content), ENOENT);
    assert_int_equal(file_read(test_arena, ".", 9, &content), EISDIR);

    assert_non_null(freopen("f", "r", stdin));
    assert_int_equal(file_read(test_arena, "-", 9, &content), 0);
    assert_string_equal(content.name, "<stdin>");
    assert_int_equal(content.length, 3);
}

static void replacing_keeps_links_mode_and_owner(void **state)
{
    write_file("real/f", "old");
    assert_int_equal(chmod("real/f", 0640), 0);
    assert_true(geteuid() != 0 || chown("real/f", NOBODY, NOBODY) == 0);
    const struct stat before = status_of("real/f");
    assert_int_equal(symlink("real/f", "link"), 0);
    assert_int_equal(file_replace("link", "new", 3, 0666), 0);
    assert_true(S_ISLNK(status_of("link").st_mode));
    assert_string_equal(read_file("real/f"), "new");
    assert_int_equal(status_of("real/f").st_mode, before.st_mode);
    assert_int_equal(status_of("real/f").st_uid, before.st_uid);

    assert_int_equal(symlink("later", "real/dangling"), 0);
    assert_int_equal(file_replace("real/dangling", "new", 3, 0600), 0);
    assert_int_equal(status_of("real/later").st_mode & 0777, 0600);
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_int_equal(file_replace("loop", "new", 3, 0600), ELOOP);
}

static void a_write_that_does_not_fit_leaves_the_old_file(void **state)
{
    write_file("f", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    const int error = file_replace("f", "far too long", 12, 0666);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(error, EFBIG);
    assert_untouched("f");
}

static int replace_unprivileged(const char *path)
{
    const uid_t user = geteuid();
    assert_int_equal(seteuid(user ? user : NOBODY), 0);
    const int error = file_replace(path, "new", 3, 0666);
    assert_int_equal(seteuid(user), 0);
    return error;
}

static void what_is_read_only_stays(void **state)
{
    write_file("d/f", "old");
    assert_int_equal(chmod(".", 0755) | chmod("d/f", 0666) | chmod("d", 0555), 0);
    assert_int_equal(replace_unprivileged("d/f"), EACCES);
    assert_int_equal(chmod("d/f", 0444) | chmod("d", 0777), 0);
    assert_int_equal(replace_unprivileged("d/f"), EACCES);
    assert_untouched("d/f");
}

static void the_users_folders_follow_xdg(void **state)
{
    const char *path = path_in_state(test_arena, "a/b");
    assert_contains(path, "/state/dqmon/a/b");
    assert_int_equal(file_make_folders(path), 0);
    assert_int_equal(status_of("state/dqmon/a").st_mode & 0777, 0700);
    assert_false(file_exists(path));

    setenv("HOME", "/home/u", 1);
    setenv("XDG_CONFIG_HOME", "relative", 1);
    unsetenv("XDG_STATE_HOME");
    assert_string_equal(path_in_config(test_arena, "c"), "/home/u/.config/dqmon/c");
    assert_string_equal(path_in_state(test_arena, "s"), "/home/u/.local/state/dqmon/s");
}

static void paths_are_relative_to_their_holder(void **state)
{
    assert_string_equal(path_beside(test_arena, "a/m.yaml", "x.db"), "a/x.db");
    assert_string_equal(path_beside(test_arena, "a/m.yaml", "/x.db"), "/x.db");
    assert_string_equal(path_beside(test_arena, NULL, "x.db"), "x.db");

    write_file("deep/er/f", "");
    assert_int_equal(symlink("deep/er", "link"), 0);
    assert_string_equal(path_from(test_arena, "m.yaml", "./x.db"), "x.db");
    assert_string_equal(path_from(test_arena, "new/m.yaml", "deep/x.db"), "../deep/x.db");
    assert_string_equal(path_from(test_arena, "link/m.yaml", "x.db"), "../../x.db");
    assert_string_equal(path_from(test_arena, "m.yaml", "/absent/x.db"), "/absent/x.db");
    assert_string_equal(path_real(test_arena, "link/new"), path_real(test_arena, "./deep/er/new"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(reading_has_a_limit),
        TEST(replacing_keeps_links_mode_and_owner),
        TEST(a_write_that_does_not_fit_leaves_the_old_file),
        TEST(what_is_read_only_stays),
        TEST(the_users_folders_follow_xdg),
        TEST(paths_are_relative_to_their_holder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
