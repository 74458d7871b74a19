#include "tui/commands/help.h"

#include "tui/commands/output.h"
#include "tui/commands/version.h"

#include <unistd.h>

enum { INDENT = 2, SUMMARY_COLUMN = 12, OPTION_HELP_COLUMN = 24, WIDEST = 100 };

static void add_title(Page *page, const char *title)
{
    page_end_line(page);
    page_add_paragraph(page, INK_STRONG, 0, title);
}

static void add_entry(Page *page, const char *term, size_t column, const char *text)
{
    page_skip(page, INDENT);
    page_add(page, INK_GREEN, term);
    page_skip(page, 2);
    page_add_paragraph(page, INK_PLAIN, column, text);
}

static const char *help_of(Arena *arena, const Option *option, const Command *command)
{
    const bool needs_monitor = !option_applies(&option_table[OPTION_FILTER], command->name);
    if (!option->help_without_monitor || needs_monitor)
        return option->help;
    return arena_printf(arena, "%s; without a MONITOR, %s", option->help,
                        option->help_without_monitor);
}

static void add_options(Page *page, const char *title, const Command *command, bool are_common)
{
    for (const Option *option = option_table; option < option_table + OPTION_COUNT; option++) {
        if (!option->commands != are_common || !option_applies(option, command->name))
            continue;
        if (title)
            add_title(page, title);
        title = NULL;
        const char *letter =
            option->letter ? arena_printf(page->arena, "-%c, ", option->letter) : "";
        add_entry(page,
                  arena_printf(page->arena, "%s--%s%s%s", letter, option->name,
                               option->value ? " " : "", option->value ? option->value : ""),
                  OPTION_HELP_COLUMN, help_of(page->arena, option, command));
    }
}

static void add_examples(Page *page, const char *const *examples)
{
    add_title(page, "Examples");
    for (; *examples; examples++) {
        page_printf(page, INK_PLAIN, "  dqmon %s", *examples);
        page_end_line(page);
    }
}

static void add_overview(Page *page)
{
    page_add_paragraph(page, INK_PLAIN, 0,
                       "dqmon edits and runs data-quality monitors on SQLite databases.");
    add_title(page, "Usage");
    page_add_paragraph(page, INK_PLAIN, INDENT,
                       arena_printf(page->arena, "dqmon %s", edit_command.usage));
    page_add_paragraph(page, INK_PLAIN, INDENT, "dqmon COMMAND [OPTION]... [MONITOR]...");
    add_title(page, "Commands");
    for (size_t i = 0; commands[i]; i++)
        add_entry(page, commands[i]->name, SUMMARY_COLUMN, commands[i]->summary);
    add_options(page, "Options of the editor", &edit_command, false);
    add_options(page, "Options of every command", &edit_command, true);
    add_title(page, "Exit status");
    page_add_paragraph(page, INK_PLAIN, INDENT,
                       "0 passed, 1 failed, 2 invalid, 3 error, 4 dataset filter matched nothing");
    add_examples(page, EXAMPLES("demo", "shop.db", "run orders.yaml", "run --help"));
}

static void add_command(Page *page, const Command *command)
{
    page_add(page, INK_STRONG, "Usage: ");
    page_add_paragraph(page, INK_PLAIN, 0,
                       arena_printf(page->arena, "dqmon %s %s", command->name, command->usage));
    page_end_line(page);
    page_add_paragraph(page, INK_PLAIN, 0, command->details);
    add_options(page, "Options", command, false);
    add_options(page, "Options of every command", command, true);
    add_examples(page, command->examples);
}

ExitStatus print_help(Arena *arena, const Command *command)
{
    Page page = output_page(arena, STDOUT_FILENO);
    page.width = MIN(page.width, WIDEST);
    if (command)
        add_command(&page, command);
    else
        add_overview(&page);
    output_write(&page, STDOUT_FILENO);
    return EXIT_PASSED;
}

ExitStatus print_version(Arena *arena)
{
    Page page = output_page(arena, STDOUT_FILENO);
    page_printf(&page, INK_PLAIN, "dqmon %s (SQLite %s)", DQMON_VERSION, sqlite3_libversion());
    page_end_line(&page);
    output_write(&page, STDOUT_FILENO);
    return EXIT_PASSED;
}
