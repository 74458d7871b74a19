/* Keys, gathered by many threads and then counted. They are piled by hash into partitions, each
 * small enough to be counted in the processor's cache, and to be spilled. */
#pragma once

#include "core/metric/pile.h"

/* A 128-bit hash that stands for a key that is not one integer. */
typedef struct KeyHash {
    uint64_t low, high;
} KeyHash;

typedef struct KeySet KeySet;

/* How finely to partition `rows` keys, if all the threads' sets together may take `bytes`. */
unsigned key_set_partition_bits(int64_t rows, size_t bytes, unsigned threads);

/* Without `keeps_repeats`, a key that was seen a moment ago is dropped. */
KeySet *key_set_new(Budget *budget, unsigned partition_bits, bool keeps_repeats);

/* Accepts NULL. */
void key_set_free(KeySet *set);

void key_set_add_integer(KeySet *set, int64_t integer);
void key_set_add_hash(KeySet *set, KeyHash hash);

/* Takes `from` over, and gives the union. Either may be NULL, which is an empty set here and
 * below. Sets that meet must be partitioned alike. */
KeySet *key_set_join(KeySet *into, KeySet *from);

/* Both use the budget's threads. Ask the budget afterwards whether they failed. */
int64_t key_set_count_distinct(const KeySet *set);
int64_t key_set_count_absent(const KeySet *set, const KeySet *from);
