#include "tests/support/testing.h"

#include "core/metric/exact.h"

#include <float.h>
#include <math.h>

static void add(ExactSum *sum, ExactSum *squares, Number number)
{
    exact_add(sum, squares, &number, 1);
}

static void large_terms_that_cancel_leave_the_small_ones_whole(void **state)
{
    const double terms[] = {DBL_MAX, 1e-300, DBL_MAX, 4.9e-324, -DBL_MAX, -1e-300, -DBL_MAX};
    ExactSum sum = {0};
    for (size_t i = 0; i < COUNT_OF(terms); i++)
        add(&sum, NULL, number_real(terms[i]));
    assert_true((double)exact_real(&sum) == 4.9e-324);
}

static void an_integer_sum_is_exact_until_it_leaves_64_bits(void **state)
{
    ExactSum sum = {0};
    int64_t integer;
    add(&sum, NULL, number_integer(INT64_MIN));
    assert_true(exact_integer(&sum, &integer) && integer == INT64_MIN);
    add(&sum, NULL, number_integer(-1));
    assert_false(exact_integer(&sum, &integer));
    add(&sum, NULL, number_integer(INT64_MAX));
    assert_true(exact_integer(&sum, &integer) && integer == -2);
}

static void the_order_and_grouping_of_terms_make_no_difference(void **state)
{
    Random random = {7};
    double terms[1000];
    ExactSum sums[3] = {0}, squares[3] = {0};
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        terms[i] = ldexp((double)random_below(&random, 1 << 30) - 5e8,
                         (int)random_below(&random, 200) - 100);
        add(&sums[0], &squares[0], number_real(terms[i]));
    }
    for (size_t i = COUNT_OF(terms); i--;)
        add(&sums[1 + i % 2], &squares[1 + i % 2], number_real(terms[i]));
    exact_merge(&sums[1], &sums[2]);
    exact_merge(&squares[1], &squares[2]);
    assert_true(exact_real(&sums[0]) == exact_real(&sums[1]));
    assert_true(exact_scatter(&sums[0], &squares[0], 1000) ==
                exact_scatter(&sums[1], &squares[1], 1000));
}

static void a_small_spread_around_a_large_mean_keeps_its_digits(void **state)
{
    ExactSum sum = {0}, squares = {0};
    for (int64_t i = 0; i < 3; i++)
        add(&sum, &squares, number_integer(INT64_MIN + i));
    assert_true(exact_scatter(&sum, &squares, 3) == 6);

    sum = squares = (ExactSum){0};
    Number widest[EXACT_AT_ONCE];
    for (size_t i = 0; i < COUNT_OF(widest); i++)
        widest[i] = number_real(-DBL_MAX);
    exact_add(&sum, &squares, widest, COUNT_OF(widest));
    assert_true(exact_real(&sum) / EXACT_AT_ONCE == -DBL_MAX);
    assert_true(exact_scatter(&sum, &squares, COUNT_OF(widest)) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(large_terms_that_cancel_leave_the_small_ones_whole),
        TEST(an_integer_sum_is_exact_until_it_leaves_64_bits),
        TEST(the_order_and_grouping_of_terms_make_no_difference),
        TEST(a_small_spread_around_a_large_mean_keeps_its_digits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
