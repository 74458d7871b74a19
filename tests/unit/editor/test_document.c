#include "tests/support/testing.h"

#include "tui/editor/document.h"

static const Address FIRST_RULE = {ITEM_RULE, 0, 0};

static Document open_with(const char *text)
{
    write_file("m.yaml", text);
    Document document;
    assert_true(document_open(&document, "m.yaml", &(Diagnostics){.arena = test_arena}));
    return document;
}

static void undo_and_redo_walk_through_the_texts(void **state)
{
    Document document = open_with("a");
    Address place = {0};
    document_change(&document, "b", "first", FIRST_RULE);
    document_change(&document, "b", "nothing", place);
    document_change(&document, "c", "second", place);
    assert_false(document_is_saved(&document));

    assert_string_equal(document_undo(&document, &place), "second");
    assert_string_equal(document_undo(&document, &place), "first");
    assert_true(address_equal(place, FIRST_RULE));
    assert_true(document_is_saved(&document));
    assert_null(document_undo(&document, &place));

    assert_string_equal(document_redo(&document, &place), "first");
    document_change(&document, "d", "third", place);
    assert_null(document_redo(&document, &place));
    assert_string_equal(document.text, "d");
    document_done(&document);
}

static void a_reload_can_be_undone(void **state)
{
    Document document = open_with("a");
    Address place = {0};
    document_change(&document, "mine", "typing", place);
    write_file("m.yaml", "theirs");
    assert_true(document_reload(&document, place, &(Diagnostics){.arena = test_arena}));
    assert_true(document_is_saved(&document));
    document_undo(&document, &place);
    assert_string_equal(document.text, "mine");
    document_done(&document);
}

static void only_the_oldest_of_many_large_texts_are_forgotten(void **state)
{
    Document document = open_with("");
    Buffer text = {0};
    buffer_repeat(&text, "# 456789", 1 << 19);
    for (int i = 0; i < 12; i++) {
        buffer_add_char(&text, 'x');
        document_change(&document, text.bytes, "typing", FIRST_RULE);
    }
    assert_in_range(document.undo.count, 4, 8);
    document_undo(&document, &(Address){0});
    buffer_truncate(&text, text.length - 1);
    assert_true(text_equal(document.text, text.bytes));
    buffer_done(&text);
    document_done(&document);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(undo_and_redo_walk_through_the_texts),
        TEST(a_reload_can_be_undone),
        TEST(only_the_oldest_of_many_large_texts_are_forgotten),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
