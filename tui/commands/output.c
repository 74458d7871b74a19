#include "tui/commands/output.h"

#include "core/base/display.h"
#include "core/report/diagnostics.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { USUAL_WIDTH = 80, NARROWEST = 40, WIDEST = 1000, BAR_WIDTH = 24 };

static const double BAR_DELAY = 0.3, BAR_INTERVAL = 0.1;

static Colouring chosen_colouring;
static int lost_because; /* the errno of the first failure of standard output */

static struct {
    bool is_drawn;
    double next_drawing; /* 0 until work reports progress */
} bar;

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

static void erase_bar(void)
{
    static const char erase_line[] = "\r\033[K";
    if (bar.is_drawn)
        write_all(STDERR_FILENO, erase_line, strlen(erase_line));
    bar.is_drawn = false;
    bar.next_drawing = 0;
}

bool output_write(Page *page, int descriptor)
{
    erase_bar();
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

static void draw_bar(Progress *progress, const char *activity, double done)
{
    (void)progress;
    const double now = monotonic_seconds();
    if (bar.next_drawing == 0)
        bar.next_drawing = now + BAR_DELAY;
    if (now < bar.next_drawing)
        return;
    bar.next_drawing = now + BAR_INTERVAL;
    bar.is_drawn = true;

    done = done > 0 ? MIN(done, 1) : 0;
    const size_t filled = (size_t)(done * BAR_WIDTH);
    Buffer line = {0};
    buffer_add_char(&line, '\r');
    buffer_repeat(&line, display_symbol("█", "#"), filled);
    buffer_repeat(&line, display_symbol("░", "."), BAR_WIDTH - filled);
    buffer_printf(&line, " %3d%% ", (int)(done * 100));
    display_add(&line, activity, strlen(activity),
                width_of(STDERR_FILENO) - BAR_WIDTH - sizeof " 100% ");
    buffer_add(&line, "\033[K");
    write_all(STDERR_FILENO, line.bytes, line.length);
    buffer_done(&line);
}

Progress *output_progress(void)
{
    static Progress progress = {draw_bar};
    const bool is_in_foreground = tcgetpgrp(STDERR_FILENO) == getpgrp();
    return is_capable_terminal(STDERR_FILENO) && is_in_foreground ? &progress : NULL;
}

bool output_close(void)
{
    erase_bar();
    if (close(STDOUT_FILENO) != 0 && !lost_because && errno != EBADF)
        lost_because = errno;
    /* A reader that has seen enough, as head(1) does, needs no message. Nor does Ctrl-C. */
    if (lost_because && lost_because != EPIPE && lost_because != EINTR)
        output_error("cannot write the report: %s", strerror(lost_because));
    return !lost_because;
}
