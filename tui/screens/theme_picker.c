#include "tui/screens/theme_picker.h"

#include "core/monitor/config_edit.h"
#include "tui/screens/action.h"
#include "tui/widgets/chooser.h"
#include "tui/widgets/paragraph.h"

enum { WIDTH = 68, SAMPLE_ROWS = 4, MOST_LISTED = 10, QUERY_ROWS = 2 };

typedef struct ThemeChoice {
    const Theme *theme; /* NULL if it has errors */
    const char *error;
} ThemeChoice;

typedef struct ThemePicker {
    Screen screen;
    Arena *arena;
    Chooser *chooser;
    LIST(ThemeChoice) candidates;
    const Theme *kept; /* what is in use once the picker has closed */
} ThemePicker;

static const ThemeChoice *selected(const ThemePicker *picker)
{
    size_t index;
    return chooser_selected(picker->chooser, &index) ? &picker->candidates.items[index] : NULL;
}

static void draw_sample(Canvas *canvas, Rect area)
{
    static const struct {
        int row;
        Role role;
        const char *text;
    } parts[] = {
        {0, ROLE_LABEL, "Filter  "},
        {0, ROLE_TEXT, "dt = "},
        {0, ROLE_VARIABLE, "${DAY} "},
        {0, ROLE_KEYWORD, "AND "},
        {0, ROLE_FUNCTION, "length"},
        {0, ROLE_TEXT, "(name) > "},
        {0, ROLE_NUMBER, "3 "},
        {0, ROLE_KEYWORD, "OR "},
        {0, ROLE_TEXT, "kind = "},
        {0, ROLE_STRING, "'paid'"},
        {1, ROLE_LABEL, "Rules   "},
        {1, ROLE_PASS, GLYPH_PASS " pass  "},
        {1, ROLE_WARNING, GLYPH_WARN " warn  "},
        {1, ROLE_ERROR, GLYPH_FAIL " fail  "},
        {1, ROLE_SKIP, GLYPH_SKIP " skip"},
    };
    Pen pens[] = {pen_at(canvas, area, 0), pen_at(canvas, area, 1)};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        pen_text(&pens[parts[i].row], parts[i].role, parts[i].text);
}

static void draw(Screen *screen, Canvas *canvas, Rect area)
{
    ThemePicker *picker = (ThemePicker *)screen;
    const int listed = (int)MIN(picker->candidates.count, MOST_LISTED);
    const Rect frame = rect_centre(area, WIDTH, QUERY_ROWS + listed + SAMPLE_ROWS + 2);
    Rect inside = canvas_popup(canvas, frame, "Theme");
    Rect sample = rect_cut_bottom(&inside, SAMPLE_ROWS);
    chooser_draw_inside(picker->chooser, canvas, inside);
    canvas_box(canvas, (Rect){frame.x, frame.y, frame.width, QUERY_ROWS + 1}, ROLE_FOCUS, NULL);
    sample = canvas_box(canvas, (Rect){frame.x, sample.y, frame.width, sample.height + 1},
                        ROLE_FOCUS, NULL);
    sample = rect_inset(sample, 1, 0);
    const ThemeChoice *candidate = selected(picker);
    if (candidate && candidate->error) {
        paragraph_draw_marked(canvas, &sample, ROLE_ERROR, GLYPH_FAIL, candidate->error);
        return;
    }
    draw_sample(canvas, rect_cut_top(&sample, 2));
    paragraph_draw(canvas, &sample, ROLE_MUTED,
                   term_colours(app_term(screen->app))
                       ? "To make your own, see man dqmon-theme."
                       : "All look alike here: NO_COLOR is set, or there are no colours.");
}

static void preview(ThemePicker *picker)
{
    const ThemeChoice *candidate = selected(picker);
    term_set_theme(app_term(picker->screen.app),
                   candidate && candidate->theme ? candidate->theme : picker->kept);
}

static void take_key(Screen *screen, Key key)
{
    chooser_key(((ThemePicker *)screen)->chooser, key);
    preview((ThemePicker *)screen);
}

static void take_paste(Screen *screen, const char *text)
{
    chooser_paste(((ThemePicker *)screen)->chooser, text);
    preview((ThemePicker *)screen);
}

static void free_picker(Screen *screen)
{
    ThemePicker *picker = (ThemePicker *)screen;
    term_set_theme(app_term(screen->app), picker->kept);
    chooser_free(picker->chooser);
    arena_free(picker->arena);
}

static const ScreenOps ops = {
    .is_popup = true, .draw = draw, .key = take_key, .paste = take_paste, .free = free_picker};

static void add_candidate(ThemePicker *picker, const char *name)
{
    Diagnostics diagnostics = {.arena = picker->arena};
    ThemeChoice candidate = {.theme = theme_load(picker->arena, name, &diagnostics)};
    if (!candidate.theme)
        candidate.error = theme_error(picker->arena, &diagnostics);
    LIST_PUSH(picker->arena, &picker->candidates, candidate);
    const bool in_use = text_equal(name, picker->kept->name);
    chooser_add(picker->chooser,
                (ChooserItem){name, candidate.theme ? candidate.theme->description : "has errors",
                              in_use ? GLYPH_PASS : NULL, false});
    if (in_use)
        chooser_select(picker->chooser, picker->candidates.count - 1);
}

void theme_picker_open(Screen *screen)
{
    Arena *arena = arena_new();
    ThemePicker *picker = ARENA_NEW(arena, ThemePicker);
    *picker = (ThemePicker){.screen = {.ops = &ops, .app = screen->app},
                            .arena = arena,
                            .chooser = chooser_new((ChooserOptions){0}),
                            .kept = term_theme(app_term(screen->app), arena)};
    const Strings names = theme_names(arena);
    FOR_EACH (name, &names)
        add_candidate(picker, *name);
    screen_open(&picker->screen);
}

static bool can_keep(const Screen *screen)
{
    const ThemeChoice *candidate = selected((const ThemePicker *)screen);
    return candidate && candidate->theme;
}

static void keep(Screen *screen)
{
    ThemePicker *picker = (ThemePicker *)screen;
    picker->kept = selected(picker)->theme;
    const char *problem = config_set(picker->arena, "theme", picker->kept->name);
    if (problem)
        app_notify(screen->app, ROLE_WARNING, "Only for now: %s", problem);
    else
        app_notify(screen->app, ROLE_PASS, "The theme is %s from now on.", picker->kept->name);
    screen_close(screen);
}

static const Action actions[] = {
    {{KEY_ENTER}, "Keep the selected theme", "keep", keep, can_keep},
    {{KEY_UP, KEY_DOWN}, "Try another", "try", NULL, NULL},
    {{KEY_ESCAPE}, "Go back to the theme in use", "cancel", screen_close, NULL},
};

const ActionGroup theme_picker_actions = {"Themes", &ops, ACTIONS(actions)};
