/* Edits within scalars, wherever in the monitor they stand: renames, fixes and paths. */
#include "core/monitor/edit.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/monitor/places.h"
#include "core/yaml/change.h"

#include <stdlib.h>
#include <string.h>

/* Puts one text in place of several parts of the file. */
typedef struct Replacer {
    YamlRewriter rewriter;
    Arena *arena;
    LIST(Span) spans; /* in the source */
    const char *text;
} Replacer;

static int compare_spans(const void *a, const void *b)
{
    const size_t left = ((const Span *)a)->start, right = ((const Span *)b)->start;
    return (left > right) - (left < right);
}

/* The first byte of the phrase, from `from` on, that is not before `offset` in the source. */
static size_t index_at(const Phrase *phrase, size_t from, size_t offset)
{
    while (from < phrase->length && phrase_source_span(phrase, (Span){from, from}).start < offset)
        from++;
    return from;
}

static size_t first_span_from(const Replacer *replacer, size_t offset)
{
    size_t low = 0;
    for (size_t high = replacer->spans.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (replacer->spans.items[middle].start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const char *replace_within(YamlRewriter *rewriter, const Phrase *phrase)
{
    const Replacer *replacer = (const Replacer *)rewriter;
    const Span *spans = replacer->spans.items;
    const Span whole = phrase_source_span(phrase, phrase_whole(phrase));
    const size_t first = first_span_from(replacer, whole.start);
    Buffer text = {0};
    size_t copied = 0, i = first;
    for (; i < replacer->spans.count && spans[i].end <= whole.end; i++) {
        if (i > first && spans[i].start == spans[i - 1].start) /* reached again through an alias */
            continue;
        const size_t start = index_at(phrase, copied, spans[i].start);
        buffer_add_bytes(&text, phrase->text + copied, start - copied);
        buffer_add(&text, replacer->text);
        copied = index_at(phrase, start, spans[i].end);
    }
    if (i == first)
        return NULL;
    buffer_add(&text, phrase->text + copied);
    return buffer_finish(&text, replacer->arena);
}

static void add_part(Replacer *replacer, const Phrase *phrase, Span part)
{
    LIST_PUSH(replacer->arena, &replacer->spans, phrase_source_span(phrase, part));
}

static Edited replace_parts(Replacer *replacer, const YamlNode *root)
{
    qsort(replacer->spans.items, replacer->spans.count, sizeof(Span), compare_spans);
    return yaml_splice(replacer->arena, root,
                       yaml_rewrite(replacer->arena, root, &replacer->rewriter));
}

Edited edit_rename_variable(Arena *arena, const Monitor *monitor, const Variable *variable,
                            const char *name)
{
    if (!is_variable_name(name))
        return (Edited){.refusal =
                            "start a variable's name with a letter, and use letters, digits and _"};
    if (text_equal(name, "table"))
        return (Edited){.refusal = "${table} already stands for the rows after the filters"};
    const Variable *holder = monitor_variable_named(monitor, name);
    if (holder && holder != variable)
        return (Edited){.refusal = arena_printf(arena, "there is already a variable %s", name)};
    /* Of two variables with one name, the uses stay with the first. */
    if (!variable->name || monitor_variable_named(monitor, variable->name->text) != variable)
        return edit_text(arena, &variable->item, field_find(ITEM_VARIABLE, "name"), name);

    Replacer replacer = {{replace_within}, .arena = arena, .text = name};
    add_part(&replacer, variable->name, phrase_whole(variable->name));
    const VariableUses uses = monitor_variable_uses(arena, monitor);
    FOR_EACH (use, &uses)
        if (text_equal(use->name, variable->name->text))
            add_part(&replacer, use->place.value, use->place.span);
    return replace_parts(&replacer, monitor->item.node);
}

Edited edit_fix(Arena *arena, const Monitor *monitor, const Diagnostic *diagnostic)
{
    const Phrase *phrase = diagnostic->phrase;
    if (!diagnostic->fix.text || !phrase || phrase->source != monitor->source ||
        !monitor->item.node)
        return (Edited){.refusal = "there is no fix for this in the monitor's file"};
    Replacer replacer = {{replace_within}, .arena = arena, .text = diagnostic->fix.text};
    add_part(&replacer, phrase, diagnostic->fix.span);
    return replace_parts(&replacer, monitor->item.node);
}

/* Its spans are whole paths, and its text is the file that will hold them. */
typedef struct Relocator {
    Replacer replacer;
    const char *holder; /* the file that holds them now */
} Relocator;

static const char *relocate_path(YamlRewriter *rewriter, const Phrase *phrase)
{
    const Relocator *relocator = (const Relocator *)rewriter;
    const Replacer *replacer = &relocator->replacer;
    const size_t start = phrase_source_span(phrase, phrase_whole(phrase)).start;
    const size_t found = first_span_from(replacer, start);
    if (found == replacer->spans.count || replacer->spans.items[found].start != start)
        return NULL;
    return path_from(replacer->arena, replacer->text,
                     path_beside(replacer->arena, relocator->holder, phrase->text));
}

static void add_paths(Replacer *replacer, const Item *item, const Field *field, bool *is_unsure)
{
    const Phrases values = item_values(replacer->arena, item, field);
    const bool is_paired = field->kind == FIELD_PAIRS;
    for (size_t i = is_paired; i < values.count; i += is_paired ? 2 : 1) {
        const Phrase *path = values.items[i];
        if (!path || !*path->text || *path->text == '/')
            continue;
        if (text_starts_with(path->text, "${"))
            *is_unsure = true;
        else
            add_part(replacer, path, phrase_whole(path));
    }
}

Edited edit_relocate(Arena *arena, const Monitor *monitor, const char *path, bool *is_unsure)
{
    Relocator relocator = {{{relocate_path}, .arena = arena, .text = path}, monitor->path};
    *is_unsure = false;
    if (!monitor->item.node)
        return (Edited){.refusal = "the file is not valid YAML"};
    FOR_EACH (item, &monitor->items)
        FOR_EACH (setting, &(*item)->settings)
            if (setting->field->content == CONTENT_PATH)
                add_paths(&relocator.replacer, *item, setting->field, is_unsure);
    if (!relocator.replacer.spans.count)
        return (Edited){.text = monitor->source->text};
    return replace_parts(&relocator.replacer, monitor->item.node);
}
