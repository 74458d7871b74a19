#include "tests/support/testing.h"

#include "core/metric/key_set.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { PLENTY = 1 << 28, SCARCE = 4096 };

/* The integers from `first` up to `end`, each twice, from two threads' sets. */
static KeySet *twice(Budget *budget, KeySetShape shape, int64_t first, int64_t end)
{
    KeySet *sets[2];
    for (size_t i = 0; i < COUNT_OF(sets); i++) {
        sets[i] = key_set_new(budget, shape);
        for (int64_t key = first; key < end; key++)
            key_set_add_integers(sets[i], &key, 1);
    }
    return key_set_join(sets[0], sets[1]);
}

static void counts_are_exact_in_memory_on_disk_and_in_several_passes(void **state)
{
    const size_t budgets[] = {PLENTY, SCARCE};
    for (unsigned bits = 0; bits <= 6; bits += 6) {
        for (size_t i = 0; i < COUNT_OF(budgets); i++) {
            Budget *budget = budget_new(test_arena, budgets[i], 3, NULL);
            KeySet *parent = twice(budget, (KeySetShape){.partition_bits = bits}, -30000, 30000);
            KeySet *child = twice(
                budget, (KeySetShape){.partition_bits = bits, .keeps_repeats = true}, 0, 31000);
            assert_int_equal(key_set_count_distinct(parent), 60000);
            assert_int_equal(key_set_count_absent(child, parent), 2000);
            assert_int_equal(key_set_count_absent(child, NULL), 62000);
            assert_null(budget_failure(test_arena, budget));
            key_set_free(parent);
            key_set_free(child);
        }
    }
}

static void dense_and_piled_integers_are_counted_together(void **state)
{
    Budget *budget = budget_new(test_arena, PLENTY, 2, NULL);
    const KeySetShape shape = key_set_shape(1000, PLENTY, 2);
    assert_in_range(shape.dense_end, 1000, 20000);
    KeySet *set = key_set_join(twice(budget, shape, -100, 70), twice(budget, shape, 50, 30000));
    assert_int_equal(key_set_count_distinct(set), 30100);
    key_set_free(set);
}

static const char *failure_after_counting(Budget *budget)
{
    KeySet *set = twice(budget, (KeySetShape){0}, 0, 50000);
    key_set_count_distinct(set);
    key_set_free(set);
    return budget_failure(test_arena, budget);
}

static void a_full_disk_is_a_failure(void **state)
{
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, before.rlim_max});
    const char *failure = failure_after_counting(budget_new(test_arena, SCARCE, 1, NULL));
    setrlimit(RLIMIT_FSIZE, &before);
    assert_contains(failure, "cannot use a temporary file");
}

static void a_missing_temporary_folder_is_named(void **state)
{
    setenv("TMPDIR", "nowhere", 1);
    Budget *budget = budget_new(test_arena, SCARCE, 1, NULL);
    unsetenv("TMPDIR");
    assert_contains(failure_after_counting(budget), "nowhere: No such file");
}

static void counting_can_be_cancelled(void **state)
{
    Cancel cancel = {0};
    cancel_request(&cancel);
    assert_contains(failure_after_counting(budget_new(test_arena, PLENTY, 1, &cancel)),
                    "interrupted");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(counts_are_exact_in_memory_on_disk_and_in_several_passes),
        TEST(dense_and_piled_integers_are_counted_together),
        TEST(a_full_disk_is_a_failure),
        TEST(a_missing_temporary_folder_is_named),
        TEST(counting_can_be_cancelled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
