#include "core/yaml/transfer.h"

#include "core/base/text.h"
#include "core/yaml/extent.h"
#include "core/yaml/parse.h"

#include <string.h>

/* Where an item is written. */
typedef struct Listed {
    const char *text; /* of the whole file, with a final line end */
    Extent extent;
    bool is_block;
} Listed;

static bool is_unended(const char *text)
{
    return text[strlen(text) - 1] != '\n';
}

static const char *newline_of(const char *text)
{
    return text[line_end(text, 0)] == '\r' ? "\r\n" : "\n";
}

/* False for an item that stands for a list of one, or is reached through an alias. */
static bool find_listed(Arena *arena, const YamlNode *root, const YamlPath *item, Listed *listed)
{
    const YamlNode *list = yaml_at(root, item->parent);
    if (!list || list->kind != YAML_LIST || list->is_alias || !list->written.count)
        return false;
    const char *text = root->phrase->source->text;
    const size_t index = MIN(item->index, list->written.count - 1);
    text = is_unended(text) ? arena_printf(arena, "%s%s", text, newline_of(text)) : text;
    *listed = (Listed){text, entry_extents(arena, text, list)[index], list->style == YAML_BLOCK};
    return true;
}

static const YamlNode *parse_text(Arena *arena, const char *text)
{
    Diagnostics ignored = {.arena = arena};
    Source *source = ARENA_NEW(arena, Source);
    *source = (Source){"the file", text, strlen(text)};
    return yaml_parse(arena, source, &ignored);
}

static void add_lines_at(Buffer *out, const Listed *item, size_t column)
{
    const char *text = item->text;
    const size_t old_column = column_of(text, item->extent.start);
    for (size_t at = item->extent.whole.start; at < item->extent.whole.end;) {
        const size_t margin = MIN(strspn(text + at, " "), old_column), next = next_line(text, at);
        if (at + margin < line_end(text, at))
            buffer_repeat(out, " ", column);
        buffer_add_bytes(out, text + at + margin, next - at - margin);
        at = next;
    }
}

/* `moved` with the item's old lines in place of those written anew; NULL if that will not do. */
static const char *with_own_lines(Arena *arena, const char *moved, const YamlPath *to,
                                  const Listed *old)
{
    const YamlNode *root = parse_text(arena, moved);
    Listed new;
    if (!old->is_block || !find_listed(arena, root, to, &new) || !new.is_block)
        return NULL;
    Buffer out = {0};
    buffer_add_bytes(&out, new.text, new.extent.whole.start);
    add_lines_at(&out, old, column_of(new.text, new.extent.start));
    buffer_add(&out, new.text + new.extent.whole.end);
    if (is_unended(moved))
        buffer_truncate(&out, out.length - strlen(newline_of(moved)));
    const char *text = buffer_finish(&out, arena);
    const YamlNode *again = parse_text(arena, text);
    return again && yaml_equal(again, root) ? text : NULL;
}

static size_t count_hashes(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == '#';
    return count;
}

Edited yaml_transfer(Arena *arena, const YamlNode *parsed, const YamlPath *from, const YamlPath *to)
{
    const YamlNode *wanted = yaml_insert(arena, parsed, to, yaml_at(parsed, from));
    const Edited moved = yaml_splice(arena, parsed, yaml_remove(arena, wanted, from));
    if (!moved.text)
        return moved;
    Listed old;
    const char *text =
        find_listed(arena, parsed, from, &old) ? with_own_lines(arena, moved.text, to, &old) : NULL;
    text = text ? text : moved.text;
    /* The values are all still there, so a # that has gone was a comment's. */
    if (count_hashes(text) < count_hashes(parsed->phrase->source->text))
        return (Edited){.refusal = "its comments would be lost; move it in the file's text"};
    return (Edited){.text = text};
}
