#include "core/monitor/places.h"

#include "core/base/map.h"
#include "core/base/text.h"
#include "core/filter/highlight.h"
#include "core/template/placeholder.h"
#include "core/template/time_reader.h"
#include "core/yaml/node.h"

#include <stdlib.h>
#include <string.h>

/* A stretch of a source that belongs to an item, or to one of its keys or values. */
typedef struct Region {
    uintptr_t source;
    Span span;
    size_t order;
    Place place;
} Region;

typedef LIST(Region) Regions;

static void add_region(Arena *arena, Regions *regions, const Phrase *phrase, Span span, Place place)
{
    LIST_PUSH(arena, regions, (Region){(uintptr_t)phrase->source, span, regions->count, place});
}

static void add_phrase(Arena *arena, Regions *regions, const Phrase *phrase, Place place)
{
    add_region(arena, regions, phrase, phrase_source_span(phrase, phrase_whole(phrase)), place);
}

static void add_settings(Arena *arena, Regions *regions, const Item *item)
{
    FOR_EACH (setting, &item->settings) {
        const Phrases values = item_values(arena, item, setting->field);
        FOR_EACH (value, &values)
            add_phrase(arena, regions, *value,
                       (Place){.item = item, .field = setting->field, .value = *value});
        add_phrase(arena, regions, setting->key, (Place){.item = item, .field = setting->field});
    }
}

/* Of regions that start together, the one added first sorts last, where a search lands. */
static int compare_regions(const void *left, const void *right)
{
    const Region *a = left, *b = right;
    if (a->source != b->source)
        return a->source < b->source ? -1 : 1;
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start ? -1 : 1;
    return (a->order < b->order) - (a->order > b->order);
}

static void sort_regions(Regions *regions)
{
    if (regions->count)
        qsort(regions->items, regions->count, sizeof(Region), compare_regions);
}

/* The last region of that source that starts no later than `offset`; or NULL. */
static const Region *region_before(const Regions *regions, const Source *source, size_t offset)
{
    const Region probe = {.source = (uintptr_t)source, .span.start = offset};
    size_t low = 0, high = regions->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (compare_regions(&regions->items[middle], &probe) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low && regions->items[low - 1].source == probe.source ? &regions->items[low - 1] : NULL;
}

static Span span_in_value(const Phrase *value, const Phrase *phrase, Span span)
{
    return value == phrase ? span : phrase_span_at(value, phrase_source_span(phrase, span));
}

static Place place_in_value(Place place, const Diagnostic *diagnostic)
{
    if (!place.value)
        return place;
    place.span = span_in_value(place.value, diagnostic->phrase, diagnostic->span);
    if (diagnostic->fix.text)
        place.fix = (Fix){span_in_value(place.value, diagnostic->phrase, diagnostic->fix.span),
                          diagnostic->fix.text};
    return place;
}

static Place locate(const Monitor *monitor, const Regions *items, const Regions *settings,
                    const Diagnostic *diagnostic)
{
    const Phrase *phrase = diagnostic->phrase;
    if (!phrase || phrase == monitor->item.place)
        return (Place){.item = &monitor->item};
    const size_t offset = phrase_source_span(phrase, diagnostic->span).start;

    /* An empty phrase stands for a whole mapping, which starts where its first key does. */
    const Region *region = region_before(settings, phrase->source, offset);
    if (region && offset <= region->span.end && (phrase->length || region->place.value))
        return place_in_value(region->place, diagnostic);

    region = region_before(items, phrase->source, offset);
    const Item *item = region ? region->place.item : &monitor->item;
    while (item->parent && offset > item->node->span.end)
        item = item->parent;
    return (Place){.item = item};
}

const Place *monitor_locate(Arena *arena, const Monitor *monitor, const Diagnostics *diagnostics)
{
    Place *places = ARENA_ARRAY(arena, Place, diagnostics->count);
    if (diagnostics->count == 0)
        return places;

    Regions items = {0}, settings = {0};
    FOR_EACH (each, &monitor->items) {
        const Item *item = *each;
        if (item->node && item->parent)
            add_region(arena, &items, item->node->phrase, item->node->span, (Place){.item = item});
        add_settings(arena, &settings, item);
    }
    sort_regions(&items);
    sort_regions(&settings);
    for (size_t i = 0; i < diagnostics->count; i++)
        places[i] = locate(monitor, &items, &settings, &diagnostics->items[i]);
    return places;
}

static const char *diagnostic_key(Arena *arena, const Diagnostic *diagnostic)
{
    const Phrase *phrase = diagnostic->phrase;
    if (!phrase)
        return diagnostic->message;
    return arena_printf(arena, "%p %zu %s", (const void *)phrase->source,
                        phrase_source_span(phrase, diagnostic->span).start, diagnostic->message);
}

void diagnostics_drop_repeats(Diagnostics *diagnostics, size_t from)
{
    Arena *arena = diagnostics->arena;
    Map seen = {0};
    size_t kept = from;
    for (size_t i = from; i < diagnostics->count; i++) {
        const Diagnostic diagnostic = diagnostics->items[i];
        if (map_intern(arena, &seen, diagnostic_key(arena, &diagnostic), i) == i)
            diagnostics->items[kept++] = diagnostic;
        else
            diagnostics->errors -= diagnostic.level == LEVEL_ERROR;
    }
    diagnostics->count = kept;
}

static void add_uses_in(Arena *arena, VariableUses *uses, Place place, Span part)
{
    const Phrase *value = place.value;
    for (size_t at = part.start; at < part.end; at++) {
        Placeholder found;
        if (value->text[at] != '$' || !placeholder_at(value->text, value->length, at, &found) ||
            found.kind != PLACEHOLDER_VARIABLE || !found.closed)
            continue;
        place.span = span_trimmed(value, found.inside);
        const char *name = phrase_part(arena, value, place.span)->text;
        if (!text_equal(name, "table") || place.field->content != CONTENT_QUERY)
            LIST_PUSH(arena, uses, (VariableUse){name, place});
        at = found.span.end - 1;
    }
}

static void add_uses(Arena *arena, VariableUses *uses, Place place)
{
    if (!strstr(place.value->text, "${"))
        return;
    if (!field_is_sql(place.field)) {
        add_uses_in(arena, uses, place, phrase_whole(place.value));
        return;
    }
    const Highlights highlights = filter_highlight(arena, place.value->text);
    FOR_EACH (highlight, &highlights)
        if (highlight->kind != HIGHLIGHT_COMMENT)
            add_uses_in(arena, uses, place, highlight->span);
}

VariableUses monitor_variable_uses(Arena *arena, const Monitor *monitor)
{
    VariableUses uses = {0};
    FOR_EACH (item, &monitor->items) {
        FOR_EACH (setting, &(*item)->settings) {
            if (!(setting->field->flags & FIELD_FILLED))
                continue;
            const Phrases values = item_values(arena, *item, setting->field);
            FOR_EACH (value, &values)
                add_uses(arena, &uses,
                         (Place){.item = *item, .field = setting->field, .value = *value});
        }
    }
    return uses;
}
