#include "core/run/memo.h"

#include "core/base/map.h"
#include "core/base/text.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

enum { MOST_MEASUREMENTS = 50000 };

typedef struct KeptRows {
    const char *key;
    const RowSet *rows;
    Arena *owner;
    uint64_t last_use;
} KeptRows;

struct Memo {
    Arena *arena;
    int64_t version;
    Map layout_keys, measurement_keys;
    LIST(const Layout *) layouts;
    LIST(Measurement) measurements;
    BlankColumns blanks;
    KeptRows kept[MEMO_ROW_SETS];
    uint64_t uses;
};

static void forget(void *object)
{
    Memo *memo = object;
    for (size_t i = 0; i < MEMO_ROW_SETS; i++)
        arena_free(memo->kept[i].owner);
    arena_free(memo->arena);
    *memo = (Memo){0};
}

Memo *memo_new(Arena *arena)
{
    Memo *memo = ARENA_NEW(arena, Memo);
    arena_on_free(arena, forget, memo);
    return memo;
}

void memo_renew(Memo *memo, int64_t version)
{
    if (memo->arena && memo->version == version && memo->measurements.count < MOST_MEASUREMENTS)
        return;
    forget(memo);
    memo->arena = memo->blanks.arena = arena_new();
    memo->version = version;
}

const char *memo_key(Arena *arena, const char *key, const char *part)
{
    const char *both = arena_printf(arena, "%zu %s%d%s", strlen(key), key, !part, part ? part : "");
    const XXH128_hash_t hash = XXH3_128bits(both, strlen(both));
    return arena_printf(arena, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
}

const Layout *memo_layout(Memo *memo, Connection *connection, const Table *table)
{
    size_t index;
    if (map_find(&memo->layout_keys, table->sql, &index))
        return memo->layouts.items[index];
    const Layout *layout = layout_survey(memo->arena, connection, table);
    if (layout) {
        map_intern(memo->arena, &memo->layout_keys, table->sql, memo->layouts.count);
        LIST_PUSH(memo->arena, &memo->layouts, layout);
    }
    return layout;
}

BlankColumns *memo_blank_columns(Memo *memo)
{
    return &memo->blanks;
}

const Measurement *memo_find(const Memo *memo, const char *key)
{
    size_t index;
    return map_find(&memo->measurement_keys, key, &index) ? &memo->measurements.items[index] : NULL;
}

void memo_store(Memo *memo, const char *key, const Measurement *measurement)
{
    Arena *arena = memo->arena;
    const size_t count = memo->measurements.count;
    if (map_intern(arena, &memo->measurement_keys, arena_strdup(arena, key), count) == count)
        LIST_PUSH(arena, &memo->measurements, measurement_copy(arena, measurement));
}

const RowSet *memo_find_rows(Memo *memo, const char *key)
{
    for (KeptRows *kept = memo->kept; kept < memo->kept + MEMO_ROW_SETS; kept++) {
        if (kept->key && text_equal(kept->key, key)) {
            kept->last_use = ++memo->uses;
            return kept->rows;
        }
    }
    return NULL;
}

void memo_store_rows(Memo *memo, const char *key, const RowSet *rows, Arena *owner)
{
    KeptRows *oldest = memo->kept;
    for (KeptRows *kept = memo->kept; kept < memo->kept + MEMO_ROW_SETS; kept++)
        oldest = kept->last_use < oldest->last_use ? kept : oldest;
    arena_free(oldest->owner);
    *oldest = (KeptRows){arena_strdup(owner, key), rows, owner, ++memo->uses};
}
