/* The action table, and the manual's list of keys, which is made from it. Run this from the top of
 * the source with DQMON_UPDATE_MANUAL=1 to write that list anew. */
#include "tests/support/testing.h"

#include "tui/screens/action.h"
#include "tui/screens/key_help.h"

#include <stdlib.h>
#include <string.h>

static const char MANUAL[] = "man/dqmon.1";
static const char FIRST_LINE[] =
    ".\\\" The lists below are made by tests/unit/screens/test_keys.c.\n";

static const char *key_list(Arena *arena)
{
    Buffer out = {0};
    HelpLines lines = help_lines(arena, NULL);
    FOR_EACH (line, &lines) {
        if (line->keys)
            buffer_printf(&out, ".It \\&%s\n%s\n", *line->keys ? line->keys : "(by name)",
                          line->text);
        else
            buffer_printf(&out, "%s.Ss %s\n.Bl -tag -width \"Left, Right, h, l\" -compact\n",
                          out.length ? ".El\n" : "", line->text);
    }
    buffer_add(&out, ".El\n");
    return buffer_finish(&out, arena);
}

static void the_manual_lists_every_action(void **state)
{
    Arena *arena = test_arena = arena_new();
    const char *manual = read_file(MANUAL), *wanted = key_list(arena);
    const char *start = strstr(manual, FIRST_LINE);
    assert_non_null(start);
    start += strlen(FIRST_LINE);
    const char *end = strstr(start - 1, "\n.Sh ") + 1;
    if (getenv("DQMON_UPDATE_MANUAL"))
        write_file(MANUAL,
                   arena_printf(arena, "%.*s%s%s", (int)(start - manual), manual, wanted, end));
    else if (!text_equal(arena_copy(arena, start, (size_t)(end - start)), wanted))
        fail_msg("the keys in %s are out of date: run this test with DQMON_UPDATE_MANUAL=1",
                 MANUAL);
    arena_free(arena);
}

static bool has_key(const char *title, const char *key)
{
    HelpLines lines = help_lines(test_arena, NULL);
    const char *section = "";
    FOR_EACH (line, &lines) {
        if (!line->keys)
            section = line->text;
        else if (text_equal(section, title) && strstr(arena_printf(test_arena, ", %s,", line->keys),
                                                      arena_printf(test_arena, ", %s,", key)))
            return true;
    }
    return false;
}

static void the_keys_that_users_rely_on_are_there(void **state)
{
    static const char *const promised[][15] = {
        {"Anywhere", "Ctrl-S", "F2", "Ctrl-R", "Ctrl-P", "F1", "Ctrl-Q", "Ctrl-C", "Ctrl-Z",
         "Ctrl-L"},
        {"Outline", "j", "Enter", "f", "a", "v", "t", "d", "u", "e", "y", "/", "?", "q"},
        {"Field", "Enter", "Ctrl-J", "Esc", "Tab", "Ctrl-U"},
        {"Offers", "Ctrl-X"},
    };
    for (size_t i = 0; i < COUNT_OF(promised); i++)
        for (const char *const *key = &promised[i][1]; *key; key++)
            if (!has_key(promised[i][0], *key))
                fail_msg("%s has no key %s", promised[i][0], *key);
}

static void every_action_can_be_reached(void **state)
{
    for (const ActionGroup *const *group = action_table; *group; group++)
        for (size_t i = 0; i < (*group)->count; i++) {
            const Action *action = &(*group)->actions[i];
            assert_true(action->keys[0] != KEY_NONE || (action->run && !action->hint));
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manual_lists_every_action),
        TEST(the_keys_that_users_rely_on_are_there),
        TEST(every_action_can_be_reached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
