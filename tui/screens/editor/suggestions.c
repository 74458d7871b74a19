#include "tui/screens/editor/suggestions.h"

#include "core/suggest/writing.h"
#include "tui/screens/editor/editor.h"
#include "tui/screens/editor/navigating.h"
#include "tui/screens/popups.h"
#include "tui/tasks/suggest_task.h"
#include "tui/widgets/meter.h"
#include "tui/widgets/paragraph.h"

#include <stdlib.h>

enum { WIDTH = 110, WAITING_WIDTH = 64, WAITING_HEIGHT = 7, REASON_ROWS = 3, BORDERS = 3 };
enum { NARROWEST_MARGIN = 3 };

typedef struct Checklist {
    Screen screen;
    SuggestTask *task;
    const char *table;
    Address dataset;
    bool *ticked; /* one for each rule; NULL until they are there */
    ListView list;
} Checklist;

static const Suggestions *offered(const Checklist *checklist)
{
    return &checklist->task->advice.rules;
}

static Suggestions ticked_rules(Arena *arena, const Checklist *checklist)
{
    Suggestions rules = {0};
    for (size_t i = 0; i < offered(checklist)->count; i++)
        if (checklist->ticked[i])
            LIST_PUSH(arena, &rules, offered(checklist)->items[i]);
    return rules;
}

/* "min 0  max 500": the keys that say what the assertion does not. */
static void draw_keys(Pen *pen, const Suggestion *rule)
{
    FOR_EACH (key, &rule->keys) {
        const Field *field = key->field;
        if (field->metric_key == METRIC_KEY_MISSING || field->kind == FIELD_CHOICE ||
            text_equal(field->key, "name"))
            continue;
        const Strings *texts = &key->texts;
        Strings shown = {0};
        for (size_t i = 0; i < texts->count; i += field->kind == FIELD_PAIRS ? 2 : 1)
            LIST_PUSH(pen->canvas->arena, &shown, texts->items[i]);
        pen_printf(pen, ROLE_MUTED, "  %s %s", field->key,
                   text_join(pen->canvas->arena, &shown, ", "));
    }
}

static void draw_rules(Checklist *checklist, Canvas *canvas, Rect area)
{
    ListView *list = &checklist->list;
    list_layout(list, offered(checklist)->count, area.height);
    for (size_t i = list->top; i < list_end(list); i++) {
        const Suggestion *rule = &offered(checklist)->items[i];
        const bool is_ticked = checklist->ticked[i];
        Pen pen = list_row(list, canvas, area, i, true);
        pen_text(&pen, is_ticked ? ROLE_PASS : ROLE_MUTED,
                 is_ticked ? "[" GLYPH_PASS "] " : "[ ] ");
        pen_text(&pen, is_ticked ? ROLE_TEXT : ROLE_MUTED, rule->assertion);
        draw_keys(&pen, rule);
    }
    scrollbar_draw(canvas, area, list->top, list->count);
}

static void draw_waiting(const Checklist *checklist, Canvas *canvas, Rect area, const char *title)
{
    const Rect frame = rect_centre(area, WAITING_WIDTH, WAITING_HEIGHT);
    const Rect inside = rect_inset(canvas_popup(canvas, frame, title), 2, 1);
    Pen pen = pen_at(canvas, inside, 0);
    pen_text(&pen, ROLE_TEXT,
             "Reading the table" GLYPH_ELLIPSIS " Esc goes on without suggestions.");
    pen = pen_at(canvas, inside, 2);
    meter_progress(&pen, task_progress(&checklist->task->task), inside.width);
}

static void draw(Screen *screen, Canvas *canvas, Rect area)
{
    Checklist *checklist = (Checklist *)screen;
    Arena *arena = canvas->arena;
    const char *title = arena_printf(arena, "Suggested rules for %s", checklist->table);
    if (!checklist->ticked) {
        draw_waiting(checklist, canvas, area, title);
        return;
    }
    const Suggestions *rules = offered(checklist);
    const int height = (int)rules->count + REASON_ROWS + BORDERS;
    /* A row or two of the panes behind would show as mere debris. */
    const Rect frame = rect_centre(
        area, WIDTH, area.height - height < 2 * NARROWEST_MARGIN ? area.height : height);
    Rect inside = canvas_popup(canvas, frame, title);
    canvas_box_note(canvas, rect_row(frame, 0), ROLE_TEXT,
                    arena_printf(arena, "%zu of %zu ticked", ticked_rules(arena, checklist).count,
                                 rules->count));
    Rect below = rect_inset(rect_cut_bottom(&inside, REASON_ROWS), 1, 0);
    Pen line = pen_at(canvas, rect_cut_bottom(&inside, 1), 0);
    pen_repeat(&line, ROLE_BORDER, GLYPH_RULE, inside.width);
    draw_rules(checklist, canvas, inside);
    paragraph_draw(canvas, &below, ROLE_TEXT, rules->items[checklist->list.selected].reason);
    paragraph_draw(canvas, &below, ROLE_MUTED,
                   text_join(arena, &checklist->task->advice.remarks, " "));
}

static void stop(Screen *screen)
{
    app_notify(screen->app, ROLE_TEXT,
               "No rules were added. S suggests them again, a adds your own.");
    screen_close(screen);
}

static bool settle(Screen *screen)
{
    Checklist *checklist = (Checklist *)screen;
    Task *task = &checklist->task->task;
    if (checklist->ticked || !task_is_done(task) || app_top(screen->app) != screen)
        return false;
    const Advice *advice = &checklist->task->advice;
    if (task_was_cancelled(task)) {
        stop(screen);
    } else if (advice->error) {
        screen_close(screen);
        popup_tell(app_top(screen->app), "Cannot suggest rules", advice->error);
    } else if (!advice->rules.count) {
        app_notify(screen->app, ROLE_TEXT, "Nothing more to suggest for %s.", checklist->table);
        screen_close(screen);
    } else {
        checklist->ticked = ARENA_ARRAY(task->arena, bool, advice->rules.count);
        checklist->list.count = advice->rules.count;
        for (size_t i = 0; i < advice->rules.count; i++)
            checklist->ticked[i] = true;
    }
    return true;
}

static void take_key(Screen *screen, Key key)
{
    list_key(&((Checklist *)screen)->list, key);
}

static void free_checklist(Screen *screen)
{
    task_free(&((Checklist *)screen)->task->task);
    free(screen);
}

static const ScreenOps ops = {
    .is_popup = true, .draw = draw, .key = take_key, .settle = settle, .free = free_checklist};

static bool has_table(const Screen *screen)
{
    return screen->ops == &editor_ops && editor_subject((const Editor *)screen).target;
}

void suggestions_offer(Screen *screen)
{
    if (!has_table(screen))
        return;
    const PreviewSubject subject = editor_subject((Editor *)screen);
    Checklist *checklist = HEAP_NEW(Checklist);
    checklist->screen = (Screen){.ops = &ops, .app = screen->app};
    checklist->task = suggest_start(app_worker(screen->app), &subject.analysis->snapshot,
                                    analysis_target_index(subject.analysis, subject.target));
    checklist->table = arena_strdup(checklist->task->task.arena, subject.target->name);
    checklist->dataset = address_of(&subject.target->dataset->item);
    screen_open(&checklist->screen);
}

static void add_ticked(Screen *screen)
{
    Checklist *checklist = (Checklist *)screen;
    Editor *editor = (Editor *)screen->below;
    Arena *arena = checklist->task->task.arena;
    const Suggestions rules = ticked_rules(arena, checklist);
    editor_sync(editor);
    const Item *dataset = address_find(editor->analysis->monitor, checklist->dataset);
    if (!rules.count || !dataset) {
        stop(screen);
        return;
    }
    const char *count = text_counted(arena, (int64_t)rules.count, "suggested rule");
    if (editor_apply(editor, suggestions_add(arena, (const Dataset *)dataset, &rules),
                     arena_printf(arena, "adding %s", count)))
        app_notify(screen->app, ROLE_TEXT, "Added %s. u undoes it.", count);
    screen_close(screen);
}

static void add_and_press(Screen *screen, Key key)
{
    Screen *editor = screen->below;
    add_ticked(screen);
    actions_dispatch(editor, key);
}

static void add_and_run(Screen *screen)
{
    add_and_press(screen, KEY_CTRL('R'));
}

static void add_and_save(Screen *screen)
{
    add_and_press(screen, KEY_CTRL('S'));
}

static void toggle(Screen *screen)
{
    Checklist *checklist = (Checklist *)screen;
    checklist->ticked[checklist->list.selected] ^= true;
}

static void toggle_all(Screen *screen)
{
    Checklist *checklist = (Checklist *)screen;
    bool all = true;
    for (size_t i = 0; i < checklist->list.count; i++)
        all &= checklist->ticked[i];
    for (size_t i = 0; i < checklist->list.count; i++)
        checklist->ticked[i] = !all;
}

static bool has_rules(const Screen *screen)
{
    return ((const Checklist *)screen)->ticked;
}

static const Action actions[] = {
    {{KEY_UP, KEY_DOWN, 'j', 'k'}, "Select a rule, and see its reason", NULL, NULL, has_rules},
    {{KEY_ENTER}, "Add the ticked rules", "add ticked", add_ticked, has_rules},
    {{' '}, "Tick or untick the rule", "tick", toggle, has_rules},
    {{'a'}, "Tick all the rules, or none", "all/none", toggle_all, has_rules},
    {{KEY_CTRL('R')}, "Add the ticked rules and run", NULL, add_and_run, has_rules},
    {{KEY_CTRL('S'), KEY_F2}, "Add the ticked rules and save", NULL, add_and_save, has_rules},
    {{KEY_ESCAPE, KEY_CTRL('C'), 'q'}, "Go on without suggestions", "skip", stop, NULL},
};

const ActionGroup suggestion_actions = {"Suggested rules", &ops, ACTIONS(actions)};

static const Action in_outline[] = {
    {{'S'},
     "Suggest rules that the table does not have yet",
     "suggest",
     suggestions_offer,
     has_table},
};

const ActionGroup suggesting_actions = {"Outline", &editor_ops, ACTIONS(in_outline),
                                        navigating_has_outline};
