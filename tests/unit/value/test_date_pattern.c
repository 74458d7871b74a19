#include "tests/support/testing.h"
#include "tests/support/times.h"

#include "core/value/date_pattern.h"

#include <string.h>

typedef struct Case {
    PatternFamily family;
    const char *pattern, *first, *second;
} Case;

static const DatePattern *compiled(const Case *test)
{
    PatternProblem problem;
    const DatePattern *pattern =
        date_pattern_compile(test_arena, test->pattern, test->family, &problem);
    if (!pattern)
        fail_msg("%s", problem.message);
    return pattern;
}

static const char *written(const DatePattern *pattern, Moment moment)
{
    Buffer text = {0};
    date_pattern_write(pattern, &moment, &text);
    return buffer_finish(&text, test_arena);
}

static void each_family_writes_its_tokens(void **state)
{
    static const Case cases[] = {
        {PATTERN_JAVA, "yyyy-MM-dd'T'HH:mm:ss.SSSXXX", "2021-01-03T15:04:05.678+05:30", NULL},
        {PATTERN_JAVA, "EEE, d MMM yy h:m a Z", "Sun, 3 Jan 21 3:4 PM +0530", NULL},
        {PATTERN_JAVA, "EEEE MMMM 'o''clock' ''Q DDD", "Sunday January o'clock '1 003", NULL},
        {PATTERN_JAVA, "YYYY-'W'ww", "2020-W53", NULL},
        {PATTERN_JAVA, "HH MM/dd", "15 01/03", NULL},
        {PATTERN_JAVA, "yyyy年MM月dd日", "2021年01月03日", NULL},
        {PATTERN_MYSQL, "%Y-%m-%d %T.%f", "2021-01-03 15:04:05.678000", NULL},
        {PATTERN_MYSQL, "%W the %D of %M, %r, 100%%",
         "Sunday the 3rd of January, 03:04:05 PM, 100%", NULL},
        {PATTERN_MYSQL, "%x%v %w %j %e/%c %k %l", "202053 0 003 3/1 15 3", NULL},
        {PATTERN_OFFSET, "yy/mm/dd hh24 hh hh12:mi:ss", "21/01/03 15 03 03:04:05", NULL},
        {PATTERN_OFFSET, "YYYYMMDDHH24MISS", "20210103150405", NULL},
        {PATTERN_OFFSET, "yyyyMMddHH24", "2021010315", NULL},
        {PATTERN_OFFSET, "yyyy-mm-ddThh24:miZ", "2021-01-03T15:04+05:30", NULL},
        {PATTERN_OFFSET, "HHmmss", "150405", NULL},
        {PATTERN_OFFSET, "HH", "15", NULL},
        {PATTERN_EITHER, "%Y", "2021", NULL},
        {PATTERN_EITHER, "yyyy", "2021", NULL}};
    const Moment moment =
        moment_at(instant_of("2021-01-03 09:34:05.678"), zone_find("Asia/Kolkata"));
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(written(compiled(&cases[i]), moment), cases[i].first);
}

static void only_real_dates_that_fit_are_read(void **state)
{
    static const Case cases[] = {
        {PATTERN_JAVA, "dd/MM/yyyy", " 29/02/2024 ", "2024-02-29 00:00:00"},
        {PATTERN_JAVA, "dd/MM/yyyy", "29/02/2023", "none"},
        {PATTERN_JAVA, "dd/MM/yyyy", "1/2/2024", "none"},
        {PATTERN_JAVA, "dd/MM/yyyy", "01/02/2024 10:00", "none"},
        {PATTERN_JAVA, "dd/MM/yyyy", "", "none"},
        {PATTERN_JAVA, "d/M/yy", "1/12/99", "2099-12-01 00:00:00"},
        {PATTERN_JAVA, "yyyyMM", "202402", "2024-02-01 00:00:00"},
        {PATTERN_JAVA, "yyyyDDD", "2024366", "2024-12-31 00:00:00"},
        {PATTERN_JAVA, "yyyyDDD", "2023366", "none"},
        {PATTERN_JAVA, "d MMM yyyy h:mm a", "5 sep 2024 12:10 am", "2024-09-05 00:10:00"},
        {PATTERN_JAVA, "d MMM yyyy h:mm a", "5 Sep 2024 13:10 PM", "none"},
        {PATTERN_JAVA, "EEE yyyyMMdd", "Fri 20240905", "none"},
        {PATTERN_JAVA, "yyyyMMdd HH:mm:ss.SSSX", "20240905 10:00:00.5-02",
         "2024-09-05 12:00:00.500"},
        {PATTERN_MYSQL, "%e/%c/%y", "1/12/99", "1999-12-01 00:00:00"},
        {PATTERN_MYSQL, "%d.%m.%Y", "1.2.2024", "2024-02-01 00:00:00"},
        {PATTERN_MYSQL, "%M %D %Y", "March 22nd 2024", "2024-03-22 00:00:00"},
        {PATTERN_MYSQL, "%Y%m%d", "00000000", "none"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Moment moment;
        const bool is_read =
            date_pattern_read(compiled(&cases[i]), cases[i].first, strlen(cases[i].first), &moment);
        assert_string_equal(is_read ? wall_text(moment_instant(&moment, zone_utc())) : "none",
                            cases[i].second);
    }
}

static void what_is_written_reads_back(void **state)
{
    static const Case cases[] = {{PATTERN_JAVA, .pattern = "EEEE d MMMM yyyy, h:m:s a"},
                                 {PATTERN_MYSQL, .pattern = "%j %Y %r"},
                                 {PATTERN_OFFSET, .pattern = "yyyymmddhh24miss"}};
    Random random = {1};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const DatePattern *pattern = compiled(&cases[i]);
        for (int round = 0; round < 3000; round++) {
            const WallTime wall =
                WALL_FIRST + (int64_t)random_below(&random, 300000000000) * INSTANT_SECOND;
            const char *text = written(pattern, (Moment){.wall = wall});
            Moment read;
            assert_true(date_pattern_read(pattern, text, strlen(text), &read));
            assert_int_equal(read.wall, wall);
        }
    }
}

static void a_mistaken_pattern_is_refused_with_the_right_one(void **state)
{
    static const Case cases[] = {
        {PATTERN_JAVA, "%Y%m%d", "MySQL's", "yyyyMMdd"},
        {PATTERN_JAVA, "%Y-%m-%d at %H:%M:%S", "MySQL's", "yyyy-MM-dd 'at' HH:mm:ss"},
        {PATTERN_JAVA, "yyyymmdd", "mm is minutes", "yyyyMMdd"},
        {PATTERN_JAVA, "dd/mm/yyyy HH:mm", "mm is minutes", "dd/MM/yyyy HH:mm"},
        {PATTERN_JAVA, "yyyy-mm-dd HH:MM:SS", "mm is minutes", "yyyy-MM-dd HH:mm:ss"},
        {PATTERN_JAVA, "yyyy-MM-dd HH:MM", "MM is the month", "yyyy-MM-dd HH:mm"},
        {PATTERN_JAVA, "YYYY-MM-DD", "ISO week", "yyyy-MM-dd"},
        {PATTERN_JAVA, "YYYY-MM-DD HH24:MI:SS", "Java's is needed", "yyyy-MM-dd HH:mm:ss"},
        {PATTERN_MYSQL, "yyyy-MM-dd", "Java's", "%Y-%m-%d"},
        {PATTERN_MYSQL, "yyyymmdd", "MySQL's is needed", "%Y%m%d"},
        {PATTERN_MYSQL, "%Y%i%d", "%i is minutes", "%Y%m%d"},
        {PATTERN_EITHER, "%H:%M", "%M is the month", "%H:%i"},
        {PATTERN_OFFSET, "hh24:mm:ss", "mm is the month", "hh24:mi:ss"},
        {PATTERN_JAVA, "HH:MM 'o''clock'", "MM is the month", "HH:mm 'o''clock'"},
        {PATTERN_JAVA, "yyyy-bb", "unknown \"bb\"", NULL},
        {PATTERN_JAVA, "yyyy 'at", "not closed", NULL},
        {PATTERN_JAVA, "", "no part", NULL},
        {PATTERN_MYSQL, "%Y%q", "unknown \"%q\"", NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        PatternProblem problem;
        assert_null(date_pattern_compile(test_arena, cases[i].pattern, cases[i].family, &problem));
        assert_contains(problem.message, cases[i].first);
        assert_true(problem.span.end <= strlen(cases[i].pattern));
        if (!cases[i].second) {
            assert_null(problem.right);
            continue;
        }
        assert_string_equal(problem.right, cases[i].second);
        assert_contains(problem.message, problem.right);
        compiled(&(Case){cases[i].family, .pattern = problem.right});
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_family_writes_its_tokens),
        TEST(only_real_dates_that_fit_are_read),
        TEST(what_is_written_reads_back),
        TEST(a_mistaken_pattern_is_refused_with_the_right_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
