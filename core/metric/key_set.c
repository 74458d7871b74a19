#include "core/metric/key_set.h"

#include "core/base/parallel.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDEST = 2, /* words in a key */
    KEYS_PER_PARTITION = 48 * 1024,
    MOST_PARTITION_BITS = 12,
    SMALLEST_PILE_BYTES = 2048,
    WORD_BITS = 64,
    FEWEST_SLOTS = 64,
    KEYS_PER_THREAD = 50000,
};

/* The keys of one width. A key's first word is well mixed, and never 0. */
typedef struct Shelf {
    Pile *partitions;
    uint64_t *recent;
} Shelf;

struct KeySet {
    Budget *budget;
    KeySetShape shape;
    uint64_t *dense;    /* NULL until a key needs it */
    size_t dense_words; /* up to the last that is in use */
    size_t recent_count;
    Shelf shelves[WIDEST];
    KeySet *next; /* the sets of other threads */
};

KeySetShape key_set_shape(int64_t rows, size_t bytes, unsigned threads)
{
    KeySetShape shape = {0};
    while (shape.partition_bits < MOST_PARTITION_BITS &&
           rows >> shape.partition_bits > KEYS_PER_PARTITION &&
           (bytes / threads >> shape.partition_bits) / 2 >= SMALLEST_PILE_BYTES)
        shape.partition_bits++;
    /* Two bytes a row, where the piles would take eight, and at most a quarter of the room. */
    shape.dense_end = MIN((uint64_t)rows * 2, bytes / threads / 4) / sizeof(uint64_t) * WORD_BITS;
    return shape;
}

KeySet *key_set_new(Budget *budget, KeySetShape shape)
{
    const unsigned partition_bits = shape.partition_bits;
    KeySet *set = HEAP_NEW(KeySet);
    set->budget = budget;
    set->shape = shape;
    set->recent_count = shape.keeps_repeats ? 0 : MIN(MAX(4U << partition_bits, 64), 1024);
    for (size_t width = 1; width <= WIDEST; width++)
        set->shelves[width - 1] = (Shelf){HEAP_ARRAY(Pile, (size_t)1 << partition_bits),
                                          HEAP_ARRAY(uint64_t, width * set->recent_count)};
    return set;
}

void key_set_free(KeySet *set)
{
    while (set) {
        for (Shelf *shelf = set->shelves; shelf < set->shelves + WIDEST; shelf++) {
            for (size_t i = 0; i < (size_t)1 << set->shape.partition_bits; i++)
                pile_done(&shelf->partitions[i], set->budget);
            free(shelf->partitions);
            free(shelf->recent);
        }
        if (set->dense)
            budget_give_back(set->budget, set->shape.dense_end / CHAR_BIT);
        free(set->dense);
        KeySet *next = set->next;
        free(set);
        set = next;
    }
}

static inline bool same_key(const uint64_t *a, const uint64_t *b, size_t width)
{
    return a[0] == b[0] && a[width - 1] == b[width - 1];
}

static inline void copy_key(uint64_t *to, const uint64_t *from, size_t width)
{
    to[0] = from[0];
    to[width - 1] = from[width - 1];
}

static inline void shelve(KeySet *set, const uint64_t *key, size_t width)
{
    const Shelf *shelf = &set->shelves[width - 1];
    if (set->recent_count) {
        uint64_t *recent = shelf->recent + (key[0] >> 1 & (set->recent_count - 1)) * width;
        if (same_key(recent, key, width))
            return;
        copy_key(recent, key, width);
    }
    Pile *pile = &shelf->partitions[key[0] >> 32 >> (32 - set->shape.partition_bits)];
    copy_key(pile_append(pile, set->budget, width), key, width);
}

void key_set_add_hashes(KeySet *set, const KeyHash *hashes, size_t count)
{
    for (const KeyHash *hash = hashes; hash < hashes + count; hash++)
        shelve(set, (uint64_t[]){hash->low | 1, hash->high}, 2);
}

static inline void shelve_integer(KeySet *set, int64_t integer)
{
    /* Each step can be undone, so different integers stay different. */
    uint64_t key = (uint64_t)integer * UINT64_C(0x9E3779B97F4A7C15);
    key = (key ^ key >> 32) * UINT64_C(0xD6E8FEB86659FD93);
    key ^= key >> 32;
    if (key)
        shelve(set, &key, 1);
    else
        key_set_add_hashes(set, &(KeyHash){0}, 1);
}

void key_set_add_integers(KeySet *set, const int64_t *integers, size_t count)
{
    const uint64_t dense_end = set->shape.dense_end;
    if (count && dense_end && !set->dense) {
        set->dense = HEAP_ARRAY(uint64_t, dense_end / WORD_BITS);
        budget_take(set->budget, dense_end / CHAR_BIT);
    }
    uint64_t *dense = set->dense;
    size_t words = set->dense_words;
    for (size_t i = 0; i < count; i++) {
        const uint64_t bit = (uint64_t)integers[i];
        if (bit >= dense_end) {
            shelve_integer(set, integers[i]);
            continue;
        }
        dense[bit / WORD_BITS] |= UINT64_C(1) << bit % WORD_BITS;
        words = MAX(words, bit / WORD_BITS + 1);
    }
    set->dense_words = words;
}

KeySet *key_set_join(KeySet *into, KeySet *from)
{
    KeySet **end = &into;
    while (*end)
        end = &(*end)->next;
    *end = from;
    return into;
}

typedef struct Slots {
    uint64_t *words;
    size_t count, used;
} Slots;

/* A share of the keys that is counted by itself. */
typedef struct Lot {
    size_t width, partition;
    uint64_t pass, passes; /* a partition too large for memory is read several times */
} Lot;

static inline uint64_t *slot_for(const Slots *slots, const uint64_t *key, size_t width)
{
    for (size_t i = key[0] >> 1;; i++) {
        uint64_t *slot = slots->words + (i & (slots->count - 1)) * width;
        if (!slot[0] || same_key(slot, key, width))
            return slot;
    }
}

static void make_room(Slots *slots, size_t more, size_t width)
{
    if (2 * (slots->used + more) <= slots->count)
        return;
    const Slots old = *slots;
    while (2 * (slots->used + more) > slots->count)
        slots->count *= 2;
    slots->words = HEAP_ARRAY(uint64_t, slots->count * width);
    for (const uint64_t *key = old.words; key < old.words + old.count * width; key += width)
        if (key[0])
            copy_key(slot_for(slots, key, width), key, width);
    free(old.words);
}

/* The number of these keys that are not in the slots, which with `insert` take them in. */
static inline size_t look_up(Slots *slots, const uint64_t *keys, size_t words, const Lot *lot,
                             size_t width, bool insert)
{
    size_t absent = 0;
    for (const uint64_t *key = keys; key < keys + words; key += width) {
        if (lot->passes > 1 && (key[0] >> 28) % lot->passes != lot->pass)
            continue;
        uint64_t *slot = slot_for(slots, key, width);
        absent += !slot[0];
        if (insert)
            copy_key(slot, key, width);
    }
    slots->used += insert ? absent : 0;
    return absent;
}

static int64_t look_up_lot(Slots *slots, const KeySet *set, const Lot *lot, bool insert)
{
    size_t absent = 0;
    for (; set; set = set->next) {
        PileReader reader;
        pile_reader_init(&reader, &set->shelves[lot->width - 1].partitions[lot->partition],
                         set->budget);
        const uint64_t *keys;
        for (size_t words; (words = pile_read(&reader, &keys));) {
            if (insert)
                make_room(slots, words / lot->width, lot->width);
            absent += lot->width == 1 ? look_up(slots, keys, words, lot, 1, insert)
                                      : look_up(slots, keys, words, lot, 2, insert);
        }
    }
    return (int64_t)absent;
}

static uint64_t partition_words(const KeySet *set, size_t width, size_t partition)
{
    uint64_t words = 0;
    for (; set; set = set->next)
        words += pile_words(&set->shelves[width - 1].partitions[partition]);
    return words;
}

typedef struct Census {
    Crew crew;
    const KeySet *held;   /* whose keys go into the slots */
    const KeySet *sought; /* whose keys are looked for there; NULL to count the others */
    size_t partitions;
    uint64_t words_per_pass;
    atomic_size_t next;
    atomic_int_least64_t total;
} Census;

/* `expected` is how many different keys the thread found last time, which saves growing. */
static void count_lot(Census *census, Lot lot, size_t *expected)
{
    const uint64_t words = partition_words(census->held, lot.width, lot.partition);
    lot.passes = words / census->words_per_pass + 1;
    for (; lot.pass < lot.passes; lot.pass++) {
        Slots slots = {.count = FEWEST_SLOTS};
        while (slots.count < 9 * MIN(*expected, words) / 4)
            slots.count *= 2;
        slots.words = HEAP_ARRAY(uint64_t, slots.count * lot.width);
        const int64_t distinct = look_up_lot(&slots, census->held, &lot, true);
        census->total +=
            census->sought ? look_up_lot(&slots, census->sought, &lot, false) : distinct;
        *expected = slots.used;
        free(slots.words);
    }
}

static void count_partitions(Crew *crew, size_t member)
{
    (void)member;
    Census *census = (Census *)crew;
    size_t expected[WIDEST] = {0};
    for (size_t partition; (partition = census->next++) < census->partitions;)
        for (size_t width = 1; width <= WIDEST; width++)
            count_lot(census, (Lot){.width = width, .partition = partition}, &expected[width - 1]);
}

static int64_t take_census(const KeySet *held, const KeySet *sought)
{
    const KeySet *any = sought ? sought : held;
    const size_t partitions = (size_t)1 << any->shape.partition_bits;
    const uint64_t keys = (partition_words(any, 1, 0) + partition_words(any, 2, 0)) * partitions;
    const size_t threads = MIN(budget_threads(any->budget), keys / KEYS_PER_THREAD + 1);
    /* All threads' slots get half as much as the piles, at up to six words of slots for a word. */
    const uint64_t words = budget_bytes(any->budget) / 2 / threads / (6 * sizeof(uint64_t));
    Census census = {.crew = {count_partitions},
                     .held = held,
                     .sought = sought,
                     .partitions = partitions,
                     .words_per_pass = MAX(words, UINT64_C(8) * PILE_BLOCK_WORDS)};
    crew_run(&census.crew, MIN(threads, partitions));
    return census.total;
}

static int64_t count_dense(const KeySet *sets)
{
    int64_t count = 0;
    for (size_t word = 0;; word++) {
        uint64_t bits = 0;
        bool is_in_use = false;
        for (const KeySet *set = sets; set; set = set->next) {
            is_in_use |= word < set->dense_words;
            bits |= word < set->dense_words ? set->dense[word] : 0;
        }
        if (!is_in_use)
            return count;
        count += __builtin_popcountll(bits);
    }
}

int64_t key_set_count_distinct(const KeySet *set)
{
    return set ? count_dense(set) + take_census(set, NULL) : 0;
}

int64_t key_set_count_absent(const KeySet *set, const KeySet *from)
{
    return set ? take_census(from, set) : 0;
}
