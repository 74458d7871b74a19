/* The commands. Each is one file with one descriptor, and a row in command.c. */
#pragma once

#include "core/run/run.h"
#include "tui/commands/options.h"

typedef struct Command Command;

/* One call of dqmon, with the command's name taken off the operands. */
typedef struct Invocation {
    Arena *arena;
    const Command *command;
    Given options[OPTION_COUNT];
    Strings operands;
    OutputFormat format;
} Invocation;

struct Command {
    const char *name;
    const char *usage;           /* what follows the name */
    const char *summary;         /* a few words, for the list of commands */
    const char *details;         /* a paragraph, for its own help */
    const char *const *examples; /* what follows "dqmon"; ends with NULL */
    size_t most_operands;        /* with SIZE_MAX, a directory stands for its monitors */
    OutputFormat own_format;     /* one that it has beside table and json */
    ExitStatus (*run)(const Invocation *call);
};

#define EXAMPLES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* In the order of the help. Ends with NULL. */
extern const Command *const commands[];

/* Those that others hand over to. */
extern const Command edit_command, run_command;

/* Carries out the command line. */
ExitStatus command_main(Arena *arena, int count, char *const *words);

/* Prints a mistake in the command line, with the way to the command's help. Gives EXIT_INVALID. */
ExitStatus usage_error(const Invocation *call, const char *format, ...) PRINTF_LIKE(2, 3);

/* NULL if it was not given. */
const Phrase *invocation_trigger_time(const Invocation *call);

/* --db, --var, --vars and --trigger-time. Reads the files of --vars, so call it once. */
Inputs invocation_inputs(const Invocation *call, Diagnostics *diagnostics);

/* --jobs, --memory-limit and --history. They record nothing, and have no progress or cancel. */
RunOptions invocation_run_options(const Invocation *call);
