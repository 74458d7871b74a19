#include "tui/screens/editor/items.h"
#include "tui/screens/editor/notes.h"
#include "tui/screens/editor/panes.h"

#include "tui/editor/colours.h"

enum {
    ROOMY = 56,       /* with less than this beside its label, SQL goes under it */
    RESTING_ROWS = 3, /* the most for a field that is not open */
    FEWEST_FIELD_ROWS = 4,
};

/* One field, laid out. */
typedef struct Slot {
    const Field *field;
    const char *text;
    TextStyle style;
    Role label_role;
    bool is_open, is_stacked;
    int height;
} Slot;

typedef struct FormSheet {
    Editor *editor;
    Canvas *canvas;
    LIST(Slot) slots;
    int width, label_width, height;
    size_t hidden; /* fields that are not set, and were left out for want of room */
    Rect cursor;
} FormSheet;

static const char *choice_name(const char *choice)
{
    return *choice ? choice : "not set";
}

static void mark_problem(FormSheet *sheet, Slot *slot, const Item *item)
{
    Arena *arena = sheet->canvas->arena;
    const Editor *editor = sheet->editor;
    const Problem *problem = slot->is_open ? editor_problem(editor)
                             : item ? analysis_problem_in(editor->analysis, item, slot->field)
                                    : NULL;
    bool is_being_mended = slot->field->content == CONTENT_ASSERTION &&
                           (editor_lacking_field(editor) || editor_lacks_thresholds(editor));
    if (!problem || is_being_mended || (slot->is_open && problem_is_calm(editor, problem)))
        return;
    /* A variable that is still being declared cannot have been used. */
    if (editor->typing.is_guided && !slot->is_open && problem->diagnostic->level == LEVEL_WARNING)
        return;
    if (!slot->is_open)
        slot->label_role = problem_role(problem);
    if (*slot->text)
        LIST_PUSH(arena, &slot->style.problems,
                  (StyledSpan){form_span(arena, &problem->place, problem->place.span, slot->text),
                               problem_role(problem)});
}

static const char *placeholder_of(const Editor *editor, const Field *field, bool is_open)
{
    const Typing *typing = &editor->typing;
    if (field->fallback || !is_open)
        return field->fallback;
    if (typing->is_guided && (form_is_optional(field) || field->content == CONTENT_THRESHOLD))
        return "optional; Enter goes on";
    return completion_popup_is_open(&typing->popup) ? "type, or choose with " GLYPH_DOWN : NULL;
}

static int choices_width(Arena *arena, const Field *field)
{
    Strings choices = form_choices(arena, field);
    int width = 0;
    FOR_EACH (choice, &choices)
        width += text_columns(choice_name(*choice)) + 2;
    return width;
}

static Slot slot_of(FormSheet *sheet, const Item *item, const Field *field)
{
    Arena *arena = sheet->canvas->arena;
    const Entry *entry = sheet->editor->typing.entry;
    Slot slot = {.field = field, .is_open = entry && entry->field == field};
    slot.text = slot.is_open ? entry_text(entry) : form_text(arena, item, field);
    if (entry && !item && !slot.is_open)
        FOR_EACH (seed, &entry->seeds)
            slot.text = seed->field == field ? seed->texts.items[0] : slot.text;
    slot.label_role = slot.is_open ? ROLE_FOCUS : *slot.text ? ROLE_LABEL : ROLE_MUTED;
    slot.style = (TextStyle){.colours = colours_of_field(arena, field, slot.text),
                             .placeholder = placeholder_of(sheet->editor, field, slot.is_open),
                             .focused = slot.is_open};
    mark_problem(sheet, &slot, item);

    int beside = sheet->width - sheet->label_width;
    bool is_long = field_is_sql(field) || field->content == CONTENT_ASSERTION || field->choices;
    slot.is_stacked = (slot.is_open || text_columns(slot.text) >= beside) && is_long &&
                      beside < (field->choices ? choices_width(arena, field) : ROOMY);
    int width = slot.is_stacked ? sheet->width : beside;
    if (!slot.is_open)
        slot.height = MIN(styled_text_height(slot.text, width, &slot.style), RESTING_ROWS);
    else
        slot.height = field->choices ? 1 : text_field_height(&entry->input, width, &slot.style);
    slot.height = MAX(slot.height, 1) + slot.is_stacked;
    return slot;
}

static void lay_out(FormSheet *sheet, int room)
{
    Arena *arena = sheet->canvas->arena;
    const Editor *editor = sheet->editor;
    const Item *item = editor_item(editor);
    const Entry *entry = editor->typing.entry;
    Form form = form_of(arena, editor->selected.kind, item, entry ? entry->field : NULL);
    bool only_set = !entry && (int)form.count > room;
    Form shown = {0};
    FOR_EACH (field, &form) {
        if (only_set && !item_setting(item, *field)) {
            sheet->hidden++;
            continue;
        }
        LIST_PUSH(arena, &shown, *field);
        sheet->label_width = MAX(sheet->label_width, text_columns((*field)->label) + 2);
    }
    sheet->label_width = MIN(sheet->label_width, sheet->width / 2);
    FOR_EACH (field, &shown) {
        Slot slot = slot_of(sheet, item, *field);
        slot.height = MIN(slot.height, room);
        sheet->height += slot.height;
        LIST_PUSH(arena, &sheet->slots, slot);
    }
}

static void draw_choices(Canvas *canvas, Rect area, const Slot *slot)
{
    Strings choices = form_choices(canvas->arena, slot->field);
    size_t chosen = form_choice_index(canvas->arena, slot->field, slot->text);
    Pen pen = pen_at(canvas, area, 0);
    for (size_t i = 0; i < choices.count; i++) {
        const char *name = choice_name(choices.items[i]);
        Rect start = pen.room;
        pen_printf(&pen, i == chosen ? ROLE_STRONG : ROLE_MUTED, i == chosen ? "[%s]" : " %s ",
                   name);
        start.width -= pen.room.width;
        if (i == chosen)
            canvas_tint(canvas, start, ROLE_SELECTION);
    }
}

static void draw_slot(FormSheet *sheet, Rect area, const Slot *slot)
{
    Canvas *canvas = sheet->canvas;
    Rect label = slot->is_stacked ? rect_cut_top(&area, area.height > 1)
                                  : rect_cut_left(&area, sheet->label_width);
    Pen pen = pen_at(canvas, (Rect){label.x - 1, label.y, label.width, label.height}, 0);
    pen_column(&pen, ROLE_ACCENT, slot->is_open ? GLYPH_POINTER : "", 1);
    pen_text(&pen, slot->label_role, slot->field->label);
    if (!slot->is_open) {
        styled_text_draw(canvas, area, slot->text, &slot->style);
    } else if (slot->field->choices) {
        draw_choices(canvas, area, slot);
    } else {
        canvas_fill(canvas, area, ROLE_FIELD);
        sheet->cursor =
            text_field_draw(&sheet->editor->typing.entry->input, canvas, area, &slot->style);
    }
}

/* Scrolls by whole fields, as little as it takes to show the open one. */
static size_t first_slot(const FormSheet *sheet, int room)
{
    size_t open = 0;
    for (size_t i = 0; i < sheet->slots.count; i++)
        open = sheet->slots.items[i].is_open ? i : open;
    size_t first = open;
    room -= sheet->slots.count ? sheet->slots.items[open].height : 0;
    while (first > sheet->editor->form_top && (room -= sheet->slots.items[first - 1].height) >= 0)
        first--;
    return sheet->editor->form_top = first;
}

/* Gives how many fields did not fit below. */
static size_t draw_slots(FormSheet *sheet, Rect area)
{
    size_t i = first_slot(sheet, area.height);
    for (; i < sheet->slots.count && area.height > 0; i++)
        draw_slot(sheet, rect_cut_top(&area, sheet->slots.items[i].height), &sheet->slots.items[i]);
    return sheet->slots.count - i;
}

static const char *title_of(Arena *arena, const Editor *editor)
{
    const Item *item = editor_item(editor);
    ItemKind kind = editor->selected.kind;
    if (editor->typing.is_guided || editor->typing.is_pending)
        return arena_printf(arena, "New %s",
                            kind == ITEM_EXTRACT ? "refresh" : item_kind_name(kind));
    if (item && kind == ITEM_RULE)
        return arena_printf(arena, "Rule %zu", ((const Rule *)item)->number);
    return outline_kind_title(kind);
}

static void draw_completions(FormSheet *sheet, Rect bounds)
{
    Typing *typing = &sheet->editor->typing;
    const Entry *entry = typing->entry;
    size_t start = MIN(typing->completion.span.start, entry->input.cursor);
    const char *word =
        arena_copy(sheet->canvas->arena, entry_text(entry) + start, entry->input.cursor - start);
    Rect anchor = sheet->cursor;
    anchor.x -= text_columns(word);
    completion_popup_draw(&typing->popup, sheet->canvas, anchor, bounds);
}

/* In spare room: what can be done to the item, for which the footer seldom has any. */
static void draw_item_keys(Editor *editor, Canvas *canvas, Rect area)
{
    Arena *arena = canvas->arena;
    Offers offers = actions_offered(arena, &editor->screen);
    Pen pen = pen_at(canvas, rect_cut_top(&area, 1), 0);
    FOR_EACH (offer, &offers) {
        const Action *action = offer->action;
        if (offer->group != &item_actions || !action->hint)
            continue;
        const char *key = key_short_name(arena, action->keys[0]);
        if (text_columns(key) + 1 + text_columns(action->hint) > pen.room.width)
            pen = pen_at(canvas, rect_cut_top(&area, 1), 0);
        pen_text(&pen, ROLE_KEY, key);
        pen_printf(&pen, ROLE_MUTED, " %s", action->hint);
        pen_skip(&pen, 2);
    }
}

void form_pane_draw(Editor *editor, Canvas *canvas, Rect frame, Rect around)
{
    Arena *arena = canvas->arena;
    const Entry *entry = editor->typing.entry;
    Rect inside =
        canvas_box(canvas, frame, entry ? ROLE_FOCUS : ROLE_BORDER, title_of(arena, editor));
    inside = rect_inset(inside, 1, 0);
    Notes notes = notes_of(arena, editor);
    if (!entry && !editor_item(editor)) {
        notes_draw(&notes, canvas, inside);
        return;
    }

    int kept = MIN(FEWEST_FIELD_ROWS, (inside.height + 1) / 2);
    int note_rows = MIN(notes_height(&notes, inside.width), inside.height - kept);
    Rect under = rect_cut_bottom(&inside, editor->in_preview ? 0 : note_rows);
    rect_cut_bottom(&inside, under.height && inside.height > kept);
    FormSheet sheet = {.editor = editor, .canvas = canvas, .width = inside.width};
    lay_out(&sheet, inside.height);
    size_t more = draw_slots(&sheet, inside) + sheet.hidden;
    notes_draw(&notes, canvas, under);
    rect_cut_top(&inside, sheet.height + 1);
    if (editor_in_outline(&editor->screen))
        draw_item_keys(editor, canvas, inside);
    if (more && !editor->in_preview)
        canvas_box_note(canvas, rect_row(frame, 0), ROLE_MUTED,
                        arena_printf(arena, "%s%s", entry ? GLYPH_DOWN " " : "Enter: ",
                                     text_counted(arena, (int64_t)more, "more field")));
    if (completion_popup_is_open(&editor->typing.popup)) {
        around.height = under.y - around.y;
        draw_completions(&sheet, rect_inset(around, 1, 0));
    }
}
