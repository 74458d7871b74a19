#include "tui/commands/output.h"

#include "core/report/diagnostics.h"
#include "tui/commands/progress_bar.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { USUAL_WIDTH = 80, NARROWEST = 40, WIDEST = 1000 };

static Colouring chosen_colouring;
static int lost_because; /* the errno of the first failure of standard output */

void output_set_colouring(Colouring colouring)
{
    chosen_colouring = colouring;
}

bool is_interactive(void)
{
    return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
}

static bool is_capable_terminal(int descriptor)
{
    const char *terminal = getenv("TERM");
    return isatty(descriptor) && terminal && !text_equal(terminal, "dumb");
}

static size_t width_of(int descriptor)
{
    struct winsize size;
    const char *columns = getenv("COLUMNS");
    size_t width = columns ? strtoul(columns, NULL, 10) : 0;
    if (ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col)
        width = size.ws_col;
    return width ? MIN(MAX(width, NARROWEST), WIDEST) : USUAL_WIDTH;
}

Page output_page(Arena *arena, int descriptor)
{
    const char *no_colour = getenv("NO_COLOR");
    const bool suits_colour = is_capable_terminal(descriptor) && !(no_colour && *no_colour);
    return (Page){
        .arena = arena,
        .width = width_of(descriptor),
        .colour = chosen_colouring == COLOURING_ALWAYS ||
                  (chosen_colouring == COLOURING_AUTO && suits_colour),
        .is_screen = isatty(descriptor),
    };
}

/* Gives 0 or an errno. */
static int write_all(int descriptor, const char *bytes, size_t length)
{
    /* Dying of either would leave the database's lock files behind. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    while (length) {
        const ssize_t written = write(descriptor, bytes, length);
        if (written < 0)
            return errno;
        bytes += written;
        length -= (size_t)written;
    }
    return 0;
}

bool output_write(Page *page, int descriptor)
{
    progress_bar_stop();
    if (descriptor != STDOUT_FILENO)
        write_all(descriptor, page->text.bytes, page->text.length);
    else if (!lost_because)
        lost_because = write_all(descriptor, page->text.bytes, page->text.length);
    buffer_done(&page->text);
    return !lost_because;
}

void output_diagnostics(const Diagnostics *diagnostics)
{
    Page page = output_page(diagnostics->arena, STDERR_FILENO);
    report_diagnostics(&page, "dqmon", diagnostics, 0);
    output_write(&page, STDERR_FILENO);
}

void output_error(const char *format, ...)
{
    Diagnostics one = {.arena = arena_new()};
    va_list arguments;
    va_start(arguments, format);
    diagnose_error(&one, NULL, "%s", arena_vprintf(one.arena, format, arguments));
    va_end(arguments);
    output_diagnostics(&one);
    arena_free(one.arena);
}

Progress *output_progress(void)
{
    const bool is_in_foreground = tcgetpgrp(STDERR_FILENO) == getpgrp();
    if (!is_capable_terminal(STDERR_FILENO) || !is_in_foreground)
        return NULL;
    return progress_bar(width_of(STDERR_FILENO));
}

bool output_close(void)
{
    progress_bar_stop();
    if (close(STDOUT_FILENO) != 0 && !lost_because && errno != EBADF)
        lost_because = errno;
    /* A reader that has seen enough, as head(1) does, needs no message. Nor does Ctrl-C. */
    if (lost_because && lost_because != EPIPE && lost_because != EINTR)
        output_error("cannot write the report: %s", strerror(lost_because));
    return !lost_because;
}
