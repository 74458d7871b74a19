#include "tui/tasks/keys.h"

#include "core/base/buffer.h"
#include "core/value/zone.h"

#include <inttypes.h>
#include <xxhash.h>

static void add(Buffer *key, const char *text)
{
    buffer_add_quoted(key, text ? text : "", '"');
    buffer_add_char(key, ' ');
}

static void add_uses(Buffer *key, const Job *job, const Uses *uses)
{
    FOR_EACH (name, &uses->variables) {
        const Binding *binding = scope_find(&job->scope, *name);
        add(key, binding ? variable_type_names[binding->type] : NULL);
        add(key, binding ? binding->text : NULL);
    }
}

static void add_filter(Buffer *key, const Job *job, const Phrase *written, const Filter *filter)
{
    add(key, written ? written->text : NULL);
    if (filter)
        add_uses(key, job, filter_uses(filter));
}

const char *table_key(Arena *arena, const Target *target)
{
    Buffer key = {0};
    add(&key, target->database.path);
    FOR_EACH (attachment, &target->database.attachments) {
        add(&key, attachment->schema);
        add(&key, attachment->path);
    }
    add(&key, target->name);
    return buffer_finish(&key, arena);
}

const char *rows_key(Arena *arena, const Job *job, const Target *target, const BoundRule *rule)
{
    Buffer key = {0};
    buffer_printf(&key, "%s%" PRId64 " %s ", table_key(arena, target), job->scope.trigger,
                  zone_name(job->scope.zone));
    add(&key, target->alias);
    add_filter(&key, job, target->dataset->filter, target->parsed_filter);
    if (rule && rule->rule->filter)
        add_filter(&key, job, rule->rule->filter, rule->filter);
    /* Each rule's key starts with this one, so it is kept short. */
    XXH128_hash_t hash = XXH3_128bits(key.bytes, key.length);
    buffer_done(&key);
    return arena_printf(arena, "%" PRIx64 ".%" PRIx64, hash.high64, hash.low64);
}

const char *value_key(Arena *arena, const Job *job, const char *rows, const BoundRule *rule)
{
    Buffer key = {0};
    buffer_printf(&key, "%s %d", rows, (int)rule->on_empty);
    const Item *item = &rule->rule->item;
    FOR_EACH (setting, &item->settings) {
        Phrases values = item_values(arena, item, setting->field);
        buffer_printf(&key, " %td", setting->field - fields);
        FOR_EACH (value, &values)
            add(&key, *value ? (*value)->text : NULL);
    }
    add_uses(&key, job, &rule->uses);
    return buffer_finish(&key, arena);
}
