/* Room for what grows with a table: in memory while the budget lasts, then in a temporary file. */
#pragma once

#include "core/base/arena.h"
#include "core/base/cancel.h"

#include <stdint.h>

/* What the piles of one scan, on all its threads, may use. */
typedef struct Budget Budget;

Budget *budget_new(Arena *arena, size_t bytes, unsigned threads, const Cancel *cancel);
size_t budget_bytes(const Budget *budget);
unsigned budget_threads(const Budget *budget);

/* For memory that is held beside the piles, which then spill sooner. */
void budget_take(Budget *budget, size_t bytes);
void budget_give_back(Budget *budget, size_t bytes);

/* Why the piles cannot be trusted, as after a full disk or a cancellation; or NULL. */
const char *budget_failure(Arena *arena, const Budget *budget);

typedef struct PileBlock PileBlock;

/* Words in no particular order. It starts zeroed, and one thread fills it. */
typedef struct Pile {
    uint64_t *next, *end;
    PileBlock *blocks;
    uint64_t set_aside;  /* words that are not in the newest block */
    int64_t spilled_end; /* where its last block in the file ends; 0 if none is there */
} Pile;

void pile_make_room(Pile *pile, Budget *budget);

/* Room for a record of one or two words. All of a pile's records have one size. */
static inline uint64_t *pile_append(Pile *pile, Budget *budget, size_t words)
{
    if (pile->next == pile->end)
        pile_make_room(pile, budget);
    pile->next += words;
    /* With hundreds of piles filling at once, the processor does not see this coming. */
    __builtin_prefetch(pile->next + MIN(pile->end - pile->next, 8), 1);
    return pile->next - words;
}

uint64_t pile_words(const Pile *pile);
void pile_done(Pile *pile, Budget *budget);

enum { PILE_BLOCK_WORDS = 2048 };

typedef struct PileReader {
    const Pile *pile;
    Budget *budget;
    const PileBlock *block;
    int64_t spilled_end;
    uint64_t buffer[PILE_BLOCK_WORDS];
} PileReader;

void pile_reader_init(PileReader *reader, const Pile *pile, Budget *budget);

/* Lends the next run of words, and gives their number: 0 at the end or after a failure. */
size_t pile_read(PileReader *reader, const uint64_t **words);
