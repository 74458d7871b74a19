#include "tests/support/testing.h"
#include "tests/support/times.h"

#include "core/template/time_expression.h"

#include <string.h>

static Diagnostics found;

static Scope scope_at(const char *trigger, const char *zone)
{
    found = (Diagnostics){.arena = test_arena};
    return (Scope){instant_of(trigger), .zone = zone_find(zone)};
}

static const Phrase *phrase_of(const char *text)
{
    return phrase_new(test_arena, "test", text);
}

static const char *filled(const Scope *scope, const char *text)
{
    const size_t before = found.count;
    const char *outcome = placeholders_fill(test_arena, phrase_of(text), scope, NULL, &found);
    return outcome ? outcome : diagnostics_first_error(&found, before);
}

static const Binding *declare(Scope *scope, const char *name, VariableType type, const char *value,
                              bool is_default)
{
    Binding binding = {name, .type = type};
    const bool is_assigned =
        value && binding_assign(test_arena, &binding, phrase_of(value), is_default, scope, &found);
    assert_int_equal(is_assigned, binding.text != NULL);
    scope_declare(test_arena, scope, binding);
    return scope_find(scope, name);
}

static void time_expressions_start_from_the_trigger_time(void **state)
{
    static const char *const cases[][2] = {
        {"$[yyyymmdd-1]", "20240330"},
        {"$[yyyy-mm-dd + 2*7 - 1]", "2024-04-13"},
        {"$[yy/mm-31]", "24/02"},
        {"$[hh24:mi:ss-1/24-20/24/60]", "22:50:30"},
        {"$[ss-1/24/60/60]", "29"},
        {"$[dd hh12+0.5]", "31 12"},
        {"$[add_months(yyyy-mm-dd,-1)]", "2024-02-29"},
        {"$[ADD_MONTHS( yyyymm , 12*2 )]", "202603"},
        {"$[add_months(yyyymmdd,-1)-1]", "20240228"},
        {"$[yyyy-MM-dd'T'HH:mm+1]", "2024-04-01T00:10"},
        {"$[yyyy-mm-01]", "2024-03-01"},
        {"$[yyyy-mm-01+1]", "2024-04-01"},
        {"$[yyyy-mm-dd-01]", "2024-03-30"},
        {"$[yyyy-mm-dd 00:00:00-1]", "2024-03-30 00:00:00"},
        {"{{{ TODAY }}}/{{{tomorrow}}}", "2024-03-31/2024-04-01"},
        {"{{{now-11minutes}}}", "2024-03-30 23:59:30"},
        {"{{{today - 1 month - 1 year + 1 week}}}", "2023-03-07"},
        {"{{{today - 1 hour}}}", "2024-03-30"},
        {"{{{first day of next month}}}", "2024-04-01"},
        {"{{{last day of last month}}}", "2024-02-29"},
        {"{{{first day of last quarter}}}", "2023-10-01"},
        {"{{{last day of next quarter}}}", "2024-06-30"},
        {"{{{last day of this year}}}", "2024-12-31"},
        {"{{{monday this week}}}", "2024-03-25"},
        {"{{{sunday last week}}}", "2024-03-24"},
        {"{{{wednesday next week %EEE d MMM}}}", "Wed 3 Apr"},
        {"{{{yesterday + 6 hours % yyyyMMdd HH }}}", "20240330 06"},
        {"$[0] $[#-1] $[ $ {{ \\${A} \\$[dd] \\{{{now}}}",
         "$[0] $[#-1] $[ $ {{ \\${A} \\$[dd] \\{{{now}}}"}};
    const Scope scope = scope_at("2024-03-31 00:10:30", "UTC");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(filled(&scope, cases[i][0]), cases[i][1]);
    for (size_t i = 0; i < time_example_count; i++)
        filled(&scope, time_examples[i].text);
    assert_int_equal(found.count, 0);
}

static void days_follow_the_wall_clock_and_hours_pass_as_real_time(void **state)
{
    static const char *const cases[][3] = {
        {"2024-03-11T00:30-04:00", "$[yyyymmdd-1]", "20240310"},
        {"2024-11-03T23:30-05:00", "$[yyyymmdd-1]", "20241102"},
        {"2024-03-11T02:30-04:00", "$[dd hh24-1]", "10 02"},
        {"2024-03-10T03:30-04:00", "$[hh24-1/24]", "01"},
        {"2024-11-03T01:30-05:00", "$[hh24Z-1/24]", "01-04:00"},
        {"2024-03-10T12:00-04:00", "{{{now - 1 day}}}", "2024-03-09 12:00:00"},
        {"2024-03-10T12:00-04:00", "{{{now - 24 hours}}}", "2024-03-09 11:00:00"},
        {"2024-11-03T12:00-05:00", "{{{today + 24 hours}}}", "2024-11-04"},
        {"2024-06-01T02:00Z", "{{{today}}}", "2024-05-31"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Scope scope = scope_at(cases[i][0], "America/New_York");
        assert_string_equal(filled(&scope, cases[i][1]), cases[i][2]);
    }
}

static const char *spliced(const char *text, Span span, const char *piece)
{
    return arena_printf(test_arena, "%.*s%s%s", (int)span.start, text, piece, text + span.end);
}

static void a_mistake_is_pointed_at_and_mended(void **state)
{
    /* The text, with the span between < and >; part of the message; the text after the fix. */
    static const char *const cases[][3] = {
        {"{{{<yesteday>}}}", "did you mean \"yesterday\"", "{{{yesterday}}}"},
        {"{{{today - 2 <dyas>}}}", "minutes, hours", "{{{today - 2 days}}}"},
        {"{{{first day of last <mnth>}}}", "quarter", "{{{first day of last month}}}"},
        {"{{{today - <1.5> days}}}", "whole number", NULL},
        {"{{{today <6> days}}}", "a shift", NULL},
        {"{{{today - 6<>}}}", "before the time expression ends", NULL},
        {"{{{<>}}}", "today", NULL},
        {"{{{today %yyyy<mm>dd}}}", "minutes", "{{{today %yyyyMMdd}}}"},
        {"{{{today <%Y%m%d>}}}", "MySQL", "{{{today %yyyyMMdd}}}"},
        {"{{{today <%yyyyMMdd - 1 days>}}}", "comes last", NULL},
        {"{{{<today + 9223372036854775807 years>}}}", "9999", NULL},
        {"{{{<now - 9223372036854775807 hours>}}}", "9999", NULL},
        {"'<{{{today}}>'", "not closed", "'{{{today}}}'"},
        {"'<$[yyyymmdd-1>' AND b", "not closed", "'$[yyyymmdd-1]' AND b"},
        {"<${DAY> + 1", "not closed", "${DAY} + 1"},
        {"$[<yyymmdd>-1]", "did you mean", "$[yyyymmdd-1]"},
        {"$[hh24:<mm>]", "the month", "$[hh24:mi]"},
        {"$[dd-1/<0>]", "zero", NULL},
        {"$[dd-<>]", "a number", NULL},
        {"$[dd-1 <2>]", "*", NULL},
        {"$[dd<*>2]", "a shift", NULL},
        {"$[dd<–>1]", "a shift", NULL},
        {"$[<dd-99999999999999999999>]", "9999", NULL},
        {"$[<add_month>(dd,1)]", "add_months", "$[add_months(dd,1)]"},
        {"$[<add_months(dd)>]", "number of months", NULL},
        {"$[add_months(dd,<1/2>)]", "whole", NULL},
        {"<${day}>", "did you mean \"DAY\"", "${DAY}"},
        {"<${yyyymmdd}>", "write $[yyyymmdd-1]", "$[yyyymmdd-1]"},
        {"<${}>", "name", NULL},
        {"<${UNSET}>", "has no value", NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scope scope = scope_at("2024-03-31", "UTC");
        declare(&scope, "DAY", VARIABLE_NUMBER, "1", false);
        declare(&scope, "UNSET", VARIABLE_STRING, NULL, false);
        const size_t start = strcspn(cases[i][0], "<"), end = strcspn(cases[i][0], ">") - 1;
        const char *text =
            spliced(spliced(cases[i][0], (Span){start, start + 1}, ""), (Span){end, end + 1}, "");
        assert_contains(filled(&scope, text), cases[i][1]);
        assert_int_equal(found.count, 1);
        assert_int_equal(found.items[0].span.start, start);
        assert_int_equal(found.items[0].span.end, end);
        const Fix fix = found.items[0].fix;
        assert_string_equal(fix.text ? spliced(text, fix.span, fix.text) : "none",
                            cases[i][2] ? cases[i][2] : "none");
    }
}

static void half_typed_text_is_unfinished(void **state)
{
    static const char *const wholes[] = {"$[add_months(yyyy-MM-dd'T'HH,-1*2)+1/24]", "${NAME}",
                                         "{{{last day of this year - 2 days %yy}}}"};
    for (size_t i = 0; i < COUNT_OF(wholes); i++)
        for (size_t length = 3; length < strlen(wholes[i]); length++) {
            const Scope scope = scope_at("2024-03-31", "UTC");
            const char *text = arena_copy(test_arena, wholes[i], length);
            assert_contains(filled(&scope, text), "not closed");
            assert_true(found.items[0].unfinished || strchr(text, '\''));
        }
}

static void only_whole_dates_count_as_dates(void **state)
{
    static const struct {
        const char *text;
        bool is_date;
    } cases[] = {{"$[yyyymmdd]", true},   {"$[yyyymmddhh24miss]", true},
                 {"{{{now}}}", true},     {"{{{today %yyyyMM01}}}", true},
                 {"$[yyyymm]", false},    {"$[yymmddhh24]", false},
                 {"$[yyyyddmm]", false},  {"$[yyyymmddhh24]", false},
                 {"x$[yyyymmdd]", false}, {"20240101", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scope scope = scope_at("2024-03-04 05:00", "UTC");
        declare(&scope, "V", VARIABLE_STRING, cases[i].text, true);
        Placeholder placeholder;
        Filling filling;
        assert_true(placeholder_at("${V}", 4, 0, &placeholder));
        assert_true(placeholder_evaluate(test_arena, phrase_of("${V}"), &placeholder, &scope,
                                         &filling, NULL, &found));
        assert_int_equal(filling.is_date, cases[i].is_date);
    }
}

static void a_value_must_be_of_its_type(void **state)
{
    static const struct {
        VariableType type;
        const char *given, *read;
    } cases[] = {{VARIABLE_STRING, " a'b ", " a'b "},
                 {VARIABLE_STRING, "", ""},
                 {VARIABLE_STRING, "$[dd]${V}", "$[dd]${V}"},
                 {VARIABLE_NUMBER, " -1e3\n", "-1e3"},
                 {VARIABLE_NUMBER, "1 OR 1", NULL},
                 {VARIABLE_NUMBER, "", NULL},
                 {VARIABLE_NUMBER, "$[dd]", NULL},
                 {VARIABLE_BOOLEAN, "YES", "true"},
                 {VARIABLE_BOOLEAN, "0", "false"},
                 {VARIABLE_BOOLEAN, "2", NULL},
                 {VARIABLE_DATE, "20200229", "2020-02-29"},
                 {VARIABLE_DATE, "2020-02-29T10:00+02:00", "2020-02-29T10:00+02:00"},
                 {VARIABLE_DATE, " $[yyyymmdd-1] ", "2024-03-30"},
                 {VARIABLE_DATE, "{{{today}}} 06:00", "2024-03-31 06:00"},
                 {VARIABLE_DATE, "$[yyyymmddhh24miss]", "2024-03-31 00:00:00"},
                 {VARIABLE_DATE, "2021-02-29", NULL},
                 {VARIABLE_DATE, "$[hh24]", NULL},
                 {VARIABLE_DATE, "${V}", NULL},
                 {VARIABLE_DATE, " ", NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scope scope = scope_at("2024-03-31", "UTC");
        const Binding *binding = declare(&scope, "V", cases[i].type, cases[i].given, false);
        assert_int_equal(found.errors, !cases[i].read);
        if (cases[i].read)
            assert_string_equal(filled(&scope, "${V}"), cases[i].read);
        else
            assert_null(binding->text);
    }
}

static void uses_name_each_variable_once_and_follow_defaults(void **state)
{
    Scope scope = scope_at("2024-03-31", "UTC");
    declare(&scope, "FIXED", VARIABLE_BOOLEAN, "on", true);
    assert_int_equal(declare(&scope, "DAY", VARIABLE_NUMBER, "$[dd]", true)->number.integer, 31);
    Uses uses = {0};
    placeholders_fill(test_arena, phrase_of("${FIXED}${FIXED}"), &scope, &uses, &found);
    assert_false(uses.trigger);
    placeholders_fill(test_arena, phrase_of("${ DAY }${FIXED}"), &scope, &uses, &found);
    assert_true(uses.trigger);
    assert_string_equal(text_join(test_arena, &uses.variables, " "), "FIXED DAY");
}

static void an_offset_tells_its_shift_and_what_it_shows(void **state)
{
    Offset offset;
    assert_true(offset_expression_parse(test_arena, phrase_of("$[hh24-1/24]"), (Span){2, 11},
                                        &offset, &found));
    assert_int_equal(offset.shift, -INSTANT_HOUR);
    assert_int_equal(offset.shift_span.start, 6);
    assert_int_equal(date_pattern_fields(offset.pattern), DATE_HOUR);
    assert_true(offset_expression_parse(test_arena, phrase_of("$[yyyymmdd]"), (Span){2, 10},
                                        &offset, &found));
    assert_int_equal(offset.shift_span.start, 10);
    assert_int_equal(date_pattern_fields(offset.pattern), DATE_FIELDS_OF_DAY);
}

static void a_trigger_time_is_a_date_or_unix_time(void **state)
{
    static const char *const cases[][2] = {{"20240331", "2024-03-30 15:00:00"},
                                           {"2024-03-31 10:00", "2024-03-31 01:00:00"},
                                           {"2024-03-31T10:00Z", "2024-03-31 10:00:00"},
                                           {"1700000000", "2023-11-14 22:13:20"},
                                           {"1700000000500", "2023-11-14 22:13:20.500"},
                                           {"170000000", "the trigger time must be"},
                                           {"yesterday", "did you mean \"{{{yesterday}}}\"?"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Scope scope = scope_at("2000-01-01", "Asia/Tokyo");
        Instant trigger;
        const bool is_read =
            trigger_time_parse(phrase_of(cases[i][0]), scope.zone, &trigger, &found);
        assert_contains(is_read ? wall_text(trigger) : diagnostics_first_error(&found, 0),
                        cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(time_expressions_start_from_the_trigger_time),
        TEST(days_follow_the_wall_clock_and_hours_pass_as_real_time),
        TEST(a_mistake_is_pointed_at_and_mended),
        TEST(half_typed_text_is_unfinished),
        TEST(only_whole_dates_count_as_dates),
        TEST(a_value_must_be_of_its_type),
        TEST(uses_name_each_variable_once_and_follow_defaults),
        TEST(an_offset_tells_its_shift_and_what_it_shows),
        TEST(a_trigger_time_is_a_date_or_unix_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
