#include "tui/screens/action.h"

/* Each group is defined beside the functions that it runs. */
#define GROUPS(ROW)              \
    ROW(fix_actions)             \
    ROW(completion_actions)      \
    ROW(refresh_section_actions) \
    ROW(outline_actions)         \
    ROW(adding_actions)          \
    ROW(suggesting_actions)      \
    ROW(trying_actions)          \
    ROW(rule_history_actions)    \
    ROW(finding_actions)         \
    ROW(item_actions)            \
    ROW(handing_actions)         \
    ROW(file_actions)            \
    ROW(field_actions)           \
    ROW(preview_actions)         \
    ROW(trial_actions)           \
    ROW(results_actions)         \
    ROW(result_history_actions)  \
    ROW(failed_rows_actions)     \
    ROW(refreshing_actions)      \
    ROW(suggestion_actions)      \
    ROW(question_actions)        \
    ROW(chooser_actions)         \
    ROW(theme_picker_actions)    \
    ROW(new_monitor_actions)     \
    ROW(home_actions)            \
    ROW(home_exits)              \
    ROW(database_actions)        \
    ROW(database_exits)          \
    ROW(trend_actions)           \
    ROW(help_actions)            \
    ROW(editor_actions)          \
    ROW(anywhere_actions)        \
    ROW(leaving_actions)

#define DECLARE(group) extern const ActionGroup group;
#define POINT_AT(group) &(group),

GROUPS(DECLARE)

const ActionGroup *const action_table[] = {GROUPS(POINT_AT) NULL};
