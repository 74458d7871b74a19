#include "tui/editor/entry.h"

#include "tui/tasks/monitor_snapshot.h"

#include <ctype.h>
#include <string.h>

static const char *replace_all(Arena *arena, const char *text, const char *from, const char *to)
{
    Buffer out = {0};
    for (const char *found; (found = strstr(text, from)); text = found + strlen(from)) {
        buffer_add_bytes(&out, text, (size_t)(found - text));
        buffer_add(&out, to);
    }
    buffer_add(&out, text);
    return buffer_finish(&out, arena);
}

static Entry *entry_new(const char *path, const char *text, Address address, const Field *field)
{
    Arena *arena = arena_new();
    MonitorSnapshot snapshot = {.path = arena_strdup(arena, path),
                                .text = arena_strdup(arena, text)};
    Diagnostics shown_elsewhere = {.arena = arena};
    Entry *entry = ARENA_NEW(arena, Entry);
    *entry = (Entry){.arena = arena,
                     .address = address,
                     .field = field,
                     .input = {.multiline = true},
                     .original = "",
                     .base = snapshot_monitor(arena, &snapshot, &shown_elsewhere)};
    return entry;
}

static Entry *start_from(Entry *entry, const char *original)
{
    entry->original = original;
    text_field_set(&entry->input, original);
    return entry;
}

Entry *entry_of_field(const char *path, const char *text, Address address, const Field *field)
{
    Entry *entry = entry_new(path, text, address, field);
    entry->item = address_find(entry->base, address);
    return start_from(entry, form_text(entry->arena, entry->item, field));
}

Entry *entry_of_new_item(const char *path, const char *text, Address address, const Field *field)
{
    return start_from(entry_new(path, text, address, field), "");
}

Entry *entry_of_file(const char *path, const char *text)
{
    Entry *entry = entry_new(path, text, (Address){0}, NULL);
    Arena *arena = entry->arena;
    const char *plain = replace_all(arena, text, "\r\n", "\n");
    entry->has_crlf =
        strchr(text, '\r') && text_equal(replace_all(arena, plain, "\n", "\r\n"), text);
    return start_from(entry, entry->has_crlf ? plain : entry->base->source->text);
}

void entry_free(Entry *entry)
{
    if (entry) {
        text_field_done(&entry->input);
        arena_free(entry->arena);
    }
}

const char *entry_text(const Entry *entry)
{
    return text_field_text(&entry->input);
}

bool entry_is_changed(const Entry *entry)
{
    return !text_equal(entry_text(entry), entry->original);
}

bool entry_is_new_item(const Entry *entry)
{
    return entry->field && !entry->item;
}

/* A filter that matches nothing would skip the one rule that is there to catch just that. */
static bool counts_rows(Arena *arena, const Entry *entry)
{
    if (entry->field->content != CONTENT_ASSERTION)
        return false;
    Diagnostics shown_elsewhere = {.arena = arena};
    const Phrase *phrase = phrase_new(arena, "assertion", entry_text(entry));
    return assertion_parse(arena, phrase, &shown_elsewhere).metric == metric_find("row_count");
}

static Edited add_item(Arena *arena, const Entry *entry, FieldValue typed)
{
    FieldValues values = {0};
    LIST_PUSH(arena, &values, typed);
    FOR_EACH (seed, &entry->seeds)
        if (seed->field != entry->field)
            LIST_PUSH(arena, &values, *seed);
    if (counts_rows(arena, entry))
        field_values_add(arena, &values, ITEM_RULE, "onEmpty", "evaluate");
    const Item *parent = address_find(entry->base, address_parent(entry->address));
    return edit_add(arena, parent, entry->address.kind, entry->address.index, &values);
}

Edited entry_splice(Arena *arena, const Entry *entry)
{
    const char *text = entry_text(entry), *base = entry->base->source->text;
    if (!entry_is_changed(entry))
        return (Edited){.text = base};
    if (!entry->field)
        return (Edited){.text = entry->has_crlf ? replace_all(arena, text, "\n", "\r\n") : text};

    FieldValue value = form_value(arena, entry->item, entry->field, text);
    if (!entry->item)
        return value.texts.count ? add_item(arena, entry, value) : (Edited){.text = base};
    if (field_is(entry->field, ITEM_VARIABLE, "name"))
        return edit_rename_variable(arena, entry->base, (const Variable *)entry->item, text);
    return edit_list(arena, entry->item, entry->field, &value.texts);
}

static size_t typed_offset(const Entry *entry, const char *file, size_t offset)
{
    size_t returns = 0;
    for (size_t i = 0; entry->has_crlf && i < offset && file[i]; i++)
        returns += file[i] == '\r';
    return MIN(offset - returns, entry->input.text.length);
}

Span entry_file_span(const Entry *entry, const char *file, Span span)
{
    return (Span){typed_offset(entry, file, span.start), typed_offset(entry, file, span.end)};
}

void entry_replace_file(Entry *entry, const char *file)
{
    TextField *input = &entry->input;
    size_t cursor = input->cursor;
    text_field_replace(input, (Span){0, input->text.length},
                       entry->has_crlf ? replace_all(entry->arena, file, "\r\n", "\n") : file);
    text_field_move_to(input, MIN(cursor, input->text.length));
}

bool entry_trim(Entry *entry)
{
    const Field *field = entry->field;
    if (!field || !entry_is_changed(entry) || field->content == CONTENT_REGEX ||
        field_is(field, ITEM_VARIABLE, "default"))
        return false;
    const char *text = entry_text(entry);
    size_t start = strspn(text, " \t\n"), end = entry->input.text.length;
    while (end > start && strchr(" \t\n", text[end - 1]))
        end--;
    if (end - start == entry->input.text.length)
        return false;
    text_field_set(&entry->input, arena_copy(entry->arena, text + start, end - start));
    return true;
}

static size_t next_choice(const Strings *choices, size_t current, Key key)
{
    if (key == KEY_RIGHT || key == ' ')
        return (current + 1) % choices->count;
    if (key == KEY_LEFT)
        return current > 0 && current != SIZE_MAX ? current - 1 : choices->count - 1;
    for (size_t i = 0; key < KEY_BACKSPACE && i < choices->count; i++)
        if (tolower((unsigned char)choices->items[i][0]) == tolower((int)key))
            return i;
    return SIZE_MAX;
}

/* Whether `key` goes on with the name of the choice, as when someone types "Number" in full. */
static bool spells_choice(Entry *entry, const char *choice, Key key)
{
    bool goes_on = entry->spelt && entry->spelt < strlen(choice) && key < KEY_BACKSPACE &&
                   tolower((unsigned char)choice[entry->spelt]) == tolower((int)key);
    entry->spelt = goes_on ? entry->spelt + 1 : key_is_text(key) && key != ' ';
    return goes_on;
}

static TextResult choice_key(Entry *entry, Key key)
{
    const Field *field = entry->field;
    Strings choices = form_choices(entry->arena, field);
    size_t current = form_choice_index(entry->arena, field, entry_text(entry));
    if (spells_choice(entry, current == SIZE_MAX ? "" : choices.items[current], key))
        return TEXT_MOVED;
    size_t next = next_choice(&choices, current, key);
    if (next == SIZE_MAX)
        return TEXT_IGNORED;
    bool is_back = next == form_choice_index(entry->arena, field, entry->original);
    text_field_set(&entry->input, is_back ? entry->original : choices.items[next]);
    return TEXT_CHANGED;
}

static bool takes_lines(const Entry *entry)
{
    return !entry->field || field_takes_lines(entry->field);
}

TextResult entry_key(Entry *entry, Key key)
{
    if (entry->field && entry->field->choices)
        return choice_key(entry, key);
    if (key == KEY_CTRL('J') && !takes_lines(entry))
        return TEXT_IGNORED;
    return text_field_key(&entry->input, key);
}

void entry_paste(Entry *entry, const char *text)
{
    if (entry->field && entry->field->choices)
        return;
    if (!takes_lines(entry)) {
        size_t length = strlen(text);
        while (length && text[length - 1] == '\n')
            length--;
        text = replace_all(entry->arena, arena_copy(entry->arena, text, length), "\n",
                           field_is_list(entry->field) ? ", " : " ");
    }
    text_field_paste(&entry->input, text);
}
