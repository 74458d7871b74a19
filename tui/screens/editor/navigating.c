#include "tui/screens/editor/navigating.h"

#include "tui/screens/editor/figures.h"
#include "tui/screens/editor/typing.h"
#include "tui/screens/popups.h"

static void select_row(Editor *editor, size_t row)
{
    editor_select(editor, editor->outline.items[row].address);
}

void navigating_key(Editor *editor, Key key)
{
    ListView *list = &editor->list;
    size_t before = list->selected;
    list->count = editor->outline.count;
    if (key == KEY_LEFT || key == KEY_RIGHT || key == 'h' || key == 'l') {
        Sample rows = figures_rows(editor);
        grid_key(&editor->rows.grid, &rows, key);
    } else if (list_key(list, key)) {
        size_t row = list->selected;
        if (editor->outline.items[row].heading)
            row = row > before ? row + 1 : row - 1;
        select_row(editor, row);
    }
}

void navigating_show(Editor *editor, const Problem *problem)
{
    editor_select(editor, address_of(problem->place.item));
}

bool navigating_has_outline(const Screen *screen)
{
    return editor_in_outline(screen) && !editor_shows_source((const Editor *)screen);
}

static void edit_source(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    typing_open_source(editor, editor_source_offset(editor));
}

/* Starts in the field that is wrong, if one is. */
static void edit(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    const Problem *problem = editor_problem(editor);
    const Item *item = editor_item(editor);
    if (editor_shows_source(editor)) {
        edit_source(screen);
    } else if (!item) {
        typing_open_new(editor, editor->selected);
    } else {
        const Field *field = problem ? problem->place.field : NULL;
        bool is_wrong = field && problem->diagnostic->level == LEVEL_ERROR && form_has(item, field);
        typing_open(editor, is_wrong ? field : form_main_field(item->kind));
        typing_prompt(editor);
    }
}

static void edit_filter(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    ItemKind kind = editor->selected.kind;
    bool has_own = kind == ITEM_EXTRACT || (editor_item(editor) && field_find(kind, "filter"));
    if (!has_own)
        editor_select(editor, (Address){.kind = ITEM_DATASET});
    kind = editor->selected.kind;
    const Field *field = field_find(kind, kind == ITEM_EXTRACT ? "preClean" : "filter");
    const Item *item = editor_item(editor);
    if (item && !form_has(item, field)) {
        app_notify(screen->app, ROLE_TEXT, "No filter has any effect on this rule's metric.");
        return;
    }
    typing_open(editor, field);
    typing_prompt(editor);
}

static bool has_problems(const Screen *screen)
{
    return navigating_has_outline(screen) && ((const Editor *)screen)->analysis->problems.count;
}

static void next_problem(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    const Outline *outline = &editor->outline;
    for (size_t step = 1; step <= outline->count; step++) {
        size_t row = (editor->list.selected + step) % outline->count;
        const Item *item = outline->items[row].item;
        if (item && analysis_problem_of(editor->analysis, item)) {
            select_row(editor, row);
            return;
        }
    }
}

/* All that an item says, but for its label. */
static const char *searched_text(Arena *arena, const Item *item, const char *label)
{
    Strings texts = {0};
    FOR_EACH (setting, &item->settings) {
        const char *text =
            form_has(item, setting->field) ? form_text(arena, item, setting->field) : "";
        if (*text && !text_equal(text, label))
            LIST_PUSH(arena, &texts, text);
    }
    return text_join(arena, &texts, "  ");
}

static void go_to_found(Screen *screen, Chooser *chooser, size_t index)
{
    (void)chooser;
    Editor *editor = (Editor *)screen;
    FOR_EACH (row, &editor->outline)
        if (row->item && index-- == 0)
            editor_select(editor, row->address);
}

static void search(Screen *screen)
{
    Arena *arena = arena_new();
    Chooser *chooser = chooser_new((ChooserOptions){.title = "Search"});
    FOR_EACH (row, &((Editor *)screen)->outline) {
        if (!row->item)
            continue;
        const char *label = outline_label(arena, row->item);
        chooser_add(chooser, (ChooserItem){.label = label,
                                           .detail = searched_text(arena, row->item, label),
                                           .note = outline_kind_title(row->item->kind)});
    }
    popup_choose(screen, chooser, go_to_found);
    arena_free(arena);
}

static bool has_rows(const Screen *screen)
{
    return navigating_has_outline(screen) && figures_rows((const Editor *)screen).rows.count;
}

static void enter_preview(Screen *screen)
{
    ((Editor *)screen)->in_preview = true;
}

static bool has_other_tables(const Screen *screen)
{
    Arena *arena = arena_new();
    size_t count = editor_targets(arena, (const Editor *)screen).count;
    arena_free(arena);
    return count > 1;
}

static void next_table(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    editor->table++;
    editor->needs_count = true;
}

static const Action first_actions[] = {
    {{KEY_UP, KEY_DOWN, 'j', 'k'}, "Select an item", NULL, NULL, NULL},
    {{KEY_ENTER}, "Edit the selected item", "edit", edit, NULL},
    {{'f'}, "Edit the filter", "filter", edit_filter, navigating_has_outline},
};

static const Action later_actions[] = {
    {{KEY_TAB}, "Browse the matching rows", "rows", enter_preview, has_rows},
    {{KEY_LEFT, KEY_RIGHT, 'h', 'l'}, "Scroll the preview sideways", NULL, NULL, NULL},
    {{']'}, "Preview the next table", NULL, next_table, has_other_tables},
    {{'r'}, "Count again", NULL, editor_count_again, NULL},
    {{'/'}, "Search", "search", search, navigating_has_outline},
    {{'n'}, "Go to the next problem", "next problem", next_problem, has_problems},
    {{'E'}, "Edit the file as text", NULL, edit_source, NULL},
};

const ActionGroup outline_actions = {"Outline", &editor_ops, ACTIONS(first_actions),
                                     editor_in_outline};
const ActionGroup finding_actions = {"Outline", &editor_ops, ACTIONS(later_actions),
                                     editor_in_outline};
