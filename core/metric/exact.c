#include "core/metric/exact.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    DIGIT_BITS = 32,
    UNIT_DIGIT = 34, /* the first whole digit above the smallest real, 2^-1074 */
    UNIT_BIT = UNIT_DIGIT * DIGIT_BITS,
    MANTISSA_BITS = 52,
    EXPONENT_BIAS = 1075,
    BINS = 32,
    BIN_SPLIT = 27, /* products of the halves of a mantissa leave room for EXACT_AT_ONCE of them */
    CARRY_INTERVAL = 1 << 27, /* additions that a digit can take before it could overflow */
};

#define DIGIT_MASK UINT64_C(0xFFFFFFFF)

/* Brings every digit but the top one, which keeps the sign, into 32 bits. */
static void carry(ExactSum *sum)
{
    for (size_t i = 0; i + 1 < EXACT_DIGITS; i++) {
        sum->digits[i + 1] += sum->digits[i] >> DIGIT_BITS;
        sum->digits[i] &= (int64_t)DIGIT_MASK;
    }
    sum->uncarried = 0;
}

static inline void add_at(ExactSum *sum, int64_t sign, uint64_t magnitude, size_t bit)
{
    int64_t *digits = sum->digits + bit / DIGIT_BITS;
    const uint64_t above = magnitude >> (DIGIT_BITS - bit % DIGIT_BITS);
    digits[0] += sign * (int64_t)(magnitude << bit % DIGIT_BITS & DIGIT_MASK);
    digits[1] += sign * (int64_t)(above & DIGIT_MASK);
    digits[2] += sign * (int64_t)(above >> DIGIT_BITS);
}

/* The number is its sign times the result times 2^(bit - UNIT_BIT). */
static inline uint64_t magnitude_of(Number number, size_t *bit)
{
    uint64_t bits;
    memcpy(&bits, &number.integer, sizeof bits);
    *bit = UNIT_BIT;
    if (!number.is_real)
        return number.integer < 0 ? -bits : bits;
    const uint64_t leading_one = UINT64_C(1) << MANTISSA_BITS;
    const size_t exponent = bits >> MANTISSA_BITS & 0x7FF;
    *bit = UNIT_BIT - EXPONENT_BIAS + MAX(exponent, 1);
    return (bits & (leading_one - 1)) | (exponent ? leading_one : 0);
}

/* The square of high * 2^split + low, from its three products, or sums of such. */
static void add_square(ExactSum *squares, const uint64_t products[3], size_t bit, size_t split)
{
    add_at(squares, 1, products[0], 2 * bit);
    add_at(squares, 1, products[1], 2 * bit + split + 1);
    add_at(squares, 1, products[2], 2 * (bit + split));
}

static inline void add_products(uint64_t products[3], uint64_t magnitude, size_t split)
{
    const uint64_t high = magnitude >> split, low = magnitude - (high << split);
    products[0] += low * low;
    products[1] += low * high;
    products[2] += high * high;
}

/* Numbers with one exponent, which plain integers can add up for a while. */
typedef struct ExponentBin {
    size_t bit; /* 0 while it is empty */
    int64_t sum;
    uint64_t products[3];
} ExponentBin;

static void empty_bin(ExactSum *sum, ExactSum *squares, ExponentBin *bin)
{
    if (!bin->bit)
        return;
    add_at(sum, bin->sum < 0 ? -1 : 1, (uint64_t)llabs(bin->sum), bin->bit);
    if (squares)
        add_square(squares, bin->products, bin->bit, BIN_SPLIT);
    *bin = (ExponentBin){0};
}

static void add_long_integer(ExactSum *sum, ExactSum *squares, int64_t sign, uint64_t magnitude)
{
    uint64_t products[3] = {0};
    add_products(products, magnitude, DIGIT_BITS);
    add_at(sum, sign, magnitude, UNIT_BIT);
    if (squares)
        add_square(squares, products, UNIT_BIT, DIGIT_BITS);
}

void exact_add(ExactSum *sum, ExactSum *squares, const Number *numbers, size_t count)
{
    ExponentBin bins[BINS] = {0};
    for (const Number *number = numbers; number < numbers + count; number++) {
        size_t bit;
        const uint64_t magnitude = magnitude_of(*number, &bit);
        const int64_t sign = number->integer >> 63 | 1; /* a real's sign is that bit too */
        if (magnitude >> (MANTISSA_BITS + 1)) {
            add_long_integer(sum, squares, sign, magnitude);
            continue;
        }
        ExponentBin *bin = &bins[bit % BINS];
        if (bin->bit != bit)
            empty_bin(sum, squares, bin);
        bin->bit = bit;
        bin->sum += sign * (int64_t)magnitude;
        add_products(bin->products, magnitude, BIN_SPLIT);
    }
    for (ExponentBin *bin = bins; bin < bins + BINS; bin++)
        empty_bin(sum, squares, bin);
    sum->uncarried += (uint32_t)count;
    if (sum->uncarried < CARRY_INTERVAL)
        return;
    carry(sum);
    if (squares)
        carry(squares);
}

void exact_merge(ExactSum *into, ExactSum *from)
{
    carry(from);
    for (size_t i = 0; i < EXACT_DIGITS; i++)
        into->digits[i] += from->digits[i];
    carry(into);
}

/* The sum without its sign, carried. */
static ExactSum absolute(const ExactSum *sum, bool *negative)
{
    ExactSum size = *sum;
    carry(&size);
    *negative = size.digits[EXACT_DIGITS - 1] < 0;
    for (size_t i = 0; *negative && i < EXACT_DIGITS; i++)
        size.digits[i] = -size.digits[i];
    carry(&size);
    return size;
}

bool exact_integer(const ExactSum *sum, int64_t *integer)
{
    bool negative;
    const ExactSum size = absolute(sum, &negative);
    for (size_t i = 0; i < EXACT_DIGITS; i++)
        if (size.digits[i] && i != UNIT_DIGIT && i != UNIT_DIGIT + 1)
            return false;
    const uint64_t magnitude =
        (uint64_t)size.digits[UNIT_DIGIT + 1] << DIGIT_BITS | (uint64_t)size.digits[UNIT_DIGIT];
    *integer = (int64_t)(negative ? -magnitude : magnitude);
    return magnitude <= (uint64_t)INT64_MAX + negative;
}

static long double rounded(const ExactSum *sum, int unit_bit)
{
    bool negative;
    const ExactSum size = absolute(sum, &negative);
    long double real = 0;
    for (int i = 0; i < EXACT_DIGITS; i++)
        if (size.digits[i])
            real += ldexpl((long double)size.digits[i], i * DIGIT_BITS - unit_bit);
    return negative ? -real : real;
}

long double exact_real(const ExactSum *sum)
{
    return rounded(sum, UNIT_BIT);
}

/* Adds sign * factor * size * 2^(32 * digit), for a carried size and a factor of 32 bits. */
static void add_product(ExactSum *sum, int64_t sign, const ExactSum *size, uint64_t factor,
                        size_t digit)
{
    for (size_t i = 0; factor && i + digit + 2 < EXACT_DIGITS; i++)
        add_at(sum, sign, (uint64_t)size->digits[i] * factor, (i + digit) * DIGIT_BITS);
}

long double exact_scatter(const ExactSum *sum, const ExactSum *squares, int64_t count)
{
    bool negative;
    const ExactSum size = absolute(sum, &negative), square_sum = absolute(squares, &negative);
    ExactSum scatter = {0};
    add_product(&scatter, 1, &square_sum, (uint64_t)count & DIGIT_MASK, 0);
    add_product(&scatter, 1, &square_sum, (uint64_t)count >> DIGIT_BITS, 1);
    for (size_t i = 0; i < EXACT_DIGITS; i++)
        add_product(&scatter, -1, &size, (uint64_t)size.digits[i], i);
    return rounded(&scatter, 2 * UNIT_BIT);
}
