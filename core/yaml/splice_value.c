/* Splicing one entry's key and value. */
#include "core/yaml/splicer.h"

#include "core/base/text.h"
#include "core/yaml/scalar.h"

#include <string.h>

void copy_span(const Splicer *splicer, Span span)
{
    if (span.start < span.end)
        buffer_add_bytes(splicer->writer.out, splicer->text + span.start, span.end - span.start);
}

void copy_until(Splicer *splicer, size_t end)
{
    copy_span(splicer, (Span){splicer->at, end});
    splicer->at = MAX(splicer->at, end);
}

void copy_comment(const Splicer *splicer, Span comment)
{
    copy_span(splicer,
              (Span){comment.start + strspn(splicer->text + comment.start, " \t"), comment.end});
}

/* Copies up to `span` and leaves it out. */
static void cut(Splicer *splicer, Span span)
{
    copy_until(splicer, span.start);
    splicer->at = MAX(splicer->at, span.end);
}

Spans orphaned_comments(const Splicer *splicer, const CollectionEdit *edit, size_t index)
{
    if (edit->kept[index] || edit->old->kind == YAML_LIST)
        return (Spans){0};
    return find_comments(splicer->arena, splicer->text, &edit->old->written.items[index],
                         edit->extents[index].whole, false);
}

static void note_anchor(Splicer *splicer, const YamlNode *node)
{
    if (!splicer->anchored)
        splicer->anchored = yaml_first_anchor(node);
}

static void revise(Splicer *splicer, const YamlNode *old, const YamlNode *wanted)
{
    bool *kept = ARENA_ARRAY(splicer->arena, bool, old->written.count);
    size_t furthest = 0;
    FOR_EACH (entry, &wanted->written) {
        if (!entry->origin)
            continue;
        kept[entry->origin - 1] = true;
        if (entry->origin < furthest)
            note_anchor(splicer, entry->value);
        furthest = MAX(furthest, entry->origin);
    }
    for (size_t i = 0; i < old->written.count; i++)
        if (!kept[i])
            note_anchor(splicer, old->written.items[i].value);
    const CollectionEdit edit = {old, wanted, entry_extents(splicer->arena, splicer->text, old),
                                 kept};
    (old->style == YAML_FLOW ? splice_flow : splice_block)(splicer, &edit);
}

static size_t word_length(const char *text)
{
    return strcspn(text, " \n");
}

static bool are_spaced_alike(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += word_length(a);
        b += word_length(b);
        if (*a != *b || !*a)
            return *a == *b;
    }
}

static void patch(Splicer *splicer, const Phrase *from, Span removed, const char *added,
                  size_t length)
{
    cut(splicer, phrase_source_span(from, removed));
    buffer_add_bytes(splicer->writer.out, added, length);
}

static void patch_each_word(Splicer *splicer, const Phrase *from, const char *to)
{
    for (size_t at = 0; at <= from->length;) {
        const size_t old = word_length(from->text + at), wanted = word_length(to);
        if (old != wanted || memcmp(from->text + at, to, old) != 0)
            patch(splicer, from, (Span){at, at + old}, to, wanted);
        at += old + 1;
        to += wanted + 1;
    }
}

/* Replaces what lies between the first and the last difference, if that is within a line. */
static bool patch_middle(Splicer *splicer, const Phrase *from, const Phrase *to)
{
    const size_t shorter = MIN(from->length, to->length);
    size_t head = 0, tail = 0;
    while (head < shorter && from->text[head] == to->text[head])
        head++;
    while (head + tail < shorter &&
           from->text[from->length - 1 - tail] == to->text[to->length - 1 - tail])
        tail++;
    const Span removed = {head, from->length - tail}, added = {head, to->length - tail};
    if (span_holds(from->text, removed, '\n') || span_holds(to->text, added, '\n'))
        return false;
    patch(splicer, from, removed, to->text + added.start, added.end - added.start);
    return true;
}

/* Changes just the words that differ, so that the lines stay as their writer broke them. */
static bool patch_scalar(Splicer *splicer, const YamlNode *old, const YamlNode *wanted)
{
    const Phrase *from = old->phrase, *to = wanted->phrase;
    if (!splicer->patch_scalars || !span_holds(splicer->text, old->span, '\n') || !from->length ||
        text_is_blank(to->text))
        return false;
    if (!are_spaced_alike(from->text, to->text))
        return patch_middle(splicer, from, to);
    patch_each_word(splicer, from, to->text);
    return true;
}

/* Deals with a value whose old text can stay, whole or in part; false if it cannot. */
static bool reuse(Splicer *splicer, const YamlNode *old, const YamlNode *wanted)
{
    const bool is_derived = wanted->span.start == old->span.start &&
                            wanted->span.end == old->span.end && wanted->kind == old->kind;
    if (wanted == old || (is_derived && wanted->is_alias))
        return true;
    if (old->anchor)
        note_anchor(splicer, old);
    if (old->kind == YAML_TEXT && wanted->kind == YAML_TEXT)
        return patch_scalar(splicer, old, wanted);
    /* In `[a: 1]` a mapping has no braces for another key to go in. */
    const bool lacks_braces = old->kind == YAML_MAPPING && old->style == YAML_FLOW &&
                              splicer->text[old->span.start] != '{';
    if (!is_derived || !old->written.count || lacks_braces ||
        (!wanted->written.count && old->style == YAML_BLOCK)) {
        note_anchor(splicer, old);
        return false;
    }
    revise(splicer, old, wanted);
    return true;
}

static Spans comments_in(const Splicer *splicer, const YamlNode *old, const YamlNode *wanted,
                         Span range)
{
    const bool items_stay = wanted->kind != YAML_LIST || wanted->written.count;
    return find_comments(splicer->arena, splicer->text, &(YamlEntry){.value = old}, range,
                         items_stay);
}

static void replace_in_flow(Splicer *splicer, const YamlNode *old, const YamlNode *wanted,
                            const Extent *extent)
{
    const char *text = splicer->text;
    Buffer *out = splicer->writer.out;
    if (old->span.start == old->span.end) {
        copy_until(splicer, extent->whole.end);
        buffer_add(out, old->anchor || text[extent->value_start - 1] == ':' ? " " : ": ");
    } else {
        cut(splicer, old->span);
    }
    const bool spread = splicer->writer.json && starts_line(text, extent->start);
    write_flow_value(&splicer->writer, wanted,
                     spread ? margin_of(splicer->arena, text, extent->start) : NULL);
    const Spans comments = comments_in(splicer, old, wanted, old->span);
    FOR_EACH (comment, &comments) {
        buffer_add_char(out, ' ');
        copy_comment(splicer, *comment);
        write_break(&splicer->writer, column_of(text, extent->start));
    }
}

/* Writes all from the colon or dash on anew. The old comments go beside and under it. */
static void replace_lines(Splicer *splicer, const YamlNode *old, const YamlEntry *entry,
                          const Extent *extent)
{
    const char *text = splicer->text;
    const size_t column = column_of(text, extent->start);
    const Span range = {extent->value_start,
                        line_end(text, MAX(old->span.end, extent->value_start))};
    Buffer value = {0}, *out = splicer->writer.out;
    YamlWriter writer = splicer->writer;
    writer.out = &value;
    if (is_block_scalar(old) && yaml_text(entry->value) &&
        column_of(text, old->phrase->start) > column && starts_line(text, old->phrase->start))
        writer.mapping_step = column_of(text, old->phrase->start) - column;
    if (old->anchor && yaml_text(entry->value))
        buffer_printf(&value, " &%s", old->anchor);
    write_block_value(&writer, entry, column);

    const Spans comments = comments_in(splicer, old, entry->value, range);
    const bool is_beside = comments.count && is_blank(text[comments.items[0].start]);
    const size_t first_line = line_end(value.bytes, 0);
    cut(splicer, range);
    buffer_add_bytes(out, value.bytes, first_line);
    if (is_beside)
        copy_span(splicer, comments.items[0]);
    buffer_add(out, value.bytes + first_line);
    for (size_t i = is_beside; i < comments.count; i++) {
        write_break(&splicer->writer, column);
        copy_comment(splicer, comments.items[i]);
    }
    buffer_done(&value);
}

static void replace_in_block(Splicer *splicer, const YamlNode *old, const YamlEntry *entry,
                             const Extent *extent)
{
    const bool had_lines = is_block_scalar(old) || (old->style == YAML_BLOCK && !old->is_alias);
    if (had_lines || old->span.start == old->span.end ||
        needs_lines(&splicer->writer, entry->value) ||
        comments_in(splicer, old, entry->value, old->span).count) {
        replace_lines(splicer, old, entry, extent);
    } else {
        cut(splicer, old->span);
        write_inline(&splicer->writer, entry->value, false);
    }
}

void splice_entry(Splicer *splicer, const CollectionEdit *edit, const YamlEntry *entry)
{
    const YamlEntry *old = &edit->old->written.items[entry->origin - 1];
    const Extent *extent = &edit->extents[entry->origin - 1];
    const bool in_flow = edit->old->style == YAML_FLOW;
    splicer->at = extent->whole.start;
    if (entry->key != old->key && !entry->key->is_alias) {
        cut(splicer, old->key->span);
        write_inline(&splicer->writer, entry->key, in_flow);
    }
    if (!reuse(splicer, old->value, entry->value)) {
        if (in_flow)
            replace_in_flow(splicer, old->value, entry->value, extent);
        else
            replace_in_block(splicer, old->value, entry, extent);
    }
    copy_until(splicer, extent->whole.end);
}

void splice_root(Splicer *splicer, const YamlNode *old, const YamlNode *wanted)
{
    if (reuse(splicer, old, wanted))
        return;
    const YamlWriter *writer = &splicer->writer;
    Span range = old->span;
    if (range.start < range.end)
        range.end = next_line(splicer->text, range.end);
    else if (!starts_line(splicer->text, range.start))
        range.start = range.end = next_line(splicer->text, range.start);
    cut(splicer, range);
    const Spans comments = comments_in(splicer, old, wanted, range);
    FOR_EACH (comment, &comments) {
        copy_comment(splicer, *comment);
        write_break(writer, 0);
    }
    if (wanted->kind == YAML_NULL)
        return;
    if (writer->json)
        write_flow_value(writer, wanted, "");
    else
        write_block(writer, wanted, column_of(splicer->text, range.start));
    write_break(writer, 0);
}
