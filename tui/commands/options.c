#include "tui/commands/options.h"

#include "core/base/nearest.h"
#include "core/base/text.h"
#include "core/value/quantity.h"

#include <getopt.h>
#include <string.h>

/* getopt_long gives 1 for an operand, and an option's id from here on. */
enum { OPERAND = 1, FIRST_LONG = 256 };

struct ValueForm {
    bool (*read)(const ValueForm *form, const char *text, double *number);
    const char *description;
    double least, most;
    const char *const *choices;
};

static bool read_whole_number(const ValueForm *form, const char *text, double *number)
{
    Number read;
    if (!number_parse(text, strlen(text), &read) || read.is_real)
        return false;
    *number = number_as_double(read);
    return *number >= form->least && *number <= form->most;
}

static bool read_duration(const ValueForm *form, const char *text, double *number)
{
    Number read;
    if (!duration_parse(text, strlen(text), &read) && !number_parse(text, strlen(text), &read))
        return false;
    *number = number_as_double(read);
    return *number >= form->least && *number <= form->most;
}

static bool read_size(const ValueForm *form, const char *text, double *number)
{
    int64_t bytes;
    if (!byte_size_parse(text, strlen(text), &bytes))
        return false;
    *number = (double)bytes;
    return *number >= form->least && *number <= form->most;
}

static bool read_choice(const ValueForm *form, const char *text, double *number)
{
    for (int i = 0; form->choices[i]; i++) {
        *number = i;
        if (text_same_name(text, form->choices[i]))
            return true;
    }
    return false;
}

/* An empty one is usually a shell variable that was not set. */
static bool read_name(const ValueForm *form, const char *text, double *number)
{
    (void)form, (void)number;
    return *text;
}

const char *const output_format_names[] = {"table", "json", "junit", "csv", NULL};
static const char *const colouring_names[] = {"auto", "always", "never", NULL};

static const ValueForm row_count = {read_whole_number, "a number of rows", .most = 1e18};
static const ValueForm thread_count = {read_whole_number, "a number from 1 to 256", .least = 1,
                                       .most = 256};
static const ValueForm duration = {read_duration, "a duration, such as 90s, 5m or 1d",
                                   .least = 1e-6, .most = 1e10};
static const ValueForm size = {read_size, "a size of at least 1M, such as 64M or 2G",
                               .least = 1 << 20, .most = 1e18};
static const ValueForm format = {read_choice, "table, json, junit or csv",
                                 .choices = output_format_names};
static const ValueForm colouring = {read_choice, "auto, always or never",
                                    .choices = colouring_names};
static const ValueForm path = {read_name, .description = "a path"};

const Option option_table[OPTION_COUNT] = {
    [OPTION_TABLE] = {"table", "NAME", .commands = "check preview run rows history suggest",
                      .help = "the table; with a MONITOR, only this one of its tables"},
    [OPTION_FILTER] = {"filter", "CONDITION", .commands = "check preview run rows",
                       .help = "without a MONITOR: the rows to look at", .only_once = true},
    [OPTION_RULE] = {"rule", "RULE", .commands = "check preview run rows history",
                     .help = "the number or name of a rule",
                     .help_without_monitor = "an assertion"},
    [OPTION_STRICT] = {"strict", .commands = "run refresh",
                       .help = "count a rule that warns as one that fails"},
    [OPTION_SQL] = {"sql", .commands = "preview", .help = "show the SQL that SQLite is given"},
    [OPTION_LIMIT] = {"limit", "N", .commands = "rows history",
                      .help = "show at most N (default 100; 0 for all)", .form = &row_count},
    [OPTION_DRY_RUN] = {"dry-run", .commands = "refresh",
                        .help = "show what would happen, and change nothing"},
    [OPTION_YES] = {"yes", .commands = "refresh", .help = "do not ask first"},
    [OPTION_FORCE] = {"force", .commands = "refresh",
                      .help = "go on although rows would be lost or doubled"},
    [OPTION_FROM] = {"from", "TIME", .commands = "backfill", .help = "the first trigger time"},
    [OPTION_TO] = {"to", "TIME", .commands = "backfill", .help = "the last trigger time"},
    [OPTION_EVERY] = {"every", "DURATION", .commands = "backfill",
                      .help = "the step between trigger times (default 1d)", .form = &duration},
    [OPTION_THEME] = {"theme", "NAME", .commands = "edit demo", .help = "the editor's colours"},
    [OPTION_DB] = {"db", "PATH", .help = "the SQLite database, in place of the monitor's",
                   .form = &path, .only_once = true},
    [OPTION_VAR] = {"var", "NAME=VALUE", .help = "give a variable its value"},
    [OPTION_VARS] = {"vars", "FILE", .help = "values as a JSON object; - is standard input",
                     .form = &path},
    [OPTION_TRIGGER_TIME] = {"trigger-time", "TIME",
                             .help = "what time expressions start from (default now)"},
    [OPTION_FORMAT] = {"format", "FORMAT", .help = "table or json; junit for run, csv for rows",
                       .form = &format},
    [OPTION_HISTORY] = {"history", "PATH", .help = "the file of recorded results", .form = &path},
    [OPTION_NO_HISTORY] = {"no-history", .help = "record nothing"},
    [OPTION_JOBS] = {"jobs", "N", .help = "threads to scan with (default one a core)",
                     .form = &thread_count, .letter = 'j'},
    [OPTION_TIMEOUT] = {"timeout", "DURATION", .help = "stop after this long, such as 90s or 5m",
                        .form = &duration},
    [OPTION_MEMORY_LIMIT] = {"memory-limit", "SIZE",
                             .help = "use temporary files beyond this (default 1G)", .form = &size},
    [OPTION_COLOR] = {"color", "WHEN", .help = "auto, always or never", .form = &colouring},
    [OPTION_HELP] = {"help", .help = "show this help", .letter = 'h'},
    [OPTION_VERSION] = {"version", .help = "show the version", .letter = 'V'},
};

bool option_applies(const Option *option, const char *command)
{
    for (const char *names = option->commands; names && *names; names += *names == ' ') {
        const size_t length = strcspn(names, " ");
        if (text_is_name(names, length, command))
            return true;
        names += length;
    }
    return !option->commands;
}

static const char *with_suggestion(Arena *arena, const char *message, const char *prefix,
                                   const Nearest *nearest)
{
    if (!nearest->best)
        return message;
    return arena_printf(arena, "%s; did you mean \"%s%s\"?", message, prefix, nearest->best);
}

static const char *unknown_option(Arena *arena, const char *word)
{
    const char *typed = arena_copy(arena, word, strcspn(word, "="));
    Nearest nearest = {.typed = typed + strspn(typed, "-")};
    for (size_t id = 0; id < OPTION_COUNT; id++)
        nearest_offer(&nearest, option_table[id].name);
    if (text_starts_with(nearest.typed, "data"))
        nearest.best = option_table[OPTION_DB].name;
    return with_suggestion(arena, arena_printf(arena, "unknown option \"%s\"", typed), "--",
                           &nearest);
}

static const char *accept_value(Arena *arena, const Option *option, const char *text, Given *given)
{
    if (given->is_set && option->only_once)
        return arena_printf(arena, "--%s can only be given once", option->name);
    given->is_set = true;
    if (!option->value)
        return NULL;
    given->text = text;
    LIST_PUSH(arena, &given->texts, text);
    const ValueForm *form = option->form;
    if (!form || form->read(form, text, &given->number))
        return NULL;
    Nearest nearest = {.typed = text};
    for (size_t i = 0; form->choices && form->choices[i]; i++)
        nearest_offer(&nearest, form->choices[i]);
    return with_suggestion(
        arena,
        arena_printf(arena, "--%s takes %s, not \"%s\"", option->name, form->description, text), "",
        &nearest);
}

/* NULL if `code`, from getopt_long, is no option's. */
static const Option *option_of(int code)
{
    for (int id = 0; code && id < OPTION_COUNT; id++)
        if (code == FIRST_LONG + id || code == option_table[id].letter)
            return &option_table[id];
    return NULL;
}

static const char *misuse(Arena *arena, const char *word)
{
    const Option *option = option_of(optopt);
    if (!option)
        return unknown_option(arena, word);
    if (!option->value)
        return arena_printf(arena, "--%s takes no value", option->name);
    return arena_printf(arena, "--%s needs a value: --%s %s", option->name, option->name,
                        option->value);
}

const char *options_parse(Arena *arena, int count, char *const *words, Given options[OPTION_COUNT],
                          Strings *operands)
{
    struct option *longs = ARENA_ARRAY(arena, struct option, OPTION_COUNT + 1);
    const char *letters = "-:";
    for (int id = 0; id < OPTION_COUNT; id++) {
        const Option *option = &option_table[id];
        longs[id] = (struct option){option->name, option->value ? required_argument : no_argument,
                                    NULL, FIRST_LONG + id};
        if (option->letter)
            letters =
                arena_printf(arena, "%s%c%s", letters, option->letter, option->value ? ":" : "");
    }
    const char *problem = NULL;
    for (int at = 1, code;
         !problem && (code = getopt_long(count, words, letters, longs, NULL)) >= 0; at = optind) {
        const Option *option = option_of(code);
        if (code == OPERAND)
            LIST_PUSH(arena, operands, optarg);
        else if (option)
            problem = accept_value(arena, option, optarg, &options[option - option_table]);
        else
            problem = misuse(arena, words[at]);
    }
    for (int i = optind; !problem && i < count; i++)
        LIST_PUSH(arena, operands, words[i]);
    return problem;
}
