/* The editor's actions that work from anywhere, and those that open other screens. */

#include "tui/screens/editor/failed_rows.h"
#include "tui/screens/editor/navigating.h"
#include "tui/screens/editor/results_screen.h"
#include "tui/screens/editor/saving.h"
#include "tui/screens/editor/trial_form.h"
#include "tui/screens/editor/typing.h"
#include "tui/screens/key_help.h"

static const Problem *first_to_stop_run(const Analysis *analysis)
{
    FOR_EACH (problem, &analysis->problems)
        if (problem->stops_run)
            return problem;
    return NULL;
}

static bool has_checks(const Job *job)
{
    FOR_EACH (target, &job->targets)
        if (target->checks.count)
            return true;
    return false;
}

static void run(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    App *app = screen->app;
    while (app_top(app) != screen)
        screen_close(app_top(app));
    if (!typing_accept(editor))
        return;
    editor->bookmark = (Bookmark){0};
    editor_count_again(screen);
    editor_sync(editor);

    const Analysis *analysis = editor->analysis;
    const Problem *problem = first_to_stop_run(analysis);
    if (problem) {
        navigating_show(editor, problem);
        app_notify(app, ROLE_ERROR, "Not run: this error has to be mended first.");
    } else if (!has_checks(analysis->job)) {
        app_notify(app, ROLE_WARNING, "There is no rule to run. a adds one.");
    } else if (analysis_missing_value(analysis)) {
        trial_form_ask(editor, run);
    } else {
        results_open(editor);
    }
}

static const Action anywhere[] = {
    {{KEY_CTRL('R')}, "Run the monitor", "run", run, NULL},
    {{KEY_CTRL('S'), KEY_F2}, "Save", "save", saving_save, NULL},
};

const ActionGroup editor_actions = {"Anywhere", &editor_ops, ACTIONS(anywhere), .reaches_up = true,
                                    .pinned = true};

static void show_failed_rows(Screen *screen)
{
    PreviewSubject subject = editor_subject((Editor *)screen);
    failed_rows_show(screen->app, &subject.analysis->snapshot,
                     analysis_target_index(subject.analysis, subject.target), subject.rule);
}

static const Action trying[] = {
    {{'t'}, "Set trial values and the trigger time", "trial", trial_form_open, NULL},
    {{'F'}, "Show the rule's failed rows", "failed rows", show_failed_rows, editor_has_failed_rows},
};

const ActionGroup trying_actions = {"Outline", &editor_ops, ACTIONS(trying),
                                    navigating_has_outline};

static const Action leaving[] = {
    {{'?'}, "Help", "help", help_open, NULL},
    {{'q'}, "Quit", "quit", screen_quit, NULL},
    {{KEY_ESCAPE}, "Close the monitor", NULL, screen_leave, screen_has_below},
};

const ActionGroup leaving_actions = {"Outline", &editor_ops, ACTIONS(leaving), editor_in_outline,
                                     .pinned = true};
