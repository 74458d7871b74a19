#include "core/yaml/extent.h"

#include "core/base/text.h"
#include "core/yaml/scalar.h"

#include <string.h>

size_t line_start(const char *text, size_t at)
{
    return source_line(&(Source){.text = text, .length = at}, at).start;
}

size_t line_end(const char *text, size_t at)
{
    return at + strcspn(text + at, "\r\n");
}

size_t next_line(const char *text, size_t at)
{
    at = line_end(text, at);
    at += text[at] == '\r';
    return at + (text[at] == '\n');
}

size_t column_of(const char *text, size_t at)
{
    return at - MIN(at, line_start(text, at));
}

static size_t skip_blanks(const char *text, size_t at)
{
    return at + strspn(text + at, " \t");
}

static size_t back_over_blanks(const char *text, size_t at)
{
    while (at && is_blank(text[at - 1]))
        at--;
    return at;
}

bool starts_line(const char *text, size_t at)
{
    at = back_over_blanks(text, at);
    return at <= line_start(text, 0) || is_white(text[at - 1]);
}

const char *margin_of(Arena *arena, const char *text, size_t at)
{
    const size_t start = line_start(text, at);
    return arena_copy(arena, text + start, skip_blanks(text, start) - start);
}

size_t next_token(const char *text, size_t at)
{
    while (text[at += strspn(text + at, " \t\r\n")] == '#')
        at = line_end(text, at);
    return at;
}

bool span_holds(const char *text, Span span, char byte)
{
    return span.start < span.end && memchr(text + span.start, byte, span.end - span.start);
}

/* A line of an item that has been commented out says nothing about the item under it. */
static bool describes_next(const char *line)
{
    line += strspn(line, " \t");
    return *line == '#' && !text_starts_with(line, "#- ") && !text_starts_with(line, "# - ") &&
           !text_starts_with(line, "#  ");
}

static size_t with_comments_above(const char *text, size_t start, size_t floor)
{
    while (start > floor && describes_next(text + line_start(text, start - 1)))
        start = line_start(text, start - 1);
    return start;
}

/* Comments that are indented further than an entry are still inside it. */
static size_t with_comments_inside(const char *text, size_t end, size_t column)
{
    for (size_t line = end; text[line]; line = next_line(text, line)) {
        const size_t first = skip_blanks(text, line);
        if (text[first] == '#' && first - line > column)
            end = next_line(text, line);
        else if (!is_white(text[first]))
            break;
    }
    return end;
}

static Extent bare_extent(const char *text, const YamlEntry *entry, size_t start, bool in_flow)
{
    Extent extent = {.start = start, .value_start = start + !in_flow};
    if (entry->key) {
        const size_t colon = next_token(text, entry->key->span.end);
        extent.value_start = text[colon] == ':' ? colon + 1 : entry->key->span.end;
    }
    /* libyaml puts a missing value wherever the next token is. */
    const Span value = entry->value->span;
    const bool is_missing = value.start == value.end && !entry->value->anchor;
    extent.whole = (Span){start, is_missing ? extent.value_start : value.end};
    return extent;
}

const Extent *entry_extents(Arena *arena, const char *text, const YamlNode *collection)
{
    Extent *extents = ARENA_ARRAY(arena, Extent, collection->written.count);
    const bool in_flow = collection->style == YAML_FLOW;
    const size_t column = in_flow ? 0 : column_of(text, collection->span.start);
    size_t at = collection->span.start + in_flow, floor = line_start(text, 0);
    for (size_t i = 0; i < collection->written.count; i++) {
        at = next_token(text, at);
        if (in_flow && text[at] == ',')
            at = next_token(text, at + 1);
        extents[i] = bare_extent(text, &collection->written.items[i], at, in_flow);
        Span *whole = &extents[i].whole;
        const bool heads_file = !i && !column && collection->kind == YAML_MAPPING;
        if (!in_flow && starts_line(text, at) && !heads_file)
            whole->start = with_comments_above(text, line_start(text, at), floor);
        if (!in_flow)
            whole->end = with_comments_inside(text, next_line(text, whole->end), column);
        at = floor = whole->end;
    }
    return extents;
}

typedef struct Finder {
    Arena *arena;
    const char *text;
    size_t at;
    bool with_items;
    Spans comments;
} Finder;

/* Looks up to the start of `skipped`, through text that holds no scalar, and goes on after it. */
static void look_before(Finder *finder, Span skipped)
{
    const char *text = finder->text;
    for (size_t at = finder->at; at < skipped.start; at++)
        if (text[at] == '#') {
            const size_t start = starts_line(text, at) ? at : back_over_blanks(text, at);
            at = line_end(text, at);
            LIST_PUSH(finder->arena, &finder->comments, (Span){start, at});
        }
    finder->at = MAX(finder->at, skipped.end);
}

static void look_around(Finder *finder, const YamlNode *node)
{
    if (!node || node->span.start == node->span.end)
        return;
    if (is_block_scalar(node)) {
        look_before(finder, (Span){line_end(finder->text, node->span.start), node->span.end});
    } else if (node->is_alias || !yaml_is_collection(node)) {
        look_before(finder, node->span);
    } else if (node->kind == YAML_LIST && !finder->with_items) {
        const Extent *extents = entry_extents(finder->arena, finder->text, node);
        for (size_t i = 0; i < node->written.count; i++)
            look_before(finder, extents[i].whole);
    } else {
        FOR_EACH (entry, &node->written) {
            look_around(finder, entry->key);
            look_around(finder, entry->value);
        }
    }
}

Spans find_comments(Arena *arena, const char *text, const YamlEntry *entry, Span range,
                    bool with_items)
{
    Finder finder = {arena, text, range.start, .with_items = with_items};
    look_around(&finder, entry->key);
    look_around(&finder, entry->value);
    look_before(&finder, (Span){range.end, range.end});
    return finder.comments;
}
