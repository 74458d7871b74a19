/* The input is a line of edits, a line with the text that they put in ("~" ends a line of it), and
 * then a monitor file. An edit is three bytes: its kind, its item, and its field or place. */
#include "core/monitor/edit.h"
#include "core/yaml/encoding.h"
#include "tests/fuzz/binding.h"
#include "tests/fuzz/fuzzing.h"

#include <string.h>

enum { EDIT_BYTES = 3, MOST_EDITS = 4 };

typedef enum EditKind {
    EDIT_SET,
    EDIT_LIST,
    EDIT_CLEAR,
    EDIT_ADD,
    EDIT_DUPLICATE,
    EDIT_MOVE,
    EDIT_DELETE,
    EDIT_RENAME,
    EDIT_FIX,
    EDIT_KIND_COUNT,
} EditKind;

typedef struct Loaded {
    const Monitor *monitor;
    Diagnostics diagnostics;
} Loaded;

typedef struct Edit {
    EditKind kind;
    const Item *item;
    size_t choice;
    const char *text;
} Edit;

static Loaded load(Arena *arena, const Source *source)
{
    Loaded loaded = {.diagnostics = {.arena = arena}};
    loaded.monitor = monitor_load(arena, source, "m.yaml", &loaded.diagnostics);
    REQUIRE(loaded.monitor->item.node || loaded.diagnostics.errors);
    fuzz_bind(arena, loaded.monitor, &loaded.diagnostics);
    return loaded;
}

static const Field *chosen_field(ItemKind kind, size_t choice)
{
    for (size_t i = 0;; i = (i + 1) % field_count)
        if (fields[i].item == kind && !choice--)
            return &fields[i];
}

static Edited add_item(Arena *arena, const Edit *edit)
{
    const ItemKind kind = (ItemKind)(ITEM_VARIABLE + edit->choice % ITEM_EXTRACT);
    FieldValues values = {0};
    field_values_add(arena, &values, kind, field_name(arena, chosen_field(kind, edit->choice / 4)),
                     edit->text);
    return edit_add(arena, edit->item, kind, edit->choice % 3, &values);
}

static Edited apply(Arena *arena, const Loaded *loaded, const Edit *edit)
{
    const Item *item = edit->item;
    const Field *field = chosen_field(item->kind, edit->choice);
    const Diagnostics *diagnostics = &loaded->diagnostics;
    const char *texts[] = {edit->text, "", "a: b", edit->text};
    switch (edit->kind) {
    case EDIT_SET:
        return edit_text(arena, item, field, edit->text);
    case EDIT_LIST:
        return edit_list(arena, item, field, &(Strings){texts, .count = COUNT_OF(texts)});
    case EDIT_CLEAR:
        return edit_clear(arena, item, field);
    case EDIT_ADD:
        return add_item(arena, edit);
    case EDIT_DUPLICATE:
        return edit_duplicate(arena, item);
    case EDIT_MOVE:
        return edit_move(arena, item, edit->choice % 4);
    case EDIT_DELETE:
        return edit_delete(arena, item);
    case EDIT_RENAME:
        if (item->kind == ITEM_VARIABLE)
            return edit_rename_variable(arena, loaded->monitor, (const Variable *)item, edit->text);
        break;
    default:
        if (diagnostics->count)
            return edit_fix(arena, loaded->monitor,
                            &diagnostics->items[edit->choice % diagnostics->count]);
    }
    return (Edited){.refusal = "there is nothing to do it to"};
}

/* The text that a file of these bytes holds, which saving must store as it was. */
static const Source *decode(Arena *arena, const Source *stored)
{
    Diagnostics diagnostics = {.arena = arena};
    const Source *source = yaml_decode(arena, stored, &diagnostics);
    REQUIRE(!source == (diagnostics.errors > 0));
    Source saved;
    if (source && strlen(source->text) == source->length &&
        yaml_encode(arena, source->text, stored, &saved))
        REQUIRE(saved.length == stored->length && !memcmp(saved.text, stored->text, saved.length));
    return source;
}

void fuzz_one(Arena *arena, const Source *input)
{
    const char *rest = input->text;
    const char *script = fuzz_line(arena, &rest);
    char *text = arena_strdup(arena, fuzz_line(arena, &rest));
    for (char *line_end = text; (line_end = strchr(line_end, '~'));)
        *line_end = '\n';
    const Source *source =
        decode(arena, &(Source){"m.yaml", rest, input->length - (size_t)(rest - input->text)});
    if (!source)
        return;

    Loaded loaded = load(arena, source);
    for (size_t i = 0; i < MIN(strlen(script) / EDIT_BYTES, MOST_EDITS); i++) {
        const uint8_t *bytes = (const uint8_t *)script + i * EDIT_BYTES;
        const Monitor *monitor = loaded.monitor;
        const Edit edit = {(EditKind)(bytes[0] % EDIT_KIND_COUNT),
                           monitor->items.items[bytes[1] % monitor->items.count], bytes[2], text};
        const Edited edited = apply(arena, &loaded, &edit);
        REQUIRE(!edited.text != !edited.refusal);
        if (!edited.text)
            continue;
        loaded = load(arena, phrase_new(arena, "m.yaml", edited.text)->source);
        REQUIRE(loaded.monitor->item.node || edit.kind == EDIT_FIX);
    }
}
