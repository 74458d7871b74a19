/* Keys, gathered by many threads and then counted. They are piled by hash into partitions, each
 * small enough to be counted in the processor's cache, and to be spilled. */
#pragma once

#include "core/metric/pile.h"

/* A 128-bit hash that stands for a key that is not one integer. */
typedef struct KeyHash {
    uint64_t low, high;
} KeyHash;

typedef struct KeySet KeySet;

/* Sets that meet must have the same. */
typedef struct KeySetShape {
    unsigned partition_bits;
    /* Integers from 0 up to this, as most ids are, take just a bit each. */
    uint64_t dense_end;
    bool keeps_repeats; /* of keys that are not dense */
} KeySetShape;

/* For about `rows` keys, if the sets of all the threads together may take `bytes`. */
KeySetShape key_set_shape(int64_t rows, size_t bytes, unsigned threads);

KeySet *key_set_new(Budget *budget, KeySetShape shape);

/* Accepts NULL. */
void key_set_free(KeySet *set);

void key_set_add_integers(KeySet *set, const int64_t *integers, size_t count);
void key_set_add_hashes(KeySet *set, const KeyHash *hashes, size_t count);

/* Takes `from` over, and gives the union. Either may be NULL, which is an empty set here and
 * below. */
KeySet *key_set_join(KeySet *into, KeySet *from);

/* Both use the budget's threads. Ask the budget afterwards whether they failed. */
int64_t key_set_count_distinct(const KeySet *set);
/* The keys of `set`, repeats too, that are not in `from`. Neither may have dense keys. */
int64_t key_set_count_absent(const KeySet *set, const KeySet *from);
