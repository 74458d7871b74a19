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

static inline void add_key(KeyTally *keys, const Batch *batch, size_t row)
{
    const KeyRule *rules = keys->tally.gauge->key_rules.items;
    const size_t columns = keys->tally.gauge->key_rules.count;
    const Value first = as_key(keys, &batch->columns[0][row], rules[0]);
    if (columns == 1 && first.type == VALUE_INTEGER) {
        key_set_add_integer(keys->set, first.integer);
        return;
    }
    KeyHash hash = digest(&first);
    if (columns == 1 && first.type == VALUE_REAL)
        hash = combine(hash, hash);
    for (size_t i = 1; i < columns; i++) {
        const Value next = as_key(keys, &batch->columns[i][row], rules[i]);
        hash = combine(hash, digest(&next));
    }
    key_set_add_hash(keys->set, hash);
}

enum { WANTS_REPEATS = 1 };

static void add_keys(Tally *tally, const Batch *batch)
{
    KeyTally *keys = (KeyTally *)tally;
    const Gauge *gauge = tally->gauge;
    if (!keys->set)
        keys->set = key_set_new(gauge->budget, gauge->partition_bits, gauge->wants & WANTS_REPEATS);
    for (size_t i = 0; i < batch->count; i++)
        add_key(keys, batch, batch->rows[i]);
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
    const KeyTally *keys = (const KeyTally *)readout->tally;
    measurement->value = number_integer(key_set_count_distinct(keys->set));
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
const Statistic statistic_orphans = {&key_accumulator, WANTS_REPEATS, read_orphans};
