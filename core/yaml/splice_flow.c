/* Splicing the entries of a collection between brackets or braces. What lies between two entries
 * that stay neighbours is copied; other gaps are made after its example. */
#include "core/yaml/splicer.h"

#include <string.h>

/* The text before an old entry or the closing bracket, but for its comma. */
typedef struct Gap {
    Span whole;
    Span beside; /* a comment on the line of what comes before, with its blanks */
    Span above;  /* the rest, after any comma */
    bool has_comma;
} Gap;

typedef struct FlowSplice {
    Splicer *splicer;
    const CollectionEdit *edit;
    size_t count;    /* of old entries */
    bool in_comment; /* the output ends in one */
} FlowSplice;

static Gap gap_before(const FlowSplice *flow, size_t index)
{
    const char *text = flow->splicer->text;
    const Extent *extents = flow->edit->extents;
    const Span brackets = flow->edit->old->span;
    Gap gap = {.whole = {index ? extents[index - 1].whole.end : brackets.start + 1,
                         index < flow->count ? extents[index].start : brackets.end - 1}};
    const size_t comma = next_token(text, gap.whole.start);
    gap.has_comma = comma < gap.whole.end;
    size_t at = gap.whole.start;
    if (gap.has_comma && !span_holds(text, (Span){at, comma}, '#'))
        at = comma + 1;
    const bool has_comment = text[at + strspn(text + at, " \t")] == '#';
    gap.beside = (Span){at, has_comment ? line_end(text, at) : at};
    gap.above = (Span){gap.beside.end, gap.whole.end};
    return gap;
}

/* Copies white space and comments, leaving out a comma that starts a line. */
static void copy_without_comma(const FlowSplice *flow, Span span)
{
    const size_t comma = MIN(next_token(flow->splicer->text, span.start), span.end);
    copy_span(flow->splicer, (Span){span.start, comma});
    copy_span(flow->splicer, (Span){comma + 1, span.end});
}

static void end_comment(FlowSplice *flow)
{
    const Splicer *splicer = flow->splicer;
    if (flow->in_comment)
        buffer_printf(splicer->writer.out, "%s%s", splicer->writer.newline,
                      margin_of(splicer->arena, splicer->text, flow->edit->extents[0].start));
    flow->in_comment = false;
}

static void keep_comment(FlowSplice *flow, Span comment)
{
    if (flow->in_comment)
        end_comment(flow);
    else
        buffer_add_char(flow->splicer->writer.out, ' ');
    copy_comment(flow->splicer, comment);
    flow->in_comment = true;
}

static void keep_comments(FlowSplice *flow, Spans comments)
{
    FOR_EACH (comment, &comments)
        keep_comment(flow, *comment);
}

static Spans comments_within(const FlowSplice *flow, Span span)
{
    return find_comments(flow->splicer->arena, flow->splicer->text, &(YamlEntry){0}, span, true);
}

/* Keeps the comments in and around the removed keys from `index` on. */
static void keep_orphans(FlowSplice *flow, size_t index)
{
    const CollectionEdit *edit = flow->edit;
    for (; edit->old->kind == YAML_MAPPING && index < flow->count && !edit->kept[index]; index++) {
        keep_comments(flow, comments_within(flow, gap_before(flow, index).above));
        keep_comments(flow, orphaned_comments(flow->splicer, edit, index));
        keep_comments(flow, comments_within(flow, gap_before(flow, index + 1).beside));
    }
}

/* Writes the white space that leads to the old entry `model`, or with `own`, all that does. */
static void lead_like(FlowSplice *flow, size_t model, bool own)
{
    const Splicer *splicer = flow->splicer;
    Span lead = gap_before(flow, model).above;
    if (!span_holds(splicer->text, lead, '\n')) {
        if (flow->in_comment)
            lead.end = lead.start;
        end_comment(flow);
    } else if (!own) {
        buffer_add(splicer->writer.out, splicer->writer.newline);
        lead.start = line_start(splicer->text, lead.end);
    }
    copy_without_comma(flow, lead);
    flow->in_comment = false;
}

/* The old entry to lay out the new one at `position` like. */
static size_t model_for(const FlowSplice *flow, size_t position)
{
    return MIN(position, flow->count - 1);
}

static void lead_to_entry(FlowSplice *flow, const YamlEntry *entry, size_t position)
{
    const char *text = flow->splicer->text;
    const size_t own = entry->origin - 1;
    const size_t model = position && entry->origin > 1 ? own : model_for(flow, position);
    if (entry->origin && span_holds(text, gap_before(flow, own).above, '#'))
        lead_like(flow, own, true);
    else if (position && !model && !flow->in_comment &&
             !starts_line(text, flow->edit->extents[0].start))
        buffer_add_char(flow->splicer->writer.out, ' ');
    else
        lead_like(flow, model, false);
}

static void write_new(const FlowSplice *flow, const YamlEntry *entry, size_t position)
{
    const Splicer *splicer = flow->splicer;
    const size_t model = model_for(flow, position);
    const Extent *extent = &flow->edit->extents[model];
    const bool is_compact = flow->edit->old->written.items[model].value->kind == YAML_MAPPING &&
                            !span_holds(splicer->text, extent->whole, '\n');
    const bool spread = !is_compact && starts_line(splicer->text, extent->start);
    write_flow_entry(&splicer->writer, entry,
                     spread ? margin_of(splicer->arena, splicer->text, extent->start) : NULL);
}

/* Closes the entry before, or the opening bracket, which the old gap `index` followed. */
static void finish_previous(FlowSplice *flow, size_t index, bool with_comma)
{
    if (with_comma)
        buffer_add_char(flow->splicer->writer.out, ',');
    if (index > flow->count)
        return;
    const Span beside = gap_before(flow, index).beside;
    copy_span(flow->splicer, beside);
    flow->in_comment = beside.start < beside.end;
    keep_orphans(flow, index);
}

void splice_flow(Splicer *splicer, const CollectionEdit *edit)
{
    FlowSplice flow = {splicer, edit, .count = edit->old->written.count};
    const YamlEntries *entries = &edit->wanted->written;
    copy_until(splicer, edit->old->span.start + 1);
    size_t next = 0; /* the old gap that follows what was written last; SIZE_MAX if that is new */
    for (size_t i = 0; i < entries->count; i++) {
        const YamlEntry *entry = &entries->items[i];
        if (entry->origin && entry->origin - 1 == next) {
            copy_span(splicer, gap_before(&flow, next).whole);
        } else {
            finish_previous(&flow, next, i > 0);
            lead_to_entry(&flow, entry, i);
        }
        if (entry->origin)
            splice_entry(splicer, edit, entry);
        else
            write_new(&flow, entry, i);
        next = entry->origin ? entry->origin : SIZE_MAX;
    }
    const Gap last = gap_before(&flow, flow.count);
    if (next == flow.count) {
        copy_span(splicer, last.whole);
    } else {
        finish_previous(&flow, next, last.has_comma && entries->count);
        if (entries->count || flow.in_comment || span_holds(splicer->text, last.above, '#'))
            lead_like(&flow, flow.count, true);
    }
    splicer->at = last.whole.end;
}
