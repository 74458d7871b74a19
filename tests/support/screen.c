#include "tests/support/screen.h"

#include "core/base/cancel.h"
#include "tui/term/key.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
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
#include <vterm.h>

/* Only a failing test ever waits this long. */
enum { PATIENCE_SECONDS = 20, POLL_MILLISECONDS = 2 };

typedef struct Session {
    pid_t pid;
    int master, slave; /* the second tells of unread input and of the modes */
    int width, height;
    VTerm *terminal;
    VTermScreen *screen;
    Buffer output;
    size_t shown; /* how much of it the emulator has had */
    bool cursor_shown, second_screen, ended;
    int status;
} Session;

static Session session;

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
static bool update(void)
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
        } else if (errno != EAGAIN || (!update() && monotonic_seconds() > deadline)) {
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
    update();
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

static VTermScreenCell cell_at(int x, int y)
{
    VTermScreenCell cell = {0};
    vterm_screen_get_cell(session.screen, (VTermPos){y, x}, &cell);
    return cell;
}

static void add_cells(Buffer *text, int y, int from, int to)
{
    for (int x = from; x < to; x++) {
        const VTermScreenCell cell = cell_at(x, y);
        if (cell.chars[0] == UINT32_MAX)
            continue;
        utf8_encode(text, cell.chars[0] ? cell.chars[0] : ' ');
        for (size_t i = 1; cell.chars[0] && i < VTERM_MAX_CHARS_PER_CELL && cell.chars[i]; i++)
            utf8_encode(text, cell.chars[i]);
    }
}

static const char *cells_text(int y, int from, int to)
{
    Buffer text = {0};
    add_cells(&text, y, from, to);
    return buffer_finish(&text, test_arena);
}

static void add_row(Buffer *text, int y)
{
    add_cells(text, y, 0, session.width);
    while (text->length && text->bytes[text->length - 1] == ' ')
        buffer_truncate(text, text->length - 1);
}

const char *screen_row(int row)
{
    Buffer text = {0};
    add_row(&text, row < 0 ? session.height + row : row);
    return buffer_finish(&text, test_arena);
}

const char *screen_text(void)
{
    Buffer text = {0};
    for (int y = 0; y < session.height; y++) {
        add_row(&text, y);
        buffer_add_char(&text, '\n');
    }
    return buffer_finish(&text, test_arena);
}

static int colour_number(VTermColor colour)
{
    if (colour.type & VTERM_COLOR_DEFAULT_MASK)
        return SCREEN_DEFAULT_COLOUR;
    if (VTERM_COLOR_IS_INDEXED(&colour))
        return colour.indexed.idx;
    return SCREEN_RGB | colour.rgb.red << 16 | colour.rgb.green << 8 | colour.rgb.blue;
}

ScreenCell screen_cell(int x, int y)
{
    const VTermScreenCell cell = cell_at(x, y);
    return (ScreenCell){x,
                        y,
                        cell.attrs.bold,
                        cell.attrs.underline,
                        cell.attrs.reverse,
                        colour_number(cell.fg),
                        colour_number(cell.bg)};
}

ScreenCell screen_find(const char *text)
{
    for (int y = 0; y < session.height; y++) {
        if (!strstr(cells_text(y, 0, session.width), text))
            continue;
        for (int x = 0; x < session.width; x++)
            if (cell_at(x, y).chars[0] != UINT32_MAX &&
                text_starts_with(cells_text(y, x, session.width), text))
                return screen_cell(x, y);
    }
    fail_msg("no \"%s\" on the screen:\n%s", text, screen_text());
    return (ScreenCell){0};
}

ScreenCell screen_cursor(void)
{
    VTermPos position;
    vterm_state_get_cursorpos(vterm_obtain_state(session.terminal), &position);
    return screen_cell(position.col, position.row);
}

bool screen_is_restored(void)
{
    const char *marking = NULL;
    for (const char *at = buffer_text(&session.output); (at = strstr(at, "\033[?2004")); at++)
        marking = at;
    struct termios modes;
    const tcflag_t wanted = ICANON | ECHO | ISIG;
    return tcgetattr(session.master, &modes) == 0 && (modes.c_lflag & wanted) == wanted &&
           session.cursor_shown && !session.second_screen &&
           (!marking || text_starts_with(marking, "\033[?2004l"));
}

typedef struct Wait {
    bool (*is_over)(const struct Wait *wait);
    const char *goal; /* for the message */
    const char *text, *path;
} Wait;

static void wait_for(Wait wait, const char *file, int line)
{
    const double deadline = monotonic_seconds() + PATIENCE_SECONDS;
    for (;;) {
        update();
        if (wait.is_over(&wait))
            return;
        if (session.ended || monotonic_seconds() > deadline)
            break;
    }
    fprintf(stderr, "%swaited in vain for %s \"%s\"", screen_text(), wait.goal,
            wait.text ? wait.text : "");
    if (session.ended)
        fprintf(stderr, "; the program ended with status %d", session.status);
    /* A sanitizer's report is longer than the screen. */
    const char *output = buffer_text(&session.output), *report = strstr(output, "==ERROR");
    report = report ? report : strstr(output, "runtime error");
    fprintf(stderr, "\n%.4000s\n", report ? report : "");
    _fail(file, line);
}

static const char *squeezed(const char *text)
{
    char *copy = arena_strdup(test_arena, text), *end = copy;
    for (; *text; text++)
        if (text[0] != ' ' || text[1] != ' ')
            *end++ = *text;
    *end = '\0';
    return copy;
}

static bool shows_text(const Wait *wait)
{
    return strstr(squeezed(screen_text()), squeezed(wait->text)) != NULL;
}

static bool lacks_text(const Wait *wait)
{
    return !shows_text(wait);
}

void screen_wait_for(const char *text, bool present, const char *file, int line)
{
    wait_for(
        (Wait){present ? shows_text : lacks_text, present ? "the text" : "the end of", text, NULL},
        file, line);
}

static bool has_cursor_after(const Wait *wait)
{
    const ScreenCell cursor = screen_cursor();
    const char *before = cells_text(cursor.y, 0, cursor.x);
    const size_t length = strlen(before), wanted = strlen(wait->text);
    return session.cursor_shown && length >= wanted &&
           text_equal(before + length - wanted, wait->text);
}

void screen_wait_for_cursor(const char *text, const char *file, int line)
{
    wait_for((Wait){has_cursor_after, "the cursor after", text, NULL}, file, line);
}

static bool has_output(const Wait *wait)
{
    return memmem(buffer_text(&session.output), session.output.length, wait->text,
                  strlen(wait->text)) != NULL;
}

void screen_wait_for_output(const char *bytes, const char *file, int line)
{
    wait_for((Wait){has_output, "the output", bytes, NULL}, file, line);
}

static bool has_file(const Wait *wait)
{
    return file_exists(wait->path) && strstr(read_file(wait->path), wait->text);
}

const char *screen_wait_for_file(const char *path, const char *text, const char *file, int line)
{
    wait_for((Wait){has_file, arena_printf(test_arena, "%s to hold", path), text, path}, file,
             line);
    return read_file(path);
}

static bool all_threads_sleep(void)
{
    glob_t threads;
    bool asleep =
        glob(arena_printf(test_arena, "/proc/%d/task/*/stat", session.pid), 0, NULL, &threads) == 0;
    for (size_t i = 0; asleep && i < threads.gl_pathc; i++) {
        FILE *status = fopen(threads.gl_pathv[i], "r");
        char state = 0;
        asleep = status && fscanf(status, "%*d (%*[^)]) %c", &state) == 1 && state == 'S';
        if (status)
            fclose(status);
    }
    globfree(&threads);
    return asleep;
}

/* Twice over, as work may be passing between threads, or keys may still be on their way. */
static bool is_idle(const Wait *wait)
{
    (void)wait;
    for (int look = 0; look < 2; look++) {
        struct pollfd unread = {session.slave, POLLIN, 0};
        if (poll(&unread, 1, 0) != 0 || !all_threads_sleep() || update())
            return false;
    }
    return true;
}

void screen_wait_for_idle(const char *file, int line)
{
    wait_for((Wait){is_idle, "the program to be idle", NULL, NULL}, file, line);
}

static bool has_ended(const Wait *wait)
{
    (void)wait;
    return session.ended;
}

int screen_wait_for_exit(const char *file, int line)
{
    wait_for((Wait){has_ended, "the program to end", NULL, NULL}, file, line);
    return session.status;
}
