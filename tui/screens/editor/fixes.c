#include "tui/screens/editor/fixes.h"

#include "tui/screens/editor/completing.h"
#include "tui/screens/editor/typing.h"

#include <string.h>

static bool has_fix(const Screen *screen)
{
    const Editor *editor = (const Editor *)screen;
    const Problem *problem = editor_problem(editor);
    if (!problem || editor->in_preview)
        return false;
    const Entry *entry = editor->typing.entry;
    if (entry && entry->field && problem->place.fix.text)
        return true;
    return job_remedy(editor->analysis->job, problem->diagnostic) ||
           (problem->diagnostic->fix.text && !(entry && entry->field));
}

static Edited fixed_file(Arena *arena, const Editor *editor)
{
    const Analysis *analysis = editor->analysis;
    const Diagnostic *diagnostic = editor_problem(editor)->diagnostic;
    const Amendments *remedy = job_remedy(analysis->job, diagnostic);
    return remedy ? edit_amend(arena, analysis->monitor, remedy)
                  : edit_fix(arena, analysis->monitor, diagnostic);
}

/* A fix within the open field, or the whole text, is typed into it. Any other closes the field. */
static void apply_fix(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    Entry *entry = editor->typing.entry;
    const Place *place = &editor_problem(editor)->place;
    Arena *arena = arena_new();
    if (entry && entry->field && place->fix.text) {
        Span span = form_span(arena, place, place->fix.span, entry_text(entry));
        text_field_replace(&entry->input, span, place->fix.text);
    } else {
        Edited edited = fixed_file(arena, editor);
        if (entry && !entry->field && edited.text)
            entry_replace_file(entry, edited.text);
        else if (typing_accept(editor))
            editor_apply(editor, edited, "a fix");
    }
    completing_close(&editor->typing);
    editor_touch(editor);
    arena_free(arena);
}

static const char *undeclared_name(const Editor *editor)
{
    const Problem *problem = editor_problem(editor);
    if (!problem || editor->in_preview || editor_shows_source(editor))
        return NULL;
    return problem_undeclared_name(editor->analysis, problem);
}

static bool can_declare(const Screen *screen)
{
    return undeclared_name((const Editor *)screen);
}

/* Only where the chooser starts. */
static VariableType likely_type(const char *name, const Place *use)
{
    static const char *const dated[] = {"date", "time", "day", "since", "until", "_ts", "_dt"};
    const Field *field = use->field;
    if (field->content == CONTENT_NUMBER || field->content == CONTENT_THRESHOLD ||
        field->content == CONTENT_ASSERTION)
        return VARIABLE_NUMBER;
    for (size_t i = 0; i < COUNT_OF(dated); i++)
        if (strcasestr(name, dated[i]) && !strcasestr(name, "days"))
            return VARIABLE_DATE;
    bool is_quoted = use->span.start > 0 && use->value->text[use->span.start - 1] == '\'';
    return field_is_sql(field) && !is_quoted ? VARIABLE_NUMBER : VARIABLE_STRING;
}

static void declare(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    Arena *arena = arena_new();
    const char *name = arena_strdup(arena, undeclared_name(editor));
    FieldValues values = {0};
    field_values_add(arena, &values, ITEM_VARIABLE, "name", name);
    field_values_add(arena, &values, ITEM_VARIABLE, "type",
                     variable_type_names[likely_type(name, &editor_problem(editor)->place)]);
    const Entry *entry = editor->typing.entry;
    Bookmark bookmark = {editor->selected, entry ? entry->field : NULL,
                         entry ? entry->input.cursor : 0};
    typing_accept(editor);

    const Monitor *monitor = editor->analysis->monitor;
    Address address = {.kind = ITEM_VARIABLE};
    address.index = address_list_length(monitor, address);
    if (editor_apply(editor, edit_add(arena, &monitor->item, ITEM_VARIABLE, address.index, &values),
                     arena_printf(arena, "declaring %s", name))) {
        editor_select(editor, address);
        typing_open(editor, field_find(ITEM_VARIABLE, "type"));
        editor->typing.is_guided = true;
        editor->bookmark = bookmark;
    }
    arena_free(arena);
}

static bool has_old_data(const Screen *screen)
{
    return ((const Editor *)screen)->has_old_data;
}

static void try_newest(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    const Analysis *analysis = editor->analysis;
    trial_set_trigger(&editor->trial,
                      instant_text(analysis->arena, editor->newest, analysis->job->scope.zone));
    editor->has_old_data = false;
    editor->is_stale = true;
    app_notify(screen->app, ROLE_TEXT,
               "This trigger time is not saved. In the outline, t changes it.");
}

static bool has_deleting_fix(const Screen *screen)
{
    if (!has_fix(screen))
        return false;
    const Editor *editor = (const Editor *)screen;
    const Amendments *remedy =
        job_remedy(editor->analysis->job, editor_problem(editor)->diagnostic);
    return remedy && remedy->count == 1 && !remedy->items[0].field;
}

static bool has_mending_fix(const Screen *screen)
{
    return has_fix(screen) && !has_deleting_fix(screen);
}

const char *fixes_offer(Arena *arena, const Editor *editor)
{
    const char *name = undeclared_name(editor);
    if (!has_fix(&editor->screen))
        return name ? arena_printf(arena, "Ctrl-X: declare %s", name) : NULL;
    if (has_deleting_fix(&editor->screen))
        return "Ctrl-X: delete it";
    return name ? arena_printf(arena, "Ctrl-X: fix   Ctrl-O: declare %s", name) : "Ctrl-X: fix";
}

static const Action actions[] = {
    {{KEY_CTRL('X')}, "Apply the offered fix", "fix", apply_fix, has_mending_fix},
    {{KEY_CTRL('X')}, "Delete what is not used", "delete it", apply_fix, has_deleting_fix},
    {{KEY_CTRL('X'), KEY_CTRL('O')}, "Declare the variable", "declare", declare, can_declare},
    {{KEY_CTRL('X'), KEY_CTRL('G')},
     "Try the time of the newest data",
     "try that time",
     try_newest,
     has_old_data},
};

const ActionGroup fix_actions = {"Offers", &editor_ops, ACTIONS(actions)};
