#include "tui/screens/editor/trial_form.h"

#include "tui/widgets/paragraph.h"

enum { NOTE_ROWS = 4 };

typedef struct TrialLine {
    const char *name; /* NULL for the trigger time */
    VariableType type;
    const char *usual;    /* what holds without a trial */
    const char *original; /* the trial when the form was opened; or NULL */
    TextField input;
} TrialLine;

typedef struct TrialForm {
    Screen screen;
    Arena *arena;
    Editor *editor;
    ScreenStep *then; /* NULL unless it asks for missing values */
    LIST(TrialLine) lines;
    ListView list;
    bool was_refused; /* so that a half-typed value is now called an error */
} TrialForm;

static const char *label_of(const TrialLine *line)
{
    return line->name ? line->name : "Trigger time";
}

/* NULL for no trial. */
static const char *typed_value(const TrialLine *line)
{
    const char *text = text_field_text(&line->input);
    return !*text ? NULL : line->name && text_equal(text, EMPTY_TEXT) ? "" : text;
}

static const char *problem_of(Arena *arena, const TrialForm *form, const TrialLine *line)
{
    const char *value = typed_value(line);
    if (!value)
        return !form->then                     ? NULL
               : line->type == VARIABLE_STRING ? "type a value, or " EMPTY_TEXT " for empty text"
                                               : "type a value";
    const Scope *scope = &form->editor->analysis->job->scope;
    const Phrase *phrase = phrase_new(arena, label_of(line), value);
    Diagnostics diagnostics = {.arena = arena};
    if (line->name)
        binding_assign(arena, &(Binding){.name = line->name, .type = line->type}, phrase, false,
                       scope, &diagnostics);
    else
        trigger_time_parse(phrase, scope->zone, &(Instant){0}, &diagnostics);
    return diagnostics_first_error(&diagnostics, 0);
}

static void set_trial(Editor *editor, const TrialLine *line, const char *value)
{
    if (line->name)
        trial_set_value(&editor->trial, line->name, value);
    else
        trial_set_trigger(&editor->trial, value);
    editor->is_stale = true;
}

static TrialLine *current_line(const TrialForm *form)
{
    return &form->lines.items[form->list.selected];
}

static void try_typed(TrialForm *form)
{
    const TrialLine *line = current_line(form);
    Arena *arena = arena_new();
    set_trial(form->editor, line,
              problem_of(arena, form, line) ? line->original : typed_value(line));
    form->was_refused = false;
    arena_free(arena);
}

static void draw_note(const TrialForm *form, Canvas *canvas, Rect area)
{
    const TrialLine *line = current_line(form);
    const char *problem = problem_of(canvas->arena, form, line);
    if (problem && form->was_refused)
        paragraph_draw_marked(canvas, &area, ROLE_ERROR, GLYPH_FAIL, problem);
    else if (problem)
        paragraph_draw_marked(canvas, &area, ROLE_MUTED, GLYPH_ELLIPSIS, problem);
    else
        paragraph_draw(canvas, &area, ROLE_MUTED,
                       line->name ? "Previews and runs use this value. It is not saved."
                                  : "The time that time expressions start from, such as "
                                    "2025-06-15 08:00. It is not saved.");
}

static void draw(Screen *screen, Canvas *canvas, Rect area)
{
    TrialForm *form = (TrialForm *)screen;
    Rect frame = rect_intersect(form->editor->form_area, area);
    Rect inside = canvas_popup(canvas, frame, form->then ? "Values for this run" : "Trial values");
    Rect note = rect_cut_bottom(&inside, MIN(NOTE_ROWS, inside.height / 2));
    draw_note(form, canvas, rect_inset(note, 1, 0));
    int label_width = 0;
    FOR_EACH (line, &form->lines)
        label_width = MAX(label_width, text_columns(label_of(line)) + 2);

    list_layout(&form->list, form->lines.count, inside.height);
    for (size_t i = form->list.top; i < list_end(&form->list); i++) {
        TrialLine *line = &form->lines.items[i];
        bool is_open = i == form->list.selected;
        Pen pen = pen_at(canvas, inside, (int)(i - form->list.top));
        pen_column(&pen, ROLE_ACCENT, is_open ? GLYPH_POINTER : "", 1);
        pen_column(&pen, is_open ? ROLE_FOCUS : ROLE_LABEL, label_of(line),
                   MIN(label_width, inside.width / 2));
        rect_cut_right(&pen.room, 1);
        if (is_open)
            canvas_fill(canvas, pen.room, ROLE_FIELD);
        text_field_draw(&line->input, canvas, pen.room,
                        &(TextStyle){.placeholder = line->usual, .focused = is_open});
    }
}

static void take_key(Screen *screen, Key key)
{
    TrialForm *form = (TrialForm *)screen;
    size_t count = form->lines.count;
    if (key == KEY_DOWN || key == KEY_TAB)
        form->list.selected = (form->list.selected + 1) % count;
    else if (key == KEY_UP || key == KEY_SHIFT_TAB)
        form->list.selected = (form->list.selected + count - 1) % count;
    else if (text_field_key(&current_line(form)->input, key) == TEXT_CHANGED)
        try_typed(form);
}

static void take_paste(Screen *screen, const char *text)
{
    text_field_paste(&current_line((TrialForm *)screen)->input, text);
    try_typed((TrialForm *)screen);
}

static void free_form(Screen *screen)
{
    TrialForm *form = (TrialForm *)screen;
    FOR_EACH (line, &form->lines)
        text_field_done(&line->input);
    arena_free(form->arena);
}

static const ScreenOps ops = {
    .is_popup = true, .draw = draw, .key = take_key, .paste = take_paste, .free = free_form};

static void add_line(TrialForm *form, TrialLine line)
{
    if (line.original)
        text_field_set(&line.input, *line.original ? line.original : EMPTY_TEXT);
    LIST_PUSH(form->arena, &form->lines, line);
}

static void add_variable(TrialForm *form, const Variable *variable)
{
    const Editor *editor = form->editor;
    const Binding *binding =
        variable->name ? scope_find(&editor->analysis->job->scope, variable->name->text) : NULL;
    if (!binding || (form->then && binding->text))
        return;
    if (editor_item(editor) == &variable->item && !form->then)
        form->list.selected = form->lines.count;
    const char *usual = variable->fallback
                            ? variable->fallback->text
                            : arena_printf(form->arena, "a %s", variable_type_names[binding->type]);
    add_line(form, (TrialLine){.name = arena_strdup(form->arena, binding->name),
                               .type = binding->type,
                               .usual = arena_strdup(form->arena, usual),
                               .original = trial_value(&editor->trial, binding->name)});
}

void trial_form_ask(Editor *editor, ScreenStep *then)
{
    Arena *arena = arena_new();
    TrialForm *form = ARENA_NEW(arena, TrialForm);
    *form = (TrialForm){.screen = {.ops = &ops, .app = editor->screen.app},
                        .arena = arena,
                        .editor = editor,
                        .then = then};
    const Phrase *trigger = editor->trial.inputs.trigger_time;
    if (!then)
        add_line(form, (TrialLine){.usual = "now", .original = trigger ? trigger->text : NULL});
    FOR_EACH (variable, &editor->analysis->monitor->variables)
        add_variable(form, *variable);
    editor->in_preview = false;
    screen_open(&form->screen);
}

void trial_form_open(Screen *editor)
{
    trial_form_ask((Editor *)editor, NULL);
}

static void accept(Screen *screen)
{
    TrialForm *form = (TrialForm *)screen;
    FOR_EACH (line, &form->lines) {
        if (problem_of(form->arena, form, line)) {
            form->was_refused = typed_value(line) || line == current_line(form);
            form->list.selected = (size_t)(line - form->lines.items);
            return;
        }
    }
    screen_close(screen);
    if (form->then)
        form->then(&form->editor->screen);
}

static void revert(Screen *screen)
{
    TrialForm *form = (TrialForm *)screen;
    FOR_EACH (line, &form->lines)
        set_trial(form->editor, line, line->original);
    screen_close(screen);
}

static const Action actions[] = {
    {{KEY_ENTER}, "Accept the values", "accept", accept, NULL},
    {{KEY_ESCAPE}, "Revert them", "revert", revert, NULL},
    {{KEY_TAB, KEY_DOWN, KEY_UP}, "Go to another value", "next", NULL, NULL},
    {{KEY_CTRL('U')}, "Clear the value, which ends its trial", "clear", NULL, NULL},
};

const ActionGroup trial_actions = {"Trial values", &ops, ACTIONS(actions)};
