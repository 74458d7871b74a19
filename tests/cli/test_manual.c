/* The manual, its examples, the README and the shells' completion, held against the program. */
#include "core/demo/demo.h"
#include "core/monitor/listing.h"
#include "tests/support/program.h"
#include "tui/commands/command.h"

#include <stdlib.h>
#include <string.h>

static void make_sample_shop(void)
{
    Diagnostics diagnostics = {.arena = test_arena};
    assert_true(demo_prepare(test_arena, ".", instant_now(), &(Demo){0}, &diagnostics));
}

static void the_manual_has_every_command_and_option(void **state)
{
    const char *manual = read_file(source_path("man/dqmon.1"));
    for (const Command *const *command = commands; *command; command++) {
        assert_contains(manual, arena_printf(test_arena, "\n.It Cm %s", (*command)->name));
        for (const Option *option = option_table; option < option_table + OPTION_COUNT; option++)
            if (option_applies(option, (*command)->name))
                assert_contains(manual, arena_printf(test_arena, " Fl -%s", option->name));
    }
}

/* The shell command that starts at `text`, without mdoc's escapes. */
static const char *example_at(const char *text)
{
    Buffer command = {0};
    for (; *text != '\n' || text_starts_with(text - 2, "\\e"); text++) {
        const bool is_quote = text_starts_with(text, "\\(aq");
        buffer_add_char(&command, (char)(is_quote ? '\'' : *text));
        text += is_quote ? strlen("(aq") : text_starts_with(text, "\\e");
    }
    return buffer_finish(&command, test_arena);
}

static void the_manual_s_commands_run(void **state)
{
    make_sample_shop();
    size_t count = 0;
    const char *at = strstr(read_file(source_path("man/dqmon.1")), "\n.Sh EXAMPLES");
    for (; (at = strstr(at + 1, "\n$ ")); count++) {
        const char *command = example_at(at + strlen("\n$ "));
        if (text_starts_with(command, "ssh -t"))
            continue;
        const Ran ran = run_script(arena_printf(test_arena, "ssh() { \"${@:2}\"; }\n%s", command));
        if (ran.status > 1 || strstr(ran.err, "error") || strstr(ran.out, "error: "))
            fail_msg("%s\n%s%s", command, ran.out, ran.err);
    }
    assert_true(count > 5);
    assert_contains(read_file("report.xml"), "</testsuites>");
}

static void the_example_monitors_are_sound(void **state)
{
    make_sample_shop();
    Strings paths = {0};
    assert_int_equal(monitors_list(test_arena, source_path("man/examples"), &paths), 0);
    assert_true(paths.count > 2);
    FOR_EACH (path, &paths) {
        const Ran ran = DQMON("run", *path, "--db", "shop.db");
        assert_exits(ran, 0);
        assert_string_equal(ran.err, "");
    }
}

static void the_readme_s_monitor_runs(void **state)
{
    make_sample_shop();
    const char *start =
        strstr(read_file(source_path("README.md")), "```yaml\n") + strlen("```yaml");
    const char *monitor = arena_copy(test_arena, start, (size_t)(strstr(start, "```") - start));
    const Ran ran = DQMON_WITH_INPUT(monitor, "run", "-", "--format", "json");
    assert_string_equal(json_at(ran.out, "results.*.status"), "pass fail warn");
}

/* Each gives what is offered for the last of the words, between spaces. */
static const char *bash_offers(const char *words)
{
    return run_script(arena_printf(test_arena,
                                   ". '%s'; COMP_WORDS=(dqmon %s); "
                                   "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _dqmon dqmon; "
                                   "echo \" ${COMPREPLY[*]} \"",
                                   source_path("man/completions/dqmon.bash"), words))
        .out;
}

static const char *zsh_offers(const char *words)
{
    const char *script = arena_printf(
        test_arena,
        "_arguments() { print -r -- '' ${commands%%%%:*} ${${@#\\*}%%%%(=|\\[)*} '' }; "
        "words=($DQMON %s); CURRENT=$#words; () { . '%s' }",
        words, source_path("man/completions/dqmon.zsh"));
    return program_run((Call){ARGUMENTS("-fc", script), .program = "zsh"}).out;
}

static void assert_offers_everything(const char *(*offers)(const char *words))
{
    const char *first_words = offers("''");
    for (const Command *const *command = commands; *command; command++) {
        const char *name = (*command)->name;
        assert_contains(first_words, arena_printf(test_arena, " %s ", name));
        const char *options = offers(arena_printf(test_arena, "%s m.yaml --", name));
        for (const Option *option = option_table; option < option_table + OPTION_COUNT; option++)
            check_contains(options, arena_printf(test_arena, " --%s ", option->name),
                           option_applies(option, name), __FILE__, __LINE__);
    }
}

static void bash_knows_every_command_and_option(void **state)
{
    assert_offers_everything(bash_offers);
    assert_string_equal(bash_offers("run --format j"), " json junit \n");
    assert_string_equal(bash_offers("rows --format = c"), " csv \n");
}

static void zsh_knows_every_command_and_option(void **state)
{
    if (run_script("command -v zsh").status != 0)
        skip();
    assert_offers_everything(zsh_offers);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_manual_has_every_command_and_option), TEST(the_manual_s_commands_run),
        TEST(the_example_monitors_are_sound),          TEST(the_readme_s_monitor_runs),
        TEST(bash_knows_every_command_and_option),     TEST(zsh_knows_every_command_and_option),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
