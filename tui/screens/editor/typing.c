#include "tui/screens/editor/typing.h"

#include "core/base/file.h"
#include "tui/screens/editor/completing.h"

void typing_done(Typing *typing)
{
    entry_free(typing->entry);
    arena_free(typing->arena);
    *typing = (Typing){0};
}

/* A new dataset is most likely in the database that is already in use. */
static void seed(const Editor *editor, Entry *entry)
{
    Arena *arena = entry->arena;
    const Monitor *monitor = entry->base;
    const char *given = editor->trial.inputs.database;
    if (entry->address.kind == ITEM_VARIABLE)
        field_values_add(arena, &entry->seeds, ITEM_VARIABLE, "type", "String");
    if (entry->address.kind != ITEM_DATASET)
        return;
    const Phrase *last = monitor->datasets.count
                             ? monitor->datasets.items[monitor->datasets.count - 1]->source.path
                             : NULL;
    if (last || given)
        field_values_add(arena, &entry->seeds, ITEM_DATASET, "dataSource.path",
                         last ? last->text : path_from(arena, monitor->path, given));
}

static void begin(Editor *editor, Entry *entry)
{
    typing_done(&editor->typing);
    editor->typing.entry = entry;
    editor->in_preview = false;
    if (entry_is_new_item(entry)) {
        editor->selected = entry->address;
        editor->is_stale = true;
        editor_sync(editor);
    }
}

static Entry *new_item_entry(const Editor *editor, Address address, const Field *field)
{
    Entry *entry =
        entry_of_new_item(editor->document.file.path, editor->document.text, address, field);
    seed(editor, entry);
    return entry;
}

void typing_open(Editor *editor, const Field *field)
{
    const Document *document = &editor->document;
    begin(editor, editor_item(editor)
                      ? entry_of_field(document->file.path, document->text, editor->selected, field)
                      : new_item_entry(editor, editor->selected, field));
}

void typing_prompt(Editor *editor)
{
    if (!*entry_text(editor->typing.entry)) {
        editor->typing.listing = LISTING_ALWAYS;
        completing_refresh(editor);
    }
}

void typing_open_new(Editor *editor, Address address)
{
    Entry *entry = new_item_entry(editor, address, form_next_needed(address.kind, NULL, NULL));
    FOR_EACH (seeded, &entry->seeds)
        if (seeded->field == entry->field)
            entry->field = form_next_needed(address.kind, NULL, entry->field);
    begin(editor, entry);
    editor->typing.is_guided = true;
    typing_prompt(editor);
}

void typing_open_source(Editor *editor, size_t offset)
{
    const char *text = editor->document.text;
    Entry *entry = entry_of_file(editor->document.file.path, text);
    text_field_move_to(&entry->input, entry_file_span(entry, text, (Span){offset, offset}).start);
    begin(editor, entry);
}

static const char *describe_change(const Entry *entry)
{
    if (!entry->field)
        return "editing the text";
    if (entry_is_new_item(entry))
        return arena_printf(entry->arena, "adding a %s", item_kind_name(entry->address.kind));
    return arena_printf(entry->arena, "editing %s", entry->field->label);
}

static void carry_trial_over(Editor *editor, const Entry *entry)
{
    const char *value = trial_value(&editor->trial, entry->original);
    if (value && field_is(entry->field, ITEM_VARIABLE, "name")) {
        trial_set_value(&editor->trial, entry->original, NULL);
        trial_set_value(&editor->trial, entry_text(entry), value);
    }
}

static void close_field(Editor *editor)
{
    bool left_a_trace = entry_is_changed(editor->typing.entry) || editor->typing.is_pending;
    typing_done(&editor->typing);
    if (left_a_trace)
        editor_touch(editor);
    editor_sync(editor);
}

bool typing_accept(Editor *editor)
{
    Entry *entry = editor->typing.entry;
    if (!entry)
        return true;
    if (entry_trim(entry))
        editor_touch(editor);
    editor_sync(editor);
    if (editor->typing.refusal) {
        app_notify(editor->screen.app, ROLE_ERROR, "Mend this field first, or revert it with Esc.");
        return false;
    }
    carry_trial_over(editor, entry);
    document_change(&editor->document, editor->analysis->snapshot.text, describe_change(entry),
                    editor->selected);
    close_field(editor);
    return true;
}

/* Goes on to another field of the same item, which stays pending if it still is. */
static bool move_to(Editor *editor, const Field *field)
{
    bool is_guided = editor->typing.is_guided;
    if (editor->typing.is_pending && !editor->typing.refusal)
        begin(editor, new_item_entry(editor, editor->selected, field));
    else if (typing_accept(editor))
        typing_open(editor, field);
    else
        return false;
    editor->typing.is_guided = is_guided;
    return true;
}

static void return_to_bookmark(Editor *editor)
{
    Bookmark bookmark = editor->bookmark;
    editor->bookmark = (Bookmark){0};
    if (!bookmark.field)
        return;
    editor_select(editor, bookmark.address);
    typing_open(editor, bookmark.field);
    TextField *input = &editor->typing.entry->input;
    text_field_move_to(input, MIN(bookmark.cursor, input->text.length));
}

/* In the open field, and not one that a later field would mend. */
static bool has_error(const Editor *editor)
{
    if (editor->typing.entry->field->content == CONTENT_ASSERTION &&
        editor_lacks_thresholds(editor))
        return false;
    const Problem *problem = editor_problem(editor);
    return problem && problem->diagnostic->level == LEVEL_ERROR &&
           *entry_text(editor->typing.entry);
}

/* A rule whose assertion has no condition is asked for when it warns, and then when it fails. */
static const Field *next_threshold(const Editor *editor)
{
    const Typing *typing = &editor->typing;
    const Field *field = typing->entry->field, *warn = field_find(ITEM_RULE, "warn");
    if (field == warn)
        return typing->is_guided && !has_error(editor) ? field_find(ITEM_RULE, "fail") : NULL;
    if (!field || field->content == CONTENT_THRESHOLD || !editor_lacks_thresholds(editor))
        return NULL;
    return field->content == CONTENT_ASSERTION || (typing->is_guided && !has_error(editor)) ? warn
                                                                                            : NULL;
}

static const Field *next_needed(const Editor *editor)
{
    const Typing *typing = &editor->typing;
    const Field *field = typing->entry->field;
    if (!field)
        return NULL;
    if (field->content == CONTENT_ASSERTION && editor_lacking_field(editor))
        return editor_lacking_field(editor);
    if (!typing->is_guided || (typing->is_pending && (field->flags & FIELD_REQUIRED)))
        return NULL;
    if (has_error(editor))
        return NULL;
    return form_next_needed(editor->selected.kind, editor_item(editor), field);
}

/* The start of a metric's name would otherwise be taken for a metric of the user's own. */
static bool is_at_half_a_metric(const Editor *editor)
{
    const Typing *typing = &editor->typing;
    const Rule *rule = (const Rule *)editor_item(editor);
    return completion_popup_is_open(&typing->popup) &&
           typing->entry->field->content == CONTENT_ASSERTION && rule &&
           rule->assertion.metric == &custom_metric &&
           typing->completion.span.start == rule->assertion.name.start;
}

static void accept(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    if (is_at_half_a_metric(editor)) {
        app_notify(screen->app, ROLE_TEXT,
                   "Tab completes it. For a metric of your own, Esc and then Enter.");
        return;
    }
    const Field *next = next_needed(editor);
    next = next ? next : next_threshold(editor);
    if (next && move_to(editor, next))
        typing_prompt(editor);
    else if (!next && typing_accept(editor))
        return_to_bookmark(editor);
}

static void revert(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    const char *typed = editor->analysis->snapshot.text;
    if (!text_equal(typed, editor->document.text)) {
        document_set_aside(&editor->document, typed, describe_change(editor->typing.entry),
                           editor->selected);
        app_notify(screen->app, ROLE_TEXT, "Reverted. U brings back what you typed.");
    }
    close_field(editor);
    return_to_bookmark(editor);
}

static void step(Editor *editor, bool forward, bool wraps)
{
    Arena *arena = arena_new();
    Form form = form_of(arena, editor->selected.kind, editor_item(editor), NULL);
    const Field *current = editor->typing.entry->field, *next = NULL;
    for (size_t i = 0; i < form.count && !next; i++) {
        const Field *field = form.items[forward ? i : form.count - 1 - i];
        if (forward ? field > current : field < current)
            next = field;
    }
    if (!next && wraps)
        next = form.items[forward ? 0 : form.count - 1];
    arena_free(arena);
    if (next)
        move_to(editor, next);
}

static void next_field(Screen *screen)
{
    step((Editor *)screen, true, true);
}

static void previous_field(Screen *screen)
{
    step((Editor *)screen, false, true);
}

void typing_key(Editor *editor, Key key)
{
    Typing *typing = &editor->typing;
    if (!editor->is_stale && completing_key(editor, key))
        return;
    TextResult result = entry_key(typing->entry, key);
    if (result == TEXT_CHANGED) {
        bool is_typing = key_is_text(key) || (key == KEY_BACKSPACE && typing->listing);
        typing->listing = is_typing || !*entry_text(typing->entry) ? LISTING_IF_APT : LISTING_NEVER;
        editor_touch(editor);
    } else if (result == TEXT_MOVED) {
        completing_close(typing);
    } else if (typing->entry->field && (key == KEY_UP || key == KEY_DOWN)) {
        step(editor, key == KEY_DOWN, false);
    }
}

void typing_paste(Editor *editor, const char *text)
{
    entry_paste(editor->typing.entry, text);
    completing_close(&editor->typing);
    editor_touch(editor);
}

static void list_completions(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    editor->typing.listing = LISTING_ALWAYS;
    completing_refresh(editor);
    if (!completion_popup_is_open(&editor->typing.popup) && !editor->typing.awaits_values)
        app_notify(screen->app, ROLE_TEXT, "Nothing to suggest here.");
}

static const Field *open_field(const Screen *screen)
{
    return ((const Editor *)screen)->typing.entry->field;
}

static bool in_form(const Screen *screen)
{
    return open_field(screen);
}

static bool in_choice(const Screen *screen)
{
    return in_form(screen) && open_field(screen)->choices;
}

static bool in_words(const Screen *screen)
{
    return in_form(screen) && open_field(screen)->content != CONTENT_TEXT;
}

static bool in_lines(const Screen *screen)
{
    return !in_form(screen) || field_takes_lines(open_field(screen));
}

static const Action actions[] = {
    {{KEY_LEFT, KEY_RIGHT, ' '}, "Change a choice", "change", NULL, in_choice},
    {{KEY_ENTER}, "Accept the field", "accept", accept, NULL},
    {{KEY_ESCAPE}, "Revert the field", "revert", revert, NULL},
    {{KEY_TAB}, "Go to the next field", "next", next_field, in_form},
    {{KEY_SHIFT_TAB}, "Go to the previous field", NULL, previous_field, in_form},
    {{KEY_UP, KEY_DOWN}, "Go to the line or field above, below", NULL, NULL, NULL},
    {{KEY_CTRL('N')}, "List the completions", "suggest", list_completions, in_words},
    {{KEY_CTRL('J')}, "Start a new line", "new line", NULL, in_lines},
    {{KEY_CTRL('A'), KEY_CTRL('E')}, "Go to the start, the end", NULL, NULL, NULL},
    {{KEY_CTRL('U'), KEY_CTRL('K')}, "Delete to the start, the end", NULL, NULL, NULL},
    {{KEY_CTRL('W')}, "Delete a word", NULL, NULL, NULL},
    {{KEY_CTRL('Y')}, "Put back what was deleted", NULL, NULL, NULL},
    {{KEY_CTRL('_'), KEY_CTRL('^')}, "Undo, redo within the field", NULL, NULL, NULL},
};

const ActionGroup field_actions = {"Field", &editor_ops, ACTIONS(actions), editor_in_field};
