/* The editor as a screen. */
#include "tui/screens/editor/open.h"

#include "tui/screens/editor/completing.h"
#include "tui/screens/editor/drafts.h"
#include "tui/screens/editor/figures.h"
#include "tui/screens/editor/items.h"
#include "tui/screens/editor/navigating.h"
#include "tui/screens/editor/panes.h"
#include "tui/screens/editor/saving.h"
#include "tui/screens/editor/typing.h"

#include <math.h>
#include <stdlib.h>

/* How far "now" may fall behind the clock before the previews are moved on. */
enum { NOW_SLACK_SECONDS = 60 };

/* Plain typing is left to pile up, and is analysed once. Any other key may depend on it. */
static void before_key(Screen *screen, Key key)
{
    Editor *editor = (Editor *)screen;
    if (editor_in_field(screen) && (key_is_text(key) || key == KEY_BACKSPACE))
        return;
    if (editor_in_outline(screen) && trial_renew(&editor->trial, NOW_SLACK_SECONDS))
        editor->is_stale = true;
    if (editor_in_outline(screen) && connections_saw_change(&editor->connections)) {
        live_forget(&editor->live);
        editor->is_stale = true;
    }
    editor_sync(editor);
}

static void take_key(Screen *screen, Key key)
{
    Editor *editor = (Editor *)screen;
    if (editor_in_field(screen))
        typing_key(editor, key);
    else if (editor_in_preview(screen))
        figures_key(editor, key);
    else
        navigating_key(editor, key);
}

static void take_paste(Screen *screen, const char *text)
{
    if (editor_in_field(screen))
        typing_paste((Editor *)screen, text);
    else
        app_notify(screen->app, ROLE_TEXT, "Nothing was pasted: open a field first.");
}

static bool settle(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    bool changed = editor->is_stale || editor->needs_count;
    editor_sync(editor);
    changed |= figures_settle(editor);
    changed |= completing_settle(editor);
    changed |= drafts_settle(editor);
    return changed;
}

static void free_editor(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    drafts_flush(screen);
    typing_done(&editor->typing);
    forecasting_done(&editor->forecasting);
    live_done(&editor->live);
    analysis_free(editor->analysis);
    connections_done(&editor->connections);
    trial_done(&editor->trial);
    document_done(&editor->document);
    free(editor);
}

const ScreenOps editor_ops = {
    .title = panes_title,
    .draw = panes_draw,
    .before_key = before_key,
    .key = take_key,
    .paste = take_paste,
    .settle = settle,
    .leave = saving_leave,
    .pause = drafts_flush,
    .unpause = editor_count_again,
    .free = free_editor,
};

static void warn_of_undeclared_values(Editor *editor)
{
    FOR_EACH (given, &editor->trial.inputs.assignments)
        if (!scope_find(&editor->analysis->job->scope, given->name->text))
            app_notify(editor->screen.app, ROLE_WARNING,
                       "A value was given for %s, but no variable has that name.",
                       given->name->text);
}

const char *editor_open(Arena *arena, App *app, const char *path, const char *text)
{
    Editor *editor = HEAP_NEW(Editor);
    Diagnostics diagnostics = {.arena = arena};
    if (!document_open(&editor->document, path, &diagnostics)) {
        document_done(&editor->document);
        free(editor);
        return diagnostics_first_error(&diagnostics, 0);
    }
    editor->screen = (Screen){.ops = &editor_ops, .app = app};
    editor->live.worker = app_worker(app);
    editor->selected = (Address){.kind = ITEM_DATASET};
    trial_init(&editor->trial, &app_options(app)->inputs);
    if (text) {
        document_change(&editor->document, text, "starting the monitor", editor->selected);
        drafts_note_change(editor);
    }

    /* The first frame does not wait for any database. */
    editor_adopt(editor, analysis_new(path, editor->document.text, &editor->trial, NULL));
    editor->is_stale = true;
    app_expect_settling(app, INFINITY);
    screen_open(&editor->screen);
    warn_of_undeclared_values(editor);
    if (!drafts_offer(editor) && text_is_blank(editor->document.text))
        items_add_dataset(&editor->screen);
    return NULL;
}
