#include "tui/screens/editor/saving.h"

#include "core/base/file.h"
#include "tui/screens/editor/drafts.h"
#include "tui/screens/editor/typing.h"
#include "tui/screens/paths.h"
#include "tui/screens/popups.h"

static void overwrite(Screen *screen);
static void take_path(Screen *screen, Chooser *chooser, size_t index);

static void ask_for_path_from(Screen *screen, const char *typed)
{
    Chooser *chooser = chooser_new((ChooserOptions){
        .title = "Save as", .prompt = "a new file, as in ~/monitor.yaml", .free_text = true});
    chooser_paste(chooser, typed);
    popup_choose(screen, chooser, take_path);
}

static void ask_for_path(Screen *screen)
{
    ask_for_path_from(screen, "");
}

static bool share_a_folder(Arena *arena, const char *a, const char *b)
{
    return text_equal(path_real(arena, path_beside(arena, a, ".")),
                      path_real(arena, path_beside(arena, b, ".")));
}

/* Gives NULL, or why not. Work is saved even if its paths cannot be made to follow. */
static const char *write_elsewhere(Arena *arena, Editor *editor, const char *path)
{
    Document *document = &editor->document;
    bool moves = !share_a_folder(arena, document->file.path, path), is_unsure = false;
    Edited edited = moves ? edit_relocate(arena, editor->analysis->monitor, path, &is_unsure)
                          : (Edited){.text = document->text};
    MonitorFile file = {arena_strdup(document->arena, path), "", .stored = {.text = ""}};
    const char *text = edited.text ? edited.text : document->text, *problem;
    if (monitor_file_save(document->arena, &file, text, false, &problem) != SAVE_DONE)
        return problem;

    drafts_abandon(editor);
    document->file = file;
    document_change(document, file.text, "moving the file", editor->selected);
    if (moves)
        document_forget_revisions(document);
    editor->is_stale = true;
    editor_sync(editor);
    app_notify(editor->screen.app, ROLE_PASS, "Saved %s", path);
    if (is_unsure || !edited.text)
        popup_tell(&editor->screen, "Check its paths",
                   arena_printf(arena,
                                "It is saved, but %s. A relative path now starts from the "
                                "new folder.",
                                is_unsure ? "a path that begins with a variable was left as it is"
                                          : "its paths could not be adjusted"));
    else if (editor->after_saving)
        editor->after_saving(&editor->screen);
    return NULL;
}

static void take_path(Screen *screen, Chooser *chooser, size_t index)
{
    (void)index;
    Editor *editor = (Editor *)screen;
    Arena *arena = arena_new();
    const char *typed = chooser_query(chooser);
    const char *path =
        monitor_path_as_typed(arena, path_beside(arena, editor->document.file.path, ""), typed);
    const char *problem = monitor_path_obstacle(arena, path);
    editor_sync(editor);
    problem = problem ? problem : write_elsewhere(arena, editor, path);
    if (problem) {
        ask_for_path_from(screen, typed);
        app_notify(screen->app, ROLE_ERROR, "%s", problem);
    }
    arena_free(arena);
}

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
    static const Reply replies[] = {{'k', "Keep editing", NULL},
                                    {'o', "Overwrite", overwrite},
                                    {'l', "Load theirs", reload},
                                    {'a', "Save as another file", ask_for_path}};
    popup_ask(&editor->screen, "Changed on disk",
              arena_printf(arena,
                           "%s has changed on disk since you opened it. Saving would "
                           "replace those changes with your version.",
                           editor->document.file.path),
              replies, COUNT_OF(replies));
}

static void write_file(Editor *editor, bool overwrites)
{
    static const Reply replies[] = {{'k', "Keep editing", NULL},
                                    {'a', "Save as another file", ask_for_path}};
    Screen *screen = &editor->screen;
    Document *document = &editor->document;
    Arena *arena = arena_new();
    const char *problem;
    SaveStatus status =
        monitor_file_save(document->arena, &document->file, document->text, overwrites, &problem);
    if (status == SAVE_CONFLICT) {
        ask_about_conflict(arena, editor);
    } else if (status == SAVE_FAILED) {
        popup_ask(screen, "Not saved",
                  arena_printf(arena, "%s\n\nThe file is as it was, and your edits are still here.",
                               problem),
                  replies, COUNT_OF(replies));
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

static void unless_wrong(Screen *screen, ScreenStep *save)
{
    const Reply replies[] = {{'k', "Keep editing", NULL}, {'s', "Save anyway", save}};
    Editor *editor = (Editor *)screen;
    if (!typing_accept(editor))
        return;
    editor_sync(editor);
    const Analysis *analysis = editor->analysis;
    if (!analysis->errors) {
        save(screen);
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

static void save_unless_wrong(Screen *screen)
{
    unless_wrong(screen, save_anyway);
}

static void save_as(Screen *screen)
{
    ((Editor *)screen)->after_saving = NULL;
    unless_wrong(screen, ask_for_path);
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
    {{'W'}, "Save as another file", NULL, save_as, NULL},
    {{KEY_NONE}, "Load the file from disk again", NULL, reload, NULL},
};

const ActionGroup file_actions = {"Outline", &editor_ops, ACTIONS(actions), editor_in_outline};
