/* The table of options. It yields their parsing, their help and the commands that take them. */
#pragma once

#include "core/base/arena.h"

#include <stdbool.h>

typedef enum OptionId {
    OPTION_TABLE,
    OPTION_FILTER,
    OPTION_RULE,
    OPTION_STRICT,
    OPTION_SQL,
    OPTION_LIMIT,
    OPTION_DRY_RUN,
    OPTION_YES,
    OPTION_FORCE,
    OPTION_FROM,
    OPTION_TO,
    OPTION_EVERY,
    OPTION_THEME,
    OPTION_DB,
    OPTION_VAR,
    OPTION_VARS,
    OPTION_TRIGGER_TIME,
    OPTION_FORMAT,
    OPTION_HISTORY,
    OPTION_NO_HISTORY,
    OPTION_JOBS,
    OPTION_TIMEOUT,
    OPTION_MEMORY_LIMIT,
    OPTION_COLOR,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} OptionId;

/* The choices of --format and --color. The first of each is the default. */
typedef enum OutputFormat { OUTPUT_TABLE, OUTPUT_JSON, OUTPUT_JUNIT, OUTPUT_CSV } OutputFormat;
typedef enum Colouring { COLOURING_AUTO, COLOURING_ALWAYS, COLOURING_NEVER } Colouring;

extern const char *const output_format_names[];

/* What an option's value must look like. */
typedef struct ValueForm ValueForm;

typedef struct Option {
    const char *name;
    const char *value;    /* what its value is called; NULL if it takes none */
    const char *commands; /* the names of those that take it; NULL for all */
    const char *help;
    const char *help_without_monitor; /* what it is instead, for a command that can do without */
    const ValueForm *form;            /* NULL for any text */
    char letter;
    bool only_once; /* a second would silently replace the first */
} Option;

extern const Option option_table[OPTION_COUNT];

/* What was given for one option. All zero if nothing was. */
typedef struct Given {
    bool is_set;
    const char *text; /* the last */
    Strings texts;    /* all of them */
    double number;    /* the last, as a count, seconds, bytes or the index of a choice */
} Given;

/* Reads options and operands in any order. Gives NULL, or what is wrong with them. */
const char *options_parse(Arena *arena, int count, char *const *words, Given options[OPTION_COUNT],
                          Strings *operands);

bool option_applies(const Option *option, const char *command);
