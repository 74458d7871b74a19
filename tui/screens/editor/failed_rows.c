#include "tui/screens/editor/failed_rows.h"

#include "tui/screens/action.h"
#include "tui/tasks/run_task.h"
#include "tui/widgets/paragraph.h"
#include "tui/widgets/rows_view.h"

#include <stdlib.h>

enum { MOST_ROWS = 1000 };

typedef struct FailedRowsScreen {
    Screen screen;
    FailedRowsTask *task;
    const char *name;
    RowsView view;
} FailedRowsScreen;

static void draw(Screen *screen, Canvas *canvas, Rect frame)
{
    FailedRowsScreen *shown = (FailedRowsScreen *)screen;
    const FailedRowsTask *task = shown->task;
    Arena *arena = canvas->arena;
    Rect inside = canvas_box(canvas, frame, ROLE_FOCUS,
                             arena_printf(arena, "Failed rows of %s", shown->name));
    Rect head = rect_inset(inside, 1, 0);
    if (!task_is_done(&task->task)) {
        paragraph_draw(canvas, &head, ROLE_MUTED, "Looking for them" GLYPH_ELLIPSIS);
    } else if (task->error) {
        paragraph_draw_marked(canvas, &head, ROLE_ERROR, GLYPH_FAIL, task->error);
    } else if (!task->total) {
        paragraph_draw(canvas, &head, ROLE_PASS, "No row breaks this rule.");
    } else {
        paragraph_draw(canvas, &head, ROLE_STRONG, text_counted(arena, task->total, "failed row"));
        rect_cut_top(&inside, 2);
        rows_view_draw(&shown->view, canvas, inside, &task->rows, true);
        canvas_box_note(canvas, rect_row(frame, frame.height - 1), ROLE_MUTED,
                        rows_view_position(arena, &shown->view, &task->rows, task->total));
    }
}

static void take_key(Screen *screen, Key key)
{
    FailedRowsScreen *shown = (FailedRowsScreen *)screen;
    if (task_is_done(&shown->task->task))
        rows_view_key(&shown->view, &shown->task->rows, key);
}

static void free_screen(Screen *screen)
{
    task_free(&((FailedRowsScreen *)screen)->task->task);
    free(screen);
}

static const ScreenOps ops = {.draw = draw, .key = take_key, .free = free_screen};

void failed_rows_show(App *app, const MonitorSnapshot *snapshot, size_t target,
                      const BoundRule *rule)
{
    FailedRowsScreen *shown = HEAP_NEW(FailedRowsScreen);
    shown->screen = (Screen){.ops = &ops, .app = app};
    shown->task = failed_rows_start(app_worker(app), snapshot, target, rule->number, MOST_ROWS);
    shown->name = arena_strdup(shown->task->task.arena, rule->name);
    screen_open(&shown->screen);
}

static void go_back(Screen *screen)
{
    if (!rows_view_close_record(&((FailedRowsScreen *)screen)->view))
        screen_close(screen);
}

static const Action actions[] = {
    {{KEY_ESCAPE, 'q'}, "Go back", "back", go_back, NULL},
    {{KEY_ENTER}, "Show one row in full, or all again", "one row", NULL, NULL},
    {{KEY_LEFT, KEY_RIGHT, 'h', 'l'}, "Scroll through the columns", "columns", NULL, NULL},
    {{KEY_UP, KEY_DOWN, 'j', 'k'}, "Scroll through the rows", "rows", NULL, NULL},
};

const ActionGroup failed_rows_actions = {"Failed rows", &ops, ACTIONS(actions)};
