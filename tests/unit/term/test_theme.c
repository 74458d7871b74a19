#include "tests/support/testing.h"

#include "tui/term/ink.h"
#include "tui/term/shipped.h"

#include <math.h>

#define MINE "config/dqmon/themes/mine.yaml"

static const Theme *load(const char *name)
{
    Diagnostics diagnostics = {.arena = test_arena};
    const Theme *theme = theme_load(test_arena, name, &diagnostics);
    if (!theme)
        fail_msg("%s: %s", name, diagnostics_first_error(&diagnostics, 0));
    return theme;
}

static void shipped_themes_have_no_errors(void **state)
{
    const Strings names = theme_names(test_arena);
    assert_string_equal(text_join(test_arena, &names, " "),
                        "default dark high-contrast light mono solarized");
    for (const ShippedTheme *shipped = shipped_themes; shipped->name; shipped++) {
        write_file(MINE, shipped->text);
        assert_memory_equal(load("mine")->looks, load(shipped->name)->looks,
                            sizeof(Look) * ROLE_COUNT);
    }
}

static void a_users_theme_changes_only_what_it_names(void **state)
{
    write_file(MINE, "extends: dark\npalette: {sun: '#ffcc00'}\n"
                     "roles:\n  Error: bold Sun on 17  # a comment\n");
    const Theme *theme = load("mine");
    const Look error = theme->looks[ROLE_ERROR];
    assert_int_equal(error.foreground.value, 0xFFCC00);
    assert_int_equal(error.background.value, 17);
    assert_int_equal(error.emphasis, EMPHASIS_BOLD);
    assert_memory_equal(&theme->looks[ROLE_PASS], &load("dark")->looks[ROLE_PASS], sizeof(Look));
    const Strings names = theme_names(test_arena);
    assert_string_equal(names.items[names.count - 1], "mine");
}

static void mistakes_have_a_place_and_a_cause(void **state)
{
    static const char *const cases[][2] = {
        {"roles:\n  eror: red\n", "2:3: unknown role \"eror\"; did you mean \"error\"?"},
        {"role:\n  error: red\n", "1:1: unknown key \"role\"; did you mean \"roles\"?"},
        {"roles:\n  error: bold gren\n", "2:15: no colour \"gren\"; did you mean \"green\"?"},
        {"roles:\n  error: blod red\n", "2:10: no colour \"blod\"; did you mean \"bold\"?"},
        {"roles:\n  error: 256\n", "2:10: no colour \"256\"; write a name"},
        {"roles:\n  error: #ff0000\n", "2:3: # starts a comment here"},
        {"roles:\n  error: bold #ff0000\n", "2:3: # starts a comment here"},
        {"roles:\n  error: red blue\n", "2:14: one colour too many"},
        {"roles:\n  error: red on\n", "2:10: \"on\" needs a colour"},
        {"roles:\n  error: [red]\n", "2:3: \"error\" needs a colour, not a list"},
        {"roles: red\n", "1:1: \"roles\" needs lines of name: colour"},
        {"extends: mine\n", "1:10: a theme can extend only one of default, "},
        {"version: 2\n", "1:10: this dqmon reads only version 1"},
        {"", "1:1: a theme needs \"roles:\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file(MINE, cases[i][0]);
        Diagnostics diagnostics = {.arena = test_arena};
        assert_null(theme_load(test_arena, "mine", &diagnostics));
        assert_contains(theme_error(test_arena, &diagnostics),
                        arena_printf(test_arena, MINE ":%s", cases[i][1]));
    }
}

static double luminance(int index)
{
    static const double weights[] = {0.0722, 0.7152, 0.2126};
    double sum = 0;
    for (unsigned i = 0; i < COUNT_OF(weights); i++) {
        const double share = (ink_rgb((uint32_t)index) >> 8 * i & 0xFF) / 255.0;
        sum += weights[i] * (share <= 0.04045 ? share / 12.92 : pow((share + 0.055) / 1.055, 2.4));
    }
    return sum;
}

/* As the Web Content Accessibility Guidelines define it. */
static double contrast(int one, int other)
{
    const double ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
    return fmax(ratio, 1 / ratio);
}

static void check_contrast(const char *name, int page, double least)
{
    const Theme *theme = load(name);
    for (Role backdrop = ROLE_BAR; backdrop <= ROLE_COUNT; backdrop++)
        for (Role role = ROLE_TEXT; role < ROLE_BAR; role++) {
            const TermInk ink = ink_of_role(theme, role, backdrop % ROLE_COUNT, 256);
            /* The first 16 colours are whatever the user made them. */
            if (ink.foreground < 16 || role == ROLE_BORDER)
                continue;
            const double ratio =
                contrast(ink.foreground, ink.background == INK_TERMINAL ? page : ink.background);
            if (ratio < least)
                fail_msg("%s: role %d on %d has %.2f", name, role, backdrop % ROLE_COUNT, ratio);
        }
}

static void text_stands_out_on_light_and_dark_terminals(void **state)
{
    static const struct {
        const char *name;
        double least;
    } cases[] = {
        {"default", 3.5}, {"dark", 4.5}, {"light", 4.5}, {"high-contrast", 7}, {"solarized", 3}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_contrast(cases[i].name, 16, cases[i].least);
        check_contrast(cases[i].name, 231, cases[i].least);
    }
}

static void with_few_colours_everything_still_shows(void **state)
{
    for (const ShippedTheme *shipped = shipped_themes; shipped->name; shipped++) {
        const Theme *theme = load(shipped->name);
        for (int colours = 8; colours <= 16; colours *= 2) {
            for (int pair = 0; pair < ROLE_COUNT * ROLE_COUNT; pair++) {
                const TermInk ink = ink_of_role(theme, (Role)(pair / ROLE_COUNT),
                                                (Role)(pair % ROLE_COUNT), colours);
                assert_true(ink.foreground < colours && ink.background < colours);
                assert_true(ink.foreground != ink.background || ink.foreground == INK_TERMINAL);
            }
            const TermInk page = ink_of_role(theme, ROLE_TEXT, ROLE_TEXT, colours);
            const TermInk muted = ink_of_role(theme, ROLE_MUTED, ROLE_TEXT, colours);
            assert_memory_not_equal(&muted, &page, sizeof page);
            const TermInk selection = ink_of_role(theme, ROLE_TEXT, ROLE_SELECTION, colours);
            assert_true(selection.background != page.background ||
                        selection.emphasis & EMPHASIS_REVERSE);
        }
        if (text_equal(shipped->name, "mono"))
            continue;
        assert_int_equal(ink_of_role(theme, ROLE_ERROR, ROLE_TEXT, 8).foreground, 1);
        assert_int_equal(ink_of_role(theme, ROLE_PASS, ROLE_TEXT, 8).foreground, 2);
        assert_int_equal(ink_of_role(theme, ROLE_WARNING, ROLE_TEXT, 8).foreground, 3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(shipped_themes_have_no_errors),
        TEST(a_users_theme_changes_only_what_it_names),
        TEST(mistakes_have_a_place_and_a_cause),
        TEST(text_stands_out_on_light_and_dark_terminals),
        TEST(with_few_colours_everything_still_shows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
