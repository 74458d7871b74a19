#include "tui/commands/command.h"
#include "tui/commands/output.h"
#include "tui/screens/app.h"
#include "tui/screens/browse/start.h"

#include <stdlib.h>

/* Why the editor cannot start with what it was given, or NULL. */
static const char *obstacle(const Invocation *call, const char *path)
{
    if (!is_interactive())
        return "the editor needs a terminal; over SSH use \"ssh -t\", and in a script \"dqmon "
               "run\"";
    if (text_equal(path, "-"))
        return "the editor needs a file; \"dqmon run -\" reads a monitor from standard input";
    if (call->format != OUTPUT_TABLE || call->options[OPTION_TIMEOUT].is_set)
        return "--format and --timeout are not for the editor; did you mean \"dqmon run\"?";
    return NULL;
}

static ExitStatus run(const Invocation *call)
{
    AppOptions options = {.path = call->operands.count ? call->operands.items[0] : ".",
                          .theme = call->options[OPTION_THEME].text,
                          .run = invocation_run_options(call)};
    const char *error = obstacle(call, options.path);
    if (error) {
        output_error("%s", error);
        return EXIT_INVALID;
    }
    Diagnostics diagnostics = {.arena = call->arena};
    options.inputs = invocation_inputs(call, &diagnostics);
    if (diagnostics.errors) {
        output_diagnostics(&diagnostics);
        return EXIT_INVALID;
    }
    const Colouring colouring = (Colouring)call->options[OPTION_COLOR].number;
    if (colouring != COLOURING_AUTO)
        setenv("NO_COLOR", colouring == COLOURING_NEVER ? "1" : "", 1);
    if (app_run(call->arena, &options, start_open, &error))
        return EXIT_PASSED;
    output_error("%s", error);
    return EXIT_INVALID;
}

const Command edit_command = {
    .name = "edit",
    .usage = "[OPTION]... [MONITOR | DIRECTORY | DATABASE]",
    .summary = "open the editor (the default)",
    .details = "Opens a monitor in the editor, or starts a new one if there is no such file. A "
               "directory lists its monitors, and a database its tables. --var and "
               "--trigger-time give the first trial values. In the editor, ? shows the keys.",
    .examples = EXAMPLES("orders.yaml", "shop.db", "monitors/ --theme dark"),
    .most_operands = 1,
    .run = run,
};
