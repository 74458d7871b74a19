#include "tui/screens/browse/database.h"

#include "tui/screens/action.h"
#include "tui/screens/browse/new_monitor.h"
#include "tui/screens/key_help.h"
#include "tui/screens/popups.h"
#include "tui/tasks/browse_task.h"
#include "tui/widgets/grid.h"
#include "tui/widgets/paragraph.h"

enum { NARROWEST_LIST = 24, TYPE_WIDTH = 15, KIND_WIDTH = 9 };

/* Reading holds a lock, which a slow view must not keep from a loader while the user looks on. */
static const double LONGEST_GLANCE = 12;

typedef enum Pane { PANE_TABLES, PANE_COLUMNS, PANE_ROWS, PANE_COUNT } Pane;

typedef struct Browser {
    Screen screen;
    Arena *arena;
    const char *path, *folder;
    TablesTask *listing;
    GlanceTask *look; /* of the table that was selected when the screen last settled, or NULL */
    double look_deadline;
    Pane focus;
    ListView tables, columns;
    Grid grid;
} Browser;

static const TableNames *known_tables(const Browser *browser)
{
    static const TableNames none;
    return task_is_done(&browser->listing->task) ? &browser->listing->tables : &none;
}

static const TableName *selected_table(const Browser *browser)
{
    const TableNames *tables = known_tables(browser);
    return tables->count ? &tables->items[MIN(browser->tables.selected, tables->count - 1)] : NULL;
}

static GlanceTask *current_look(const Browser *browser)
{
    const TableName *table = selected_table(browser);
    return table && browser->look && text_equal(browser->look->table, table->name) ? browser->look
                                                                                   : NULL;
}

static const Glance *current_glance(const Browser *browser)
{
    const GlanceTask *look = current_look(browser);
    return look && task_is_done(&look->task) ? &look->glance : NULL;
}

static const char *kind_name(TableKind kind)
{
    return kind == TABLE_VIEW ? "view" : kind == TABLE_VIRTUAL ? "virtual" : "";
}

static void draw_tables(Browser *browser, Canvas *canvas, Rect area)
{
    const TableNames *tables = known_tables(browser);
    ListView *list = &browser->tables;
    list_layout(list, tables->count, area.height);
    for (size_t i = list->top; i < list_end(list); i++) {
        Pen pen = list_row(list, canvas, area, i, browser->focus == PANE_TABLES);
        const char *kind = kind_name(tables->items[i].kind);
        pen_right(&pen, ROLE_MUTED, *kind ? arena_printf(canvas->arena, " %s ", kind) : " ");
        pen_text(&pen, ROLE_TEXT, tables->items[i].name);
    }
    scrollbar_draw(canvas, area, list->top, list->count);
}

static const char *traits_of(Arena *arena, const Column *column)
{
    Strings traits = {0};
    if (column->key_position)
        LIST_PUSH(arena, &traits, "key");
    if (column->not_null)
        LIST_PUSH(arena, &traits, "not null");
    if (column->indexed && !column->key_position)
        LIST_PUSH(arena, &traits, "indexed");
    if (column->generated)
        LIST_PUSH(arena, &traits, "generated");
    return text_join(arena, &traits, ", ");
}

static void draw_columns(Browser *browser, Canvas *canvas, Rect area)
{
    GlanceTask *look = current_look(browser);
    const ColumnList *columns = look ? glance_task_columns(look) : NULL;
    if (!columns)
        return;
    int name_width = 0, type_width = 0;
    FOR_EACH (column, columns) {
        name_width = MAX(name_width, text_columns(column->name));
        type_width = MAX(type_width, text_columns(column->type));
    }
    ListView *list = &browser->columns;
    list_layout(list, columns->count, area.height);
    for (size_t i = list->top; i < list_end(list); i++) {
        const Column *column = &columns->items[i];
        Pen pen = browser->focus == PANE_COLUMNS
                      ? list_row(list, canvas, area, i, true)
                      : pen_at(canvas, rect_inset(area, 1, 0), (int)(i - list->top));
        pen_column(&pen, ROLE_TEXT, column->name, MIN(name_width, area.width / 2));
        pen_skip(&pen, 2);
        pen_column(&pen, ROLE_FUNCTION, column->type, MIN(type_width, TYPE_WIDTH));
        pen_skip(&pen, 2);
        pen_text(&pen, ROLE_MUTED, traits_of(canvas->arena, column));
    }
    scrollbar_draw(canvas, area, list->top, list->count);
}

static void draw_rows(Browser *browser, Canvas *canvas, Rect area)
{
    const Glance *glance = current_glance(browser);
    Rect text = rect_inset(area, 1, 0);
    if (!glance) {
        paragraph_draw(canvas, &text, ROLE_MUTED, "Reading" GLYPH_ELLIPSIS);
    } else if (glance->error && task_was_cancelled(&browser->look->task)) {
        paragraph_draw(
            canvas, &text, ROLE_MUTED,
            "Stopped before the first rows came. A monitor can be started all the same.");
    } else if (glance->error) {
        paragraph_draw_marked(canvas, &text, ROLE_ERROR, GLYPH_FAIL, glance->error);
    } else {
        grid_draw(&browser->grid, canvas, area, &glance->sample, browser->focus == PANE_ROWS);
        rect_cut_top(&text, 1);
        scrollbar_draw(canvas, rect_inset(text, -1, 0), browser->grid.rows.top,
                       glance->sample.rows.count);
        paragraph_draw(canvas, &text, ROLE_MUTED, glance->rows ? "" : "It has no rows.");
    }
}

static const char *rows_title(Arena *arena, const Glance *glance)
{
    if (!glance || glance->error)
        return "Rows";
    const char *rows = text_counted(arena, glance->rows, "row");
    if (glance->exact && glance->rows <= GLANCE_ROWS)
        return rows;
    return arena_printf(arena, "First %d of %s%s", GLANCE_ROWS, rows,
                        glance->exact ? "" : " or more");
}

static void draw_panes(Browser *browser, Canvas *canvas, Rect area)
{
    int list_width = NARROWEST_LIST;
    FOR_EACH (table, known_tables(browser))
        list_width = MAX(list_width, text_columns(table->name) + KIND_WIDTH + 3);
    list_width = MIN(list_width, area.width * 2 / 5);
    const int upper = area.height * 3 / 5;
    /* Neighbours share an edge. */
    const Rect frames[PANE_COUNT] = {
        {area.x, area.y, list_width, upper},
        {area.x + list_width - 1, area.y, area.width - list_width + 1, upper},
        {area.x, area.y + upper - 1, area.width, area.height - upper + 1},
    };
    const char *const titles[PANE_COUNT] = {
        text_counted(canvas->arena, (int64_t)known_tables(browser)->count, "table"),
        arena_printf(canvas->arena, "Columns of %s", selected_table(browser)->name),
        rows_title(canvas->arena, current_glance(browser)),
    };
    for (Pane pane = PANE_TABLES; pane < PANE_COUNT; pane++)
        canvas_box(canvas, frames[pane], ROLE_BORDER, titles[pane]);
    canvas_box(canvas, frames[browser->focus], ROLE_FOCUS, titles[browser->focus]);
    draw_tables(browser, canvas, rect_inset(frames[PANE_TABLES], 1, 1));
    draw_columns(browser, canvas, rect_inset(frames[PANE_COLUMNS], 1, 1));
    draw_rows(browser, canvas, rect_inset(frames[PANE_ROWS], 1, 1));
}

static void draw(Screen *screen, Canvas *canvas, Rect area)
{
    Browser *browser = (Browser *)screen;
    if (selected_table(browser)) {
        draw_panes(browser, canvas, area);
        return;
    }
    Rect text = rect_inset(canvas_box(canvas, area, ROLE_FOCUS, "Tables"), 2, 1);
    if (!task_is_done(&browser->listing->task))
        paragraph_draw(canvas, &text, ROLE_MUTED,
                       "Reading" GLYPH_ELLIPSIS " If another program is writing to the database, "
                       "this waits for it.");
    else if (browser->listing->error)
        paragraph_draw_marked(canvas, &text, ROLE_ERROR, GLYPH_FAIL, browser->listing->error);
    else if (!browser->listing->tables.count)
        paragraph_draw(canvas, &text, ROLE_TEXT, "This database has no tables yet.");
}

static void draw_title(Screen *screen, Pen *pen)
{
    const Browser *browser = (Browser *)screen;
    if (selected_table(browser) && pen->room.width > text_columns(browser->path) + 30)
        pen_right(pen, ROLE_MUTED, "choose a table to monitor");
    pen_text(pen, ROLE_STRONG, browser->path);
}

static void drop_look(Browser *browser)
{
    task_free(browser->look ? &browser->look->task : NULL);
    browser->look = NULL;
}

static bool settle(Screen *screen)
{
    Browser *browser = (Browser *)screen;
    const TableName *table = selected_table(browser);
    if (table && !current_look(browser) && app_top(screen->app) == screen) {
        drop_look(browser);
        browser->look = glance_task_start(app_worker(screen->app), browser->path, table->name);
        browser->look_deadline = monotonic_seconds() + LONGEST_GLANCE;
        browser->columns = (ListView){0};
        browser->grid = (Grid){0};
    }
    if (browser->look && !task_is_done(&browser->look->task)) {
        const double left = browser->look_deadline - monotonic_seconds();
        if (left > 0)
            app_settle_within(screen->app, left);
        else
            task_cancel(&browser->look->task);
    }
    return browser->look != NULL;
}

static void take_key(Screen *screen, Key key)
{
    Browser *browser = (Browser *)screen;
    const Glance *glance = current_glance(browser);
    browser->tables.count = known_tables(browser)->count;
    if (browser->focus == PANE_TABLES && list_key(&browser->tables, key))
        return;
    if (browser->focus == PANE_COLUMNS && list_key(&browser->columns, key))
        return;
    if (glance)
        grid_key(&browser->grid, &glance->sample, key);
}

static void free_browser(Screen *screen)
{
    Browser *browser = (Browser *)screen;
    drop_look(browser);
    task_free(&browser->listing->task);
    arena_free(browser->arena);
}

static const ScreenOps ops = {
    .title = draw_title, .draw = draw, .key = take_key, .settle = settle, .free = free_browser};

void database_open(App *app, const char *path, const char *folder)
{
    Arena *arena = arena_new();
    Browser *browser = ARENA_NEW(arena, Browser);
    *browser = (Browser){.screen = {.ops = &ops, .app = app},
                         .arena = arena,
                         .path = arena_strdup(arena, path),
                         .folder = arena_strdup(arena, folder),
                         .listing = tables_task_start(app_worker(app), path)};
    screen_open(&browser->screen);
}

static bool has_table(const Screen *screen)
{
    return selected_table((const Browser *)screen) != NULL;
}

static void start_monitor(Screen *screen)
{
    Browser *browser = (Browser *)screen;
    /* The worker is about to be needed by the editor. */
    if (!current_glance(browser))
        drop_look(browser);
    new_monitor_open(screen->app, browser->path, selected_table(browser)->name, browser->folder);
}

static void next_pane(Screen *screen)
{
    ((Browser *)screen)->focus = (((Browser *)screen)->focus + 1) % PANE_COUNT;
}

static void previous_pane(Screen *screen)
{
    ((Browser *)screen)->focus = (((Browser *)screen)->focus + PANE_COUNT - 1) % PANE_COUNT;
}

static void go_to_table(Screen *screen, Chooser *chooser, size_t index)
{
    (void)chooser;
    ((Browser *)screen)->tables.selected = index;
    ((Browser *)screen)->focus = PANE_TABLES;
}

static void search(Screen *screen)
{
    Chooser *chooser = chooser_new((ChooserOptions){.title = "Find a table"});
    FOR_EACH (table, known_tables((Browser *)screen))
        chooser_add(chooser, (ChooserItem){.label = table->name, .detail = kind_name(table->kind)});
    popup_choose(screen, chooser, go_to_table);
}

static void reload(Screen *screen)
{
    Browser *browser = (Browser *)screen;
    drop_look(browser);
    task_free(&browser->listing->task);
    browser->listing = tables_task_start(app_worker(screen->app), browser->path);
}

static const Action actions[] = {
    {{KEY_ENTER, 'n'}, "Start a monitor for the table", "monitor it", start_monitor, has_table},
    {{KEY_TAB}, "Go to the next pane", "next pane", next_pane, has_table},
    {{KEY_SHIFT_TAB}, "Go to the previous pane", NULL, previous_pane, has_table},
    {{'/'}, "Find a table", "find", search, has_table},
    {{KEY_LEFT, KEY_RIGHT, 'h', 'l'}, "Scroll the rows sideways", "scroll", NULL, has_table},
    {{'r'}, "Read the database again", "read again", reload, NULL},
};

const ActionGroup database_actions = {"Tables of a database", &ops, ACTIONS(actions)};

static const Action ways_out[] = {
    {{KEY_ESCAPE}, "Go back", "back", screen_close, screen_has_below},
    {{'q'}, "Quit", "quit", screen_quit, NULL},
    {{'?'}, "Help", "help", help_open, NULL},
};

const ActionGroup database_exits = {"Tables of a database", &ops, ACTIONS(ways_out),
                                    .pinned = true};
