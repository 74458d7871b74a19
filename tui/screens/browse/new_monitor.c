#include "tui/screens/browse/new_monitor.h"

#include "core/base/display.h"
#include "core/base/file.h"
#include "core/monitor/listing.h"
#include "core/report/figure.h"
#include "core/suggest/writing.h"
#include "core/value/zone.h"
#include "tui/screens/action.h"
#include "tui/screens/editor/open.h"
#include "tui/screens/editor/suggestions.h"
#include "tui/screens/paths.h"
#include "tui/screens/popups.h"
#include "tui/widgets/paragraph.h"
#include "tui/widgets/text_field.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 70, HEIGHT = 12, LABEL_WIDTH = 12, NOTE_ROWS = 2, LONGEST_STEM = 50 };

typedef struct Setup {
    Screen screen;
    Arena *arena;
    const char *database, *table, *folder;
    TextField file;
    const Zone *zone;
    bool on_zone;
} Setup;

static const char *chosen_path(Arena *arena, const Setup *setup)
{
    return monitor_path_as_typed(arena, setup->folder, text_field_text(&setup->file));
}

/* Gives where the value goes. */
static Rect draw_label(Canvas *canvas, Rect row, const char *label, bool focused)
{
    Pen pen = pen_at(canvas, row, 0);
    pen_column(&pen, ROLE_ACCENT, focused ? GLYPH_POINTER : "", 1);
    pen_column(&pen, ROLE_LABEL, label, LABEL_WIDTH - 1);
    return pen.room;
}

static Rect cut_note(Rect *inside, int rows)
{
    Rect note = rect_cut_top(inside, rows);
    rect_cut_left(&note, LABEL_WIDTH);
    return note;
}

static void draw_file(Setup *setup, Canvas *canvas, Rect *inside)
{
    const Rect value = draw_label(canvas, rect_cut_top(inside, 1), "Save as", !setup->on_zone);
    if (!setup->on_zone)
        canvas_fill(canvas, value, ROLE_FIELD);
    text_field_draw(&setup->file, canvas, value,
                    &(TextStyle){.role = ROLE_STRONG, .focused = !setup->on_zone});
    const char *path = chosen_path(canvas->arena, setup);
    const char *problem = monitor_path_obstacle(canvas->arena, path);
    Rect note = cut_note(inside, NOTE_ROWS);
    if (problem)
        paragraph_draw_marked(canvas, &note, ROLE_ERROR, GLYPH_FAIL, problem);
    else
        paragraph_draw(canvas, &note, ROLE_MUTED, path_as_shown(canvas->arena, path));
}

static void draw_zone(const Setup *setup, Canvas *canvas, Rect *inside)
{
    const Rect value = draw_label(canvas, rect_cut_top(inside, 1), "Time zone", setup->on_zone);
    if (setup->on_zone)
        canvas_fill(canvas, value, ROLE_FIELD);
    const Instant minute = instant_now() / INSTANT_MINUTE * INSTANT_MINUTE;
    Pen pen = pen_at(canvas, value, 0);
    pen_text(&pen, ROLE_STRONG, zone_name(setup->zone));
    pen_printf(&pen, ROLE_MUTED, "  now %s", figure_instant(canvas->arena, minute, setup->zone));
    Rect note = cut_note(inside, NOTE_ROWS);
    paragraph_draw(canvas, &note, ROLE_MUTED,
                   "The clock that says when today begins, and that the table's times are on "
                   "unless they name a zone.");
}

static void draw(Screen *screen, Canvas *canvas, Rect area)
{
    Setup *setup = (Setup *)screen;
    const char *title = arena_printf(canvas->arena, "New monitor for %s", setup->table);
    Rect inside = rect_inset(canvas_popup(canvas, rect_centre(area, WIDTH, HEIGHT), title), 1, 1);
    draw_file(setup, canvas, &inside);
    draw_zone(setup, canvas, &inside);
    Pen pen = pen_at(canvas, inside, inside.height - 1);
    pen_right(&pen, ROLE_TEXT, " starts it; nothing is written until you save");
    pen_right(&pen, ROLE_KEY, "Enter");
}

static void take_zone(Screen *screen, Chooser *chooser, size_t index)
{
    const Zone *zone = zone_find(chooser_item(chooser, index)->label);
    if (zone)
        ((Setup *)screen)->zone = zone;
}

static void choose_zone(Screen *screen, const char *typed)
{
    Arena *arena = arena_new();
    Chooser *chooser = chooser_new((ChooserOptions){.title = "Time zone", .prompt = "type a city"});
    const Strings names = zone_names(arena);
    FOR_EACH (name, &names)
        chooser_add(chooser, (ChooserItem){.label = *name});
    chooser_paste(chooser, typed);
    popup_choose(screen, chooser, take_zone);
    arena_free(arena);
}

static void take_paste(Screen *screen, const char *text)
{
    Setup *setup = (Setup *)screen;
    if (setup->on_zone)
        choose_zone(screen, text);
    else
        text_field_paste(&setup->file, text);
}

static void take_key(Screen *screen, Key key)
{
    Setup *setup = (Setup *)screen;
    if (!setup->on_zone)
        text_field_key(&setup->file, key);
    else if (key_is_text(key))
        choose_zone(screen, key == ' ' ? "" : key_name(setup->arena, key));
}

static void free_setup(Screen *screen)
{
    text_field_done(&((Setup *)screen)->file);
    arena_free(((Setup *)screen)->arena);
}

static const ScreenOps ops = {
    .is_popup = true, .draw = draw, .key = take_key, .paste = take_paste, .free = free_setup};

/* Named after the table, and not yet taken. */
static const char *free_name(Arena *arena, const char *folder, const char *table)
{
    char *stem = arena_copy(arena, table, display_fit(table, strlen(table), LONGEST_STEM));
    for (char *at = stem; *at; at++)
        if (!(*at & 0x80))
            *at = isalnum((unsigned char)*at) ? (char)tolower(*at) : '_';
    const char *name = arena_printf(arena, "%s.yaml", stem);
    for (int number = 2; access(path_beside(arena, folder, name), F_OK) == 0; number++)
        name = arena_printf(arena, "%s-%d.yaml", stem, number);
    return name;
}

void new_monitor_open(App *app, const char *database, const char *table, const char *folder)
{
    Arena *arena = arena_new();
    Setup *setup = ARENA_NEW(arena, Setup);
    *setup = (Setup){.screen = {.ops = &ops, .app = app},
                     .arena = arena,
                     .database = arena_strdup(arena, database),
                     .table = arena_strdup(arena, table),
                     .folder = arena_strdup(arena, folder),
                     .zone = zone_utc()};
    text_field_set(&setup->file, free_name(arena, folder, table));
    screen_open(&setup->screen);
}

static void start(Screen *screen)
{
    Setup *setup = (Setup *)screen;
    Arena *arena = setup->arena;
    const char *path = chosen_path(arena, setup);
    if (monitor_path_obstacle(arena, path)) {
        setup->on_zone = false;
        return;
    }
    const NewMonitor wanted = {.path = path,
                               .database = setup->database,
                               .table = setup->table,
                               .timezone = zone_name(setup->zone)};
    screen_close(screen);
    const char *error = editor_open(arena, screen->app, path, literal_monitor_text(arena, &wanted));
    if (error)
        popup_tell(app_top(screen->app), "Cannot start the monitor", error);
    else
        suggestions_offer(app_top(screen->app));
}

static void change_field(Screen *screen)
{
    ((Setup *)screen)->on_zone = !((Setup *)screen)->on_zone;
}

static bool is_on_zone(const Screen *screen)
{
    return ((const Setup *)screen)->on_zone;
}

static const Action actions[] = {
    {{KEY_ENTER}, "Start the monitor", "start", start, NULL},
    {{' '}, "Choose another time zone", "change zone", NULL, is_on_zone},
    {{KEY_TAB, KEY_SHIFT_TAB, KEY_UP, KEY_DOWN},
     "Go to the other field",
     "next field",
     change_field,
     NULL},
    {{KEY_ESCAPE}, "Go back to the tables", "back", screen_close, NULL},
};

const ActionGroup new_monitor_actions = {"Starting a monitor", &ops, ACTIONS(actions)};
