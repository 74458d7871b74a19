#include "tui/commands/last_words.h"

#include "core/run/outcome.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

/* If the cause is another, the signal comes again and has its usual effect. */
static void explain(int signal, siginfo_t *cause, void *context)
{
    (void)context;
    const char *message = NULL;
    if (signal == SIGABRT && heap_ran_out())
        message = "dqmon: out of memory\n";
    if (signal == SIGBUS && cause->si_code == BUS_ADRERR)
        message = "dqmon: a database file was cut short or failed while it was being read\n";
    if (!message) {
        raise(signal);
        return;
    }
    const ssize_t written = write(STDERR_FILENO, message, strlen(message));
    (void)written;
    _exit(EXIT_ERRED);
}

void last_words_prepare(void)
{
    const struct sigaction action = {.sa_sigaction = explain,
                                     .sa_flags = (int)(SA_SIGINFO | SA_RESETHAND)};
    sigaction(SIGABRT, &action, NULL);
    sigaction(SIGBUS, &action, NULL);
}
