#include "core/suggest/writing.h"

#include "core/base/display.h"
#include "core/base/file.h"
#include "core/template/placeholder.h"

#include <string.h>

enum { COMMENT_WIDTH = 76 };

/* A value is filled in once and not read again, so a variable can stand for the character that
 * would open a placeholder. */
static const struct {
    const char *name, *use, *value;
} ESCAPES[] = {{"DOLLAR_SIGN", "${DOLLAR_SIGN}", "$"}, {"LEFT_BRACE", "${LEFT_BRACE}", "{"}};

bool text_is_writable(const char *bytes, size_t length)
{
    for (size_t at = 0; at < length;) {
        uint32_t character;
        at += utf8_decode(bytes + at, length - at, &character);
        if (!character || character == REPLACEMENT_CHARACTER)
            return false;
    }
    return true;
}

const char *text_as_literal(Arena *arena, const char *text)
{
    const size_t length = strlen(text);
    Buffer literal = {0};
    for (size_t at = 0; at < length; at++) {
        Placeholder placeholder;
        if (placeholder_at(text, length, at, &placeholder))
            buffer_add(&literal, ESCAPES[text[at] == '{'].use);
        else
            buffer_add_char(&literal, text[at]);
    }
    return buffer_finish(&literal, arena);
}

static const Monitor *load(Arena *arena, const char *text)
{
    Diagnostics ignored = {.arena = arena};
    return monitor_load(arena, phrase_new(arena, "", text)->source, NULL, &ignored);
}

static Edited declare_escapes(Arena *arena, Edited edited)
{
    for (size_t i = 0; edited.text && i < COUNT_OF(ESCAPES); i++) {
        const Monitor *monitor =
            strstr(edited.text, ESCAPES[i].use) ? load(arena, edited.text) : NULL;
        if (!monitor || monitor_variable_named(monitor, ESCAPES[i].name))
            continue;
        FieldValues keys = {0};
        field_values_add(arena, &keys, ITEM_VARIABLE, "name", ESCAPES[i].name);
        field_values_add(arena, &keys, ITEM_VARIABLE, "type", "String");
        field_values_add(arena, &keys, ITEM_VARIABLE, "default", ESCAPES[i].value);
        field_values_add(arena, &keys, ITEM_VARIABLE, "description",
                         "Keeps a name or a value from being read as a placeholder");
        edited = edit_add(arena, &monitor->item, ITEM_VARIABLE, SIZE_MAX, &keys);
    }
    return edited;
}

const char *literal_monitor_text(Arena *arena, const NewMonitor *wanted)
{
    NewMonitor literal = *wanted;
    literal.table = text_as_literal(arena, wanted->table);
    const Monitor *monitor = load(arena, monitor_new_text(arena, &literal));
    const char *database = wanted->path ? path_from(arena, wanted->path, wanted->database)
                                        : path_real(arena, wanted->database);
    Edited edited = {0};
    if (monitor->datasets.count)
        edited = edit_text(arena, &monitor->datasets.items[0]->item,
                           field_find(ITEM_DATASET, "dataSource.path"),
                           text_as_literal(arena, database));
    edited = declare_escapes(arena, edited);
    /* Only what is not UTF-8 is refused, and loading the text will say so. */
    return edited.text ? edited.text : monitor->source->text;
}

void comment_write(Buffer *out, const char *text, size_t margin, const char *line_end)
{
    Buffer shown = {0};
    display_add(&shown, text, strlen(text), SIZE_MAX);
    for (size_t at = 0, size; at < shown.length; at += size) {
        size = display_fit_words(shown.bytes + at, shown.length - at, COMMENT_WIDTH);
        buffer_repeat(out, " ", margin);
        buffer_add(out, "# ");
        buffer_add_bytes(out, shown.bytes + at, size - (shown.bytes[at + size - 1] == ' '));
        buffer_add(out, line_end);
    }
    buffer_done(&shown);
}

static const Item *holder_of(const Dataset *dataset)
{
    const Monitor *monitor = (const Monitor *)dataset->item.parent;
    return dataset->rules.count || monitor->datasets.count > 1 ? &dataset->item : &monitor->item;
}

const Rules *suggestions_place(const Dataset *dataset)
{
    const Item *holder = holder_of(dataset);
    return holder->kind == ITEM_DATASET ? &dataset->rules : &((const Monitor *)holder)->rules;
}

static const char *add_reasons(Arena *arena, const char *text, size_t dataset,
                               const Suggestions *rules)
{
    const Monitor *monitor = load(arena, text);
    const Rules *all = suggestions_place(monitor->datasets.items[dataset]);
    Buffer out = {0};
    size_t copied = 0;
    for (size_t i = 0; i < rules->count; i++) {
        const Rule *rule = all->items[all->count - rules->count + i];
        const Span line = source_line(monitor->source, rule->item.node->span.start);
        const size_t margin = strspn(text + line.start, " ");
        if (!rules->items[i].reason || !text_starts_with(text + line.start + margin, "- ") ||
            line.start + margin + strlen("- ") != rule->item.node->span.start)
            continue;
        buffer_add_bytes(&out, text + copied, line.start - copied);
        copied = line.start;
        comment_write(&out, rules->items[i].reason, margin, strstr(text, "\r\n") ? "\r\n" : "\n");
    }
    buffer_add(&out, text + copied);
    return buffer_finish(&out, arena);
}

FieldValues suggestion_fields(Arena *arena, const Suggestion *rule)
{
    FieldValues all = {0};
    field_values_add(arena, &all, ITEM_RULE, "assertion", rule->assertion);
    FOR_EACH (key, &rule->keys)
        LIST_PUSH(arena, &all, *key);
    return all;
}

Edited suggestions_add(Arena *arena, const Dataset *dataset, const Suggestions *rules)
{
    FieldValues *keys = ARENA_ARRAY(arena, FieldValues, rules->count);
    for (size_t i = 0; i < rules->count; i++)
        keys[i] = suggestion_fields(arena, &rules->items[i]);
    Edited edited = edit_append_rules(arena, holder_of(dataset), keys, rules->count);
    if (edited.text)
        edited.text = add_reasons(arena, edited.text, dataset->item.index, rules);
    return declare_escapes(arena, edited);
}
