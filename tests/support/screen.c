#include "tests/support/screen_session.h"

#include "core/base/cancel.h"
#include "tui/term/key.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utmp.h>

Session session;

static void stop_session(void *unused)
{
    (void)unused;
    if (!session.pid)
        return;
    if (!session.ended) {
        kill(session.pid, SIGKILL);
        waitpid(session.pid, NULL, 0);
    }
    close(session.master);
    close(session.slave);
    vterm_free(session.terminal);
    buffer_done(&session.output);
    session = (Session){0};
}

static int note_property(VTermProp property, VTermValue *value, void *unused)
{
    (void)unused;
    if (property == VTERM_PROP_CURSORVISIBLE)
        session.cursor_shown = value->boolean;
    if (property == VTERM_PROP_ALTSCREEN)
        session.second_screen = value->boolean;
    return 1;
}

static void open_terminal(void)
{
    static const VTermScreenCallbacks callbacks = {.settermprop = note_property};
    session.terminal = vterm_new(session.height, session.width);
    vterm_set_utf8(session.terminal, 1);
    session.screen = vterm_obtain_screen(session.terminal);
    vterm_screen_enable_altscreen(session.screen, 1);
    vterm_screen_set_callbacks(session.screen, &callbacks, NULL);
    vterm_screen_reset(session.screen, 1);
}

static struct winsize window_size(void)
{
    return (struct winsize){(unsigned short)session.height, (unsigned short)session.width, 0, 0};
}

static void become_program(ScreenOptions options)
{
    static const char *const unwanted[] = {"NO_COLOR", "LC_ALL", "LC_CTYPE", "ESCDELAY",
                                           "VISUAL",   "EDITOR", "LINES",    "COLUMNS"};
    for (size_t i = 0; i < COUNT_OF(unwanted); i++)
        unsetenv(unwanted[i]);
    setenv("TERM", "xterm-256color", 1);
    setenv("LANG", "C.UTF-8", 1);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    close(session.master);
    login_tty(session.slave);
    const char *command = arena_printf(test_arena, "env %s \"$DQMON\" %s",
                                       options.environment ? options.environment : "",
                                       options.arguments ? options.arguments : "");
    const char *script =
        options.job_control
            ? arena_printf(test_arena, "set -m; %s; echo suspended; read line; fg", command)
            : arena_printf(test_arena, "exec %s", command);
    execl("/bin/sh", "sh", "-c", script, (char *)NULL);
    _exit(127);
}

void screen_start_with(ScreenOptions options)
{
    assert_non_null(getenv("DQMON"));
    stop_session(NULL);
    session.width = options.width ? options.width : 80;
    session.height = options.height ? options.height : 24;
    const struct winsize size = window_size();
    assert_int_equal(openpty(&session.master, &session.slave, NULL, NULL, &size), 0);
    fcntl(session.master, F_SETFL, O_NONBLOCK);
    fcntl(session.master, F_SETFD, FD_CLOEXEC);
    open_terminal();
    session.pid = fork();
    assert_true(session.pid >= 0);
    if (!session.pid)
        become_program(options);
    arena_on_free(test_arena, stop_session, NULL);
}

void screen_start(const char *arguments)
{
    screen_start_with((ScreenOptions){.arguments = arguments});
}

/* Takes in what the program has written, after waiting briefly if there is nothing. */
static bool receive(void)
{
    int status;
    if (!session.ended && waitpid(session.pid, &status, WNOHANG) == session.pid) {
        session.ended = true;
        session.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    }
    bool any = false;
    struct pollfd source = {session.master, POLLIN, 0};
    while (poll(&source, 1, any ? 0 : POLL_MILLISECONDS) > 0) {
        static char bytes[1 << 16];
        const ssize_t length = read(session.master, bytes, sizeof bytes);
        if (length <= 0)
            break;
        buffer_add_bytes(&session.output, bytes, (size_t)length);
        any = true;
    }
    return any;
}

/* The emulator mangles a character that is split between two writes, so it gets whole ones. */
bool session_update(void)
{
    const bool any = receive();
    size_t end = session.output.length;
    for (size_t back = 1; back <= 3 && back <= end - session.shown; back++) {
        Key key;
        const char *tail = session.output.bytes + end - back;
        if (*tail & 0x80 && !key_decode(tail, back, true, &key)) {
            end -= back;
            break;
        }
    }
    if (end > session.shown)
        vterm_input_write(session.terminal, session.output.bytes + session.shown,
                          end - session.shown);
    session.shown = end;
    return any;
}

void screen_type(const char *text)
{
    const double deadline = monotonic_seconds() + PATIENCE_SECONDS;
    for (size_t left = strlen(text); left && !session.ended;) {
        const ssize_t written = write(session.master, text, left);
        if (written > 0) {
            text += written;
            left -= (size_t)written;
        } else if (errno != EAGAIN || (!session_update() && monotonic_seconds() > deadline)) {
            fail_msg("the program takes no input:\n%s", screen_text());
        }
    }
}

static const char *bytes_of(const char *name)
{
    /* Esc goes in the form that needs no pause to tell it from the start of another key. */
    static const char *const sequences[] = {
        "\033[27u",  "\033[A",    "\033[B", "\033[C", "\033[D",  "\033[1;5A", "\033[1;5B",
        "\033[1;5C", "\033[1;5D", "\033[H", "\033[F", "\033[5~", "\033[6~",   "\033[3~",
        "\033[Z",    "\033OP",    "\033OQ", "\t",     "\r",      " ",         "\177",
    };
    for (size_t i = 0; i < COUNT_OF(sequences); i++) {
        Key key;
        key_decode(sequences[i], strlen(sequences[i]), false, &key);
        if (text_equal(name, key_name(test_arena, key)))
            return sequences[i];
    }
    if (text_starts_with(name, "Ctrl-") && strlen(name) == strlen("Ctrl-S"))
        return arena_printf(test_arena, "%c", (int)KEY_CTRL(name[strlen("Ctrl-")]));
    if (utf8_count(name, strlen(name)) != 1)
        fail_msg("no key is called %s", name);
    return name;
}

void screen_press(const char *keys)
{
    char *rest = arena_strdup(test_arena, keys);
    for (const char *name; (name = strtok_r(rest, " ", &rest));)
        screen_type(bytes_of(name));
}

void screen_paste(const char *text)
{
    screen_type(arena_printf(test_arena, "\033[200~%s\033[201~", text));
}

void screen_resize(int width, int height)
{
    session_update();
    session.width = width;
    session.height = height;
    /* The emulator cannot take a wide character on a screen one column wide. */
    vterm_set_size(session.terminal, height, MAX(width, 2));
    const struct winsize size = window_size();
    assert_int_equal(ioctl(session.master, TIOCSWINSZ, &size), 0);
}

void screen_signal(int signal)
{
    assert_int_equal(kill(session.pid, signal), 0);
}

void screen_hang_up(void)
{
    close(session.master);
    close(session.slave);
    session.master = session.slave = -1;
}

pid_t screen_pid(void)
{
    return session.pid;
}

const Buffer *screen_output(void)
{
    return &session.output;
}
