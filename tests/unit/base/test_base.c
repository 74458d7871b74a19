#include "tests/support/testing.h"

#include "core/base/diagnostic.h"
#include "core/base/map.h"

#include <string.h>

static void a_list_keeps_its_items_as_it_grows(void **state)
{
    LIST(int) numbers = {0};
    for (int i = 1; i <= 10000; i++)
        LIST_PUSH(test_arena, &numbers, i);
    int sum = 0;
    FOR_EACH (number, &numbers)
        sum += *number;
    assert_int_equal(sum, 50005000);
}

static void a_map_gives_each_key_its_first_index(void **state)
{
    Map map = {0};
    for (size_t i = 0; i < 2000; i++) {
        const char *key = arena_printf(test_arena, "key %zu", i % 500);
        assert_int_equal(map_intern(test_arena, &map, key, i), i % 500);
    }
    size_t index;
    assert_false(map_find(&map, "key 500", &index));
}

static void quotes_inside_quotes_are_doubled(void **state)
{
    Buffer buffer = {0};
    buffer_add_quoted(&buffer, "O'Neil", '\'');
    assert_string_equal(buffer_finish(&buffer, test_arena), "'O''Neil'");
}

static void numbers_are_grouped_in_thousands(void **state)
{
    assert_string_equal(text_grouped(test_arena, 999), "999");
    assert_string_equal(text_grouped(test_arena, -1002003), "-1,002,003");
    assert_string_equal(text_grouped(test_arena, INT64_MIN), "-9,223,372,036,854,775,808");
    assert_string_equal(text_counted(test_arena, 1, "row"), "1 row");
}

static void characters_survive_encoding_and_bad_bytes_are_replaced(void **state)
{
    static const uint32_t characters[] = {'a', 0xE9, 0x4E1C, 0x1F600};
    static const char *const bad[] = {"\x80", "\xC0\x80", "\xE4\xB8", "\xED\xA0\x80", "\xFF"};
    uint32_t read;
    for (size_t i = 0; i < COUNT_OF(characters); i++) {
        Buffer bytes = {0};
        utf8_append(&bytes, characters[i]);
        assert_int_equal(utf8_decode(bytes.bytes, bytes.length, &read), i + 1);
        assert_int_equal(read, characters[i]);
        buffer_done(&bytes);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_int_equal(utf8_decode(bad[i], strlen(bad[i]), &read), 1);
        assert_int_equal(read, REPLACEMENT_CHARACTER);
    }
    assert_int_equal(utf8_count("données à 东京都", strlen("données à 东京都")), 13);
}

static const char *nearest_column(const char *typed)
{
    static const char *const columns[] = {"id", "amount", "account", "customer_id"};
    Nearest nearest = {.typed = typed};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        nearest_offer(&nearest, columns[i]);
    return nearest.best;
}

static void only_likely_slips_get_a_suggestion(void **state)
{
    assert_string_equal(nearest_column("AMOUT"), "amount");
    assert_string_equal(nearest_column("di"), "id");
    assert_string_equal(nearest_column("cust"), "customer_id");
    assert_null(nearest_column("region"));
    assert_null(nearest_column("x"));
}

static void a_part_of_a_phrase_keeps_its_line_and_column(void **state)
{
    const Phrase *file = phrase_new(test_arena, "m.yaml", "a: 1\r\né: amout\r\n");
    const Phrase *word = phrase_part(test_arena, file, (Span){10, 15});
    Diagnostics list = {.arena = test_arena};
    diagnostic_suggest(&list, diagnose_error(&list, word, "no %s", word->text), "amount");
    assert_string_equal(diagnostics_first_error(&list, 0), "no amout; did you mean \"amount\"?");
    const Span span = phrase_source_span(word, list.items[0].span);
    const Position position = source_position(word->source, span.start);
    assert_int_equal(position.line, 2);
    assert_int_equal(position.column, 4);
    assert_int_equal(source_line(word->source, span.start).end, 15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_list_keeps_its_items_as_it_grows),
        TEST(a_map_gives_each_key_its_first_index),
        TEST(quotes_inside_quotes_are_doubled),
        TEST(numbers_are_grouped_in_thousands),
        TEST(characters_survive_encoding_and_bad_bytes_are_replaced),
        TEST(only_likely_slips_get_a_suggestion),
        TEST(a_part_of_a_phrase_keeps_its_line_and_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
