#include "core/base/display.h"
#include "core/report/sparkline.h"
#include "tests/support/testing.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static const char *line(const double *values, size_t count, size_t width)
{
    Buffer out = {0};
    sparkline_add(&out, values, count, width);
    return buffer_finish(&out, test_arena);
}

static void use_locale(const char *name)
{
    setenv("LC_ALL", name, 1);
    display_init();
}

static void the_last_values_span_the_marks(void **state)
{
    use_locale("C.UTF-8");
    assert_string_equal(line((double[]){1000, 0, 3, NAN, 6}, 5, 4), "▁▄ ▇");
    assert_string_equal(line((double[]){-DBL_MAX, DBL_MAX}, 2, 3), " ▁▇");
    assert_string_equal(line((double[]){5, 5}, 2, 2), "▄▄");
    assert_string_equal(line((double[]){0, 0}, 2, 2), "▁▁");
    assert_string_equal(line(NULL, 0, 2), "  ");
}

static void a_plain_locale_gets_ascii(void **state)
{
    use_locale("C");
    assert_string_equal(line((double[]){0, 3, 6}, 3, 3), "_-^");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_last_values_span_the_marks),
        TEST(a_plain_locale_gets_ascii),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
