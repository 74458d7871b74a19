#include "core/value/number.h"

#include "core/value/ascii.h"

#include <float.h>
#include <inttypes.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 19, LARGEST_EXPONENT = 100000 };

/* Every power of ten that a double holds exactly. */
static const double POWERS[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static locale_t plain;

static void make_plain_locale(void)
{
    plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

static locale_t plain_locale(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_plain_locale);
    return plain;
}

/* Adds the digits at `at` to `*digits`, which wraps if there are too many. Gives their end. */
static const char *read_digits(const char *at, const char *end, uint64_t *digits)
{
    uint64_t sum = *digits;
    for (; at < end && is_digit(*at); at++)
        sum = sum * 10 + (uint64_t)(*at - '0');
    *digits = sum;
    return at;
}

static bool read_exponent(const char *at, const char *end, int64_t *exponent)
{
    if (*at != 'e' && *at != 'E')
        return false;
    const bool negative = ++at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    if (at == end)
        return false;
    int64_t size = 0;
    for (; at < end && is_digit(*at); at++)
        size = MIN(size * 10 + (*at - '0'), LARGEST_EXPONENT);
    *exponent += negative ? -size : size;
    return at == end;
}

/* For text that is known to be a number, but has too many digits for a shortcut. */
static bool read_long_real(const char *text, size_t length, Number *number)
{
    char *copy = memcpy(HEAP_ARRAY(char, length + 1), text, length);
    *number = number_real(strtod_l(copy, NULL, plain_locale()));
    free(copy);
    return isfinite(number->real);
}

bool number_parse(const char *text, size_t length, Number *number)
{
    const char *end = text + length;
    while (text < end && is_space(*text))
        text++;
    while (text < end && is_space(end[-1]))
        end--;
    if (text == end)
        return false;

    const bool negative = *text == '-';
    const char *first = text + (negative || *text == '+');
    while (end - first > MOST_DIGITS && first[0] == '0' && is_digit(first[1]))
        first++;
    uint64_t digits = 0;
    const char *at = read_digits(first, end, &digits);
    int64_t count = at - first, exponent = 0;
    if (at == end && count && count <= MOST_DIGITS && digits <= (uint64_t)INT64_MAX + negative) {
        *number = number_integer((int64_t)(negative ? -digits : digits));
        return true;
    }
    if (at < end && *at == '.') {
        const char *fraction = at + 1;
        at = read_digits(fraction, end, &digits);
        count += at - fraction;
        exponent = fraction - at;
    }
    if (!count || (at < end && !read_exponent(at, end, &exponent)))
        return false;
    if (count > MOST_DIGITS || digits >> DBL_MANT_DIG || imaxabs(exponent) >= (int)COUNT_OF(POWERS))
        return read_long_real(text, (size_t)(end - text), number);
    /* Both operands are exact, so the one operation rounds correctly. */
    const double whole = (double)(int64_t)digits;
    const double size = exponent < 0 ? whole / POWERS[-exponent] : whole * POWERS[exponent];
    *number = number_real(negative ? -size : size);
    return true;
}

static int compare_integer_with_real(int64_t integer, double real)
{
    if (!(real >= -0x1p63 && real < 0x1p63))
        return real > 0 ? -1 : 1;
    const int64_t whole = (int64_t)real;
    if (integer != whole)
        return integer < whole ? -1 : 1;
    return ((double)whole > real) - ((double)whole < real);
}

int number_compare_unlike(Number a, Number b)
{
    return a.is_real ? -compare_integer_with_real(b.integer, a.real)
                     : compare_integer_with_real(a.integer, b.real);
}

const char *number_text_to(Arena *arena, double real, int digits)
{
    const locale_t before = uselocale(plain_locale());
    const char *text = arena_printf(arena, "%.*g", digits, real);
    uselocale(before);
    return text;
}

const char *number_text(Arena *arena, Number number)
{
    if (!number.is_real)
        return arena_printf(arena, "%" PRId64, number.integer);
    for (int digits = DBL_DIG;; digits++) {
        const char *text = number_text_to(arena, number.real, digits);
        if (digits == DBL_DECIMAL_DIG || strtod_l(text, NULL, plain_locale()) == number.real)
            return text;
    }
}
