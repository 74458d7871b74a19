#include "tui/screens/editor/forecasting.h"

#include "core/filter/where.h"
#include "tui/screens/editor/navigating.h"
#include "tui/screens/editor/refreshing.h"
#include "tui/screens/editor/typing.h"
#include "tui/tasks/keys.h"

void forecasting_done(Forecasting *forecasting)
{
    task_free(forecasting->asking);
    task_free(forecasting->answered);
    *forecasting = (Forecasting){0};
}

bool forecasting_is_shown(const Editor *editor)
{
    return editor->selected.kind == ITEM_EXTRACT && !editor_shows_source(editor);
}

static bool is_typing(const Editor *editor, const char *name)
{
    const Entry *entry = editor->typing.entry;
    return entry && entry->field && field_is(entry->field, ITEM_EXTRACT, name);
}

bool forecasting_shows_read(const Editor *editor)
{
    const Extract *extract = editor->analysis->monitor->extract;
    if (editor->typing.entry)
        return !is_typing(editor, "preClean") && !is_typing(editor, "expire");
    return !extract || !(extract->pre_clean || extract->expire) ||
           (extract->query && editor->forecasting.shows_other);
}

static bool has_error(const Analysis *analysis, const char *name)
{
    const Problem *problem = analysis_problem_in(analysis, &analysis->monitor->extract->item,
                                                 field_find(ITEM_EXTRACT, name));
    return problem && problem->diagnostic->level == LEVEL_ERROR;
}

static ForecastQuestion question_of(const Editor *editor)
{
    const Analysis *analysis = editor->analysis;
    if (refresh_obstacle(analysis->job))
        return (ForecastQuestion){0};
    const BoundExtract *extract = analysis->job->extract;
    const DataSource *source = &analysis->monitor->extract->source;
    const bool has_source = extract->source.path || !(source->path || source->name);
    return (ForecastQuestion){
        .query = extract->query && has_source && !has_error(analysis, "query") &&
                 !has_error(analysis, "key"),
        .pre_clean = extract->pre_clean && !has_error(analysis, "preClean"),
        .expire = extract->expire && !has_error(analysis, "expire"),
        .counts_expired = is_typing(editor, "expire") || !extract->pre_clean,
        .counts_first = !forecasting_shows_read(editor),
    };
}

bool forecasting_has_subject(const Editor *editor)
{
    const ForecastQuestion question = question_of(editor);
    if (forecasting_shows_read(editor))
        return question.query;
    return question.counts_expired ? question.expire : question.pre_clean;
}

/* Equal for two questions just when they have the same answer. */
static const char *key_of(Arena *arena, const Job *job, const ForecastQuestion *question)
{
    const BoundExtract *extract = job->extract;
    Strings parts = {0};
    LIST_PUSH(arena, &parts, table_key(arena, job->targets.items));
    LIST_PUSH(arena, &parts, refresh_source(job)->path);
    LIST_PUSH(arena, &parts, question->query ? filter_text(extract->query) : "");
    LIST_PUSH(arena, &parts, question->pre_clean ? filter_text(extract->pre_clean) : "");
    LIST_PUSH(arena, &parts, question->expire ? filter_text(extract->expire) : "");
    FOR_EACH (name, &extract->key)
        LIST_PUSH(arena, &parts, *name ? (*name)->text : "");
    return text_join(arena, &parts, "\x1f");
}

static void ask(Editor *editor)
{
    Forecasting *state = &editor->forecasting;
    task_free(state->asking);
    state->asking = NULL;
    state->is_current = state->was_cancelled = false;
    if (!forecasting_has_subject(editor))
        return;
    state->question = question_of(editor);
    state->asking =
        forecast_start(editor->live.worker, &editor->analysis->snapshot, state->question);
    state->asked_key = key_of(state->asking->arena, editor->analysis->job, &state->question);
    state->is_current = state->answered && text_equal(state->asked_key, state->answered_key);
}

static bool collect(Forecasting *state)
{
    if (!state->asking || !task_is_done(state->asking))
        return false;
    state->was_cancelled = task_was_cancelled(state->asking);
    task_free(state->was_cancelled ? state->asking : state->answered);
    if (!state->was_cancelled) {
        state->answered = state->asking;
        state->answered_key = state->asked_key;
        state->is_current = true;
    }
    state->asking = NULL;
    return true;
}

bool forecasting_settle(Editor *editor)
{
    Forecasting *state = &editor->forecasting;
    if (!forecasting_is_shown(editor)) {
        forecasting_done(state);
        return false;
    }
    const bool has_answer = collect(state);
    /* Going to another field changes no text, but may give the preview a subject. */
    const bool is_due =
        editor->needs_count || (!state->asking && !state->is_current && !state->was_cancelled &&
                                forecasting_has_subject(editor));
    if (is_due)
        ask(editor);
    return has_answer || is_due;
}

const Forecast *forecasting_latest(const Editor *editor, bool *is_current)
{
    const Forecasting *state = &editor->forecasting;
    const bool has_subject = forecasting_has_subject(editor);
    *is_current = has_subject && (state->is_current || state->asking);
    Task *task = *is_current && !state->is_current ? state->asking : state->answered;
    return task ? forecast_so_far(task) : NULL;
}

Sample forecasting_rows(const Editor *editor)
{
    bool is_current;
    const Forecast *forecast = forecasting_latest(editor, &is_current);
    if (!forecast || forecast->error)
        return (Sample){0};
    return forecasting_shows_read(editor) ? forecast->read : forecast->matching;
}

static bool has_query(const Screen *screen)
{
    const Editor *editor = (const Editor *)screen;
    const Extract *extract = editor->analysis->monitor->extract;
    return forecasting_is_shown(editor) && !editor->in_preview && extract && extract->query;
}

static bool can_copy(const Screen *screen)
{
    const Editor *editor = (const Editor *)screen;
    return has_query(screen) && (editor_in_outline(screen) || is_typing(editor, "preClean") ||
                                 is_typing(editor, "query"));
}

/* It stays open, so that the user sees what it deletes and can still revert it. */
static void copy_condition(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    Arena *arena = arena_new();
    const char *condition = filter_where_of(arena, editor->analysis->monitor->extract->query->text);
    if (!condition) {
        app_notify(screen->app, ROLE_WARNING, "The query has no WHERE condition to copy.");
    } else if (is_typing(editor, "preClean") || typing_accept(editor)) {
        if (!editor->typing.entry)
            typing_open(editor, field_find(ITEM_EXTRACT, "preClean"));
        TextField *input = &editor->typing.entry->input;
        text_field_replace(input, (Span){0, input->text.length}, condition);
        typing_paste(editor, "");
    }
    arena_free(arena);
}

static bool has_both(const Screen *screen)
{
    const Extract *extract = ((const Editor *)screen)->analysis->monitor->extract;
    return editor_in_outline(screen) && has_query(screen) &&
           (extract->pre_clean || extract->expire);
}

static void show_other(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    editor->forecasting.shows_other = !editor->forecasting.shows_other;
    editor->rows = (RowsView){0};
}

static bool is_on_refresh(const Screen *screen)
{
    const Editor *editor = (const Editor *)screen;
    return navigating_has_outline(screen) && editor->analysis->monitor->extract &&
           editor->selected.kind == ITEM_EXTRACT;
}

static const Action outline[] = {
    {{'R'}, "Refresh now" GLYPH_ELLIPSIS, "refresh now", refreshing_open, is_on_refresh},
    {{']'}, "Preview the rows to read, or to delete", "other rows", show_other, has_both},
    {{KEY_CTRL('G')},
     "Copy the query's condition to Pre-clean",
     "copy WHERE",
     copy_condition,
     can_copy},
};

const ActionGroup refresh_section_actions = {"Refresh section", &editor_ops, ACTIONS(outline)};
