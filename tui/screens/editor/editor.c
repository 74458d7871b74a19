#include "tui/screens/editor/editor.h"

#include "core/run/rows.h"
#include "core/yaml/node.h"
#include "tui/screens/editor/completing.h"
#include "tui/screens/editor/drafts.h"

void editor_touch(Editor *editor)
{
    editor->is_stale = true;
    drafts_note_change(editor);
}

void editor_count_again(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    trial_renew(&editor->trial, 0);
    live_forget_peeks(&editor->live);
    editor->is_stale = true;
}

static Analysis *analyse(Editor *editor)
{
    Typing *typing = &editor->typing;
    Arena *arena = arena_new();
    const char *settled = editor->document.text;
    Edited edited = typing->entry ? entry_splice(arena, typing->entry) : (Edited){settled, NULL};
    const char *text = edited.text ? edited.text : settled;
    Analysis *analysis =
        analysis_new(editor->document.file.path, text, &editor->trial, &editor->connections);
    typing->refusal = edited.text ? NULL : arena_strdup(analysis->arena, edited.refusal);
    typing->is_pending =
        typing->entry && entry_is_new_item(typing->entry) && text_equal(text, settled);
    arena_free(arena);
    return analysis;
}

void editor_adopt(Editor *editor, Analysis *analysis)
{
    analysis_free(editor->analysis);
    editor->analysis = analysis;
    editor->outline = outline_of(analysis->arena, analysis->monitor,
                                 editor->typing.is_pending ? &editor->selected : NULL);
    editor->list.selected = outline_find(&editor->outline, editor->selected);
    if (!editor->typing.entry)
        editor->selected = editor->outline.items[editor->list.selected].address;
}

void editor_sync(Editor *editor)
{
    if (!editor->is_stale)
        return;
    editor->is_stale = false;
    editor->needs_count = editor->needs_values = true;
    double start = monotonic_seconds();
    editor_adopt(editor, analyse(editor));
    app_expect_settling(editor->screen.app, monotonic_seconds() - start);
    completing_refresh(editor);
    connections_sweep(&editor->connections);
}

bool editor_apply(Editor *editor, Edited edited, const char *change)
{
    if (!edited.text) {
        app_notify(editor->screen.app, ROLE_ERROR, "Not done: %s", edited.refusal);
        return false;
    }
    document_change(&editor->document, edited.text, change, editor->selected);
    editor_touch(editor);
    editor_sync(editor);
    return true;
}

void editor_select(Editor *editor, Address address)
{
    editor->list.selected = outline_find(&editor->outline, address);
    editor->selected = editor->outline.items[editor->list.selected].address;
    editor->form_top = 0;
    editor->needs_count = true;
}

const Item *editor_item(const Editor *editor)
{
    const OutlineRow *row = &editor->outline.items[editor->list.selected];
    return address_equal(row->address, editor->selected) ? row->item : NULL;
}

/* A variable is previewed where it is first used. */
static Address previewed_address(const Editor *editor)
{
    const Item *item = editor_item(editor);
    const Phrase *name =
        item && item->kind == ITEM_VARIABLE ? ((const Variable *)item)->name : NULL;
    FOR_EACH (use, &editor->analysis->uses)
        if (name && text_equal(use->name, name->text))
            return address_of(use->place.item);
    return editor->selected;
}

Targets editor_targets(Arena *arena, const Editor *editor)
{
    return analysis_targets(arena, editor->analysis, previewed_address(editor));
}

PreviewSubject editor_subject(const Editor *editor)
{
    Arena *arena = arena_new();
    Targets targets = editor_targets(arena, editor);
    PreviewSubject subject = {.analysis = editor->analysis};
    if (targets.count)
        subject.target = targets.items[editor->table % targets.count];
    arena_free(arena);
    const Item *item = editor_item(editor);
    if (item && item->kind == ITEM_RULE)
        subject.rule = analysis_bound_rule(editor->analysis, item);
    return subject;
}

const Problem *editor_problem(const Editor *editor)
{
    const Analysis *analysis = editor->analysis;
    const Entry *entry = editor->typing.entry;
    const Item *item = editor_item(editor);
    if (editor_shows_source(editor))
        return analysis->problems.items;
    if (!item || editor->typing.refusal)
        return NULL;
    if (!entry)
        return analysis_problem_of(analysis, item);
    const Problem *problem = analysis_problem_in(analysis, item, entry->field);
    bool is_answered =
        problem && (completing_answers(editor, problem) ||
                    (entry->field->content == CONTENT_ASSERTION && editor_lacking_field(editor)));
    return is_answered ? NULL : problem;
}

const Field *editor_lacking_field(const Editor *editor)
{
    const Item *item = editor_item(editor);
    if (!editor->typing.entry || !item || item->kind != ITEM_RULE)
        return NULL;
    const Assertion *assertion = &((const Rule *)item)->assertion;
    const Field *field = form_main_field(ITEM_RULE);
    const Problem *problem = analysis_problem_in(editor->analysis, item, field);
    if (!problem || problem->place.fix.text || !assertion->is_sound || !assertion->metric->needs ||
        problem->place.span.start != assertion->name.start)
        return NULL;
    FOR_EACH (setting, &item->settings)
        if (setting->field->metric_key == assertion->metric->needs)
            return NULL;
    return form_next_needed(ITEM_RULE, item, field);
}

bool editor_lacks_thresholds(const Editor *editor)
{
    const Item *item = editor_item(editor);
    if (!editor->typing.entry || !item || item->kind != ITEM_RULE)
        return false;
    const Assertion *assertion = &((const Rule *)item)->assertion;
    const Problem *problem =
        analysis_problem_in(editor->analysis, item, form_main_field(ITEM_RULE));
    return problem && problem->diagnostic->unfinished && assertion->is_sound &&
           !assertion->condition.is_sound;
}

bool editor_is_saved(const Editor *editor)
{
    const Entry *entry = editor->typing.entry;
    return document_is_saved(&editor->document) && !(entry && entry_is_changed(entry));
}

bool editor_in_outline(const Screen *screen)
{
    return !editor_in_field(screen) && !editor_in_preview(screen);
}

bool editor_in_field(const Screen *screen)
{
    return ((const Editor *)screen)->typing.entry;
}

bool editor_in_preview(const Screen *screen)
{
    return ((const Editor *)screen)->in_preview;
}

bool editor_shows_source(const Editor *editor)
{
    const Entry *entry = editor->typing.entry;
    return entry ? !entry->field : !analysis_has_items(editor->analysis);
}

size_t editor_source_offset(const Editor *editor)
{
    const Problem *problem = editor_problem(editor);
    const Item *item = editor_item(editor);
    if (problem)
        return problem_source_span(editor->analysis, problem).start;
    return item && item->node ? item->node->span.start : 0;
}

bool editor_has_failed_rows(const Screen *screen)
{
    PreviewSubject subject = editor_subject((const Editor *)screen);
    const Check *check =
        subject.target && subject.rule ? target_check(subject.target, subject.rule->number) : NULL;
    return check && !check->error && !subject.target->error && rule_has_failed_rows(subject.rule);
}
