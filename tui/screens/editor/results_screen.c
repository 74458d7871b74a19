#include "tui/screens/editor/results_screen.h"

#include "core/run/rows.h"
#include "tui/screens/editor/failed_rows.h"

#include <stdlib.h>

const Result *results_selected(const Results *results)
{
    return results->has_landed ? &results->run->outcome->results.items[results->list.selected]
                               : NULL;
}

static void take_key(Screen *screen, Key key)
{
    list_key(&((Results *)screen)->list, key);
}

static void cancelled(Screen *screen)
{
    app_notify(screen->app, ROLE_WARNING, "The run was cancelled.");
    screen_close(screen);
}

static bool settle(Screen *screen)
{
    Results *results = (Results *)screen;
    const RunTask *run = results->run;
    if (results->has_landed || !task_is_done(&run->task))
        return false;
    if (task_was_cancelled(&run->task)) {
        cancelled(screen);
        return true;
    }
    const Outcome *outcome = run->outcome;
    results->list.count = outcome->results.count;
    for (size_t i = 0; i < outcome->results.count; i++)
        if (outcome->results.items[i].status <
            outcome->results.items[results->list.selected].status)
            results->list.selected = i;
    results->has_landed = true;
    return true;
}

static void free_results(Screen *screen)
{
    task_free(&((Results *)screen)->run->task);
    free(screen);
}

const ScreenOps results_ops = {
    .draw = results_draw, .key = take_key, .settle = settle, .free = free_results};

void results_open(Editor *editor)
{
    Results *results = HEAP_NEW(Results);
    results->screen = (Screen){.ops = &results_ops, .app = editor->screen.app};
    results->run = run_start(editor->live.worker, &editor->analysis->snapshot);
    screen_open(&results->screen);
}

static bool is_done(const Screen *screen)
{
    return ((const Results *)screen)->has_landed;
}

static bool is_running(const Screen *screen)
{
    return !is_done(screen);
}

static bool has_failed_rows(const Screen *screen)
{
    const Result *result = results_selected((const Results *)screen);
    return result && result->status != STATUS_ERROR && rule_has_failed_rows(result->check->rule);
}

static void show_failed_rows(Screen *screen)
{
    const Results *results = (const Results *)screen;
    const Result *result = results_selected(results);
    const Target *first = results->run->outcome->job->targets.items;
    failed_rows_show(screen->app, &results->run->snapshot, (size_t)(result->target - first),
                     result->check->rule);
}

static void go_to_rule(Screen *screen)
{
    Editor *editor = (Editor *)screen->below;
    const Results *results = (const Results *)screen;
    const Result *result = results_selected(results);
    editor_select(editor, address_of(&result->check->rule->rule->item));
    editor->in_preview = false;
    Targets targets = editor_targets(results->run->task.arena, editor);
    size_t index = (size_t)(result->target - results->run->outcome->job->targets.items);
    editor->table =
        targets.count ? index - analysis_target_index(editor->analysis, targets.items[0]) : 0;
    screen_close(screen);
}

/* The next result, going round, that warns or worse; the selected one if there is no other. */
static size_t next_problem(const Results *results)
{
    const Outcome *outcome = results->run->outcome;
    for (size_t step = 1; step < results->list.count; step++) {
        const size_t index = (results->list.selected + step) % results->list.count;
        if (outcome->results.items[index].status < STATUS_PASS)
            return index;
    }
    return results->list.selected;
}

static bool has_other_problem(const Screen *screen)
{
    const Results *results = (const Results *)screen;
    return is_done(screen) && next_problem(results) != results->list.selected;
}

static void go_to_problem(Screen *screen)
{
    Results *results = (Results *)screen;
    results->list.selected = next_problem(results);
}

static const Action actions[] = {
    {{KEY_UP, KEY_DOWN, 'j', 'k'}, "Select a result", NULL, NULL, is_done},
    {{KEY_ENTER}, "Show the rule's failed rows", "failed rows", show_failed_rows, has_failed_rows},
    {{'n'}, "Go to the next problem", "next problem", go_to_problem, has_other_problem},
    {{'e', KEY_ENTER}, "Go to the rule in the outline", "edit", go_to_rule, is_done},
    {{KEY_ESCAPE, 'q'}, "Back to the editor", "back", screen_close, is_done},
    {{KEY_CTRL('C'), KEY_ESCAPE, 'q'}, "Cancel the run", "cancel", cancelled, is_running},
};

const ActionGroup results_actions = {"Results", &results_ops, ACTIONS(actions)};
