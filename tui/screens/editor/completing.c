#include "tui/screens/editor/completing.h"

#include "core/base/file.h"
#include "tui/screens/editor/typing.h"

/* The database of a dataset that has no table yet, and so no target. */
static const char *path_of_new_dataset(Arena *arena, const Editor *editor)
{
    const Dataset *dataset = (const Dataset *)editor_item(editor);
    const char *path = dataset && dataset->source.path ? dataset->source.path->text : NULL;
    FOR_EACH (seed, &editor->typing.entry->seeds)
        if (!dataset && seed->field->content == CONTENT_PATH)
            path = seed->texts.items[0];
    if (editor->trial.inputs.database || !path)
        return editor->trial.inputs.database;
    return path_beside(arena, editor->document.file.path, path);
}

static Catalog *catalog_of_field(Arena *arena, Editor *editor, const Target *target)
{
    const Job *job = editor->analysis->job;
    const Field *field = editor->typing.entry->field;
    Database database = target ? target->database : (Database){0};
    if (field_is(field, ITEM_EXTRACT, "query") && job->extract && job->extract->source.path)
        database = job->extract->source;
    else if (!target && field->item == ITEM_DATASET)
        database.path = path_of_new_dataset(arena, editor);
    const char *error;
    Connection *connection = database.path ? connections_get(&editor->connections, arena, &database,
                                                             job->scope.zone, &error)
                                           : NULL;
    return connection ? connection_catalog(connection) : NULL;
}

static Completion complete(Arena *arena, Editor *editor)
{
    const Entry *entry = editor->typing.entry;
    PreviewSubject subject = editor_subject(editor);
    CompletionContext context = {
        .analysis = editor->analysis,
        .field = entry->field,
        .text = entry_text(entry),
        .cursor = entry->input.cursor,
        .item = editor_item(editor),
        .target = subject.target,
        .catalog = catalog_of_field(arena, editor, subject.target),
    };
    Completion completion = completions_for(arena, &context);
    if (!completion.column || !subject.target || !subject.target->table)
        return completion;
    const Peek *peek = live_peek(&editor->live, &subject, completion.table, completion.column);
    editor->typing.awaits_values = !peek;
    if (!peek)
        return completion;
    CommonValues common = peek->commonest;
    common.column = completion.column;
    context.common = &common;
    return completions_for(arena, &context);
}

/* Between the words of SQL, a list of every column and keyword would only be in the way. So
 * would one for a word that is whole. */
static bool is_apt(const Typing *typing)
{
    const Completion *completion = &typing->completion;
    const Candidate *first = completion->candidates.items;
    size_t length = completion->span.end - completion->span.start;
    if (length == 0)
        return !field_is_sql(typing->entry->field) || first->kind <= CANDIDATE_VARIABLE;
    const char *word = entry_text(typing->entry) + completion->span.start;
    FOR_EACH (candidate, &completion->candidates)
        if (text_is_name(word, length, candidate->text))
            return false;
    return typing->listing == LISTING_IF_APT;
}

static Role role_of(const Candidate *candidate)
{
    static const Role roles[] = {
        [CANDIDATE_VALUE] = ROLE_STRING,      [CANDIDATE_TIME] = ROLE_VARIABLE,
        [CANDIDATE_VARIABLE] = ROLE_VARIABLE, [CANDIDATE_COLUMN] = ROLE_TEXT,
        [CANDIDATE_TABLE] = ROLE_TEXT,        [CANDIDATE_KEYWORD] = ROLE_KEYWORD,
        [CANDIDATE_FUNCTION] = ROLE_FUNCTION,
    };
    return roles[candidate->kind];
}

static void hide(Typing *typing)
{
    completion_popup_show(&typing->popup, NULL, 0);
    typing->awaits_values = false;
}

void completing_close(Typing *typing)
{
    hide(typing);
    typing->listing = LISTING_NEVER;
}

void completing_refresh(Editor *editor)
{
    Typing *typing = &editor->typing;
    hide(typing);
    if (typing->listing == LISTING_NEVER || !typing->entry->field)
        return;
    arena_free(typing->arena);
    Arena *arena = typing->arena = arena_new();
    typing->completion = complete(arena, editor);
    size_t count = typing->completion.candidates.count;
    if (!count || (typing->listing != LISTING_ALWAYS && !is_apt(typing)))
        return;
    PopupItem *items = ARENA_ARRAY(arena, PopupItem, count);
    for (size_t i = 0; i < count; i++) {
        const Candidate *candidate = &typing->completion.candidates.items[i];
        items[i] = (PopupItem){candidate->label, candidate->detail, role_of(candidate)};
    }
    completion_popup_show(&typing->popup, items, count);
}

bool completing_settle(Editor *editor)
{
    Typing *typing = &editor->typing;
    if (!typing->awaits_values || typing->popup.chosen)
        return false;
    completing_refresh(editor);
    return !typing->awaits_values;
}

bool completing_answers(const Editor *editor, const Problem *problem)
{
    const Typing *typing = &editor->typing;
    if (!completion_popup_is_open(&typing->popup))
        return false;
    Arena *arena = arena_new();
    Span span = form_span(arena, &problem->place, problem->place.span, entry_text(typing->entry));
    arena_free(arena);
    Span word = typing->completion.span;
    return problem->diagnostic->unfinished || (span.start <= word.end && word.start <= span.end);
}

bool completing_key(Editor *editor, Key key)
{
    Typing *typing = &editor->typing;
    if (!completion_popup_is_open(&typing->popup))
        return false;
    PopupResult result = completion_popup_key(&typing->popup, key);
    if (result == POPUP_TAKEN) {
        const Candidate *taken = &typing->completion.candidates.items[typing->popup.list.selected];
        text_field_replace(&typing->entry->input, typing->completion.span, taken->text);
        typing->listing = LISTING_AT_NEW_WORD;
        editor_touch(editor);
    } else if (!completion_popup_is_open(&typing->popup)) {
        completing_close(typing);
    }
    return result != POPUP_IGNORED;
}

static bool is_listing(const Screen *screen)
{
    return completion_popup_is_open(&((const Editor *)screen)->typing.popup);
}

static bool has_chosen(const Screen *screen)
{
    return ((const Editor *)screen)->typing.popup.chosen;
}

/* A list that opened with the field does not take an Esc of its own. */
static bool list_takes_escape(const Screen *screen)
{
    return has_chosen(screen) || entry_is_changed(((const Editor *)screen)->typing.entry);
}

static const Action actions[] = {
    {{KEY_UP, KEY_DOWN}, "Choose a completion", "choose", NULL, NULL},
    {{KEY_ENTER}, "Take the one that the arrows chose", "take", NULL, has_chosen},
    {{KEY_TAB}, "Take the chosen one, or the first", "complete", NULL, NULL},
    {{KEY_ESCAPE}, "Close the completions", "close", NULL, list_takes_escape},
};

const ActionGroup completion_actions = {"Completions", &editor_ops, ACTIONS(actions), is_listing};
