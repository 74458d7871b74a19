#include "tui/screens/editor/items.h"

#include "core/base/display.h"
#include "tui/screens/editor/navigating.h"
#include "tui/screens/editor/typing.h"
#include "tui/screens/popups.h"

enum { LABEL_COLUMNS = 40 };

/* After the selection if that is in the same list, and otherwise at the end. */
static void add_to(Editor *editor, Address list)
{
    Address selected = editor->selected;
    bool follows =
        editor_item(editor) && selected.kind == list.kind && selected.dataset == list.dataset;
    list.index =
        follows ? selected.index + 1 : address_list_length(editor->analysis->monitor, list);
    typing_open_new(editor, list);
}

/* A rule goes inside the selected dataset if that has rules of its own, or is one of several. */
static void add_rule(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    const Item *item = editor_item(editor);
    Address list = {.kind = ITEM_RULE, .dataset = editor->selected.dataset};
    if (item && item->kind == ITEM_DATASET &&
        (((const Dataset *)item)->rules.count || editor->analysis->monitor->datasets.count > 1))
        list.dataset = item->index + 1;
    add_to(editor, list);
}

static void add_variable(Screen *screen)
{
    add_to((Editor *)screen, (Address){.kind = ITEM_VARIABLE});
}

void items_add_dataset(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    Address end = {.kind = ITEM_DATASET};
    end.index = address_list_length(editor->analysis->monitor, end);
    typing_open_new(editor, end);
}

static const char *label_of(Arena *arena, const Item *item)
{
    return display_clip(arena, outline_label(arena, item), LABEL_COLUMNS);
}

/* Applies an edit of the selected item, and then selects the one at `index` of its list. */
static bool apply(Arena *arena, Editor *editor, Edited edited, const char *doing, size_t index)
{
    Address after = editor->selected;
    after.index = index;
    const char *change = arena_printf(arena, "%s %s", doing, label_of(arena, editor_item(editor)));
    if (!editor_apply(editor, edited, change))
        return false;
    editor_select(editor, after);
    return true;
}

static void delete_item(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    Arena *arena = arena_new();
    const Item *item = editor_item(editor);
    const char *label = label_of(arena, item);
    if (apply(arena, editor, edit_delete(arena, item), "deleting", item->index))
        app_notify(screen->app, ROLE_TEXT, "Deleted %s. u undoes it.", label);
    arena_free(arena);
}

static void duplicate(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    Arena *arena = arena_new();
    const Item *item = editor_item(editor);
    apply(arena, editor, edit_duplicate(arena, item), "duplicating", item->index + 1);
    arena_free(arena);
}

static void move(Editor *editor, size_t to)
{
    if (to >= address_list_length(editor->analysis->monitor, editor->selected))
        return;
    Arena *arena = arena_new();
    apply(arena, editor, edit_move(arena, editor_item(editor), to), "moving", to);
    arena_free(arena);
}

static void move_up(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    if (editor->selected.index > 0)
        move(editor, editor->selected.index - 1);
}

static void move_down(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    move(editor, editor->selected.index + 1);
}

/* `dataset` counts as in an Address. */
static const char *owner_name(Arena *arena, const Monitor *monitor, size_t dataset)
{
    if (!dataset)
        return "the rules for every table";
    return arena_printf(arena, "dataset %s",
                        label_of(arena, &monitor->datasets.items[dataset - 1]->item));
}

/* `index` counts the owners that the rule could have, without the one that it has. */
static void transfer_to(Editor *editor, size_t index)
{
    Arena *arena = arena_new();
    const Monitor *monitor = editor->analysis->monitor;
    const Item *rule = editor_item(editor);
    Address end = {.kind = ITEM_RULE, .dataset = index + (index >= editor->selected.dataset)};
    end.index = address_list_length(monitor, end);
    const char *owner = owner_name(arena, monitor, end.dataset);
    Edited edited = edit_transfer(arena, rule, address_find(monitor, address_parent(end)));
    if (editor_apply(editor, edited, arena_printf(arena, "moving %s", label_of(arena, rule)))) {
        editor_select(editor, end);
        app_notify(editor->screen.app, ROLE_TEXT, "Moved to %s. u undoes it.", owner);
    }
    arena_free(arena);
}

static void take_owner(Screen *screen, Chooser *chooser, size_t index)
{
    (void)chooser;
    transfer_to((Editor *)screen, index);
}

static void transfer(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    const Monitor *monitor = editor->analysis->monitor;
    if (monitor->datasets.count == 1) {
        transfer_to(editor, 0);
        return;
    }
    Arena *arena = arena_new();
    Chooser *chooser = chooser_new((ChooserOptions){.title = "Move the rule to"});
    for (size_t dataset = 0; dataset <= monitor->datasets.count; dataset++)
        if (dataset != editor->selected.dataset)
            chooser_add(chooser, (ChooserItem){.label = owner_name(arena, monitor, dataset)});
    popup_choose(screen, chooser, take_owner);
    arena_free(arena);
}

static void toggle_enabled(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    Arena *arena = arena_new();
    const Item *item = editor_item(editor);
    const Field *field = field_find(ITEM_RULE, "enabled");
    if (((const Rule *)item)->enabled.index)
        apply(arena, editor, edit_text(arena, item, field, "false"), "disabling", item->index);
    else
        apply(arena, editor, edit_clear(arena, item, field), "enabling", item->index);
    arena_free(arena);
}

static void report_travel(Editor *editor, const char *change, const char *done, const char *verb)
{
    if (!change) {
        app_notify(editor->screen.app, ROLE_TEXT, "Nothing to %s.", verb);
        return;
    }
    app_notify(editor->screen.app, ROLE_TEXT, "%s %s.", done, change);
    editor_touch(editor);
    editor_sync(editor);
}

static void undo(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    report_travel(editor, document_undo(&editor->document, &editor->selected), "Undid", "undo");
}

static void redo(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    report_travel(editor, document_redo(&editor->document, &editor->selected), "Redid", "redo");
}

static bool on_part(const Screen *screen)
{
    const Item *item = editor_item((const Editor *)screen);
    return navigating_has_outline(screen) && item && item->kind != ITEM_MONITOR;
}

static bool on_list_item(const Screen *screen)
{
    return on_part(screen) && ((const Editor *)screen)->selected.kind != ITEM_EXTRACT;
}

static bool on_rule(const Screen *screen)
{
    return on_part(screen) && ((const Editor *)screen)->selected.kind == ITEM_RULE;
}

static bool can_transfer(const Screen *screen)
{
    return on_rule(screen) && ((const Editor *)screen)->analysis->monitor->datasets.count;
}

static const Action adding[] = {
    {{'a'}, "Add a rule", "add rule", add_rule, NULL},
    {{'v'}, "Add a variable", "variable", add_variable, NULL},
    {{'A'}, "Add a dataset", NULL, items_add_dataset, NULL},
};

static const Action changing[] = {
    {{'d', KEY_DELETE}, "Delete the item", "delete", delete_item, on_part},
    {{'c'}, "Duplicate the item", "duplicate", duplicate, on_list_item},
    {{'K'}, "Move the item up", "up", move_up, on_list_item},
    {{'J'}, "Move the item down", "down", move_down, on_list_item},
    {{'m'}, "Move the rule into or out of a dataset", "move to", transfer, can_transfer},
    {{' '}, "Disable or enable the rule", "on/off", toggle_enabled, on_rule},
    {{'u'}, "Undo", "undo", undo, NULL},
    {{'U'}, "Redo", NULL, redo, NULL},
};

const ActionGroup adding_actions = {"Outline", &editor_ops, ACTIONS(adding),
                                    navigating_has_outline};
const ActionGroup item_actions = {"Outline", &editor_ops, ACTIONS(changing), editor_in_outline};
