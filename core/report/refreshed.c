#include "core/report/refreshed.h"

#include "core/report/json.h"
#include "core/report/sheet.h"

#include <string.h>

enum { INDENT = 2, LABEL_WIDTH = 10, GAP = 2 };

static const struct {
    const char *name;
    const char *before, *after; /* the table's name */
    Ink ink;
} ENDS[] = {
    [REFRESH_FAILED] = {"failed", "Not refreshed: ", " is as before.", INK_RED},
    [REFRESH_REFUSED] = {"refused", "Refused, because it looks like a loss: ", " is as before.",
                         INK_RED},
    [REFRESH_UNDONE] = {"undone", "Undone, because a High rule did not pass: ", " is as before.",
                        INK_RED},
    [REFRESH_OUTGROWN] = {"outgrown",
                          "The data changed, and it now comes to more than you agreed to: ",
                          " is as before.", INK_YELLOW},
    [REFRESH_POSSIBLE] = {"possible", "This was a dry run: ", " is as before.", INK_STRONG},
    [REFRESH_APPLIED] = {"applied", "Refreshed: ", " now has all these changes.", INK_GREEN},
    [REFRESH_UNCERTAIN] = {"uncertain", "The disk failed during the commit: ",
                           " is either wholly as before or wholly as after. A dry run shows which.",
                           INK_RED},
};

static const char *parts_of_deleted(Arena *arena, const RefreshFigures *figures)
{
    const struct {
        int64_t rows;
        const char *cause;
    } parts[] = {{figures->cleaned, "by preClean"},
                 {figures->expired, "expired"},
                 {figures->duplicates, "with a repeated key"}};
    Strings texts = {0};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i].rows)
            LIST_PUSH(arena, &texts,
                      parts[i].rows == figures->deleted
                          ? parts[i].cause
                          : arena_printf(arena, "%s %s", text_grouped(arena, parts[i].rows),
                                         parts[i].cause));
    return text_join(arena, &texts, ", ");
}

RefreshLines refresh_lines(Arena *arena, const Refresh *refresh)
{
    const RefreshFigures *figures = &refresh->figures;
    const RefreshLine all[] = {
        {"read", figures->read, "", false},
        {"deleted", figures->deleted, parts_of_deleted(arena, figures), false},
        {"inserted", figures->inserted, "", false},
        {"updated", figures->updated, "", false},
        {"lost", figures->lost, figures->lost ? "deleted by preClean, and not read again" : "",
         figures->lost > 0},
        {"rows after", figures->after,
         refresh->creates_table
             ? "in a new table"
             : arena_printf(arena, "from %s before", text_grouped(arena, figures->before)),
         false},
    };
    RefreshLines lines = {0};
    for (size_t i = 0; refresh->has_figures && i < COUNT_OF(all); i++)
        LIST_PUSH(arena, &lines, all[i]);
    return lines;
}

const char *refresh_conclusion(Arena *arena, const Refresh *refresh)
{
    const bool was_idle =
        refresh->end == REFRESH_APPLIED && !refresh->figures.read && !refresh->figures.deleted;
    return arena_printf(arena, "%s%s%s", ENDS[refresh->end].before, refresh->table,
                        was_idle ? " had no rows to delete or to read." : ENDS[refresh->end].after);
}

static void add_sample(Page *page, const char *title, const Sample *sample, int64_t total)
{
    if (!sample->rows.count)
        return;
    page_end_line(page);
    page_add(page, INK_STRONG, title);
    if ((int64_t)sample->rows.count < total)
        page_printf(page, INK_FAINT, "  %zu of %s", sample->rows.count,
                    text_grouped(page->arena, total));
    page_end_line(page);
    report_sample(page, sample, NULL, INDENT);
}

static void add_figures(Page *page, const Refresh *refresh)
{
    const RefreshLines lines = refresh_lines(page->arena, refresh);
    size_t width = 0;
    FOR_EACH (line, &lines)
        width = MAX(width, strlen(text_grouped(page->arena, line->figure)));
    page_end_line(page);
    page_printf(page, INK_STRONG, "Refresh of %s", refresh->table);
    page_add(page, INK_FAINT, refresh->end == REFRESH_APPLIED ? "" : "  as it would be");
    page_end_line(page);
    FOR_EACH (line, &lines) {
        page_skip(page, INDENT);
        page_add(page, INK_PLAIN, line->label);
        page_add_right(page, line->is_loss ? INK_YELLOW : INK_STRONG,
                       text_grouped(page->arena, line->figure), INDENT + LABEL_WIDTH + GAP + width);
        page_skip(page, GAP);
        page_add_wrapped(page, INK_FAINT, line->detail, page->width);
        page_end_line(page);
    }
}

void report_refresh(Page *page, const Refresh *refresh)
{
    if (refresh->has_figures) {
        add_sample(page, "Rows to read", &refresh->read, refresh->figures.read);
        add_sample(page, "Rows to delete", &refresh->deleted, refresh->figures.deleted);
        add_figures(page, refresh);
    }
    FOR_EACH (note, &refresh->notes)
        page_add_paragraph(page, INK_FAINT, INDENT, *note);
    FOR_EACH (objection, &refresh->objections) {
        const bool is_heeded = !objection->is_overruled;
        page_skip(page, INDENT);
        page_add(page, is_heeded ? INK_RED : INK_YELLOW, is_heeded ? "refused: " : "forced: ");
        page_add_wrapped(page, INK_PLAIN, objection->message, page->width);
        page_end_line(page);
    }
}

void report_refresh_conclusion(Page *page, const Refresh *refresh)
{
    page_end_line(page);
    page_add_paragraph(page, ENDS[refresh->end].ink, 0, refresh_conclusion(page->arena, refresh));
}

void json_set_refresh(Arena *arena, json_t *report, const Refresh *refresh)
{
    const RefreshFigures *figures = &refresh->figures;
    const struct {
        const char *key;
        int64_t figure;
    } members[] = {
        {"read", figures->read},         {"deleted", figures->deleted},
        {"inserted", figures->inserted}, {"updated", figures->updated},
        {"lost", figures->lost},         {"rowsAfter", figures->after},
        {"rowsBefore", figures->before}, {"cleaned", figures->cleaned},
        {"expired", figures->expired},   {"duplicates", figures->duplicates},
    };
    json_object_set_new(report, "applied",
                        refresh->end == REFRESH_UNCERTAIN
                            ? json_null()
                            : json_boolean(refresh->end == REFRESH_APPLIED));
    json_object_set_new(report, "end", json_string(ENDS[refresh->end].name));
    json_object_set_new(report, "message", json_of_text(refresh_conclusion(arena, refresh)));
    for (size_t i = 0; i < COUNT_OF(members); i++)
        json_object_set_new(report, members[i].key,
                            refresh->has_figures ? json_integer(members[i].figure) : json_null());
    Strings objections = {0};
    FOR_EACH (objection, &refresh->objections)
        LIST_PUSH(arena, &objections, objection->message);
    json_object_set_new(report, "objections", json_of_texts(&objections));
    json_object_set_new(report, "notes", json_of_texts(&refresh->notes));
    if (refresh->has_figures && (refresh->read.rows.count || refresh->deleted.rows.count)) {
        json_object_set_new(report, "sampleRead", json_of_sample(arena, &refresh->read));
        json_object_set_new(report, "sampleDeleted", json_of_sample(arena, &refresh->deleted));
    }
    /* With no rules to give a status, it is that of the refresh itself. */
    const bool has_erred = refresh_exit_status(refresh, false) == EXIT_ERRED;
    if (has_erred || !refresh->outcome)
        json_object_set_new(report, "status",
                            json_string(status_name(has_erred ? STATUS_ERROR : STATUS_PASS)));
}
