/* Saving, leaving, drafts, broken files and $EDITOR: no work is ever lost. */
#include "tests/support/shop.h"

#include "core/base/file.h"
#include "core/monitor/draft.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define HEAD \
    "# Orders\r\ndatasets:\r\n- tables: orders   # just one\r\n  dataSource: {path: shop.db}\r\n"
#define MONITOR SHOP_DATASET "    filter: id > 1\nrules: [row_count > 0]\n"

static void open_and_change(void)
{
    shop_open(MONITOR);
    screen_type("f0\r");
    screen_wait("m.yaml *");
}

static bool has_draft(void)
{
    Diagnostics diagnostics = {.arena = test_arena};
    MonitorFile file;
    assert_true(monitor_file_open(test_arena, "m.yaml", &file, &diagnostics));
    return draft_find(test_arena, &file, &diagnostics);
}

static void only_the_edited_bytes_change(void **state)
{
    shop_open(HEAD "  filter: \"id > 1\"  # why\r\n");
    screen_press("f Ctrl-U");
    screen_wait("6 of 6 rows");
    screen_type("id > 2");
    assert_string_equal(shop_save(), HEAD "  filter: \"id > 2\"  # why\r\n");
    assert_lacks(screen_row(0), "*");
}

static void a_monitor_with_errors_is_saved_only_if_the_user_says_so(void **state)
{
    shop_open(MONITOR);
    screen_type("f AND\023");
    screen_wait("Save with errors?");
    screen_press("Enter Ctrl-S");
    screen_wait("Save anyway");
    assert_string_equal(read_file("m.yaml"), MONITOR);
    screen_press("s");
    screen_wait_file("m.yaml", "id > 1 AND");
}

static void a_file_changed_on_disk_is_not_overwritten_unasked(void **state)
{
    open_and_change();
    write_file("m.yaml", SHOP_DATASET "    filter: id > 5\n");
    screen_press("Ctrl-S");
    screen_wait("Changed on disk");
    screen_press("l");
    screen_wait("1 of 6 rows");
    screen_press("u");
    screen_wait("0 of 6 rows");

    write_file("m.yaml", "name: theirs\n");
    screen_press("Ctrl-S o");
    screen_wait_file("m.yaml", "id > 10");
}

static void the_file_can_be_loaded_again(void **state)
{
    shop_open(MONITOR);
    write_file("m.yaml", SHOP_DATASET "    filter: id > 5\n");
    screen_type("\020load\r");
    screen_wait("1 of 6 rows");
    assert_lacks(screen_row(0), "*");
}

static void a_failed_save_keeps_the_edits_and_the_editor(void **state)
{
    shop_create();
    write_file("gone/m.yaml", MONITOR);
    screen_start("gone/m.yaml --db shop.db");
    screen_wait("5 of 6 rows");
    assert_int_equal(rename("gone", "away"), 0);
    write_file("gone", "");
    screen_type("f0\rqs");
    screen_wait("Not saved");
    assert_int_equal(rename("gone", "file") || rename("away", "gone"), 0);
    screen_press("Enter Ctrl-S");
    screen_wait_file("gone/m.yaml", "id > 10");
    screen_wait("Saved gone/m.yaml");
}

static void quitting_asks_about_unsaved_work(void **state)
{
    open_and_change();
    screen_press("q");
    screen_wait("Unsaved changes");
    screen_press("k Ctrl-Q d");
    assert_int_equal(screen_wait_exit(), 0);
    assert_string_equal(read_file("m.yaml"), MONITOR);

    screen_start("m.yaml");
    screen_wait("5 of 6 rows");
    assert_lacks(screen_text(), "Unsaved work");
    screen_type("f0\021s");
    assert_int_equal(screen_wait_exit(), 0);
    assert_contains(read_file("m.yaml"), "id > 10");
}

static void a_draft_survives_a_kill_and_a_question_left_open(void **state)
{
    shop_open(MONITOR);
    screen_type("f0");
    for (int tries = 0; tries < 2000 && !has_draft(); tries++)
        usleep(10000);
    screen_signal(SIGKILL);
    screen_wait_exit();

    screen_start("m.yaml");
    screen_wait("Unsaved work");
    screen_press("Esc");
    screen_wait_gone("Unsaved work");
    screen_press("q");
    assert_int_equal(screen_wait_exit(), 0);

    screen_start("m.yaml");
    screen_wait("Unsaved work");
    screen_press("r");
    assert_contains(shop_save(), "id > 10");
    assert_false(has_draft());
}

static void new_edits_do_not_overwrite_a_draft_that_was_never_discarded(void **state)
{
    open_and_change();
    screen_hang_up();
    screen_wait_exit();

    screen_start("m.yaml");
    screen_wait("Unsaved work");
    screen_press("Esc");
    screen_wait_gone("Unsaved work");
    screen_type("f7\r");
    screen_wait("The earlier draft");
    assert_contains(shop_save(), "id > 17");
    glob_t found;
    assert_int_equal(glob(path_in_state(test_arena, "drafts/*"), 0, NULL, &found), 0);
    assert_contains(read_file(found.gl_pathv[0]), "id > 10");
    globfree(&found);
}

static void a_misspelt_key_is_fixed_from_the_outline(void **state)
{
    shop_open(SHOP_DATASET "rules:\n  - assertion: row_count = 5\n    filtr: id > 1\n");
    screen_wait("1 error");
    screen_press("n");
    screen_wait("Ctrl-X: fix");
    screen_press("Ctrl-X");
    screen_wait("✓ row_count = 5");
}

static void yaml_that_does_not_parse_is_mended_as_text(void **state)
{
    shop_open(HEAD "  filter: id > 1\r\nrules: [row_count > 0\r\n");
    screen_wait("cannot be read as a monitor");
    screen_press("Enter");
    screen_wait("The file as text");
    screen_press("Down Down Up Ctrl-E ] Enter");
    screen_wait("5 of 6 rows");
    assert_string_equal(shop_save(), HEAD "  filter: id > 1\r\nrules: [row_count > 0]\r\n");
}

static void the_users_editor_gets_the_file_or_a_copy_of_unsaved_work(void **state)
{
    shop_create();
    write_file("m.yaml", MONITOR);
    write_file("edit", "#!/bin/sh\nfor file; do :; done\nsed -i 's/id > /id > 1 + /' \"$file\"\n");
    assert_int_equal(chmod("edit", 0755), 0);
    screen_start_with((ScreenOptions){"m.yaml", .environment = "VISUAL= EDITOR=./edit TMPDIR=."});
    screen_wait("5 of 6 rows");
    screen_press("e");
    screen_wait("4 of 6 rows");
    assert_contains(read_file("m.yaml"), "id > 1 + 1\n");

    screen_type("f + 1\re");
    screen_wait("2 of 6 rows");
    screen_wait("Not saved yet");
    assert_contains(read_file("m.yaml"), "id > 1 + 1\n");
}

static void a_failed_save_can_go_to_another_folder_where_its_paths_still_hold(void **state)
{
    shop_create();
    write_file("a/m.yaml", "datasets:\n  - tables: [orders]\n    dataSource:\n"
                           "      path: &db '../shop.db'  # here\n      attach: {again: *db}\n");
    write_file("b/c/taken.yaml", "name: theirs\n");
    screen_start("a/m.yaml");
    screen_wait("6 of 6 rows");
    write_file("a/m.yaml", "name: changed\n");
    screen_type("fid > 2\023");
    screen_wait("Save as another file");
    screen_type("a../b/c/taken\r");
    screen_wait("taken.yaml exists already");
    screen_type("2\r");
    const char *saved = screen_wait_file("b/c/taken2.yaml", "id > 2");
    assert_contains(saved, "path: &db '../../shop.db'  # here\n      attach: {again: *db}\n");
    assert_string_equal(read_file("a/m.yaml"), "name: changed\n");
    screen_press("u");
    screen_wait("Nothing to undo");
    screen_wait("4 of 6 rows");
    screen_type("f0\023");
    screen_wait_file("b/c/taken2.yaml", "id > 20");
}

static void saving_under_another_name_leaves_the_first_file_and_no_draft(void **state)
{
    open_and_change();
    screen_type("Wcopy\r");
    screen_wait("Saved copy.yaml");
    assert_contains(read_file("copy.yaml"), "id > 10");
    screen_press("q");
    assert_int_equal(screen_wait_exit(), 0);
    assert_string_equal(read_file("m.yaml"), MONITOR);
    assert_false(has_draft());
}

static void a_path_that_cannot_follow_the_file_is_pointed_out(void **state)
{
    write_file("b/other", "");
    shop_open("variables: [{name: DB, type: String, default: shop.db}]\n"
              "datasets: [{tables: orders, dataSource: {path: '${DB}'}}]\n");
    screen_type("Wb/m\r");
    screen_wait("Check its paths");
    assert_string_equal(read_file("b/m.yaml"), read_file("m.yaml"));
}

static void the_text_has_line_numbers_and_the_cursors_place(void **state)
{
    shop_open(arena_printf(test_arena, "# %0100d\n" SHOP_DATASET "rules: [row_count > 0\n", 0));
    screen_wait("cannot be read as a monitor");
    screen_wait("│ 2 datasets:");
    screen_wait("│ 5 rules: [row");
    screen_press("Enter");
    screen_wait("The file as text"); /* until it is drawn, the arrows know of no wrapped lines */
    screen_press("Up Up Up Up Up Up Up Up Down Down Down Ctrl-A Right");
    screen_wait("line 2, column 2");
    screen_wait("│ 2 datasets:");
    screen_wait("│ 5 rules: [row");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(only_the_edited_bytes_change),
        TEST(a_monitor_with_errors_is_saved_only_if_the_user_says_so),
        TEST(a_file_changed_on_disk_is_not_overwritten_unasked),
        TEST(the_file_can_be_loaded_again),
        TEST(a_failed_save_keeps_the_edits_and_the_editor),
        TEST(quitting_asks_about_unsaved_work),
        TEST(a_draft_survives_a_kill_and_a_question_left_open),
        TEST(new_edits_do_not_overwrite_a_draft_that_was_never_discarded),
        TEST(a_misspelt_key_is_fixed_from_the_outline),
        TEST(yaml_that_does_not_parse_is_mended_as_text),
        TEST(the_users_editor_gets_the_file_or_a_copy_of_unsaved_work),
        TEST(a_failed_save_can_go_to_another_folder_where_its_paths_still_hold),
        TEST(saving_under_another_name_leaves_the_first_file_and_no_draft),
        TEST(a_path_that_cannot_follow_the_file_is_pointed_out),
        TEST(the_text_has_line_numbers_and_the_cursors_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
