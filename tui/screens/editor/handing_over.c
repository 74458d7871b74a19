/* Handing the text to the user's own editor, and the SQL to the clipboard. */
#include "core/base/file.h"
#include "core/yaml/parse.h"
#include "tui/screens/editor/editor.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *run_editor(Arena *arena, Editor *editor, const char *path)
{
    App *app = editor->screen.app;
    size_t line =
        source_position(editor->analysis->monitor->source, editor_source_offset(editor)).line;
    app_pause(app);
    const char *error = term_edit_file(app_term(app), arena, path, line);
    app_resume(app);
    return error;
}

static const char *edit_in_place(Arena *arena, Editor *editor)
{
    const char *error = run_editor(arena, editor, editor->document.file.path);
    Diagnostics diagnostics = {.arena = arena};
    document_reload(&editor->document, editor->selected, &diagnostics);
    return error ? error : diagnostics_first_error(&diagnostics, 0);
}

/* Unsaved work goes by way of a copy, so that the file is still replaced only by saving. */
static const char *edit_copy(Arena *arena, Editor *editor)
{
    const char *folder = getenv("TMPDIR"), *text = editor->document.text;
    char *path =
        arena_printf(arena, "%s/dqmon-XXXXXX.yaml", text_is_blank(folder) ? "/tmp" : folder);
    int descriptor = mkstemps(path, strlen(".yaml"));
    int cause = descriptor < 0 || close(descriptor) ? errno : 0;
    cause = cause ? cause : file_replace(path, text, strlen(text), 0600);
    if (cause)
        return arena_printf(arena, "cannot write %s: %s", path, strerror(cause));

    const char *error = run_editor(arena, editor, path);
    Diagnostics diagnostics = {.arena = arena};
    const Source *edited = yaml_read(arena, path, &diagnostics);
    if (!edited)
        return diagnostics_first_error(&diagnostics, 0);
    document_change(&editor->document, edited->text, "editing the text", editor->selected);
    unlink(path);
    return error;
}

static void open_in_editor(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    Arena *arena = arena_new();
    bool is_on_disk = editor->document.file.exists && document_is_saved(&editor->document);
    const char *error = is_on_disk ? edit_in_place(arena, editor) : edit_copy(arena, editor);
    editor_touch(editor);
    editor_sync(editor);
    if (error)
        app_notify(screen->app, ROLE_ERROR, "%s", error);
    else if (!document_is_saved(&editor->document))
        app_notify(screen->app, ROLE_TEXT, "Not saved yet: Ctrl-S saves.");
    arena_free(arena);
}

static const char *sql_of(Arena *arena, const Editor *editor)
{
    PreviewSubject subject = editor_subject(editor);
    const Target *target = subject.target;
    if (!target || !target->table || target->error)
        return NULL;
    Check check = {0};
    if (subject.rule) {
        size_t index = analysis_target_index(editor->analysis, target);
        Diagnostics shown_elsewhere = {.arena = arena};
        check = target_try_rule(arena, target, subject.rule, editor->analysis->connections[index],
                                &shown_elsewhere);
    }
    if (check.error)
        return NULL;
    if (check.query)
        return check.query->sql;
    const char *where = target_where(arena, target, subject.rule ? &check : NULL);
    if (text_equal(where, "1"))
        return arena_printf(arena, "SELECT * FROM %s", target->from);
    return arena_printf(arena, "SELECT * FROM %s WHERE %s", target->from, where);
}

static void copy_sql(Screen *screen)
{
    Arena *arena = arena_new();
    const char *sql = sql_of(arena, (const Editor *)screen);
    if (sql) {
        term_copy(app_term(screen->app), sql);
        app_notify(screen->app, ROLE_TEXT, "Copied: %s", sql);
    } else {
        app_notify(screen->app, ROLE_WARNING,
                   "There is no SQL to copy until the errors are mended.");
    }
    arena_free(arena);
}

static const Action actions[] = {
    {{'e'}, "Open the file in $EDITOR", "$EDITOR", open_in_editor, NULL},
    {{'y'}, "Copy the SQL to the clipboard", "copy SQL", copy_sql, NULL},
};

const ActionGroup handing_actions = {"Outline", &editor_ops, ACTIONS(actions), editor_in_outline};
