#include "core/report/diagnostics.h"

#include "core/base/display.h"
#include "core/base/map.h"

#include <stdlib.h>
#include <string.h>

/* How much of a long line is shown, and how many bytes of that come before the caret. */
enum { NARROWEST_EXCERPT = 40, BYTES_BEFORE = 30 };

static int compare_places(const void *left, const void *right)
{
    const Located *a = left, *b = right;
    if (a->source_rank != b->source_rank)
        return a->source_rank < b->source_rank ? -1 : 1;
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start ? -1 : 1;
    return (a->diagnostic > b->diagnostic) - (a->diagnostic < b->diagnostic);
}

/* Counts on from the diagnostic before it, where that is possible. */
static void find_position(Located *located, const Located *before)
{
    const Source *source = located->source;
    const size_t offset = located->span.start;
    if (!before || before->source != source) {
        located->line = source_line(source, offset);
        located->position = source_position(source, offset);
        return;
    }
    const size_t from = MAX(before->span.start, before->line.start), to = MAX(offset, from);
    const Source between = {source->name, source->text + from, to - from};
    const Position step = source_position(&between, between.length);
    located->line = step.line == 1 ? before->line : source_line(source, offset);
    located->position.line = before->position.line + step.line - 1;
    located->position.column = step.column + (step.line == 1 ? before->position.column - 1 : 0);
}

Locations diagnostics_locate(Arena *arena, const Diagnostics *list, size_t from)
{
    Locations all = {0};
    Map ranks = {0};
    for (size_t i = from; i < list->count; i++) {
        Located located = {.diagnostic = &list->items[i]};
        const Phrase *phrase = located.diagnostic->phrase;
        if (phrase && phrase->source) {
            located.source = phrase->source;
            located.span = phrase_source_span(phrase, located.diagnostic->span);
            located.span.start = MIN(located.span.start, located.source->length);
        }
        const char *key = arena_printf(arena, "%p", (const void *)located.source);
        located.source_rank = map_intern(arena, &ranks, key, i);
        LIST_PUSH(arena, &all, located);
    }
    if (all.count)
        qsort(all.items, all.count, sizeof *all.items, compare_places);
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].source)
            find_position(&all.items[i], i ? &all.items[i - 1] : NULL);
    return all;
}

/* Where to start showing the line so that the caret is within `width`. */
static size_t excerpt_start(const Located *located, size_t caret, size_t width)
{
    const char *text = located->source->text;
    const Span line = located->line;
    const size_t wanted = MIN(MAX(located->span.end, caret) + BYTES_BEFORE / 2, line.end);
    if (caret - line.start <= BYTES_BEFORE ||
        line.start + display_fit(text + line.start, line.end - line.start, width) >= wanted)
        return line.start;
    size_t start = caret - BYTES_BEFORE;
    while (start < caret && (text[start] & 0xC0) == 0x80)
        start++;
    return start;
}

static void add_excerpt(Page *page, const Located *located, Ink ink)
{
    const char *text = located->source->text;
    const Span line = located->line;
    page_printf(page, INK_FAINT, "%5zu | ", located->position.line);
    const size_t margin = page->column;
    const size_t width = MAX(page->width, margin + NARROWEST_EXCERPT) - margin;
    const size_t caret = MIN(MAX(located->span.start, line.start), line.end);
    const size_t start = excerpt_start(located, caret, width);

    page_add(page, INK_FAINT, start > line.start ? display_ellipsis() : "");
    const size_t indent = page->column, room = margin + width - indent;
    const size_t used = display_add(&page->text, text + start, line.end - start, room);
    page_end_line(page);

    const size_t before = display_width_of(text + start, caret - start);
    const size_t marked = MIN(MAX(located->span.end, caret), line.end) - caret;
    const size_t shown = display_fit(text + caret, marked, used - MIN(used, before));
    Buffer underline = {0};
    buffer_add_char(&underline, '^');
    buffer_repeat(&underline, "~", MAX(display_width_of(text + caret, shown), 1) - 1);
    page_add_right(page, INK_FAINT, "|", margin - 1);
    page_move_to(page, indent + before);
    page_add(page, ink, buffer_finish(&underline, page->arena));
    page_end_line(page);
}

void report_diagnostics(Page *page, const char *origin, const Diagnostics *list, size_t from)
{
    Locations all = diagnostics_locate(page->arena, list, from);
    FOR_EACH (located, &all) {
        const Diagnostic *diagnostic = located->diagnostic;
        const Ink ink = diagnostic->level == LEVEL_ERROR ? INK_RED : INK_YELLOW;
        if (located->source)
            page_printf(page, INK_STRONG, "%s:%zu:%zu: ", located->source->name,
                        located->position.line, located->position.column);
        else
            page_printf(page, INK_STRONG, "%s: ", origin);
        page_printf(page, ink, "%s: ", level_name(diagnostic->level));
        page_add(page, INK_PLAIN, diagnostic->message);
        page_end_line(page);
        if (located->source && located->line.end > located->line.start)
            add_excerpt(page, located, ink);
    }
}
