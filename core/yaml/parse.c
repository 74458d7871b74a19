#include "core/yaml/parse.h"

#include "core/base/map.h"
#include "core/base/text.h"
#include "core/yaml/merge.h"
#include "core/yaml/mistake.h"
#include "core/yaml/scalar.h"

#include <stdlib.h>
#include <string.h>

/* Past this many, a file is something else than it was taken for, and reading on helps nobody. */
enum { MAX_MISTAKES = 1000 };

/* How much a tree holds with its aliases written out. */
typedef struct Size {
    size_t values, bytes, depth;
} Size;

typedef struct Anchor {
    const YamlNode *node; /* NULL while it is still being read */
    Size size;
} Anchor;

typedef struct TreeBuilder {
    Arena *arena;
    const Source *source;
    Diagnostics *diagnostics;
    size_t earlier_errors;
    yaml_parser_t yaml;
    yaml_event_t event;
    size_t skipped; /* the byte-order mark, which libyaml is not given */
    Span span;      /* of the event */
    Size size;
    Map anchor_names;
    LIST(Anchor *) anchors;
} TreeBuilder;

static const YamlNode *read_node(TreeBuilder *builder, size_t depth);

static bool advance(TreeBuilder *builder)
{
    yaml_event_delete(&builder->event);
    if (!yaml_parser_parse(&builder->yaml, &builder->event)) {
        explain_syntax(builder->source, &builder->yaml, builder->diagnostics);
        return false;
    }
    builder->span = (Span){builder->skipped + builder->event.start_mark.index,
                           builder->skipped + builder->event.end_mark.index};
    return true;
}

static bool refuse(TreeBuilder *builder, const char *message)
{
    mistake_at(builder->diagnostics, builder->source, builder->span.start, message);
    return false;
}

/* Counts `more`, which lies at `depth`. False past a limit. */
static bool grow(TreeBuilder *builder, Size more, size_t depth)
{
    Arena *arena = builder->arena;
    Size *size = &builder->size;
    *size = (Size){size->values + more.values, size->bytes + more.bytes,
                   MAX(size->depth, depth + more.depth)};
    if (size->depth > YAML_MAX_DEPTH)
        return refuse(builder, arena_printf(arena, "nested deeper than the limit of %d levels",
                                            YAML_MAX_DEPTH));
    if (size->values > YAML_MAX_VALUES)
        return refuse(builder, arena_printf(arena, "more than the limit of %s, counting aliases",
                                            text_counted(arena, YAML_MAX_VALUES, "value")));
    if (size->bytes > YAML_MAX_BYTES)
        return refuse(builder,
                      arena_printf(arena, "more text than the limit of %d MiB, counting aliases",
                                   YAML_MAX_BYTES >> 20));
    if (builder->diagnostics->errors - builder->earlier_errors > MAX_MISTAKES)
        return refuse(builder, "too many mistakes to read on");
    return true;
}

/* Moves the start of the event's span past an anchor and a tag, and gives the anchor's name. */
static const char *skip_properties(TreeBuilder *builder, const yaml_char_t *anchor, bool tagged)
{
    const char *text = builder->source->text, *name = NULL;
    Span *span = &builder->span;
    for (int left = (anchor != NULL) + tagged; left; left--) {
        const char *at = text + span->start;
        if (anchor && *at == '&') {
            name = arena_copy(builder->arena, at + 1, strlen((const char *)anchor));
            at += 1 + strlen(name);
        } else {
            at += strcspn(at, " \t\r\n");
        }
        while (*(at += strspn(at, " \t\r\n")) == '#')
            at += strcspn(at, "\r\n");
        span->start = MIN((size_t)(at - text), span->end);
    }
    return name;
}

/* The tags that other programs write for plain data. */
static bool is_standard_tag(const char *tag)
{
    static const char *const tags[] = {YAML_STR_TAG,  YAML_INT_TAG,      YAML_FLOAT_TAG,
                                       YAML_BOOL_TAG, YAML_NULL_TAG,     YAML_SEQ_TAG,
                                       YAML_MAP_TAG,  YAML_TIMESTAMP_TAG};
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if (text_equal(tag, tags[i]))
            return true;
    return false;
}

/* Makes the node the text at `span`, as its writer meant, and reports that YAML disagrees. */
static void take_as_text(TreeBuilder *builder, YamlNode *node, Span span, const char *reading)
{
    *node = (YamlNode){.kind = YAML_TEXT, .span = span, .anchor = node->anchor};
    node->phrase = source_phrase(builder->arena, builder->source, span);
    builder->size.bytes += node->phrase->length;
    diagnose_error(builder->diagnostics, node->phrase,
                   "YAML reads %s; put the whole value in quotes", reading);
}

static bool read_scalar(TreeBuilder *builder, YamlNode *node, const char *tag)
{
    static const YamlStyle styles[] = {[YAML_SINGLE_QUOTED_SCALAR_STYLE] = YAML_SINGLE_QUOTED,
                                       [YAML_DOUBLE_QUOTED_SCALAR_STYLE] = YAML_DOUBLE_QUOTED,
                                       [YAML_LITERAL_SCALAR_STYLE] = YAML_LITERAL,
                                       [YAML_FOLDED_SCALAR_STYLE] = YAML_FOLDED};
    const char *value = (const char *)builder->event.data.scalar.value;
    const size_t length = builder->event.data.scalar.length;
    if (strlen(value) != length)
        return refuse(builder, "text cannot hold the character U+0000");
    node->style = styles[builder->event.data.scalar.style];
    node->phrase = scalar_phrase(builder->arena, builder->source, node, value, length);
    const bool is_null =
        tag ? text_equal(tag, YAML_NULL_TAG) : node->style == YAML_PLAIN && spells_null(value);
    node->kind = is_null ? YAML_NULL : YAML_TEXT;

    const char *after = builder->source->text + node->span.end;
    node->before_comment = node->style == YAML_PLAIN && after[strspn(after, " \t")] == '#';
    if (node->before_comment)
        check_not_cut_short(node, builder->diagnostics);
    return grow(builder, (Size){.bytes = node->phrase->length}, 0);
}

/* A key is text, even `null`. One that is not is reported, and stands as it is written. */
static const YamlNode *as_key(TreeBuilder *builder, const YamlNode *node)
{
    if (node->kind == YAML_TEXT)
        return node;
    YamlNode *key = ARENA_NEW(builder->arena, YamlNode);
    *key = *node;
    key->kind = YAML_TEXT;
    if (yaml_is_collection(node))
        take_as_text(builder, key, node->span, "this as a key that is not text");
    return key;
}

static bool read_entries(TreeBuilder *builder, YamlNode *node, size_t depth)
{
    const char *text = builder->source->text;
    if (!grow(builder, (Size){.depth = 1}, depth))
        return false;
    while (advance(builder)) {
        const yaml_event_type_t type = builder->event.type;
        if (type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT) {
            /* Only a closing bracket has a place. Other ends lie past the next item's comments. */
            if (node->style == YAML_FLOW && builder->span.end > builder->span.start &&
                text[builder->span.start] == (node->kind == YAML_LIST ? ']' : '}'))
                node->span.end = builder->span.end;
            return true;
        }
        YamlEntry entry = {.origin = node->written.count + 1};
        if (node->kind == YAML_MAPPING) {
            if (!(entry.key = read_node(builder, depth + 1)) || !advance(builder))
                return false;
            entry.key = as_key(builder, entry.key);
        }
        if (!(entry.value = read_node(builder, depth + 1)))
            return false;
        LIST_PUSH(builder->arena, &node->written, entry);
        node->span.end = entry.value->span.end;
    }
    return false;
}

static bool read_collection(TreeBuilder *builder, YamlNode *node, size_t depth)
{
    const yaml_event_t *event = &builder->event;
    const bool is_list = event->type == YAML_SEQUENCE_START_EVENT;
    const bool is_flow = is_list ? event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE
                                 : event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE;
    node->kind = is_list ? YAML_LIST : YAML_MAPPING;
    node->style = is_flow ? YAML_FLOW : YAML_BLOCK;
    node->phrase =
        source_phrase(builder->arena, builder->source, (Span){node->span.start, node->span.start});
    Diagnostics *diagnostics = builder->diagnostics;
    const Diagnostics before = *diagnostics;
    if (!read_entries(builder, node, depth))
        return false;
    if (is_flow && text_starts_with(builder->source->text + node->span.start, "{{")) {
        *diagnostics = before;
        take_as_text(builder, node, node->span, "\"{{\" as the start of a mapping");
    }
    resolve_entries(builder->arena, node, diagnostics);
    if (node->entries.items != node->written.items) /* merged keys are held once more */
        builder->size.values += node->entries.count;
    return true;
}

static const YamlNode *read_alias(TreeBuilder *builder, size_t depth)
{
    const Span span = builder->span;
    const char *name = arena_copy(builder->arena, builder->source->text + span.start + 1,
                                  span.end - span.start - 1);
    size_t index;
    const Anchor *anchor =
        map_find(&builder->anchor_names, name, &index) ? builder->anchors.items[index] : NULL;
    if (!anchor || !anchor->node) {
        refuse(builder, anchor ? arena_printf(builder->arena, "*%s is used inside itself", name)
                               : arena_printf(builder->arena,
                                              "no anchor &%s comes before this; if it is text, put "
                                              "the whole value in quotes",
                                              name));
        return NULL;
    }
    YamlNode *alias = ARENA_NEW(builder->arena, YamlNode);
    *alias = *anchor->node;
    alias->span = span;
    alias->anchor = NULL;
    alias->is_alias = true;
    return grow(builder, anchor->size, depth) ? alias : NULL;
}

static Anchor *define_anchor(TreeBuilder *builder, const char *name)
{
    Anchor *anchor = ARENA_NEW(builder->arena, Anchor);
    const size_t index =
        map_intern(builder->arena, &builder->anchor_names, name, builder->anchors.count);
    if (index == builder->anchors.count)
        LIST_PUSH(builder->arena, &builder->anchors, anchor);
    return builder->anchors.items[index] = anchor;
}

/* Reads the node that the current event starts, which lies within `depth` collections. */
static const YamlNode *read_node(TreeBuilder *builder, size_t depth)
{
    const yaml_event_t *event = &builder->event;
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(builder, depth);

    /* The other three events start with the same two members. */
    const char *tag = (const char *)event->data.scalar.tag;
    const bool has_odd_tag = tag && !is_standard_tag(tag);
    const size_t start = builder->span.start;
    YamlNode *node = ARENA_NEW(builder->arena, YamlNode);
    node->anchor = skip_properties(builder, event->data.scalar.anchor, tag != NULL);
    node->span = builder->span;
    Anchor *anchor = node->anchor ? define_anchor(builder, node->anchor) : NULL;

    const Size before = builder->size;
    builder->size.depth = depth;
    if (!(event->type == YAML_SCALAR_EVENT ? read_scalar(builder, node, tag)
                                           : read_collection(builder, node, depth)))
        return NULL;
    if (has_odd_tag)
        take_as_text(builder, node, (Span){start, node->span.end}, "\"!\" as the start of a tag");
    if (!grow(builder, (Size){.values = 1}, depth))
        return NULL;
    const Size after = builder->size;
    builder->size.depth = MAX(before.depth, after.depth);
    if (anchor)
        *anchor = (Anchor){
            node, {after.values - before.values, after.bytes - before.bytes, after.depth - depth}};
    return node;
}

static bool is_nothing(const TreeBuilder *builder)
{
    return builder->event.type == YAML_SCALAR_EVENT && builder->span.start == builder->span.end;
}

/* Documents with nothing in them, as a stray `---` makes, do not count. */
static const YamlNode *read_stream(TreeBuilder *builder)
{
    const YamlNode *root = NULL;
    size_t end = builder->source->length;
    while (advance(builder)) {
        const yaml_event_type_t type = builder->event.type;
        if (type == YAML_STREAM_END_EVENT) {
            YamlNode *empty = ARENA_NEW(builder->arena, YamlNode);
            empty->span = (Span){end, end};
            empty->phrase = source_phrase(builder->arena, builder->source,
                                          (Span){builder->skipped, builder->skipped});
            return root ? root : empty;
        }
        if (type != YAML_DOCUMENT_START_EVENT)
            continue;
        const size_t start = builder->span.start;
        if (!advance(builder))
            break;
        if (is_nothing(builder)) {
            end = MIN(builder->span.start, builder->source->length);
        } else if (root) {
            mistake_at(builder->diagnostics, builder->source, start,
                       "a second YAML document starts here; a file holds only one");
            break;
        } else if (!(root = read_node(builder, 0))) {
            break;
        }
    }
    return NULL;
}

const YamlNode *yaml_parse(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    if (!check_characters(source, diagnostics))
        return NULL;
    TreeBuilder builder = {arena, source, diagnostics, diagnostics->errors,
                           .skipped = mark_length(source)};
    if (!yaml_parser_initialize(&builder.yaml))
        abort();
    char *masked = masked_copy(source);
    yaml_parser_set_input_string(&builder.yaml, (const unsigned char *)masked + builder.skipped,
                                 source->length - builder.skipped);
    const YamlNode *root = read_stream(&builder);
    yaml_event_delete(&builder.event);
    yaml_parser_delete(&builder.yaml);
    free(masked);
    return root;
}
