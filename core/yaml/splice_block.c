/* Splicing the entries of a collection that is laid out by indentation. Entries take their own
 * comments along; what lies between them, blank lines and other comments, stays where it is. */
#include "core/yaml/splicer.h"

#include <string.h>

typedef struct BlockSplice {
    Splicer *splicer;
    const CollectionEdit *edit;
    size_t column;
    size_t start;  /* of the collection in the output */
    size_t passed; /* how many old entries' places have been written */
} BlockSplice;

/* What lies before the old entry `index`. */
static Span gap_before(const BlockSplice *block, size_t index)
{
    const Extent *extents = block->edit->extents;
    return index ? (Span){extents[index - 1].whole.end, extents[index].whole.start} : (Span){0};
}

static void indent(const BlockSplice *block)
{
    buffer_repeat(block->splicer->writer.out, " ", block->column);
}

static bool has_begun(const BlockSplice *block)
{
    return block->splicer->writer.out->length > block->start;
}

/* Sets an entry apart if the last two old ones are. Among keys, only sections are. */
static void separate_new(const BlockSplice *block, const YamlEntry *entry)
{
    const Span gap = gap_before(block, block->edit->old->written.count - 1);

    if (gap.start < gap.end && !span_holds(block->splicer->text, gap, '#') &&
        (!entry->key || yaml_is_collection(entry->value)) && has_begun(block))
        write_break(&block->splicer->writer, 0);
}

/* Goes past the places of removed entries, keeping their comments, to that of the next one that
 * stays. Of the blank lines around them, one run is enough. */
static void pass_removed(BlockSplice *block)
{
    const Splicer *splicer = block->splicer;
    const CollectionEdit *edit = block->edit;
    Span blank_lines = {0};
    bool is_apart = false;
    while (block->passed < edit->old->written.count) {
        const size_t index = block->passed++;
        const Span gap = gap_before(block, index);
        const Spans comments = orphaned_comments(splicer, edit, index);
        if (span_holds(splicer->text, gap, '#')) {
            copy_span(splicer, gap);
            is_apart = true;
        } else if (gap.start < gap.end) {
            blank_lines = gap;
        }
        if (!comments.count && !edit->kept[index])
            continue;
        if (!is_apart && has_begun(block))
            copy_span(splicer, blank_lines);
        blank_lines = (Span){0};
        FOR_EACH (comment, &comments) {
            indent(block);
            copy_comment(splicer, *comment);
            write_break(&splicer->writer, 0);
        }
        if (edit->kept[index])
            return;
    }
}

/* The first entry of `- key: value` has the dash in place of its indentation. */
static bool is_indented(const BlockSplice *block, size_t index)
{
    const Extent *extent = &block->edit->extents[index];
    return extent->whole.start < extent->start;
}

static void remove_first_indentation(const BlockSplice *block)
{
    Buffer *out = block->splicer->writer.out;
    char *first = out->bytes + block->start;
    const size_t white = strspn(first, " \r\n");
    memmove(first, first + white, out->length - block->start - white);
    buffer_truncate(out, out->length - white);
}

void splice_block(Splicer *splicer, const CollectionEdit *edit)
{
    const Extent *first = &edit->extents[0];
    const size_t count = edit->old->written.count;
    copy_until(splicer, first->whole.start);
    BlockSplice block = {splicer, edit, column_of(splicer->text, first->start),
                         .start = splicer->writer.out->length};
    bool *placed = ARENA_ARRAY(splicer->arena, bool, count + 1);
    placed[0] = true; /* a new entry, like a copy, has no old place to take */
    FOR_EACH (entry, &edit->wanted->written) {
        if (placed[entry->origin] || (!block.passed && edit->kept[0]))
            separate_new(&block, entry);
        if (!placed[entry->origin])
            pass_removed(&block);
        placed[entry->origin] = true;
        if (!entry->origin || !is_indented(&block, entry->origin - 1))
            indent(&block);
        if (entry->origin) {
            splice_entry(splicer, edit, entry);
        } else {
            write_block_entry(&splicer->writer, entry, block.column);
            write_break(&splicer->writer, 0);
        }
    }
    pass_removed(&block);
    if (!is_indented(&block, 0))
        remove_first_indentation(&block);
    splicer->at = edit->extents[count - 1].whole.end;
}
