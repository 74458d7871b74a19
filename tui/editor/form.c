#include "tui/editor/form.h"

#include "core/base/text.h"
#include "tui/editor/list_text.h"

#include <string.h>
#include <strings.h>

typedef struct Need {
    const char *name;
    ItemKind kind;
    bool is_optional;
} Need;

/* What a new item is asked for, in this order, as far as it applies. */
static const Need needs[] = {
    {"name", ITEM_VARIABLE, false},
    {"type", ITEM_VARIABLE, false},
    {"default", ITEM_VARIABLE, true},
    {"dataSource.path", ITEM_DATASET, false},
    {"tables", ITEM_DATASET, false},
    {"filter", ITEM_DATASET, true},
    {"assertion", ITEM_RULE, false},
    {"condition", ITEM_RULE, false},
    {GROUP_OWN_METRIC ".query", ITEM_RULE, false},
    {"valid.values", ITEM_RULE, false},
    {"references.table", ITEM_RULE, false},
    {"references.fields", ITEM_RULE, true},
    {"required", ITEM_RULE, false},
    {"source.path", ITEM_EXTRACT, true},
    {"key", ITEM_EXTRACT, true},
    {"query", ITEM_EXTRACT, true},
    {"preClean", ITEM_EXTRACT, true},
};

static bool applies(ItemKind kind, const Item *item, const Field *field)
{
    return field->item == kind && (item ? item_takes(item, field) : !field->metric_key);
}

/* A path overrides a named source, and only a named source has environments. */
static bool is_moot(const Item *item, const Field *field)
{
    bool is_environment = text_equal(field->key, "envType");
    if (!item || (field->content != CONTENT_SOURCE && !is_environment))
        return is_environment;
    const DataSource *source = item->kind == ITEM_DATASET ? &((const Dataset *)item)->source
                                                          : &((const Extract *)item)->source;
    return source->path || (is_environment && !source->name);
}

/* A hidden field shows when it is wrong, so that it can be mended. */
static bool is_shown(ItemKind kind, const Item *item, const Field *field)
{
    if (field->item != kind || field->kind == FIELD_ITEMS || field->kind == FIELD_OPAQUE)
        return false;
    bool is_set = item && item_setting(item, field);
    if (field->flags & FIELD_HIDDEN)
        return is_set && item->error;
    return is_set || (applies(kind, item, field) && !is_moot(item, field));
}

Form form_of(Arena *arena, ItemKind kind, const Item *item, const Field *open)
{
    Form form = {0};
    for (const Field *field = fields; field < fields + field_count; field++)
        if (field == open || is_shown(kind, item, field))
            LIST_PUSH(arena, &form, field);
    return form;
}

bool form_has(const Item *item, const Field *field)
{
    return is_shown(item->kind, item, field);
}

const Field *form_main_field(ItemKind kind)
{
    static const char *const names[] = {[ITEM_MONITOR] = "name",
                                        [ITEM_VARIABLE] = "name",
                                        [ITEM_DATASET] = "tables",
                                        [ITEM_RULE] = "assertion",
                                        [ITEM_EXTRACT] = "source.path"};
    return field_find(kind, names[kind]);
}

const Field *form_next_needed(ItemKind kind, const Item *item, const Field *field)
{
    bool is_past = !field;
    for (const Need *need = needs; need < needs + COUNT_OF(needs); need++) {
        const Field *candidate = field_find(need->kind, need->name);
        if (is_past && applies(kind, item, candidate))
            return candidate;
        is_past |= candidate == field;
    }
    return NULL;
}

bool form_is_optional(const Field *field)
{
    for (const Need *need = needs; need < needs + COUNT_OF(needs); need++)
        if (field_is(field, need->kind, need->name))
            return need->is_optional;
    return false;
}

static Strings texts_of(Arena *arena, const Item *item, const Field *field)
{
    Phrases values = item ? item_values(arena, item, field) : (Phrases){0};
    Strings texts = {0};
    FOR_EACH (value, &values)
        LIST_PUSH(arena, &texts, *value ? (*value)->text : "");
    return texts;
}

static bool ends_a_line(const char *text)
{
    return *text && text[strlen(text) - 1] == '\n';
}

const char *form_text(Arena *arena, const Item *item, const Field *field)
{
    Strings texts = texts_of(arena, item, field);
    if (field_is_list(field))
        return list_text_join(arena, &texts, field->kind == FIELD_PAIRS);
    const char *text = texts.count ? texts.items[0] : "";
    if (texts.count && !*text && field_is(field, ITEM_VARIABLE, "default"))
        return EMPTY_TEXT;
    return arena_copy(arena, text, strlen(text) - ends_a_line(text));
}

/* The file wants a word before a threshold that the field's label already implies. */
static const char *as_stored(Arena *arena, const Field *field, const char *text)
{
    bool lacks_when =
        field->content == CONTENT_THRESHOLD && strncasecmp(text, "when", MIN(strlen(text), 4)) != 0;
    return lacks_when ? arena_printf(arena, "when %s", text) : text;
}

FieldValue form_value(Arena *arena, const Item *item, const Field *field, const char *text)
{
    FieldValue value = {.field = field};
    if (field_is_list(field)) {
        ListPieces pieces = list_text_values(arena, text, field->kind == FIELD_PAIRS);
        FOR_EACH (piece, &pieces)
            LIST_PUSH(arena, &value.texts, as_stored(arena, field, piece->text));
    } else if (*text && field_is(field, ITEM_VARIABLE, "default")) {
        LIST_PUSH(arena, &value.texts, text_equal(text, EMPTY_TEXT) ? "" : text);
    } else if (!text_is_blank(text)) {
        Strings before = texts_of(arena, item, field);
        bool was_block = before.count && ends_a_line(before.items[0]);
        LIST_PUSH(arena, &value.texts, arena_printf(arena, "%s%s", text, was_block ? "\n" : ""));
    }
    return value;
}

static size_t piece_offset(Arena *arena, const Field *field, const ListPiece *piece, size_t stored)
{
    size_t added = strlen(as_stored(arena, field, piece->text)) - strlen(piece->text);
    return MIN(piece->span.start + piece->is_quoted + stored - MIN(stored, added), piece->span.end);
}

Span form_span(Arena *arena, const Place *place, Span within, const char *text)
{
    size_t length = strlen(text);
    if (!place->value)
        return (Span){0, length};
    if (!field_is_list(place->field))
        return (Span){MIN(within.start, length), MIN(within.end, length)};

    Phrases values = item_values(arena, place->item, place->field);
    ListPieces pieces = list_text_values(arena, text, place->field->kind == FIELD_PAIRS);
    for (size_t i = 0; i < MIN(values.count, pieces.count); i++) {
        const ListPiece *piece = &pieces.items[i];
        if (values.items[i] == place->value)
            return (Span){piece_offset(arena, place->field, piece, within.start),
                          piece_offset(arena, place->field, piece, within.end)};
    }
    return (Span){0, length};
}

Strings form_choices(Arena *arena, const Field *field)
{
    Strings choices = {0};
    if (field->choices && !field->fallback && !(field->flags & FIELD_REQUIRED))
        LIST_PUSH(arena, &choices, "");
    for (const char *const *choice = field->choices; choice && *choice; choice++)
        LIST_PUSH(arena, &choices, *choice);
    return choices;
}

size_t form_choice_index(Arena *arena, const Field *field, const char *text)
{
    Strings choices = form_choices(arena, field);
    const char *meant = !*text && field->fallback ? field->fallback : text;
    for (size_t i = 0; i < choices.count; i++)
        if (text_same_name(choices.items[i], meant))
            return i;
    return SIZE_MAX;
}

bool field_is_list(const Field *field)
{
    return field->kind == FIELD_LIST || field->kind == FIELD_PAIRS;
}

bool field_takes_lines(const Field *field)
{
    return field_is_sql(field) || text_equal(field->key, "description");
}

bool field_takes_placeholders(const Field *field)
{
    return (field->flags & FIELD_FILLED) || field_is(field, ITEM_VARIABLE, "default");
}

bool field_is(const Field *field, ItemKind kind, const char *name)
{
    return field == field_find(kind, name);
}

FilterKind field_filter_kind(const Field *field)
{
    if (field->content == CONTENT_FILTER)
        return FILTER_CONDITION;
    return field->content == CONTENT_QUERY ? FILTER_QUERY : FILTER_EXPRESSION;
}
