#include "tui/screens/editor/notes.h"

#include "core/report/figure.h"
#include "core/template/placeholder.h"
#include "tui/screens/editor/fixes.h"
#include "tui/screens/status.h"
#include "tui/widgets/paragraph.h"

enum { MOST_PROBLEMS = 3, MOST_USES = 8, RESOLVED_ROWS = 3 };

typedef struct NoteWriter {
    Arena *arena;
    const Editor *editor;
    const Item *item;
    Notes notes;
} NoteWriter;

static void add(NoteWriter *writer, Role role, const char *mark, const char *text)
{
    LIST_PUSH(writer->arena, &writer->notes, (Note){role, mark, text, 0});
}

Role problem_role(const Problem *problem)
{
    return problem->diagnostic->level == LEVEL_ERROR ? ROLE_ERROR : ROLE_WARNING;
}

bool problem_is_calm(const Editor *editor, const Problem *problem)
{
    const Entry *entry = editor->typing.entry;
    return entry && entry->field && (problem->diagnostic->unfinished || !*entry_text(entry));
}

static void add_problem(NoteWriter *writer, const Problem *problem)
{
    const Editor *editor = writer->editor;
    const char *message = problem->diagnostic->message;
    bool is_error = problem->diagnostic->level == LEVEL_ERROR;
    if (editor_shows_source(editor))
        message = arena_printf(writer->arena, "line %zu: %s",
                               source_position(editor->analysis->monitor->source,
                                               problem_source_span(editor->analysis, problem).start)
                                   .line,
                               message);
    if (problem_is_calm(editor, problem))
        add(writer, ROLE_MUTED, GLYPH_ELLIPSIS, message);
    else
        add(writer, problem_role(problem), is_error ? GLYPH_FAIL : GLYPH_WARN, message);
}

static void add_remedy(NoteWriter *writer, const Problem *problem)
{
    const Editor *editor = writer->editor;
    const char *offer = fixes_offer(writer->arena, editor);
    const Field *field = problem->place.field;
    if (offer)
        add(writer, ROLE_KEY, " ", offer);
    else if (editor_shows_source(editor) && !editor->typing.entry)
        add(writer, ROLE_KEY, " ", "Enter: mend it here   e: in $EDITOR");
    else if (!editor->typing.entry && problem->diagnostic->level == LEVEL_ERROR && !field)
        add(writer, ROLE_KEY, " ", "E: edit the file as text");
}

static void add_problems(NoteWriter *writer)
{
    const Editor *editor = writer->editor;
    const Problem *first = editor_problem(editor);
    if (editor->typing.refusal)
        add(writer, ROLE_ERROR, GLYPH_FAIL, editor->typing.refusal);
    if (!first)
        return;
    add_problem(writer, first);
    add_remedy(writer, first);
    if (editor->typing.entry || editor_shows_source(editor))
        return;
    size_t shown = 1;
    FOR_EACH (problem, &editor->analysis->problems)
        if (problem->place.item == writer->item &&
            !text_equal(problem->diagnostic->message, first->diagnostic->message) &&
            shown++ < MOST_PROBLEMS)
            add_problem(writer, problem);
}

static void add_verdict(NoteWriter *writer)
{
    const Editor *editor = writer->editor;
    const Live *live = &editor->live;
    Arena *arena = writer->arena;
    PreviewSubject subject = editor_subject(editor);
    if (!subject.target)
        return;
    if (editor->measures_stand_in) {
        size_t target = analysis_target_index(editor->analysis, subject.target);
        const LiveValue *value =
            live->measuring ? NULL : values_at(live->measured, target, subject.rule->number);
        if (value && *value->figure)
            add(writer, ROLE_STRONG, GLYPH_BULLET,
                arena_printf(arena, "The value is now %s", value->figure));
        return;
    }
    const LiveValue *value = live_value(live, editor->analysis->job, subject.target, subject.rule);
    if (!((const Rule *)writer->item)->enabled.index)
        add(writer, ROLE_MUTED, NULL, "Disabled. In the outline, Space enables it.");
    else if (subject.rule->error && !analysis_problem_of(editor->analysis, writer->item))
        add(writer, ROLE_MUTED, GLYPH_DOT,
            arena_printf(arena, "not measured: %s", subject.rule->error));
    else if (!value && live->measuring && !task_is_done(live->measuring) && !subject.rule->error)
        add(writer, ROLE_MUTED, GLYPH_DOT, "measuring" GLYPH_ELLIPSIS);
    if (!value || (value->status == STATUS_ERROR && editor_problem(editor)))
        return;
    const char *said = status_name(value->status);
    if (*value->figure)
        said = arena_printf(arena, "%s: the value is %s", said, value->figure);
    if (value->note)
        said = arena_printf(arena, "%s%s %s", said, *value->figure ? ";" : ":", value->note);
    add(writer, status_role(value->status), status_mark(value->status), said);
    if (value->status <= STATUS_WARN && !editor->typing.entry &&
        editor_has_failed_rows(&editor->screen))
        add(writer, ROLE_KEY, " ", "F: show the failed rows");
}

static void add_uses(NoteWriter *writer, const char *name)
{
    Arena *arena = writer->arena;
    Strings places = {0};
    const Item *last = NULL;
    size_t count = 0;
    FOR_EACH (use, &writer->editor->analysis->uses) {
        const Item *item = use->place.item;
        if (!text_equal(use->name, name) || item == last)
            continue;
        last = item;
        if (count++ < MOST_USES)
            LIST_PUSH(
                arena, &places,
                arena_printf(arena, "%s (%s)", outline_label(arena, item), use->place.field->key));
    }
    if (count > MOST_USES)
        LIST_PUSH(arena, &places, arena_printf(arena, "and %zu more", count - MOST_USES));
    add(writer, count ? ROLE_TEXT : ROLE_MUTED, NULL,
        count ? arena_printf(arena, "Used in %s", text_join(arena, &places, ", "))
              : arena_printf(arena, "To use it, type ${%s} in a filter or a threshold.", name));
}

static void add_variable(NoteWriter *writer)
{
    const Editor *editor = writer->editor;
    const Variable *variable = (const Variable *)writer->item;
    const Binding *binding =
        variable->name ? scope_find(&editor->analysis->job->scope, variable->name->text) : NULL;
    if (!binding || variable->item.error)
        return;
    bool is_trial = trial_value(&editor->trial, binding->name);
    if (binding->text)
        add(writer, is_trial ? ROLE_WARNING : ROLE_STRONG, NULL,
            arena_printf(writer->arena, "%s %s", is_trial ? "Trial value" : "Its value is",
                         *binding->text ? binding->text : EMPTY_TEXT));
    else if (!variable->fallback)
        add(writer, ROLE_MUTED, NULL,
            binding->type == VARIABLE_STRING
                ? "With no default, each run needs a value. For empty text, type " EMPTY_TEXT
                : "With no default, each run needs a value.");
    add_uses(writer, binding->name);
}

/* The text with its placeholders filled in; NULL if it has none, or they cannot be. */
static const char *resolved_text(NoteWriter *writer, const Field *field)
{
    Arena *arena = writer->arena;
    const Scope *scope = &writer->editor->analysis->job->scope;
    const char *text = form_text(arena, writer->item, field), *resolved = NULL;
    const Phrase *phrase = phrase_new(arena, "", text);
    Diagnostics shown_elsewhere = {.arena = arena};
    if (field_is_sql(field) && *text) {
        const Filter *filter =
            filter_parse(arena, phrase, field_filter_kind(field), scope, &shown_elsewhere);
        resolved = filter ? filter_text(filter) : NULL;
    } else if (field->flags & FIELD_FILLED) {
        resolved = placeholders_fill(arena, phrase, scope, &(Uses){0}, &shown_elsewhere);
    }
    return resolved && !text_equal(resolved, text) ? resolved : NULL;
}

static void add_resolved(NoteWriter *writer)
{
    const Entry *entry = writer->editor->typing.entry;
    const Field *field = entry ? entry->field : field_find(writer->item->kind, "filter");
    const Problem *problem =
        field ? analysis_problem_in(writer->editor->analysis, writer->item, field) : NULL;
    if (!field || (problem && problem->diagnostic->level == LEVEL_ERROR))
        return;
    const char *resolved = resolved_text(writer, field);
    if (resolved)
        LIST_PUSH(writer->arena, &writer->notes,
                  (Note){ROLE_MUTED, "Runs as", resolved, RESOLVED_ROWS});
}

static const char *help_of_rule(NoteWriter *writer, const Metric *metric)
{
    Arena *arena = writer->arena;
    const Field *lacking = editor_lacking_field(writer->editor);
    const char *said =
        metric == &custom_metric
            ? arena_printf(arena, "This name is not built in, so it is %s", metric->summary)
            : arena_printf(arena, "%s: %s", metric->name, metric->summary);
    if (lacking)
        return arena_printf(arena, "%s. Enter goes on to %s", said, lacking->label);
    if (!metric->needs && editor_lacks_thresholds(writer->editor))
        return arena_printf(arena, "%s. Enter goes on to Warn", said);
    return metric->unit == UNIT_SECONDS ? arena_printf(arena, "%s, as in 30m or 1d12h", said)
                                        : said;
}

static const char *help_of(NoteWriter *writer, const Field *field)
{
    const Rule *rule = field->content == CONTENT_ASSERTION ? (const Rule *)writer->item : NULL;
    if (rule && rule->assertion.metric)
        return help_of_rule(writer, rule->assertion.metric);
    const char *form = field->kind == FIELD_PAIRS  ? ", as name: value, name: value"
                       : field->kind == FIELD_LIST ? "; commas separate several"
                                                   : "";
    return arena_printf(writer->arena, "%s%s", field->help, form);
}

static void add_help(NoteWriter *writer)
{
    static const char *const purposes[] = {
        [ITEM_VARIABLE] = "A variable is a value that filters and thresholds use as ${NAME}, and "
                          "that each run can set. Enter or v adds one.",
        [ITEM_DATASET] = "A dataset names a database, its tables, and the rows to check. Enter "
                         "adds one.",
        [ITEM_RULE] = "A rule sets a metric against a threshold, as in missing_count(id) = 0. "
                      "Enter or a adds one.",
        [ITEM_EXTRACT] = "A refresh cleans the table and fills it from another database. Enter "
                         "sets one up.",
    };
    const Entry *entry = writer->editor->typing.entry;
    if (!entry && !writer->item)
        add(writer, ROLE_TEXT, NULL, purposes[writer->editor->selected.kind]);
    if (entry)
        add(writer, ROLE_MUTED, NULL, help_of(writer, entry->field));
}

Notes notes_of(Arena *arena, const Editor *editor)
{
    NoteWriter writer = {arena, editor, editor_item(editor), {0}};
    bool is_listing = completion_popup_is_open(&editor->typing.popup);
    const Problem *problem = editor_problem(editor);
    add_problems(&writer);
    if (editor_shows_source(editor))
        return writer.notes;
    if (writer.item && writer.item->kind == ITEM_RULE && (!is_listing || editor->measures_stand_in))
        add_verdict(&writer);
    if (is_listing)
        return writer.notes;
    if (writer.item && writer.item->kind == ITEM_VARIABLE)
        add_variable(&writer);
    if (writer.item)
        add_resolved(&writer);
    if (!problem || problem_is_calm(editor, problem))
        add_help(&writer);
    return writer.notes;
}

static int note_height(const Note *note, int width)
{
    int rows =
        paragraph_height(note->text, width - (note->mark ? text_columns(note->mark) + 1 : 0));
    return note->most_rows ? MIN(rows, note->most_rows) : rows;
}

int notes_height(const Notes *notes, int width)
{
    int rows = 0;
    FOR_EACH (note, notes)
        rows += note_height(note, width);
    return rows;
}

void notes_draw(const Notes *notes, Canvas *canvas, Rect area)
{
    FOR_EACH (note, notes) {
        Rect rows = rect_cut_top(&area, note_height(note, area.width));
        if (note->mark)
            paragraph_draw_marked(canvas, &rows, note->role, note->mark, note->text);
        else
            paragraph_draw(canvas, &rows, note->role, note->text);
    }
}
