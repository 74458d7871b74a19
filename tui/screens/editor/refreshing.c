#include "tui/screens/editor/refreshing.h"

#include "tui/screens/editor/navigating.h"
#include "tui/screens/editor/trial_form.h"

#include <stdlib.h>

const Sample *refreshing_rows(const Refreshing *refreshing)
{
    const Refresh *refresh = refreshing->task->refresh;
    return refreshing->shows_read ? &refresh->read : &refresh->deleted;
}

static void take_key(Screen *screen, Key key)
{
    Refreshing *refreshing = (Refreshing *)screen;
    if (refreshing->has_landed)
        rows_view_key(&refreshing->rows, refreshing_rows(refreshing), key);
}

static void start(Refreshing *refreshing, RefreshTask *task)
{
    if (refreshing->task)
        task_free(&refreshing->task->task);
    *refreshing = (Refreshing){refreshing->screen, task, .has_landed = false};
}

static void rehearse(Refreshing *refreshing, bool is_forced)
{
    start(refreshing, refresh_rehearse(app_worker(refreshing->screen.app),
                                       &refreshing->task->snapshot, is_forced));
}

static bool settle(Screen *screen)
{
    Refreshing *refreshing = (Refreshing *)screen;
    const RefreshTask *task = refreshing->task;
    if (refreshing->has_landed || !task_is_done(&task->task))
        return false;
    refreshing->has_landed = true;
    refreshing->shows_read = !task->refresh->deleted.rows.count;
    if (!task->options.is_dry)
        ((Editor *)screen->below)->is_stale = true;
    return true;
}

static void free_screen(Screen *screen)
{
    task_free(&((Refreshing *)screen)->task->task);
    free(screen);
}

static const ScreenOps ops = {
    .draw = refreshing_draw, .key = take_key, .settle = settle, .free = free_screen};

/* An error that a run would go on after stops a refresh too, if it is the extract's. */
static const Problem *first_to_stop_refresh(const Analysis *analysis)
{
    FOR_EACH (problem, &analysis->problems)
        if (problem->stops_run || (problem->diagnostic->level == LEVEL_ERROR &&
                                   problem->place.item == &analysis->monitor->extract->item))
            return problem;
    return NULL;
}

void refreshing_open(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    App *app = screen->app;
    editor->is_stale |= trial_renew(&editor->trial, 0);
    editor_sync(editor);
    const Analysis *analysis = editor->analysis;
    const Problem *problem = first_to_stop_refresh(analysis);
    if (editor->trial.inputs.trigger_time) {
        app_notify(app, ROLE_WARNING, "No refresh under a trial trigger time. t clears it.");
    } else if (problem) {
        navigating_show(editor, problem);
        app_notify(app, ROLE_ERROR, "Not refreshed: this error has to be mended first.");
    } else if (analysis_missing_value(analysis)) {
        trial_form_ask(editor, refreshing_open);
    } else if (refresh_obstacle(analysis->job)) {
        app_notify(app, ROLE_WARNING, "Not refreshed: %s.", refresh_obstacle(analysis->job));
    } else {
        Refreshing *refreshing = HEAP_NEW(Refreshing);
        refreshing->screen = (Screen){.ops = &ops, .app = app};
        start(refreshing, refresh_rehearse(app_worker(app), &analysis->snapshot, false));
        screen_open(&refreshing->screen);
    }
}

static bool has_landed(const Screen *screen)
{
    return ((const Refreshing *)screen)->has_landed;
}

static bool ended_in(const Screen *screen, RefreshEnd end)
{
    return has_landed(screen) && ((const Refreshing *)screen)->task->refresh->end == end;
}

static bool is_possible(const Screen *screen)
{
    return ended_in(screen, REFRESH_POSSIBLE);
}

static bool is_refused(const Screen *screen)
{
    return ended_in(screen, REFRESH_REFUSED);
}

static bool may_be_retried(const Screen *screen)
{
    return has_landed(screen) && !is_possible(screen) && !ended_in(screen, REFRESH_APPLIED);
}

static bool is_writing(const Screen *screen)
{
    return !has_landed(screen) && !((const Refreshing *)screen)->task->options.is_dry;
}

static bool is_not_writing(const Screen *screen)
{
    return !is_writing(screen);
}

static bool has_both_samples(const Screen *screen)
{
    const Refresh *refresh =
        has_landed(screen) ? ((const Refreshing *)screen)->task->refresh : NULL;
    return refresh && refresh->read.rows.count && refresh->deleted.rows.count;
}

static void carry_out(Screen *screen)
{
    Refreshing *refreshing = (Refreshing *)screen;
    start(refreshing, refresh_carry_out(app_worker(screen->app), refreshing->task));
}

static void force(Screen *screen)
{
    rehearse((Refreshing *)screen, true);
}

static void retry(Screen *screen)
{
    rehearse((Refreshing *)screen, false);
}

static void show_other(Screen *screen)
{
    Refreshing *refreshing = (Refreshing *)screen;
    refreshing->shows_read = !refreshing->shows_read;
    refreshing->rows = (RowsView){0};
}

static void go_back(Screen *screen)
{
    if (!rows_view_close_record(&((Refreshing *)screen)->rows))
        screen_close(screen);
}

/* The screen stays, to say whether that came in time. */
static void stop(Screen *screen)
{
    task_cancel(&((Refreshing *)screen)->task->task);
}

static void hold_back(Screen *screen)
{
    app_notify(screen->app, ROLE_WARNING, "The table is being refreshed. Esc stops that.");
}

static const Action actions[] = {
    {{'y'}, "Carry out the refresh", "refresh", carry_out, is_possible},
    {{'F'}, "Overrule the objections, and ask again", "force", force, is_refused},
    {{'r'}, "Try the dry run again", "try again", retry, may_be_retried},
    {{KEY_ESCAPE, 'n', 'q'}, "Back to the editor", "back", go_back, is_not_writing},
    {{KEY_ESCAPE, KEY_CTRL('C')}, "Stop, and roll back", "stop", stop, is_writing},
    {{KEY_CTRL('Q'), KEY_CTRL('R'), KEY_CTRL('P'), KEY_CTRL('Z')},
     "Have no effect while it writes",
     NULL,
     hold_back,
     is_writing},
    {{KEY_TAB, ']'},
     "Show the rows to read, or to delete",
     "other rows",
     show_other,
     has_both_samples},
    {{KEY_UP, KEY_DOWN, KEY_LEFT, KEY_RIGHT},
     "Scroll through the rows",
     "scroll",
     NULL,
     has_landed},
};

const ActionGroup refreshing_actions = {"Refresh now", &ops, ACTIONS(actions)};
