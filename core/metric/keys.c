/* Distinct values, duplicates and orphans: values as keys, equal where SQLite's `=` says so. */
#include "core/base/text.h"
#include "core/metric/key_set.h"
#include "core/metric/statistic.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct KeyTally {
    Tally tally;
    KeySet *set;
    Buffer folded;
    int64_t distinct; /* once it has been counted, for whichever rule asks next */
} KeyTally;

static const char *in_lower_case(Buffer *folded, const Value *text)
{
    buffer_truncate(folded, 0);
    buffer_add_bytes(folded, text->bytes, text->length);
    text_fold_case(folded->bytes, folded->length);
    return buffer_text(folded);
}

/* The one spelling that all equal values share. */
static inline Value as_key(KeyTally *keys, const Value *value, KeyRule rule)
{
    Number number;
    if ((value->type == VALUE_REAL || rule.reads_numbers) && value_as_number(value, &number))
        return value_of_number(number);
    Value key = *value;
    if (key.type == VALUE_TEXT && rule.collation == COLLATION_NOCASE)
        key.bytes = in_lower_case(&keys->folded, value);
    if (key.type == VALUE_TEXT && rule.collation == COLLATION_RTRIM)
        while (key.length && key.bytes[key.length - 1] == ' ')
            key.length--;
    return key;
}

/* Sixteen bytes that stand for a key: a number itself, or the hash of text or a blob. */
static inline KeyHash digest(const Value *key)
{
    if (key->type != VALUE_TEXT && key->type != VALUE_BLOB)
        return (KeyHash){(uint64_t)key->integer, key->type};
    const XXH128_hash_t hash = XXH3_128bits(key->bytes, key->length);
    return (KeyHash){hash.low64, hash.high64 + key->type};
}

static inline KeyHash combine(KeyHash first, KeyHash second)
{
    const KeyHash both[] = {first, second};
    const XXH128_hash_t hash = XXH3_128bits(both, sizeof both);
    return (KeyHash){hash.low64, hash.high64};
}

/* Most values are keys as they stand. */
static inline bool is_own_key(const Value *value, KeyRule rule)
{
    return value->type == VALUE_INTEGER ||
           (value->type == VALUE_TEXT && rule.collation == COLLATION_BINARY && !rule.reads_numbers);
}

static void add_single_keys(KeyTally *keys, const Batch *batch, KeyRule rule)
{
    int64_t integers[LARGEST_BATCH];
    KeyHash hashes[LARGEST_BATCH];
    size_t integer_count = 0, hash_count = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const Value *key = &batch->columns[0][batch->rows[i]];
        Value respelt;
        if (!is_own_key(key, rule)) {
            respelt = as_key(keys, key, rule);
            key = &respelt;
        }
        if (key->type == VALUE_INTEGER)
            integers[integer_count++] = key->integer;
        else if (key->type == VALUE_REAL)
            hashes[hash_count++] = combine(digest(key), digest(key));
        else
            hashes[hash_count++] = digest(key);
    }
    key_set_add_integers(keys->set, integers, integer_count);
    key_set_add_hashes(keys->set, hashes, hash_count);
}

static void add_composite_keys(KeyTally *keys, const Batch *batch, const KeyRule *rules,
                               size_t columns)
{
    KeyHash hashes[LARGEST_BATCH];
    for (size_t column = 0; column < columns; column++) {
        for (size_t i = 0; i < batch->count; i++) {
            const Value key = as_key(keys, &batch->columns[column][batch->rows[i]], rules[column]);
            hashes[i] = column ? combine(hashes[i], digest(&key)) : digest(&key);
        }
    }
    key_set_add_hashes(keys->set, hashes, batch->count);
}

/* Orphans are counted with their repeats, and their parents' keys are kept alike. */
enum { WANTS_REPEATS = 1, WANTS_LOOKUPS = 2 };

static void add_keys(Tally *tally, const Batch *batch)
{
    KeyTally *keys = (KeyTally *)tally;
    const Gauge *gauge = tally->gauge;
    if (!keys->set) {
        KeySetShape shape = gauge->key_shape;
        shape.keeps_repeats = gauge->wants & WANTS_REPEATS;
        shape.dense_end = gauge->wants & WANTS_LOOKUPS ? 0 : shape.dense_end;
        keys->set = key_set_new(gauge->budget, shape);
    }
    if (gauge->key_rules.count == 1)
        add_single_keys(keys, batch, gauge->key_rules.items[0]);
    else
        add_composite_keys(keys, batch, gauge->key_rules.items, gauge->key_rules.count);
}

static void merge_keys(Tally *into, Tally *from)
{
    KeyTally *keys = (KeyTally *)into, *other = (KeyTally *)from;
    keys->set = key_set_join(keys->set, other->set);
    other->set = NULL;
}

static void release_keys(Tally *tally)
{
    key_set_free(((KeyTally *)tally)->set);
    buffer_done(&((KeyTally *)tally)->folded);
}

static const Accumulator key_accumulator = {sizeof(KeyTally), add_keys, merge_keys, release_keys};

static void read_distinct(const Readout *readout, Measurement *measurement)
{
    KeyTally *keys = (KeyTally *)readout->tally;
    if (!keys->distinct)
        keys->distinct = key_set_count_distinct(keys->set);
    measurement->value = number_integer(keys->distinct);
}

static void read_duplicates(const Readout *readout, Measurement *measurement)
{
    read_distinct(readout, measurement);
    measurement->value = number_integer(readout->tally->count - measurement->value.integer);
}

static void read_orphans(const Readout *readout, Measurement *measurement)
{
    const KeyTally *keys = (const KeyTally *)readout->tally,
                   *parent = (const KeyTally *)readout->parent;
    measurement->value = number_integer(key_set_count_absent(keys->set, parent->set));
}

const Statistic statistic_distinct = {&key_accumulator, 0, read_distinct};
const Statistic statistic_duplicates = {&key_accumulator, 0, read_duplicates};
const Statistic statistic_orphans = {&key_accumulator, WANTS_REPEATS | WANTS_LOOKUPS, read_orphans};
const Statistic statistic_parent_keys = {&key_accumulator, WANTS_LOOKUPS, NULL};
