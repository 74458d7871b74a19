#include "tests/support/program.h"
#include "tui/commands/command.h"

#include <string.h>

static void mistakes_are_named(void **state)
{
    static const struct {
        const char *arguments[8];
        const char *message;
    } cases[] = {
        {{"rnu", "m.yaml"}, "unknown command \"rnu\"; did you mean \"run\"?"},
        {{"prevew"}, "did you mean \"preview\"?"},
        {{"validate", "m.yaml"}, "unknown command \"validate\""},
        {{"run", "--formt=json"}, "unknown option \"--formt\"; did you mean \"--format\"?"},
        {{"run", "--database", "x"}, "did you mean \"--db\"?"},
        {{"run", "-db", "x"}, "unknown option \"-db\"; did you mean \"--db\"?"},
        {{"run", "m.yaml", "--var"}, "--var needs a value: --var NAME=VALUE"},
        {{"run", "m.yaml", "--strict=yes"}, "--strict takes no value"},
        {{"run", "m.yaml", "--format", "jsno"}, "did you mean \"json\"?"},
        {{"run", "m.yaml", "--format", "csv"}, "run has no csv format"},
        {{"run", "m.yaml", "--sql"}, "--sql is not for run, but for: preview"},
        {{"run", "m.yaml", "-j0"}, "--jobs takes a number from 1"},
        {{"run", "m.yaml", "--timeout", "soon"}, "--timeout takes a duration"},
        {{"run", "m.yaml", "--memory-limit", "64"}, "at least 1M"},
        {{"run", "m.yaml", "--db", ""}, "--db takes a path"},
        {{"run", "m.yaml", "--filter", "a = 1"}, "a monitor has its own filters"},
        {{"run", "--filter", "a", "--filter", "b"}, "--filter can only be given once"},
        {{"run", "-", "--vars", "-"}, "can only be read once"},
        {{"run"}, "name a monitor, or else give --db and --table"},
        {{"run", "."}, "there are no monitors"},
        {{"run", "shop.db"}, "shop.db is a database, not a monitor"},
        {{"run", "nowhere.yaml"}, "nowhere.yaml"},
        {{"preview", "a.yaml", "b.yaml"}, "\"b.yaml\" is one argument too many"},
        {{"preview", "."}, "takes one monitor"},
        {{"rows", "m.yaml"}, "rows needs one --rule"},
        {{"rows", "m.yaml", "--limit", "-1"}, "--limit takes a number of rows"},
        {{"m.yaml"}, "ssh -t"},
        {{NULL}, "dqmon run"},
        {{"run", "--\033[2J"}, "[2J"},
    };
    run_sql("shop.db", "CREATE TABLE t(a)");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Ran ran = program_run((Call){.arguments = cases[i].arguments});
        assert_exits(ran, 2);
        assert_contains(ran.err, cases[i].message);
        assert_lacks(ran.err, "\033");
        assert_string_equal(ran.out, "");
    }
}

static void assert_fits_80_columns(const char *text)
{
    for (; *text; text = strchr(text, '\n') + 1)
        if (strcspn(text, "\n") > 80)
            fail_msg("too long: %s", text);
}

static void help_lists_just_the_options_that_a_command_takes(void **state)
{
    const Ran overview = DQMON("--help");
    assert_exits(overview, 0);
    assert_fits_80_columns(overview.out);
    for (const Command *const *command = commands; *command; command++) {
        assert_contains(overview.out, (*command)->summary);
        const Ran ran = DQMON((*command)->name, "--help");
        assert_exits(ran, 0);
        assert_fits_80_columns(ran.out);
        for (size_t id = 0; id < OPTION_COUNT; id++) {
            const Option *option = &option_table[id];
            const char *entry =
                arena_printf(test_arena, "%s--%s ", option->letter ? ", " : "\n  ", option->name);
            check_contains(ran.out, entry, option_applies(option, (*command)->name), __FILE__,
                           __LINE__);
        }
    }
    assert_string_equal(DQMON("help", "run").out, DQMON("run", "-h").out);
}

static void the_version_names_sqlite_s_too(void **state)
{
    const Ran ran = DQMON("--version");
    assert_exits(ran, 0);
    assert_contains(ran.out, "(SQLite 3.");
}

static void help_offers_no_assertion_where_a_monitor_is_needed(void **state)
{
    assert_lacks(DQMON("history", "--help").out, "assertion");
    assert_contains(DQMON("run", "--help").out, "rule; without a MONITOR");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(mistakes_are_named),
        TEST(help_lists_just_the_options_that_a_command_takes),
        TEST(the_version_names_sqlite_s_too),
        TEST(help_offers_no_assertion_where_a_monitor_is_needed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
