/* Running the real binary, which $DQMON names, as a script would: off any terminal. */
#pragma once

#include "tests/support/testing.h"

#include <sys/types.h>

/* Its text lasts until the end of the test. */
typedef struct Ran {
    int status; /* the exit status, or 128 + the signal that ended it */
    const char *out, *err;
} Ran;

typedef struct Call {
    const char *const *arguments; /* after the program's name; ends with NULL */
    const char *program;          /* another than $DQMON, found on the PATH */
    const char *input;            /* its standard input; NULL for none */
    const char *output;           /* a file for its standard output, which is then not read back */
} Call;

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* DQMON("run", "m.yaml") */
#define DQMON(...) program_run((Call){.arguments = ARGUMENTS(__VA_ARGS__)})
#define DQMON_WITH_INPUT(text, ...) \
    program_run((Call){.arguments = ARGUMENTS(__VA_ARGS__), .input = (text)})

Ran program_run(Call call);

/* Runs a bash script in which `dqmon` is the program. */
Ran run_script(const char *script);

/* The same in two steps, to signal the program or to run several at once. */
typedef struct Running {
    pid_t process;
    const char *out, *err; /* the files that it writes to */
} Running;

Running program_start(Call call);
Ran program_wait(Running running);

/* Shows what the program printed if the status is another. */
#define assert_exits(ran, wanted) check_exits(ran, wanted, __FILE__, __LINE__)
void check_exits(Ran ran, int wanted, const char *file, int line);

/* The part of one JSON document at `path`, such as "results.0.value", as compact JSON, but a string
 * without its quotes. A "*" stands for every item, joined by spaces. "absent" if there is none. */
const char *json_at(const char *document, const char *path);
