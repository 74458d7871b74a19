#include "tui/screens/app.h"

#include "core/monitor/config.h"
#include "tui/screens/action.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>

enum { MIN_WIDTH = 40, MIN_HEIGHT = 12 };

/* In seconds. Work that is quick shows only its outcome, which saves flicker and bytes: a key's
 * echo may wait for it a little, and what follows the echo somewhat longer. */
static const double ECHO_GRACE = 0.004, ANSWER_GRACE = 0.02;

struct App {
    const AppOptions *options;
    Term *term;
    Worker *worker;
    Screen *top;
    Screen *closed; /* chained by `below`, and still to be freed */
    Buffer notice;
    Role notice_role;
    double settle_at;  /* on monotonic_seconds(), or 0 */
    double hold_until; /* the same, for a frame that waits for the worker */
    bool owes_echo;    /* that frame is the first since a key */
    bool settles_slowly;
};

void screen_open(Screen *screen)
{
    screen->below = screen->app->top;
    screen->app->top = screen;
}

void screen_close(Screen *screen)
{
    App *app = screen->app;
    bool was_covered = false;
    while (app->closed != screen) {
        Screen *top = app->top;
        was_covered |= !top->ops->is_popup;
        app->top = top->below;
        top->below = app->closed;
        app->closed = top;
    }
    if (was_covered && app->top && app->top->ops->resume)
        app->top->ops->resume(app->top);
}

void app_close_popups(App *app)
{
    while (app->top->ops->is_popup)
        screen_close(app->top);
}

static void close_all(App *app)
{
    Screen *first = app->top;
    while (first && first->below)
        first = first->below;
    if (first)
        screen_close(first);
}

static void end_program(Screen *screen)
{
    close_all(screen->app);
}

void screen_leave(Screen *screen)
{
    if (screen->ops->leave)
        screen->ops->leave(screen, screen_close);
    else
        screen_close(screen);
}

void screen_quit(Screen *screen)
{
    App *app = screen->app;
    app_close_popups(app);
    Screen *holder = app->top;
    while (holder && !holder->ops->leave)
        holder = holder->below;
    if (holder)
        holder->ops->leave(holder, end_program);
    else
        close_all(app);
}

bool screen_has_below(const Screen *screen)
{
    return screen->below;
}

void app_pause(App *app)
{
    for (Screen *screen = app->top; screen; screen = screen->below)
        if (screen->ops->pause)
            screen->ops->pause(screen);
    worker_pause(app->worker);
}

void app_resume(App *app)
{
    worker_resume(app->worker);
    for (Screen *screen = app->top; screen; screen = screen->below)
        if (screen->ops->unpause)
            screen->ops->unpause(screen);
}

Screen *app_top(const App *app)
{
    return app->top;
}

Term *app_term(const App *app)
{
    return app->term;
}

Worker *app_worker(const App *app)
{
    return app->worker;
}

const AppOptions *app_options(const App *app)
{
    return app->options;
}

void app_notify(App *app, Role role, const char *format, ...)
{
    Arena *arena = arena_new();
    va_list arguments;
    va_start(arguments, format);
    buffer_truncate(&app->notice, 0);
    buffer_add(&app->notice, arena_vprintf(arena, format, arguments));
    va_end(arguments);
    app->notice_role = role;
    arena_free(arena);
}

void app_settle_within(App *app, double seconds)
{
    double moment = monotonic_seconds() + seconds;
    if (app->settle_at == 0 || moment < app->settle_at)
        app->settle_at = moment;
}

void app_expect_settling(App *app, double seconds)
{
    app->settles_slowly = seconds >= ECHO_GRACE;
}

static void draw_title(Screen *screen, Pen *pen)
{
    while (screen && !screen->ops->title)
        screen = screen->below;
    if (screen)
        screen->ops->title(screen, pen);
}

static void draw_stack(Screen *screen, Canvas *canvas, Rect area)
{
    if (screen->ops->is_popup)
        draw_stack(screen->below, canvas, area);
    screen->ops->draw(screen, canvas, area);
}

static void draw_screens(App *app, Canvas *canvas)
{
    Rect area = canvas->area;
    Rect bar = rect_cut_top(&area, 1), footer = rect_cut_bottom(&area, 1);
    canvas_fill(canvas, bar, ROLE_BAR);
    Pen pen = pen_at(canvas, rect_inset(bar, 1, 0), 0);
    pen_text(&pen, ROLE_ACCENT, "dqmon  ");
    draw_title(app->top, &pen);
    draw_stack(app->top, canvas, area);
    if (app->notice.length) {
        pen = pen_at(canvas, rect_inset(area, 2, 0), area.height - 1);
        pen_printf(&pen, app->notice_role, " %s ", buffer_text(&app->notice));
        canvas_erase_caption(canvas, pen.room.x, pen.room.y);
    }
    actions_draw_footer(app->top, canvas, footer);
}

static void draw(App *app)
{
    Canvas *canvas = term_begin_frame(app->term);
    if (canvas->area.width >= MIN_WIDTH && canvas->area.height >= MIN_HEIGHT) {
        draw_screens(app, canvas);
    } else {
        Pen pen = pen_at(canvas, canvas->area, 0);
        pen_text(&pen, ROLE_WARNING, "Too small");
        pen = pen_at(canvas, canvas->area, 1);
        pen_printf(&pen, ROLE_MUTED, "needs %dx%d", MIN_WIDTH, MIN_HEIGHT);
    }
    term_end_frame(app->term);
}

static bool settle(App *app)
{
    bool changed = false;
    app->settle_at = 0;
    for (Screen *screen = app->top, *below; screen; screen = below) {
        below = screen->below; /* it may close itself */
        if (screen->ops->settle && screen->ops->settle(screen))
            changed = true;
    }
    return changed;
}

static void draw_unless_held(App *app)
{
    double now = monotonic_seconds();
    bool is_busy = worker_is_busy(app->worker);
    if (!app->top || (is_busy && now < app->hold_until))
        return;
    draw(app);
    app->hold_until = app->owes_echo && is_busy ? now + ANSWER_GRACE : 0;
    app->owes_echo = false;
}

/* Where settling is slow, what was typed is shown before it. A worker that is still busy from the
 * key before is not worth waiting for. */
static void show_input(App *app)
{
    bool was_busy = worker_is_busy(app->worker);
    app->owes_echo = !app->settles_slowly;
    app->hold_until = 0;
    if (!app->owes_echo) {
        draw(app);
        if (term_has_input(app->term))
            return;
    }
    double start = monotonic_seconds();
    if (settle(app) && !(was_busy && app->owes_echo))
        app->hold_until = start + (app->owes_echo ? ECHO_GRACE : ANSWER_GRACE);
    draw_unless_held(app);
}

static void show_news(App *app)
{
    settle(app);
    draw_unless_held(app);
}

static int patience(const App *app)
{
    double moment = app->hold_until > 0 ? app->hold_until : app->settle_at;
    if (moment == 0)
        return TERM_FOREVER;
    return (int)ceil(MAX(moment - monotonic_seconds(), 0) * 1000);
}

static void free_closed(App *app)
{
    while (app->closed) {
        Screen *screen = app->closed;
        app->closed = screen->below;
        screen->ops->free(screen);
    }
}

/* Gives whether it was the user's input. */
static bool handle(App *app, TermEvent event)
{
    bool is_input = event.type == TERM_KEY || event.type == TERM_PASTE;
    if (is_input)
        buffer_truncate(&app->notice, 0);
    if (event.type == TERM_KEY)
        actions_dispatch(app->top, event.key);
    else if (event.type == TERM_PASTE && app->top->ops->paste)
        app->top->ops->paste(app->top, event.text);
    else if (event.type == TERM_HANG_UP)
        close_all(app);
    free_closed(app);
    return is_input || event.type == TERM_RESIZE;
}

static void loop(App *app)
{
    bool after_input = true;
    while (app->top) {
        if (!term_has_input(app->term)) {
            (after_input ? show_input : show_news)(app);
            after_input = false;
        }
        if (app->top && handle(app, term_wait(app->term, patience(app))))
            after_input = true;
    }
    free_closed(app);
}

static const Theme *chosen_theme(Arena *arena, const AppOptions *options, const char **error)
{
    /* Mistakes in the config file are shown in the monitors that depend on it. */
    Diagnostics of_config = {.arena = arena}, diagnostics = {.arena = arena};
    const Phrase *configured = config_read(arena, &of_config)->theme;
    const char *name = options->theme ? options->theme : configured ? configured->text : "default";
    const Theme *theme = theme_load(arena, name, &diagnostics);
    *error = theme ? NULL : theme_error(arena, &diagnostics);
    return theme;
}

bool app_run(Arena *arena, const AppOptions *options, FirstScreen *open, const char **error)
{
    const Theme *theme = chosen_theme(arena, options, error);
    App app = {.options = options, .term = theme ? term_open(arena, error) : NULL};
    if (!app.term)
        return false;
    term_set_theme(app.term, theme);
    app.worker = worker_new(&options->run, app.term);
    *error = open(arena, &app, options->path, "");
    loop(&app);
    worker_free(app.worker);
    buffer_done(&app.notice);
    int ending = term_ending_signal(app.term);
    term_close(app.term);
    if (ending) {
        signal(ending, SIG_DFL);
        raise(ending);
    }
    return !*error;
}
