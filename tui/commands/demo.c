#include "core/demo/seed.h"
#include "core/template/scope.h"
#include "core/value/zone.h"
#include "tui/commands/command.h"
#include "tui/commands/output.h"

#include <unistd.h>

static const char USUAL_DIRECTORY[] = "dqmon-demo";

static void introduce(Arena *arena, const char *directory, const Demo *demo)
{
    Page page = output_page(arena, STDERR_FILENO);
    page_printf(&page, INK_PLAIN, "The sample shop is in %s. It has faults, on purpose.",
                directory);
    page_end_line(&page);
    FOR_EACH (path, &demo->kept) {
        page_printf(&page, INK_PLAIN, "Kept your own %s; delete it to get the sample's.", *path);
        page_end_line(&page);
    }
    page_end_line(&page);
    output_write(&page, STDERR_FILENO);
}

static ExitStatus run(const Invocation *call)
{
    const char *directory = call->operands.count ? call->operands.items[0] : USUAL_DIRECTORY;
    const Phrase *trigger = invocation_trigger_time(call);
    Diagnostics diagnostics = {.arena = call->arena};
    Instant now = instant_now();
    Demo demo;
    if (trigger && !trigger_time_parse(trigger, zone_utc(), &now, &diagnostics)) {
        output_diagnostics(&diagnostics);
        return EXIT_INVALID;
    }
    if (!demo_prepare(call->arena, directory, now, &demo, &diagnostics)) {
        output_diagnostics(&diagnostics);
        return EXIT_ERRED;
    }
    introduce(call->arena, directory, &demo);

    const bool edits = is_interactive() && call->format == OUTPUT_TABLE;
    if (!call->options[OPTION_NO_HISTORY].is_set) {
        const RunOptions options = invocation_run_options(call);
        demo_seed_history(&demo, now, edits, &options, &diagnostics);
        output_diagnostics(&diagnostics);
    }

    Invocation next = *call;
    if (edits) {
        next.command = &edit_command;
        next.operands = (Strings){&directory, 1, 1};
    } else {
        next.command = &run_command;
        next.operands = demo.monitors;
    }
    const ExitStatus status = next.command->run(&next);
    return status == EXIT_FAILED || status == EXIT_UNCHECKED ? EXIT_PASSED : status;
}

const Command demo_command = {
    .name = "demo",
    .usage = "[OPTION]... [DIRECTORY]",
    .summary = "try dqmon on a sample shop",
    .details = "Writes a sample database and monitors into DIRECTORY (by default dqmon-demo) and "
               "opens the editor there; off a terminal, runs them. A second time it adds the "
               "orders placed since, and keeps whatever you have changed.",
    .examples = EXAMPLES("demo", "demo /tmp/shop | less"),
    .most_operands = 1,
    .run = run,
};
