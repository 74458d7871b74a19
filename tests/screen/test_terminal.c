/* The editor on the terminals, links and locales that people really have. */
#include "tests/support/program.h"
#include "tests/support/screen.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define MONITOR                                                                        \
    "description: Café 中文\ndatasets:\n  - tables: [orders]\n    filter: id > 0\n" \
    "    dataSource: {path: shop.db}\nrules:\n  - row_count > 1\n"

static void start_with(ScreenOptions options)
{
    if (!file_exists("shop.db"))
        run_sql("shop.db", "CREATE TABLE orders(id INTEGER, name TEXT, city TEXT);"
                           "INSERT INTO orders VALUES (1, '中文', 'Oslo'),"
                           "(2, 'e' || char(769) || 'e', 'Rome'), (3, 'plain', 'Lima')");
    write_file("m.yaml", MONITOR);
    options.arguments = "m.yaml";
    screen_start_with(options);
    screen_wait("3 of 3 rows");
}

static void start(const char *environment)
{
    start_with((ScreenOptions){.environment = environment});
}

static void start_in_filter(const char *environment)
{
    start(environment);
    screen_press("f");
    screen_wait_cursor_after("id > 0");
}

static size_t bytes_sent_for(const char *typed)
{
    screen_wait_idle();
    const size_t before = screen_output()->length;
    screen_type(typed);
    screen_wait_idle();
    return screen_output()->length - before;
}

/* Whether the main thread is in a wait that has no time limit, which is ppoll's third argument. */
static bool sleeps_for_good(void)
{
    const char *call = read_file(arena_printf(test_arena, "/proc/%d/syscall", screen_pid()));
    char is_null = 0;
    return sscanf(call, "%*d %*s 0x2 0x%c", &is_null) == 1 && is_null == '0';
}

static void an_idle_editor_sleeps_and_sends_nothing(void **state)
{
    start(NULL);
    screen_wait_idle();
    assert_true(sleeps_for_good());
    assert_int_equal(bytes_sent_for("\033[15~"), 0);
}

static void a_typed_character_costs_a_few_hundred_bytes(void **state)
{
    static const char text[] = " AND city <> 'Paris'";
    start_in_filter(NULL);
    const size_t repaint = bytes_sent_for("\014");
    size_t cheap = 0;
    for (const char *at = text; *at; at++) {
        const size_t cost = bytes_sent_for(arena_copy(test_arena, at, 1));
        assert_in_range(cost, 1, repaint - 1);
        cheap += cost <= 400;
    }
    assert_true(cheap > strlen(text) / 2);
}

static void input_is_drained_before_drawing(void **state)
{
    start_in_filter(NULL);
    Buffer keys = {0};
    buffer_repeat(&keys, "123\177\177\177", 100);
    assert_in_range(bytes_sent_for(buffer_finish(&keys, test_arena)), 0, 600);
}

static void a_lone_escape_acts_unless_escdelay_holds_it(void **state)
{
    start_in_filter(NULL);
    screen_type("77");
    screen_wait("id > 077");
    screen_type("\033");
    screen_wait_gone("id > 077");

    start_in_filter("ESCDELAY=60000");
    bytes_sent_for("\033");
    screen_type("[D1");
    screen_wait_cursor_after("id > 1");
}

static void any_size_is_laid_out_again(void **state)
{
    start_in_filter(NULL);
    screen_resize(20, 5);
    screen_wait("Too small");
    screen_resize(1, 1);
    screen_wait_idle();
    screen_resize(150, 40);
    screen_wait_cursor_after("id > 0");
    screen_wait_idle();
    assert_contains(screen_row(-1), "save");
    assert_int_equal(screen_find("┘").x, 149);
}

static void old_and_unknown_terminals_work(void **state)
{
    static const char *const settings[] = {"TERM=vt100", "TERM=screen", "TERM=linux",
                                           "TERM=no-such-terminal", "-u TERM"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        start_in_filter(settings[i]);
        screen_press("Left Delete 2");
        screen_wait("1 of 3 rows");
        screen_press("Ctrl-S");
        screen_wait_file("m.yaml", "id > 2");
        screen_press("Ctrl-Q");
        assert_int_equal(screen_wait_exit(), 0);
        assert_true(screen_is_restored());
    }
}

static void a_terminal_with_no_cursor_is_refused(void **state)
{
    screen_start_with((ScreenOptions){.environment = "TERM=dumb"});
    assert_int_equal(screen_wait_exit(), 2);
    screen_wait("cannot move its cursor");
    assert_true(screen_is_restored());
}

static void other_locales_get_ascii_and_text_is_unharmed(void **state)
{
    static const char *const settings[] = {"LC_ALL=C", "-u LANG", "LANG=xx_YY.UTF-8"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        start_in_filter(settings[i]);
        screen_type(" AND city <> 'é'\023");
        screen_wait_file("m.yaml", "<> 'é'");
        assert_contains(read_file("m.yaml"), "Café 中文");
        screen_wait("+-");
        /* Every line, block, arrow and mark starts with this byte. */
        assert_lacks(buffer_text(screen_output()), "\xe2");
    }
}

static void wide_and_combining_characters_stay_aligned(void **state)
{
    start_in_filter(NULL);
    screen_wait("Lima");
    assert_int_equal(screen_find("Oslo").x, screen_find("Lima").x);
    assert_int_equal(screen_find("Rome").x, screen_find("Lima").x);
    screen_type(" OR name = '\xe4\xb8");
    screen_wait_idle();
    screen_type("\xad"
                "e\u0301'");
    screen_wait_cursor_after("'中e\u0301'");
    screen_press("Left Left");
    screen_wait_cursor_after("'中");
    screen_press("Backspace");
    screen_wait("name = 'e\u0301'");
}

static void a_paste_is_one_edit_and_never_commands(void **state)
{
    start(NULL);
    screen_paste("dq\021\r");
    screen_press("f");
    screen_paste(" AND\r\nid < 3\023");
    screen_wait("2 of 3 rows");
    screen_press("Ctrl-_");
    screen_wait("3 of 3 rows");
    screen_wait_cursor_after("id > 0");
    assert_string_equal(read_file("m.yaml"), MONITOR);
}

static void both_backspaces_delete_and_ctrl_s_does_not_freeze(void **state)
{
    start_in_filter(NULL);
    screen_type("99\b\177\b1\023");
    screen_wait_file("m.yaml", "id > 1\n");
    screen_wait("2 of 3 rows");
}

static void expect_draft(void)
{
    screen_start("m.yaml");
    screen_wait("nsaved");
    screen_press("Enter");
    screen_wait("id > 02");
    screen_press("Ctrl-S");
    screen_wait("Saved");
    assert_contains(read_file("m.yaml"), "id > 02");
}

static void a_hang_up_or_sigterm_keeps_the_draft(void **state)
{
    start_in_filter(NULL);
    screen_type("2");
    screen_wait("id > 02");
    screen_hang_up();
    assert_int_equal(screen_wait_exit(), 128 + SIGHUP);
    expect_draft();

    start_in_filter(NULL);
    screen_type("2");
    screen_wait("id > 02");
    screen_signal(SIGTERM);
    assert_int_equal(screen_wait_exit(), 128 + SIGTERM);
    assert_true(screen_is_restored());
    expect_draft();
}

static void a_crash_keeps_the_draft_and_restores_the_terminal(void **state)
{
    start_in_filter(NULL);
    screen_type("2");
    screen_wait("id > 02");
    while (!sleeps_for_good())
        screen_wait_idle();
    assert_false(screen_is_restored());
    screen_signal(SIGABRT);
    assert_int_equal(screen_wait_exit(), 128 + SIGABRT);
    assert_true(screen_is_restored());
    expect_draft();
}

static void without_a_terminal_it_says_what_to_do(void **state)
{
    const Ran ran = DQMON("m.yaml");
    assert_exits(ran, 2);
    assert_contains(ran.err, "ssh -t");
    assert_contains(ran.err, "dqmon run");
}

static void ctrl_z_gives_the_shell_its_terminal(void **state)
{
    start_with((ScreenOptions){.job_control = true});
    screen_press("Ctrl-Z");
    screen_wait("suspended");
    assert_true(screen_is_restored());
    screen_press("Enter");
    screen_wait("3 of 3 rows");
    screen_press("f");
    screen_wait_cursor_after("id > 0");
    screen_press("Esc Ctrl-Q");
    assert_int_equal(screen_wait_exit(), 0);
}

static void the_users_editor_gets_the_terminal_and_its_interrupts(void **state)
{
    write_file("edit", "#!/bin/sh\ntrap 'sed -i \"s/id > 0/id > 2/\" \"$2\"; exit 0' INT\n"
                       "echo \"editing with $1\"\nread line\n");
    chmod("edit", S_IRWXU);
    start("EDITOR='./edit --wait'");
    screen_press("e");
    screen_wait("editing with --wait");
    assert_true(screen_is_restored());
    screen_press("Ctrl-C");
    screen_wait("1 of 3 rows");
    screen_press("f");
    screen_wait_cursor_after("id > 2");
}

static void copying_goes_through_the_terminal(void **state)
{
    start(NULL);
    screen_press("y");
    screen_wait_output("\033]52;c;U0VMRUNU");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_idle_editor_sleeps_and_sends_nothing),
        TEST(a_typed_character_costs_a_few_hundred_bytes),
        TEST(input_is_drained_before_drawing),
        TEST(a_lone_escape_acts_unless_escdelay_holds_it),
        TEST(any_size_is_laid_out_again),
        TEST(old_and_unknown_terminals_work),
        TEST(a_terminal_with_no_cursor_is_refused),
        TEST(other_locales_get_ascii_and_text_is_unharmed),
        TEST(wide_and_combining_characters_stay_aligned),
        TEST(a_paste_is_one_edit_and_never_commands),
        TEST(both_backspaces_delete_and_ctrl_s_does_not_freeze),
        TEST(a_hang_up_or_sigterm_keeps_the_draft),
        TEST(a_crash_keeps_the_draft_and_restores_the_terminal),
        TEST(without_a_terminal_it_says_what_to_do),
        TEST(ctrl_z_gives_the_shell_its_terminal),
        TEST(the_users_editor_gets_the_terminal_and_its_interrupts),
        TEST(copying_goes_through_the_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
