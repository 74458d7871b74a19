#include "tests/support/screen_session.h"

#include "core/base/cancel.h"

#include <glob.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <termios.h>

/* Those whose ids match the pattern. */
static bool threads_sleep(const char *ids)
{
    glob_t threads;
    const char *files = arena_printf(test_arena, "/proc/%d/task/%s/stat", session.pid, ids);
    bool asleep = glob(files, 0, NULL, &threads) == 0;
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

/* A wait can end halfway through a frame. Whoever then looks at the screen must see all of it. */
static bool frame_may_be_partial;

static void finish_frame(void)
{
    const double deadline = monotonic_seconds() + 1;
    while (frame_may_be_partial && !session.ended && monotonic_seconds() < deadline) {
        const bool has_drawn = threads_sleep(arena_printf(test_arena, "%d", session.pid));
        frame_may_be_partial = session_update() || !has_drawn;
    }
    frame_may_be_partial = false;
}

static VTermScreenCell cell_at(int x, int y)
{
    finish_frame();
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
        utf8_append(text, cell.chars[0] ? cell.chars[0] : ' ');
        for (size_t i = 1; cell.chars[0] && i < VTERM_MAX_CHARS_PER_CELL && cell.chars[i]; i++)
            utf8_append(text, cell.chars[i]);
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
    finish_frame();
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

const char *screen_report(void)
{
    const char *output = buffer_text(&session.output), *report = strstr(output, "==ERROR");
    report = report ? report : strstr(output, "runtime error");
    return arena_printf(test_arena, "%.4000s", report ? report : "");
}

typedef struct Wait {
    bool (*is_over)(const struct Wait *wait);
    const char *goal; /* for the message */
    const char *text, *path;
} Wait;

static void wait_for(Wait wait, const char *file, int line)
{
    const double deadline = monotonic_seconds() + PATIENCE_SECONDS;
    for (frame_may_be_partial = false;;) {
        session_update();
        frame_may_be_partial = wait.is_over(&wait);
        if (frame_may_be_partial)
            return;
        if (session.ended || monotonic_seconds() > deadline)
            break;
    }
    fprintf(stderr, "%swaited in vain for %s \"%s\"", screen_text(), wait.goal,
            wait.text ? wait.text : "");
    if (session.ended)
        fprintf(stderr, "; the program ended with status %d", session.status);
    fprintf(stderr, "\n%s\n", screen_report());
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

/* Twice over, as work may be passing between threads, or keys may still be on their way. */
static bool is_idle(const Wait *wait)
{
    (void)wait;
    for (int look = 0; look < 2; look++) {
        struct pollfd unread = {session.slave, POLLIN, 0};
        if (poll(&unread, 1, 0) != 0 || !threads_sleep("*") || session_update())
            return false;
    }
    return true;
}

static bool is_idle_or_ended(const Wait *wait)
{
    return session.ended || is_idle(wait);
}

bool screen_wait_for_idle(bool may_end, const char *file, int line)
{
    wait_for((Wait){may_end ? is_idle_or_ended : is_idle, "the program to be idle", NULL, NULL},
             file, line);
    return !session.ended;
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
