#include "tests/support/testing.h"

#include "core/monitor/draft.h"

#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

static Diagnostics diagnostics;
static const char *problem;

static MonitorFile open_file(const char *path)
{
    MonitorFile file;
    diagnostics = (Diagnostics){.arena = test_arena};
    assert_true(monitor_file_open(test_arena, path, &file, &diagnostics));
    return file;
}

static SaveStatus save(MonitorFile *file, const char *text, bool overwrite)
{
    return monitor_file_save(test_arena, file, text, overwrite, &problem);
}

static const char *only_draft(void)
{
    glob_t found;
    assert_int_equal(glob("state/dqmon/drafts/*", 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 1);
    const char *path = arena_strdup(test_arena, found.gl_pathv[0]);
    globfree(&found);
    return path;
}

static void saving_notices_other_writers(void **state)
{
    MonitorFile mine = open_file("m.yaml"), theirs = open_file("m.yaml");
    assert_false(mine.exists);
    assert_int_equal(save(&theirs, "a: 1\n", false), SAVE_DONE);
    assert_int_equal(save(&mine, "a: 2\n", false), SAVE_CONFLICT);
    assert_contains(problem, "m.yaml has been created");
    assert_string_equal(read_file("m.yaml"), "a: 1\n");

    assert_int_equal(save(&mine, "a: 2\n", true), SAVE_DONE);
    assert_false(monitor_file_changed(&mine));
    assert_true(monitor_file_changed(&theirs));
    assert_int_equal(save(&theirs, "a: 2\n", false), SAVE_DONE);
    assert_int_equal(unlink("m.yaml"), 0);
    assert_int_equal(save(&mine, "a: 3\n", false), SAVE_DONE);
}

static void a_failed_save_gives_the_cause(void **state)
{
    MonitorFile file = open_file("absent/m.yaml");
    assert_int_equal(save(&file, "a: 1\n", false), SAVE_FAILED);
    assert_contains(problem, "cannot save absent/m.yaml: No such file");
    assert_string_equal(file.text, "");
}

static void utf16_stays_utf16(void **state)
{
    write_bytes("m.yaml", "\xFE\xFF\0x", 4);
    MonitorFile file = open_file("m.yaml");
    assert_string_equal(file.text, "\xEF\xBB\xBFx");
    const char *const texts[] = {"\xEF\xBB\xBFé", "é"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        assert_int_equal(save(&file, texts[i], false), SAVE_DONE);
        assert_memory_equal(read_file("m.yaml"), "\xFE\xFF\0\xE9", 5);
    }
}

static void a_file_that_is_not_text_does_not_open(void **state)
{
    MonitorFile file = open_file("m.yaml");
    write_bytes("m.yaml", "a\0:\0", 4);
    assert_false(monitor_file_open(test_arena, "m.yaml", &file, &diagnostics));
    assert_contains(diagnostics_first_error(&diagnostics, 0), "UTF-8");
}

static void a_draft_belongs_to_the_real_file(void **state)
{
    write_file("d/m.yaml", "a: 1\n");
    assert_int_equal(symlink("d/m.yaml", "link.yaml"), 0);
    MonitorFile file = open_file("d/m.yaml"), other = open_file("m.yaml");
    assert_null(draft_find(test_arena, &file, &diagnostics));
    assert_null(draft_write(test_arena, &file, "a: [\xE9"));
    struct stat status;
    assert_int_equal(stat(only_draft(), &status), 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    assert_null(draft_find(test_arena, &other, &diagnostics));

    file = open_file("link.yaml");
    assert_string_equal(draft_find(test_arena, &file, &diagnostics)->text, "a: [\xE9");
    assert_false(draft_find(test_arena, &file, &diagnostics)->file_changed);
    write_file("d/m.yaml", "a: 2\n");
    file = open_file("link.yaml");
    assert_true(draft_find(test_arena, &file, &diagnostics)->file_changed);
    draft_discard(&file);
    assert_null(draft_find(test_arena, &file, &diagnostics));
    assert_null(draft_write(test_arena, &file, file.text));
    assert_null(draft_find(test_arena, &file, &diagnostics));
    assert_int_equal(diagnostics.count, 0);
}

static void a_draft_of_the_first_format_opens(void **state)
{
    const MonitorFile file = open_file("m.yaml");
    assert_null(draft_write(test_arena, &file, "x"));
    write_file(only_draft(), "# dqmon draft 1 1750000000 2d06800538d394c2\nname: A\r\n");
    const Draft *draft = draft_find(test_arena, &file, &diagnostics);
    assert_string_equal(draft->text, "name: A\r\n");
    assert_int_equal(draft->written, 1750000000);
    assert_false(draft->file_changed);
}

static void a_draft_of_a_later_format_is_set_aside(void **state)
{
    const MonitorFile file = open_file("m.yaml");
    assert_null(draft_write(test_arena, &file, "x"));
    write_file(only_draft(), "# dqmon draft 2\nwork");
    assert_null(draft_find(test_arena, &file, &diagnostics));
    draft_discard(&file);
    assert_string_equal(read_file(only_draft()), "# dqmon draft 2\nwork");
    assert_contains(diagnostics.items[0].message, only_draft());
}

static void a_draft_that_cannot_be_kept_says_why(void **state)
{
    const MonitorFile file = open_file("m.yaml");
    write_file("state", "a file");
    assert_contains(draft_write(test_arena, &file, "x"), "Not a directory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(saving_notices_other_writers),
        TEST(a_failed_save_gives_the_cause),
        TEST(utf16_stays_utf16),
        TEST(a_file_that_is_not_text_does_not_open),
        TEST(a_draft_belongs_to_the_real_file),
        TEST(a_draft_of_the_first_format_opens),
        TEST(a_draft_of_a_later_format_is_set_aside),
        TEST(a_draft_that_cannot_be_kept_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
