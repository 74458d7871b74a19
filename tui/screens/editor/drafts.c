#include "tui/screens/editor/drafts.h"

#include "core/monitor/draft.h"
#include "core/report/figure.h"
#include "tui/screens/popups.h"

static const double DRAFT_DELAY = 0.5;

static void restore(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    document_redo(&editor->document, &editor->selected);
    editor->drafting.is_ours = true;
    editor->drafting.is_undecided = false;
    editor_touch(editor);
    app_notify(screen->app, ROLE_TEXT, "Restored. Ctrl-S saves; u goes back to the file's text.");
}

static void discard(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    draft_discard(&editor->document.file);
    editor->drafting.is_undecided = false;
}

bool drafts_offer(Editor *editor)
{
    static const Reply replies[] = {{'r', "Restore", restore}, {'d', "Discard", discard}};
    Arena *arena = arena_new();
    Diagnostics diagnostics = {.arena = arena};
    const Draft *draft = draft_find(arena, &editor->document.file, &diagnostics);
    if (diagnostics.count)
        popup_tell(&editor->screen, "Draft", diagnostics.items[0].message);
    if (draft) {
        document_set_aside(&editor->document, draft->text, "restoring the draft", editor->selected);
        editor->drafting = (Drafting){.is_undecided = true};
        double age = MAX(difftime(time(NULL), draft->written), 0);
        popup_ask(&editor->screen, "Unsaved work",
                  arena_printf(arena, "A draft of this monitor was left unsaved %s ago.%s",
                               figure_text(arena, number_real(age), UNIT_SECONDS),
                               draft->file_changed ? " The file has changed since, and the draft "
                                                     "lacks those changes."
                                                   : ""),
                  replies, COUNT_OF(replies));
    }
    arena_free(arena);
    return draft;
}

void drafts_note_change(Editor *editor)
{
    if (editor->drafting.due == 0)
        editor->drafting.due = monotonic_seconds() + DRAFT_DELAY;
}

/* Says whether there was one. */
static bool spare_undecided_draft(Arena *arena, Editor *editor)
{
    const char *aside =
        editor->drafting.is_undecided ? draft_set_aside(arena, &editor->document.file) : NULL;
    editor->drafting.is_undecided = false;
    if (aside)
        app_notify(editor->screen.app, ROLE_TEXT, "The earlier draft is kept as %s", aside);
    return aside;
}

/* True if there is a notice to show. */
static bool write_draft(Editor *editor)
{
    Drafting *drafting = &editor->drafting;
    const MonitorFile *file = &editor->document.file;
    const char *text = editor->analysis->snapshot.text;
    drafting->due = 0;
    if (text_equal(text, file->text)) {
        if (drafting->is_ours)
            draft_discard(file);
        return false;
    }
    Arena *arena = arena_new();
    bool has_spared = spare_undecided_draft(arena, editor);
    const char *error = draft_write(arena, file, text);
    bool is_news = error && !drafting->has_failed;
    if (is_news)
        app_notify(editor->screen.app, ROLE_WARNING, "No draft is being kept: %s", error);
    drafting->has_failed = error;
    drafting->is_ours = true;
    arena_free(arena);
    return is_news || has_spared;
}

bool drafts_settle(Editor *editor)
{
    if (editor->drafting.due == 0)
        return false;
    double wait = editor->drafting.due - monotonic_seconds();
    bool is_needless = text_equal(editor->analysis->snapshot.text, editor->document.file.text);
    if (wait <= 0 || is_needless)
        return write_draft(editor);
    app_settle_within(editor->screen.app, wait);
    return false;
}

void drafts_abandon(Editor *editor)
{
    if (editor->drafting.is_ours)
        draft_discard(&editor->document.file);
    editor->drafting.due = 0;
}

void drafts_flush(Screen *screen)
{
    Editor *editor = (Editor *)screen;
    if (editor->drafting.due != 0) {
        editor_sync(editor);
        write_draft(editor);
    }
}
