/* The ways from the outline and from the results to a rule's history. */
#include "tui/screens/editor/results_screen.h"
#include "tui/screens/trend.h"

static const Check *selected_check(PreviewSubject subject)
{
    return subject.target && subject.rule && !subject.rule->error
               ? target_check(subject.target, subject.rule->number)
               : NULL;
}

static bool is_on_rule(const Screen *screen)
{
    return editor_in_outline(screen) && selected_check(editor_subject((const Editor *)screen));
}

static void show_for_rule(Screen *screen)
{
    const PreviewSubject subject = editor_subject((Editor *)screen);
    trend_open(screen->app, &subject.analysis->snapshot, subject.analysis->job, subject.target,
               subject.rule);
}

static const Action in_outline[] = {
    {{'H'}, "Chart the rule's history", "history", show_for_rule, is_on_rule},
};

const ActionGroup rule_history_actions = {"Outline", &editor_ops, ACTIONS(in_outline)};

static bool is_on_result(const Screen *screen)
{
    return results_selected((const Results *)screen) != NULL;
}

static void show_for_result(Screen *screen)
{
    const Results *results = (const Results *)screen;
    const Result *result = results_selected(results);
    trend_open(screen->app, &results->run->snapshot, results->run->outcome->job, result->target,
               result->check->rule);
}

static const Action in_results[] = {
    {{'H'}, "Chart the rule's history", "history", show_for_result, is_on_result},
};

const ActionGroup result_history_actions = {"Results", &results_ops, ACTIONS(in_results)};
