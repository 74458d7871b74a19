#include "tui/screens/editor/saving.h"

#include "tui/screens/editor/drafts.h"
#include "tui/screens/editor/typing.h"
#include "tui/screens/popups.h"

static void overwrite(Screen *screen);

static void reload(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    Arena *arena = arena_new();
    Diagnostics diagnostics = {.arena = arena};
    if (document_reload(&editor->document, editor->selected, &diagnostics))
        app_notify(screen->app, ROLE_TEXT, "Loaded what is on disk. u brings back your version.");
    else
        popup_tell(screen, "Not loaded", diagnostics_first_error(&diagnostics, 0));
    editor_touch(editor);
    editor_sync(editor);
    arena_free(arena);
}

static void ask_about_conflict(Arena *arena, Editor *editor)
{
    static const Reply replies[] = {
        {'k', "Keep editing", NULL}, {'o', "Overwrite", overwrite}, {'l', "Load theirs", reload}};
    popup_ask(&editor->screen, "Changed on disk",
              arena_printf(arena,
                           "%s has changed on disk since you opened it. Saving would "
                           "replace those changes with your version.",
                           editor->document.file.path),
              replies, COUNT_OF(replies));
}

static void write_file(Editor *editor, bool overwrites)
{
    Screen *screen = &editor->screen;
    Document *document = &editor->document;
    Arena *arena = arena_new();
    const char *problem;
    SaveStatus status =
        monitor_file_save(document->arena, &document->file, document->text, overwrites, &problem);
    if (status == SAVE_CONFLICT) {
        ask_about_conflict(arena, editor);
    } else if (status == SAVE_FAILED) {
        popup_tell(screen, "Not saved",
                   arena_printf(arena,
                                "%s\n\nThe file is as it was, and your edits are still here.",
                                problem));
    } else {
        drafts_abandon(editor);
        app_notify(screen->app, ROLE_PASS, "Saved %s", document->file.path);
        if (editor->after_saving)
            editor->after_saving(screen);
    }
    arena_free(arena);
}

static void overwrite(Screen *screen)
{
    write_file((Editor *)screen, true);
}

static void save_anyway(Screen *screen)
{
    write_file((Editor *)screen, false);
}

static void save_unless_wrong(Screen *screen)
{
    static const Reply replies[] = {{'k', "Keep editing", NULL}, {'s', "Save anyway", save_anyway}};
    Editor *editor = (Editor *)screen;
    if (!typing_accept(editor))
        return;
    editor_sync(editor);
    const Analysis *analysis = editor->analysis;
    if (!analysis->errors) {
        write_file(editor, false);
        return;
    }
    Arena *arena = arena_new();
    popup_ask(screen, "Save with errors?",
              arena_printf(arena, "The monitor has %s%s: %s",
                           text_counted(arena, (int64_t)analysis->errors, "error"),
                           analysis->errors > 1 ? ". The first" : "",
                           analysis->problems.items[0].diagnostic->message),
              replies, COUNT_OF(replies));
    arena_free(arena);
}

void saving_save(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    editor->after_saving = NULL;
    editor->bookmark = (Bookmark){0};
    save_unless_wrong(screen);
}

static void discard(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    drafts_abandon(editor);
    editor->after_saving(screen);
}

void saving_leave(Screen *screen, ScreenStep *then)
{
    static const Reply replies[] = {
        {'s', "Save", save_unless_wrong}, {'d', "Discard", discard}, {'k', "Keep editing", NULL}};
    Editor *editor = (Editor *)screen;
    if (editor_is_saved(editor)) {
        then(screen);
        return;
    }
    Arena *arena = arena_new();
    editor->after_saving = then;
    popup_ask(screen, "Unsaved changes",
              arena_printf(arena, "%s has unsaved changes.", editor->document.file.path), replies,
              COUNT_OF(replies));
    arena_free(arena);
}

static const Action actions[] = {
    {{KEY_NONE}, "Load the file from disk again", NULL, reload, NULL},
};

const ActionGroup file_actions = {"Outline", &editor_ops, ACTIONS(actions), editor_in_outline};
