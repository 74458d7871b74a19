/* Exact medians and percentiles, by narrowing down the bits of the wanted number in a few passes
 * over the piled values. Nothing is sorted, and the piles may be on disk. */
#include "core/metric/unread.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FEW_VALUES = 1 << 16,
    LARGEST_REMAINDER = 512, /* between a 64-bit integer and the nearest real */
};

#define SIGN_BIT (UINT64_C(1) << 63)

typedef struct RankPiles {
    Pile keys;       /* every number, rounded to a real, as a word of the same order */
    Pile remainders; /* for each that the rounding changed: its key, and by how much */
    struct RankPiles *next;
} RankPiles;

typedef struct Ranks {
    Tally tally;
    Unread unread;
    bool has_reals;
    RankPiles *piles; /* one from each thread */
} Ranks;

static uint64_t key_of(double real)
{
    uint64_t bits;
    real += 0.0; /* no negative zero */
    memcpy(&bits, &real, sizeof bits);
    return bits & SIGN_BIT ? ~bits : bits | SIGN_BIT;
}

static double real_of(uint64_t key)
{
    const uint64_t bits = key & SIGN_BIT ? key ^ SIGN_BIT : ~key;
    double real;
    memcpy(&real, &bits, sizeof real);
    return real;
}

/* A whole real from -2^63 to 2^63, both included, modulo 2^64. */
static uint64_t wrapped(double real)
{
    return real < 0 ? -(uint64_t)-real : (uint64_t)real;
}

static void add_ranks(Tally *tally, const Batch *batch)
{
    Ranks *ranks = (Ranks *)tally;
    Budget *budget = tally->gauge->budget;
    RankPiles *piles = ranks->piles = ranks->piles ? ranks->piles : HEAP_NEW(RankPiles);
    for (size_t i = 0; i < batch->count; i++) {
        const Value *value = &batch->columns[0][batch->rows[i]];
        Number number;
        if (!value_as_number(value, &number)) {
            unread_add(&ranks->unread, value);
            continue;
        }
        const double real = number_as_double(number);
        *pile_append(&piles->keys, budget, 1) = key_of(real);
        ranks->has_reals |= number.is_real;
        if (!number.is_real && (uint64_t)number.integer != wrapped(real)) {
            uint64_t *record = pile_append(&piles->remainders, budget, 2);
            record[0] = key_of(real);
            record[1] = (uint64_t)number.integer - wrapped(real) + LARGEST_REMAINDER;
        }
    }
}

static void merge_ranks(Tally *into, Tally *from)
{
    Ranks *ranks = (Ranks *)into, *other = (Ranks *)from;
    unread_merge(&ranks->unread, &other->unread);
    ranks->has_reals |= other->has_reals;
    if (other->piles) {
        other->piles->next = ranks->piles;
        ranks->piles = other->piles;
        other->piles = NULL;
    }
}

static void release_ranks(Tally *tally)
{
    for (RankPiles *piles = ((Ranks *)tally)->piles, *next; piles; piles = next) {
        next = piles->next;
        pile_done(&piles->keys, tally->gauge->budget);
        pile_done(&piles->remainders, tally->gauge->budget);
        free(piles);
    }
}

static const Accumulator rank_accumulator = {sizeof(Ranks), add_ranks, merge_ranks, release_ranks};

/* What is known of the wanted key: it is among `peers` keys from `low` to `high`, at `rank`. */
typedef struct RankSearch {
    uint64_t low, high;
    int64_t peers, rank; /* the rank counts from 0 */
} RankSearch;

typedef struct RankBin {
    int64_t count;
    uint64_t low, high;
} RankBin;

/* The bin that holds the rank, which then counts from that bin's start. */
static const RankBin *bin_at(const RankBin *bins, size_t count, int64_t *rank)
{
    const RankBin *bin = bins;
    for (; bin + 1 < bins + count && *rank >= bin->count; bin++)
        *rank -= bin->count;
    return bin;
}

static void narrow(const Ranks *ranks, RankSearch *search)
{
    const size_t bin_count = search->peers > FEW_VALUES ? 1 << 14 : 1 << 8;
    unsigned shift = 0;
    while ((search->high - search->low) >> shift >= bin_count)
        shift++;
    RankBin *bins = HEAP_ARRAY(RankBin, bin_count);
    for (const RankPiles *piles = ranks->piles; piles; piles = piles->next) {
        PileReader reader;
        pile_reader_init(&reader, &piles->keys, ranks->tally.gauge->budget);
        const uint64_t *keys, low = search->low, width = search->high - low;
        for (size_t count; (count = pile_read(&reader, &keys));) {
            for (const uint64_t *key = keys; key < keys + count; key++) {
                if (*key - low > width)
                    continue;
                RankBin *bin = &bins[(*key - low) >> shift];
                bin->low = bin->count++ ? MIN(bin->low, *key) : *key;
                bin->high = MAX(bin->high, *key);
            }
        }
    }
    const RankBin *bin = bin_at(bins, bin_count, &search->rank);
    *search = (RankSearch){bin->low, bin->high, bin->count, search->rank};
    free(bins);
}

/* Several large integers can round to the key that was found: tells which one is wanted. */
static int64_t remainder_at(const Ranks *ranks, RankSearch search)
{
    RankBin bins[2 * LARGEST_REMAINDER + 1] = {[LARGEST_REMAINDER].count = search.peers};
    for (const RankPiles *piles = ranks->piles; piles; piles = piles->next) {
        PileReader reader;
        pile_reader_init(&reader, &piles->remainders, ranks->tally.gauge->budget);
        const uint64_t *words;
        for (size_t count; (count = pile_read(&reader, &words));) {
            for (const uint64_t *record = words; record < words + count; record += 2) {
                bins[record[1]].count += record[0] == search.low;
                bins[LARGEST_REMAINDER].count -= record[0] == search.low;
            }
        }
    }
    return bin_at(bins, COUNT_OF(bins), &search.rank) - bins - LARGEST_REMAINDER;
}

static int64_t count_of(const Ranks *ranks)
{
    return ranks->tally.count - ranks->unread.count;
}

static Number number_at(const Ranks *ranks, int64_t rank)
{
    RankSearch search = {0, UINT64_MAX, count_of(ranks), rank};
    while (search.low < search.high)
        narrow(ranks, &search);
    const double real = real_of(search.low);
    const int64_t remainder = remainder_at(ranks, search);
    if (!search.peers || (ranks->has_reals && !remainder))
        return number_real(real);
    return number_integer((int64_t)(wrapped(real) + (uint64_t)remainder));
}

static Number midpoint(Number low, Number high)
{
    if (!low.is_real && !high.is_real && (low.integer & 1) == (high.integer & 1))
        return number_integer((low.integer >> 1) + (high.integer >> 1) + (low.integer & 1));
    return number_real(number_as_double(low) / 2 + number_as_double(high) / 2);
}

static void read_median(const Readout *readout, Measurement *measurement)
{
    const Ranks *ranks = (const Ranks *)readout->tally;
    if (!unread_report(&ranks->unread, "number", "", readout, measurement))
        return;
    const int64_t count = count_of(ranks);
    const Number upper = number_at(ranks, count / 2);
    measurement->value = count % 2 ? upper : midpoint(number_at(ranks, count / 2 - 1), upper);
}

static void read_percentile(const Readout *readout, Measurement *measurement)
{
    const Ranks *ranks = (const Ranks *)readout->tally;
    if (!unread_report(&ranks->unread, "number", "", readout, measurement))
        return;
    /* In binary, 0.28 * 25 is a hair over 7, which must not become rank 8. */
    const double place = number_as_double(readout->fraction) * (double)count_of(ranks);
    const int64_t rank = (int64_t)ceil(place * (1 - 2 * DBL_EPSILON));
    measurement->value = number_at(ranks, MAX(rank, 1) - 1);
}

const Statistic statistic_median = {&rank_accumulator, 0, read_median};
const Statistic statistic_percentile = {&rank_accumulator, 0, read_percentile};
