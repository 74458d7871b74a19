#include "tui/screens/browse/folder_view.h"

#include "core/report/diagnostics.h"
#include "core/report/figure.h"
#include "core/value/zone.h"
#include "tui/screens/paths.h"
#include "tui/screens/status.h"
#include "tui/widgets/meter.h"
#include "tui/widgets/paragraph.h"

#include <math.h>

enum { GAP = 2, RULES_WIDTH = 10, LAST_RUN_WIDTH = 18, LABEL_WIDTH = 10, ABOUT_ROWS = 7 };
enum { ROOMY_WIDTH = 70, ROOMY_HEIGHT = 18, WELCOME_HEIGHT = 12 };

static const char *const headings[] = {"Monitors", "Databases", "Folders"};

static const RunRecord *last_run(const FolderEntry *entry)
{
    const RunRecords *runs = entry->standing ? &entry->standing->runs : NULL;
    return runs && runs->count ? &runs->items[runs->count - 1] : NULL;
}

static const char *age_of(Arena *arena, Instant instant)
{
    static const struct {
        Instant length;
        const char *name;
    } units[] = {
        {365 * INSTANT_DAY, "y"}, {INSTANT_DAY, "d"}, {INSTANT_HOUR, "h"}, {INSTANT_MINUTE, "m"}};
    const Instant age = instant_now() - instant;
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (age >= units[i].length)
            return arena_printf(arena, "%s%s ago", text_grouped(arena, age / units[i].length),
                                units[i].name);
    return age > -INSTANT_MINUTE ? "just now" : "";
}

static Pen cut_column(Pen *pen, int width)
{
    return (Pen){.canvas = pen->canvas, .room = rect_cut_right(&pen->room, width)};
}

static void draw_standing(const FolderEntry *entry, Pen pen)
{
    Arena *arena = pen.canvas->arena;
    if (entry->diagnostics.errors) {
        pen_printf(&pen, ROLE_ERROR, GLYPH_ERROR " %s",
                   text_counted(arena, (int64_t)entry->diagnostics.errors, "mistake"));
    } else if (last_run(entry)) {
        const Status status = entry->standing->status;
        pen_printf(&pen, status_role(status), "%s %-6s", status_mark(status), status_name(status));
        pen_text(&pen, ROLE_MUTED, age_of(arena, last_run(entry)->trigger));
    } else if (entry->standing) {
        pen_text(&pen, ROLE_MUTED, "  no runs yet");
    }
}

static void draw_heading(EntryKind kind, Pen pen)
{
    pen_skip(&pen, 1);
    if (kind == ENTRY_MONITOR && pen.room.width >= ROOMY_WIDTH) {
        Pen trend = cut_column(&pen, TREND_LENGTH + 1), standing = cut_column(&pen, LAST_RUN_WIDTH);
        pen_right(&trend, ROLE_MUTED, "score ");
        pen_text(&standing, ROLE_MUTED, "  last run");
    }
    pen_text(&pen, ROLE_HEADING, headings[kind]);
}

static void draw_entry(const FolderEntry *entry, Pen pen, int label_width)
{
    const char *note = entry->note ? entry->note : "";
    if (entry->monitor) {
        const bool roomy = pen.room.width >= ROOMY_WIDTH;
        Pen trend = cut_column(&pen, roomy ? TREND_LENGTH + 1 : 0);
        if (entry->standing)
            meter_sparkline(&trend, ROLE_ACCENT, entry->standing->scores,
                            entry->standing->runs.count, TREND_LENGTH);
        draw_standing(entry, cut_column(&pen, LAST_RUN_WIDTH));
        cut_column(&pen, GAP);
        Pen rules = cut_column(&pen, roomy ? RULES_WIDTH : 0);
        pen_right(
            &rules, ROLE_MUTED,
            text_counted(pen.canvas->arena, (int64_t)entry->monitor->all_rules.count, "rule"));
        note = entry->monitor->name ? entry->monitor->name->text : "";
    }
    pen_skip(&pen, 1);
    pen_column(&pen, ROLE_TEXT, entry->label, *note ? label_width : pen.room.width);
    pen_skip(&pen, GAP);
    if (pen.room.width > 2 * GAP)
        pen_text(&pen, ROLE_MUTED, note);
}

static bool starts_section(const Folder *folder, size_t index)
{
    return !index || folder->entries.items[index].kind != folder->entries.items[index - 1].kind;
}

/* The row of an entry, once each section has a heading and all but the first a gap above it. */
static size_t row_of(const Folder *folder, size_t index)
{
    size_t row = index;
    for (size_t i = 0; i <= index; i++)
        row += starts_section(folder, i) ? 1U + (i > 0) : 0;
    return row;
}

static void draw_list(Folder *folder, ListView *list, Canvas *canvas, Rect area)
{
    const size_t count = folder->entries.count;
    ListView rows = {.selected = row_of(folder, list->selected), .top = list->top};
    rows.top = MIN(rows.top, rows.selected - starts_section(folder, list->selected));
    list_layout(&rows, row_of(folder, count - 1) + 1, area.height);
    *list = (ListView){count, list->selected, rows.top, area.height};

    int label_width = 0;
    FOR_EACH (entry, &folder->entries)
        if (entry->kind != ENTRY_FOLDER)
            label_width = MAX(label_width, text_columns(entry->label));
    for (size_t i = 0, row = 0; i < count; i++, row++) {
        FolderEntry *entry = &folder->entries.items[i];
        if (starts_section(folder, i)) {
            row += i > 0;
            draw_heading(entry->kind, pen_at(canvas, area, (int)row++ - (int)rows.top));
        }
        if (row < rows.top || row >= list_end(&rows))
            continue;
        folder_examine(folder, entry);
        draw_entry(entry, list_row(&rows, canvas, area, row, true),
                   MIN(label_width, area.width / 2));
    }
    scrollbar_draw(canvas, area, rows.top, rows.count);
}

static void draw_fact(Canvas *canvas, Rect *area, const char *label, const char *text)
{
    Pen pen = pen_at(canvas, rect_cut_top(area, 1), 0);
    pen_column(&pen, ROLE_LABEL, label, LABEL_WIDTH);
    pen_text(&pen, ROLE_TEXT, text);
}

static const char *tables_of(Arena *arena, const Monitor *monitor)
{
    Strings datasets = {0};
    FOR_EACH (dataset, &monitor->datasets) {
        Strings tables = {0};
        FOR_EACH (table, &(*dataset)->tables)
            LIST_PUSH(arena, &tables, (*table)->text);
        const Phrase *source =
            (*dataset)->source.path ? (*dataset)->source.path : (*dataset)->source.name;
        LIST_PUSH(arena, &datasets,
                  arena_printf(arena, "%s%s%s", text_join(arena, &tables, ", "),
                               source ? " in " : "", source ? source->text : ""));
    }
    return text_join(arena, &datasets, "; ");
}

static const char *first_mistake(Arena *arena, const Diagnostics *diagnostics)
{
    const Locations locations = diagnostics_locate(arena, diagnostics, 0);
    const Located *first = locations.items;
    while (first->diagnostic->level != LEVEL_ERROR)
        first++;
    const char *message = first->diagnostic->message;
    return first->source ? arena_printf(arena, "line %zu: %s", first->position.line, message)
                         : message;
}

static void draw_about_monitor(const FolderEntry *entry, Canvas *canvas, Rect area)
{
    Arena *arena = canvas->arena;
    const Monitor *monitor = entry->monitor;
    if (entry->diagnostics.errors)
        paragraph_draw_marked(canvas, &area, ROLE_ERROR, GLYPH_FAIL,
                              first_mistake(arena, &entry->diagnostics));
    if (monitor->datasets.count)
        draw_fact(canvas, &area, "Checks", tables_of(arena, monitor));
    if (monitor->datasets.count == 1 && monitor->datasets.items[0]->filter)
        draw_fact(canvas, &area, "Where", monitor->datasets.items[0]->filter->text);
    const RunRecord *run = last_run(entry);
    if (run) {
        const char *score =
            isnan(run->score) ? "" : arena_printf(arena, ", score %.0f", floor(run->score));
        draw_fact(canvas, &area, "Last run",
                  arena_printf(arena, "%s%s, for %s", run->status, score,
                               figure_instant(arena, run->trigger, zone_utc())));
    }
    if (monitor->description)
        paragraph_draw(canvas, &area, ROLE_MUTED, monitor->description->text);
}

static void draw_about(const FolderEntry *entry, Canvas *canvas, Rect area)
{
    if (entry->monitor) {
        draw_about_monitor(entry, canvas, area);
        return;
    }
    draw_fact(canvas, &area, "Path", path_as_shown(canvas->arena, entry->path));
    paragraph_draw(canvas, &area, ROLE_MUTED,
                   entry->kind == ENTRY_DATABASE
                       ? "Enter shows its tables. Choose one there to start a monitor."
                       : "Enter shows the monitors and databases in it.");
}

static void draw_step(Canvas *canvas, Rect *area, const char *key, const char *text)
{
    Rect rest = *area;
    Pen pen = pen_at(canvas, rect_cut_left(&rest, LABEL_WIDTH + 2 * GAP), 0);
    pen_text(&pen, ROLE_KEY, key);
    paragraph_draw(canvas, &rest, ROLE_TEXT, text);
    rect_cut_top(area, rest.y - area->y);
}

/* Cuts off `area` what it uses. */
static void draw_welcome(const Folder *folder, Canvas *canvas, Rect *area)
{
    Rect text = rect_inset(*area, 1, 0);
    if (folder->error)
        paragraph_draw_marked(canvas, &text, ROLE_ERROR, GLYPH_FAIL, folder->error);
    else
        paragraph_draw(canvas, &text, ROLE_HEADING, "There are no monitors here yet.");
    if (area->height >= WELCOME_HEIGHT || !folder->entries.count) {
        paragraph_draw(
            canvas, &text, ROLE_MUTED,
            "A monitor is a file of rules that a table in an SQLite database must meet.");
        rect_cut_top(&text, 1);
        draw_step(canvas, &text, "n", "starts one, from a database's tables");
        draw_step(canvas, &text, "o", "opens a monitor, database or folder elsewhere");
        draw_step(canvas, &text, "dqmon demo",
                  "in the shell, makes a sample shop to try things on");
    }
    rect_cut_top(area, text.y - area->y + 1);
}

void folder_draw(Folder *folder, ListView *list, Canvas *canvas, Rect area)
{
    const size_t count = folder->entries.count;
    Rect about = {0};
    if (count) {
        list->selected = MIN(list->selected, count - 1);
        about = rect_cut_bottom(&area, area.height >= ROOMY_HEIGHT ? ABOUT_ROWS : 1);
        area.height++;
        about = canvas_box(canvas, about, ROLE_BORDER, folder->entries.items[list->selected].label);
    }
    Rect inside = canvas_box(canvas, area, ROLE_FOCUS, NULL);
    if (!count || folder->entries.items[0].kind != ENTRY_MONITOR)
        draw_welcome(folder, canvas, &inside);
    if (count) {
        draw_list(folder, list, canvas, inside);
        draw_about(&folder->entries.items[list->selected], canvas, rect_inset(about, 1, 0));
    }
}
