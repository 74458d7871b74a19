/* The whole file as text: for what the forms cannot reach, and for YAML that does not parse. */
#include "tui/screens/editor/notes.h"
#include "tui/screens/editor/panes.h"

/* Takes off `area` the room for the number of the last line, and a space. */
static Rect cut_gutter(Arena *arena, Rect *area, const Source *source)
{
    const size_t lines = source_position(source, source->length).line;
    return rect_cut_left(area, text_columns(arena_printf(arena, "%zu ", MAX(lines, 10))));
}

/* While no field is open, the lines around the problem. */
static void draw_excerpt(const Editor *editor, Canvas *canvas, Rect area, const Problem *problem)
{
    const Source *source = editor->analysis->monitor->source;
    Span span = problem ? problem_source_span(editor->analysis, problem) : (Span){0};
    size_t start = source_line(source, span.start).start;
    for (int above = area.height / 2; above > 0 && start > source_line(source, 0).start; above--)
        start = source_line(source, start - 1).start;

    Rect gutter = cut_gutter(canvas->arena, &area, source);
    size_t lines_above = source_position(source, start).line - 1;
    while (start < source->length && !rect_is_empty(area)) {
        Span line = source_line(source, start);
        const char *text =
            arena_copy(canvas->arena, source->text + line.start, line.end - line.start);
        TextStyle style = {.lines_above = lines_above++};
        if (problem && line.start <= span.start && span.start <= line.end)
            LIST_PUSH(canvas->arena, &style.problems,
                      (StyledSpan){{span.start - line.start, MIN(span.end, line.end) - line.start},
                                   problem_role(problem)});
        int height = MAX(styled_text_height(text, area.width, &style), 1);
        style.gutter = rect_cut_top(&gutter, height);
        styled_text_draw(canvas, rect_cut_top(&area, height), text, &style);
        start =
            line.end + (source->text[line.end] == '\r' && source->text[line.end + 1] == '\n') + 1;
    }
}

static void draw_typed(Editor *editor, Canvas *canvas, Rect frame, Rect area,
                       const Problem *problem)
{
    Entry *entry = editor->typing.entry;
    const Analysis *analysis = editor->analysis;
    const Source typed = {"", text_field_text(&entry->input), entry->input.text.length};
    const Position cursor = source_position(&typed, entry->input.cursor);
    canvas_box_note(
        canvas, rect_row(frame, 0), ROLE_MUTED,
        arena_printf(canvas->arena, "line %zu, column %zu", cursor.line, cursor.column));
    TextStyle style = {.gutter = cut_gutter(canvas->arena, &area, &typed), .focused = true};
    if (problem) {
        Span span =
            entry_file_span(entry, analysis->snapshot.text, problem_source_span(analysis, problem));
        LIST_PUSH(canvas->arena, &style.problems, (StyledSpan){span, problem_role(problem)});
    }
    text_field_draw(&entry->input, canvas, area, &style);
}

void source_pane_draw(Editor *editor, Canvas *canvas, Rect frame)
{
    const char *title =
        editor->typing.entry ? "The file as text" : "This file cannot be read as a monitor";
    Rect inside = rect_inset(canvas_box(canvas, frame, ROLE_FOCUS, title), 1, 0);
    Notes notes = notes_of(canvas->arena, editor);
    Rect under =
        rect_cut_bottom(&inside, MIN(notes_height(&notes, inside.width), inside.height / 2));
    rect_cut_bottom(&inside, under.height > 0);
    notes_draw(&notes, canvas, under);
    if (editor->typing.entry)
        draw_typed(editor, canvas, frame, inside, editor_problem(editor));
    else
        draw_excerpt(editor, canvas, inside, editor_problem(editor));
}
