#include "tui/term/tty.h"

#include "core/base/display.h"
#include "tui/term/ink.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <term.h>
#include <termios.h>
#include <unistd.h>

#define MARK_PASTES "\033[?2004h"
#define STOP_MARKING_PASTES "\033[?2004l"

/* A terminal may report any size. */
enum { LARGEST_SIDE = 1000 };

typedef struct Paint {
    bool ready;
    attr_t attributes;
    int pair;
} Paint;

struct Tty {
    SCREEN *screen;
    const Theme *theme;
    int colours;
    bool ascii;
    Paint paints[ROLE_COUNT][ROLE_COUNT];
};

/* What tty_rescue needs, made ready beforehand. */
static struct {
    struct termios modes;
    Buffer farewell;
    volatile bool needed;
} rescue;

void tty_send(const char *sequence)
{
    fputs(sequence, stdout);
    fflush(stdout);
}

static int add_to_farewell(int byte)
{
    buffer_add_char(&rescue.farewell, (char)byte);
    return byte;
}

static void prepare_rescue(void)
{
    const char *const codes[] = {STOP_MARKING_PASTES, exit_attribute_mode, cursor_normal,
                                 exit_ca_mode ? exit_ca_mode : clear_screen};
    for (size_t i = 0; i < COUNT_OF(codes); i++)
        if (codes[i])
            tputs(codes[i], 1, add_to_farewell);
}

void tty_rescue(void)
{
    if (rescue.needed && write(STDOUT_FILENO, rescue.farewell.bytes, rescue.farewell.length))
        tcsetattr(STDIN_FILENO, TCSANOW, &rescue.modes);
}

static bool is_known(const char *type)
{
    int found;
    if (text_is_blank(type) || setupterm(type, STDOUT_FILENO, &found) == ERR)
        return false;
    del_curterm(cur_term);
    return true;
}

/* A server seldom knows the newest terminals, and those all understand xterm's codes. */
static SCREEN *open_screen(void)
{
    const char *const types[] = {getenv("TERM"), "xterm-256color", "xterm", "vt100"};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (is_known(types[i]))
            return newterm(types[i], stdout, stdin);
    return NULL;
}

static int start_colours(void)
{
    const char *refusal = getenv("NO_COLOR");
    if ((refusal && *refusal) || !has_colors() || start_color() == ERR ||
        use_default_colors() == ERR)
        return 0;
    return COLORS >= 8 ? COLORS : 0;
}

Tty *tty_open(void)
{
    tcgetattr(STDIN_FILENO, &rescue.modes);
    SCREEN *screen = open_screen();
    if (!screen)
        return NULL;
    Tty *tty = HEAP_NEW(Tty);
    tty->screen = screen;
    if (!cursor_address) {
        tty_close(tty);
        return NULL;
    }
    tty->colours = start_colours();
    /* The fonts of consoles lack the marks, whatever the locale says. */
    tty->ascii = !display_has_unicode() || text_starts_with(termname(), "linux") ||
                 text_starts_with(termname(), "vt");
    raw();
    noecho();
    nonl();
    typeahead(-1);
    idlok(stdscr, true);
    def_prog_mode();
    prepare_rescue();
    tty_enter();
    return tty;
}

void tty_close(Tty *tty)
{
    tty_leave();
    delscreen(tty->screen);
    buffer_done(&rescue.farewell);
    free(tty);
}

void tty_leave(void)
{
    if (rescue.needed)
        tty_send(STOP_MARKING_PASTES);
    endwin();
    rescue.needed = false;
}

void tty_enter(void)
{
    rescue.needed = true;
    reset_prog_mode();
    tty_send(MARK_PASTES);
    tty_repaint();
}

void tty_repaint(void)
{
    clearok(curscr, true);
}

int tty_colours(const Tty *tty)
{
    return tty->colours;
}

void tty_set_theme(Tty *tty, const Theme *theme)
{
    tty->theme = theme;
    memset(tty->paints, 0, sizeof tty->paints);
}

Canvas *tty_canvas(Tty *tty, Arena *arena)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col)
        resize_term(MIN(size.ws_row, LARGEST_SIDE), MIN(size.ws_col, LARGEST_SIDE));
    Canvas *canvas = canvas_new(arena, COLS, LINES);
    canvas->ascii = tty->ascii;
    return canvas;
}

static Paint paint_of(Tty *tty, const CanvasCell *cell)
{
    static const struct {
        Emphasis emphasis;
        attr_t attribute;
    } attributes[] = {
        {EMPHASIS_BOLD, A_BOLD},       {EMPHASIS_DIM, A_DIM},
        {EMPHASIS_ITALIC, A_ITALIC},   {EMPHASIS_UNDERLINE, A_UNDERLINE},
        {EMPHASIS_REVERSE, A_REVERSE},
    };
    Paint *paint = &tty->paints[cell->role][cell->backdrop];
    if (paint->ready)
        return *paint;
    const TermInk ink = ink_of_role(tty->theme, cell->role, cell->backdrop, tty->colours);
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        if (ink.emphasis & attributes[i].emphasis)
            paint->attributes |= attributes[i].attribute;
    if (ink.foreground != INK_TERMINAL || ink.background != INK_TERMINAL)
        paint->pair = alloc_pair(ink.foreground, ink.background);
    paint->pair = MAX(paint->pair, 0);
    paint->ready = true;
    return *paint;
}

static void convert(Tty *tty, const CanvasCell *cell, cchar_t *converted)
{
    wchar_t characters[CELL_CHARACTERS + 1] = {0};
    for (size_t i = 0; i < CELL_CHARACTERS; i++)
        characters[i] = (wchar_t)cell->characters[i];
    Paint paint = paint_of(tty, cell);
    setcchar(converted, characters, paint.attributes | (cell->underlined ? A_UNDERLINE : 0), 0,
             &paint.pair);
}

void tty_show(Tty *tty, const Canvas *canvas)
{
    cchar_t *row = ARENA_ARRAY(canvas->arena, cchar_t, (size_t)canvas->area.width + 1);
    for (int y = 0; y < canvas->area.height; y++) {
        int count = 0;
        for (int x = 0; x < canvas->area.width; x++)
            if (canvas_cell(canvas, x, y)->characters[0])
                convert(tty, canvas_cell(canvas, x, y), &row[count++]);
        mvadd_wchnstr(y, 0, row, count);
    }
    leaveok(stdscr, !canvas->cursor_shown);
    if (canvas->cursor_shown)
        move(canvas->cursor_y, canvas->cursor_x);
    refresh();
    curs_set(canvas->cursor_shown);
}
