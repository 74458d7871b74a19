#include "tests/support/testing.h"

#include "core/monitor/assertion.h"

#include <string.h>

static Diagnostics diagnostics;

static Assertion parse(const char *text)
{
    diagnostics = (Diagnostics){.arena = test_arena};
    return assertion_parse(test_arena, phrase_new(test_arena, "test", text), &diagnostics);
}

static Condition parse_threshold(const char *text)
{
    diagnostics = (Diagnostics){.arena = test_arena};
    return threshold_parse(test_arena, phrase_new(test_arena, "test", text), &diagnostics);
}

static const char *at(const Phrase *phrase, Span span)
{
    return phrase_part(test_arena, phrase, span)->text;
}

/* The text after the first diagnostic's fix. */
static const char *fixed(void)
{
    const Diagnostic *first = diagnostics.items;
    assert_non_null(first->fix.text);
    const char *text = first->phrase->text;
    return arena_printf(test_arena, "%.*s%s%s", (int)first->fix.span.start, text, first->fix.text,
                        text + first->fix.span.end);
}

/* Each part with the first letter of its kind. */
static const char *parts_of(const Assertion *assertion)
{
    Buffer text = {0};
    FOR_EACH (part, &assertion->parts)
        buffer_printf(&text, "%c<%s>", "kmcon"[part->kind], at(assertion->phrase, part->span));
    return buffer_finish(&text, test_arena);
}

static const char *const SOUND[][2] = {
    {" Row_Count>0 ", "m<Row_Count>o<>>n<0>"},
    {"row_count()\xC2\xA0<> -1e3", "m<row_count>o<<>>n<-1e3>"},
    {"row_count NOT between 1 and ${A}", "m<row_count>k<NOT>k<between>n<1>k<and>n<${A}>"},
    {"missing_percent( a ) <= 5 %", "m<missing_percent>c<a>o<<=>n<5 %>"},
    {"freshness(d_$[yyyy, mm]) < 1d 12h", "m<freshness>c<d_$[yyyy, mm]>o<<>n<1d 12h>"},
    {"distinct_count(`a,b`,[c)]) = 1", "m<distinct_count>c<`a,b`>c<[c)]>o<=>n<1>"},
    {"percentile(a, 0.95)", "m<percentile>c<a>n<0.95>"},
    {"change percent for sum(a)", "k<change>k<percent>k<for>m<sum>c<a>"},
    {"change avg last 7 days for mine", "k<change>k<avg>k<last>n<7>k<days>k<for>m<mine>"},
    {"anomaly detection for row_count", "k<anomaly>k<detection>k<for>m<row_count>"},
};

static void every_part_has_its_span(void **state)
{
    for (size_t i = 0; i < COUNT_OF(SOUND); i++) {
        const Assertion assertion = parse(SOUND[i][0]);
        assert_true(assertion.is_sound);
        assert_string_equal(parts_of(&assertion), SOUND[i][1]);
    }
}

static void periods_become_days(void **state)
{
    const Assertion assertion =
        parse("change 1 day ago and 2 weeks ago and 1 month ago percent for max(a) > 1%");
    assert_int_equal(assertion.baseline.kind, BASELINE_DAYS_AGO);
    assert_true(assertion.baseline.percent);
    assert_int_equal(assertion.baseline.days.count, 3);
    assert_memory_equal(assertion.baseline.days.items, ((int[]){1, 14, 30}), 3 * sizeof(int));
    assert_string_equal(at(assertion.phrase, assertion.condition.span), "> 1%");
}

static void any_column_can_be_spelt_and_read_back(void **state)
{
    static const char *const names[] = {"a",   "1_code", "城市", "unit price", "a\"b", "\"", "x)",
                                        "a,b", "[c]",    " a ",  "and",        "a<b",  "‘a’"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Assertion assertion = parse(
            arena_printf(test_arena, "max(%s) > 0", assertion_spell_column(test_arena, names[i])));
        assert_true(assertion.is_sound);
        assert_string_equal(assertion_column(test_arena, &assertion, 0)->text, names[i]);
    }
}

static void half_typed_text_is_only_unfinished(void **state)
{
    static const char *const texts[] = {
        "change 7 days ago and 1 month ago percent for sum(\"a b\") not between -5% and 5%",
        "change avg last 7 days for percentile(a, 0.5) != 0",
        "anomaly detection for duplicate_count(a, ${B})",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        for (size_t length = 0; length <= strlen(texts[i]); length++) {
            const char *typed = arena_copy(test_arena, texts[i], length);
            if (!parse(typed).is_sound && !diagnostics.items[0].unfinished)
                fail_msg("%s: %s", typed, diagnostics.items[0].message);
        }
    }
}

static void the_end_of_the_text_says_what_may_come(void **state)
{
    static const struct {
        const char *text;
        Expected expected;
        const char *typing;
    } cases[] = {
        {"", EXPECTED_METRIC, ""},
        {"miss", EXPECTED_METRIC, "miss"},
        {"change for su", EXPECTED_METRIC, "su"},
        {"sum(", EXPECTED_COLUMN, ""},
        {"distinct_count(a, \"un", EXPECTED_COLUMN, "\"un"},
        {"sum(a) ", EXPECTED_RELATION, ""},
        {"sum(a) bet", EXPECTED_RELATION, "bet"},
        {"sum(a) > ", EXPECTED_NUMBER, ""},
        {"anomaly det", EXPECTED_KEYWORD, "det"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Assertion assertion = parse(cases[i].text);
        assert_int_equal(assertion.expected, cases[i].expected);
        assert_string_equal(at(assertion.phrase, assertion.typing), cases[i].typing);
    }
}

static void slips_have_a_fix(void **state)
{
    static const char *const cases[][2] = {
        {"row_count == 0", "row_count = 0"},
        {"row_count ≥ 1", "row_count >= 1"},
        {"row_count betwen 1 and 2", "row_count between 1 and 2"},
        {"row_count(*) > 0", "row_count > 0"},
        {"change 7 dyas ago for row_count", "change 7 days ago for row_count"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(parse(cases[i][0]).is_sound);
        assert_false(diagnostics.items[0].unfinished);
        assert_string_equal(fixed(), cases[i][1]);
    }
}

static void other_mistakes_are_pointed_at(void **state)
{
    static const char *const cases[][3] = {
        {"max(a, b) > 0", ",", "one column"},
        {"max(abs(a)) > 0", "(", "expression"},
        {"max(a > 0", ">", "\")\""},
        {"max(“a”) > 0", "“a”", "straight quotes"},
        {"max(a) > 0 and < 9", "and < 9", "between"},
        {"change 0 days ago for row_count", "0", "from 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Assertion assertion = parse(cases[i][0]);
        assert_int_equal(diagnostics.errors, 1);
        assert_string_equal(at(assertion.phrase, diagnostics.items[0].span), cases[i][1]);
        assert_contains(diagnostics.items[0].message, cases[i][2]);
    }
}

static void a_threshold_starts_with_when(void **state)
{
    assert_int_equal(parse_threshold("WHEN not between 1 and 2").relation, RELATION_NOT_BETWEEN);
    assert_int_equal(parse_threshold("when Column  type change").changes, SCHEMA_COLUMN_TYPE);
    assert_false(parse_threshold("< 5").is_sound);
    assert_string_equal(fixed(), "when < 5");
    assert_false(parse_threshold("when column added").is_sound);
    assert_string_equal(fixed(), "when column add");
}

static void any_text_is_sound_or_has_one_error_within_it(void **state)
{
    static const char *const words[] = {
        "change", "for",     "7",   "days", "ago", "sum", "row_count", "percentile", "(",
        ")",      ",",       "\"",  "[",    "]",   "${",  "}",         "{{{",        "<",
        "=",      "between", "and", "when", " ",   " ",   "é",         "\xC2"};
    Random random = {1};
    for (int round = 0; round < 5000; round++) {
        Buffer buffer = {0};
        for (size_t count = random_below(&random, 10); count; count--)
            buffer_add(&buffer, RANDOM_PICK(&random, words));
        const char *text = buffer_finish(&buffer, test_arena);
        const bool is_sound = round % 2 ? parse(text).is_sound : parse_threshold(text).is_sound;
        assert_int_equal(diagnostics.errors, !is_sound);
        FOR_EACH (error, &diagnostics)
            assert_in_range(error->span.end, error->span.start, strlen(text));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_part_has_its_span),
        TEST(periods_become_days),
        TEST(any_column_can_be_spelt_and_read_back),
        TEST(half_typed_text_is_only_unfinished),
        TEST(the_end_of_the_text_says_what_may_come),
        TEST(slips_have_a_fix),
        TEST(other_mistakes_are_pointed_at),
        TEST(a_threshold_starts_with_when),
        TEST(any_text_is_sound_or_has_one_error_within_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
