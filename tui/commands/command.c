#include "tui/commands/command.h"

#include "core/base/file.h"
#include "tui/commands/help.h"
#include "tui/commands/output.h"

#include <string.h>
#include <unistd.h>

/* Each is defined in the file of its name. */
#define COMMANDS(ROW)     \
    ROW(edit_command)     \
    ROW(demo_command)     \
    ROW(check_command)    \
    ROW(preview_command)  \
    ROW(run_command)      \
    ROW(rows_command)     \
    ROW(refresh_command)  \
    ROW(history_command)  \
    ROW(backfill_command) \
    ROW(suggest_command)

#define DECLARE(command) extern const Command command;
#define POINT_AT(command) &(command),

COMMANDS(DECLARE)

const Command *const commands[] = {COMMANDS(POINT_AT) NULL};

ExitStatus usage_error(const Invocation *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(call->arena, format, arguments);
    va_end(arguments);
    const bool is_named = call->command && call->command != &edit_command;
    output_error("%s", message);
    Page page = output_page(call->arena, STDERR_FILENO);
    page_printf(&page, INK_FAINT, "See \"dqmon %s%s--help\".", is_named ? call->command->name : "",
                is_named ? " " : "");
    page_end_line(&page);
    output_write(&page, STDERR_FILENO);
    return EXIT_INVALID;
}

const Phrase *invocation_trigger_time(const Invocation *call)
{
    const char *text = call->options[OPTION_TRIGGER_TIME].text;
    return text ? phrase_new(call->arena, "--trigger-time", text) : NULL;
}

Inputs invocation_inputs(const Invocation *call, Diagnostics *diagnostics)
{
    Inputs inputs = {.database = call->options[OPTION_DB].text,
                     .trigger_time = invocation_trigger_time(call)};
    const Strings *files = &call->options[OPTION_VARS].texts;
    const Strings *pairs = &call->options[OPTION_VAR].texts;
    for (size_t i = 0; i < files->count; i++)
        assignments_read(call->arena, &inputs.assignments, files->items[i], diagnostics);
    for (size_t i = 0; i < pairs->count; i++)
        assignments_add(call->arena, &inputs.assignments, pairs->items[i], diagnostics);
    return inputs;
}

RunOptions invocation_run_options(const Invocation *call)
{
    const char *history = call->options[OPTION_HISTORY].text;
    return (RunOptions){
        .jobs = (unsigned)call->options[OPTION_JOBS].number,
        .memory_limit = (size_t)call->options[OPTION_MEMORY_LIMIT].number,
        .history = history ? history : path_in_state(call->arena, "history.db"),
    };
}

/* Takes the command's name off the operands. NULL if the first is none. */
static const Command *take_command(Strings *operands)
{
    for (size_t i = 0; operands->count && commands[i]; i++) {
        if (text_equal(commands[i]->name, operands->items[0])) {
            *operands = (Strings){operands->items + 1, operands->count - 1, operands->count - 1};
            return commands[i];
        }
    }
    return NULL;
}

/* A bare word that names no file is a mistyped command if it is close to one or has operands. */
static const char *mistyped_command(const Invocation *call)
{
    const char *word = call->operands.count ? call->operands.items[0] : ".";
    if (strpbrk(word, "./") || access(word, F_OK) == 0)
        return NULL;
    Nearest nearest = {.typed = word};
    for (size_t i = 0; commands[i]; i++)
        nearest_offer(&nearest, commands[i]->name);
    if (nearest.best)
        return arena_printf(call->arena, "unknown command \"%s\"; did you mean \"%s\"?", word,
                            nearest.best);
    return call->operands.count > 1 ? arena_printf(call->arena, "unknown command \"%s\"", word)
                                    : NULL;
}

static const char *misplaced_option(const Invocation *call, const Option *option)
{
    Strings takers = {0};
    for (size_t i = 0; commands[i]; i++)
        if (option_applies(option, commands[i]->name))
            LIST_PUSH(call->arena, &takers, commands[i]->name);
    return arena_printf(call->arena, "--%s is not for %s, but for: %s", option->name,
                        call->command == &edit_command ? "the editor" : call->command->name,
                        text_join(call->arena, &takers, ", "));
}

static size_t count_standard_input(const Strings *paths)
{
    size_t count = 0;
    for (size_t i = 0; i < paths->count; i++)
        count += text_equal(paths->items[i], "-");
    return count;
}

/* What the command cannot take, or NULL. */
static const char *misfit(const Invocation *call)
{
    const Command *command = call->command;
    for (size_t id = 0; id < OPTION_COUNT; id++)
        if (call->options[id].is_set && !option_applies(&option_table[id], command->name))
            return misplaced_option(call, &option_table[id]);
    if (call->format > OUTPUT_JSON && call->format != command->own_format)
        return arena_printf(call->arena, "%s has no %s format", command->name,
                            output_format_names[call->format]);
    if (call->operands.count > command->most_operands)
        return arena_printf(call->arena, "\"%s\" is one argument too many",
                            call->operands.items[command->most_operands]);
    const Strings *payloads = &call->options[OPTION_VARS].texts;
    if (count_standard_input(&call->operands) + count_standard_input(payloads) > 1)
        return "standard input (\"-\") can only be read once";
    return NULL;
}

ExitStatus command_main(Arena *arena, int count, char *const *words)
{
    Invocation call = {.arena = arena};
    const char *problem = options_parse(arena, count, words, call.options, &call.operands);
    if (call.operands.count && text_equal(call.operands.items[0], "help")) {
        call.options[OPTION_HELP].is_set = true;
        call.operands.items++;
        call.operands.capacity = --call.operands.count;
    }
    call.command = take_command(&call.operands);
    if (!problem && !call.command)
        problem = mistyped_command(&call);
    if (problem)
        return usage_error(&call, "%s", problem);

    output_set_colouring((Colouring)call.options[OPTION_COLOR].number);
    if (call.options[OPTION_HELP].is_set)
        return print_help(arena, call.command);
    if (call.options[OPTION_VERSION].is_set)
        return print_version(arena);

    call.command = call.command ? call.command : &edit_command;
    call.format = (OutputFormat)call.options[OPTION_FORMAT].number;
    problem = misfit(&call);
    return problem ? usage_error(&call, "%s", problem) : call.command->run(&call);
}
