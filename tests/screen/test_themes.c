#include "tests/support/screen.h"

#define CONFIG "config/dqmon/config.yaml"

enum { CHARCOAL = 234, WHITE = 231 };

static int page_colour(void)
{
    screen_wait_idle();
    return screen_cell(1, 21).background;
}

static void start(const char *arguments, const char *environment)
{
    screen_start_with((ScreenOptions){.arguments = arguments, .environment = environment});
    screen_wait("no monitors here");
}

static void the_picker_previews_and_escape_goes_back(void **state)
{
    start("", NULL);
    screen_press("Ctrl-T Down");
    screen_wait("▸dark");
    assert_int_equal(page_colour(), CHARCOAL);
    screen_press("Esc");
    screen_wait_gone("charcoal");
    assert_int_equal(page_colour(), SCREEN_DEFAULT_COLOUR);
    assert_false(file_exists(CONFIG));
}

static void the_choice_is_remembered_beside_other_settings(void **state)
{
    write_file(CONFIG, "# mine\nsources: {}  # none yet\n");
    start("", NULL);
    screen_press("Ctrl-T l i g Enter");
    assert_string_equal(screen_wait_file(CONFIG, "light"),
                        "# mine\nsources: {}  # none yet\ntheme: light\n");
    start("", NULL);
    assert_int_equal(page_colour(), WHITE);
    start("--theme dark", NULL);
    assert_int_equal(page_colour(), CHARCOAL);
}

static void a_config_file_is_made_but_never_ruined(void **state)
{
    start("", NULL);
    screen_press("Ctrl-T Down Enter");
    screen_wait_file(CONFIG, "theme: dark\n");
    write_file(CONFIG, "sources: [\n");
    screen_press("Ctrl-T Down Enter");
    screen_wait("Only for now");
    assert_string_equal(read_file(CONFIG), "sources: [\n");
}

static void a_broken_theme_is_reported_with_its_line(void **state)
{
    write_file("config/dqmon/themes/mine.yaml", "roles:\n  error: rde\n");
    screen_start_with((ScreenOptions){.arguments = "--theme mine", .width = 200});
    assert_int_equal(screen_wait_exit(), 2);
    screen_wait("mine.yaml:2:10: no colour \"rde\"");
    start("", NULL);
    screen_press("Ctrl-T End Enter");
    screen_wait("mine  has errors");
    screen_wait("\"rde\"");
    assert_false(file_exists(CONFIG));
}

static void colours_degrade(void **state)
{
    static const struct {
        const char *environment;
        int page;
    } cases[] = {{"TERM=xterm", 7},
                 {"NO_COLOR=1", SCREEN_DEFAULT_COLOUR},
                 {"NO_COLOR=", WHITE},
                 {"TERM=vt100", SCREEN_DEFAULT_COLOUR}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start("--theme light", cases[i].environment);
        assert_int_equal(page_colour(), cases[i].page);
        screen_press("Ctrl-T");
        screen_wait("Deep colours");
        const ScreenCell selection = screen_find("Deep colours");
        assert_true(selection.reverse || selection.background != cases[i].page);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_picker_previews_and_escape_goes_back),
        TEST(the_choice_is_remembered_beside_other_settings),
        TEST(a_config_file_is_made_but_never_ruined),
        TEST(a_broken_theme_is_reported_with_its_line),
        TEST(colours_degrade),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
