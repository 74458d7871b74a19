#include "tui/term/term.h"

#include "core/base/cancel.h"
#include "tui/term/input.h"
#include "tui/term/signals.h"
#include "tui/term/tty.h"
#include "tui/term/user_editor.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { ESCAPE_DELAY = 25, LONGEST_ESCAPE_DELAY = 60000 };

struct Term {
    Arena *frame, *theme_arena;
    Tty *tty;
    Canvas *canvas;
    Theme theme;

    Input input;
    double last_read; /* on monotonic_seconds() */
    int escape_delay;
    TermEvent next; /* read ahead by term_has_input */
    bool has_next, gone, woken;
    int wake;
};

static int escape_delay(void)
{
    const char *setting = getenv("ESCDELAY");
    char *end;
    const long delay = setting && *setting ? strtol(setting, &end, 10) : -1;
    return delay < 0 || *end ? ESCAPE_DELAY : (int)MIN(delay, LONGEST_ESCAPE_DELAY);
}

Term *term_open(Arena *arena, const char **error)
{
    const int wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (wake < 0) {
        *error = arena_printf(arena, "cannot set up the terminal: %s", strerror(errno));
        return NULL;
    }
    /* First, because curses takes over whichever signals it finds unhandled. */
    signals_catch(tty_rescue);
    Tty *tty = tty_open();
    if (!tty) {
        signals_release();
        close(wake);
        *error = "this terminal cannot move its cursor, or its terminfo entry is not installed; "
                 "set TERM to its type, such as xterm, or use dqmon run";
        return NULL;
    }
    Term *term = HEAP_NEW(Term);
    *term = (Term){.tty = tty, .escape_delay = escape_delay(), .wake = wake};
    term_set_theme(term, theme_shipped(arena, "default"));
    return term;
}

void term_close(Term *term)
{
    if (!term)
        return;
    tty_close(term->tty);
    signals_release();
    close(term->wake);
    input_done(&term->input);
    arena_free(term->frame);
    arena_free(term->theme_arena);
    free(term);
}

int term_ending_signal(const Term *term)
{
    return signals_ending() ? signals_ending() : term->gone ? SIGHUP : 0;
}

static void read_input(Term *term)
{
    char bytes[4096];
    const ssize_t length = read(STDIN_FILENO, bytes, sizeof bytes);
    if (length > 0)
        input_add(&term->input, bytes, (size_t)length);
    else if (length == 0 || (errno != EINTR && errno != EAGAIN))
        term->gone = true;
    term->last_read = monotonic_seconds();
}

/* Sleeps until there is input, a wake-up or a signal, or until `deadline`, which may be INFINITY.
 * Says whether it read from the terminal. */
static bool sleep_until(Term *term, double deadline)
{
    struct pollfd sources[] = {{STDIN_FILENO, POLLIN, 0}, {term->wake, POLLIN, 0}};
    const double seconds = isinf(deadline) ? 0 : fmax(0, deadline - monotonic_seconds());
    const struct timespec limit = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
    if (ppoll(sources, COUNT_OF(sources), isinf(deadline) ? NULL : &limit, signals_open_mask()) < 1)
        return false;
    eventfd_t wakes;
    if (sources[1].revents && eventfd_read(term->wake, &wakes) == 0)
        term->woken = true;
    if (sources[0].revents)
        read_input(term);
    return sources[0].revents != 0;
}

bool term_has_input(Term *term)
{
    while (!term->has_next && !term->gone) {
        term->has_next = input_next(&term->input, false, &term->next);
        if (!term->has_next && !sleep_until(term, 0))
            break;
    }
    return term->has_next;
}

static double after(double start, int milliseconds)
{
    return milliseconds < 0 ? INFINITY : start + milliseconds / 1000.0;
}

/* Whether a signal has left the screen in need of drawing. */
static bool answer_signals(void)
{
    const bool continued = signals_take(SIGCONT), resized = signals_take(SIGWINCH);
    if (continued)
        tty_enter();
    if (resized)
        tty_repaint();
    return continued || resized;
}

TermEvent term_wait(Term *term, int milliseconds)
{
    const double deadline = after(monotonic_seconds(), milliseconds);
    for (;;) {
        /* What was typed before a hang-up still counts, so that it reaches the draft. */
        if (term_has_input(term)) {
            term->has_next = false;
            return term->next;
        }
        if (term_ending_signal(term))
            return (TermEvent){.type = TERM_HANG_UP};
        if (signals_take(SIGTSTP))
            return (TermEvent){.type = TERM_KEY, .key = KEY_CTRL('Z')};
        if (answer_signals())
            return (TermEvent){.type = TERM_RESIZE};

        const double now = monotonic_seconds();
        const double due = after(term->last_read, input_patience(&term->input, term->escape_delay));
        if (now >= due) {
            term->has_next = input_next(&term->input, true, &term->next);
        } else if (term->woken) {
            term->woken = false;
            return (TermEvent){.type = TERM_WAKE};
        } else if (now >= deadline) {
            return (TermEvent){.type = TERM_TIMEOUT};
        } else {
            sleep_until(term, fmin(due, deadline));
        }
    }
}

void term_wake(Term *term)
{
    eventfd_write(term->wake, 1);
}

Canvas *term_begin_frame(Term *term)
{
    arena_free(term->frame);
    term->frame = arena_new();
    term->canvas = tty_canvas(term->tty, term->frame);
    return term->canvas;
}

void term_end_frame(Term *term)
{
    tty_show(term->tty, term->canvas);
}

void term_repaint(Term *term)
{
    (void)term;
    tty_repaint();
}

void term_set_theme(Term *term, const Theme *theme)
{
    arena_free(term->theme_arena);
    term->theme_arena = arena_new();
    /* Other themes count on their colours to tell roles apart. */
    term->theme = term_colours(term) ? *theme : *theme_shipped(term->theme_arena, "mono");
    term->theme.name = arena_strdup(term->theme_arena, theme->name);
    term->theme.description = "";
    tty_set_theme(term->tty, &term->theme);
}

const Theme *term_theme(const Term *term, Arena *arena)
{
    Theme *copy = ARENA_NEW(arena, Theme);
    *copy = term->theme;
    copy->name = arena_strdup(arena, term->theme.name);
    return copy;
}

int term_colours(const Term *term)
{
    return tty_colours(term->tty);
}

static void lend(void)
{
    tty_leave();
    signals_lend();
}

static void reclaim(void)
{
    signals_reclaim();
    tty_enter();
}

void term_suspend(Term *term)
{
    (void)term;
    lend();
    /* The whole job, as the key would have: the shell may be waiting for a make or a script. */
    kill(0, SIGTSTP);
    reclaim();
}

const char *term_edit_file(Term *term, Arena *arena, const char *path, size_t line)
{
    (void)term;
    lend();
    const char *error = user_editor_run(arena, path, line, signals_open_mask());
    reclaim();
    return error;
}

static void add_base64(Buffer *out, const char *bytes, size_t length)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    for (size_t at = 0; at < length; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < length ? (uint8_t)bytes[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            buffer_add_char(out, digits[at + i <= length ? group >> (18 - 6 * i) & 0x3F : 64]);
    }
}

void term_copy(Term *term, const char *text)
{
    (void)term;
    Buffer sequence = {0};
    buffer_add(&sequence, "\033]52;c;");
    add_base64(&sequence, text, strlen(text));
    buffer_add(&sequence, "\a");
    tty_send(sequence.bytes);
    buffer_done(&sequence);
}
