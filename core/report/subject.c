#include "core/report/subject.h"

#include "core/base/display.h"
#include "core/report/figure.h"

enum { LONGEST_FILTER = 400, LONGEST_VALUE = 60, GAP = 3 };

const char *subject_name(const Subject *subject)
{
    if (subject->job && subject->job->name)
        return subject->job->name;
    return subject->path ? subject->path : "dqmon";
}

static void add_setting(Page *page, const char *label, const char *value)
{
    if (page->column + GAP + display_width(label) + display_width(value) > page->width &&
        page->column)
        page_end_line(page);
    page_skip(page, page->column ? GAP : 0);
    page_add(page, INK_FAINT, label);
    page_add(page, INK_PLAIN, value);
}

void report_subject(Page *page, const Subject *subject)
{
    const Scope *scope = &subject->job->scope;
    page_add_wrapped(page, INK_STRONG, subject_name(subject), page->width);
    if (subject->path && !text_equal(subject->path, subject_name(subject)))
        add_setting(page, subject->path, "");
    page_end_line(page);
    add_setting(page, "trigger ", figure_instant(page->arena, scope->trigger, scope->zone));
    FOR_EACH (binding, &scope->bindings)
        add_setting(page, arena_printf(page->arena, "%s=", binding->name),
                    display_clip(page->arena, binding->text ? binding->text : "", LONGEST_VALUE));
    page_end_line(page);
}

const char *filter_excerpt(Arena *arena, const char *text)
{
    return one_line(arena, text, LONGEST_FILTER);
}

void report_target(Page *page, const Target *target, const char *rows)
{
    page_end_line(page);
    page_add(page, INK_STRONG, target->name);
    page_skip(page, 2);
    if (rows) {
        page_add(page, INK_PLAIN, rows);
        page_skip(page, 1);
    }
    if (!target->parsed_filter) {
        page_end_line(page);
        return;
    }
    const char *where = arena_printf(
        page->arena, "where %s", filter_excerpt(page->arena, filter_text(target->parsed_filter)));
    if (page->column + display_width(where) > page->width)
        page_end_line(page);
    page_add_paragraph(page, INK_FAINT, 2, where);
}
