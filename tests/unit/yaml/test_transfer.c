/* Moving the first item of the list `a` to the end of the list `b.c`. */
#include "core/yaml/transfer.h"

#include "core/yaml/parse.h"
#include "tests/support/testing.h"

#include <string.h>

static Edited transfer(const char *text)
{
    Arena *arena = test_arena;
    Diagnostics diagnostics = {.arena = arena};
    const Source source = {"test", text, strlen(text)};
    const YamlNode *root = yaml_parse(arena, &source, &diagnostics);
    assert_non_null(root);
    const YamlPath *inner = yaml_path_key(arena, yaml_path_key(arena, NULL, "b"), "c");
    return yaml_transfer(arena, root, yaml_path_item(arena, yaml_path_key(arena, NULL, "a"), 0),
                         yaml_path_item(arena, inner, SIZE_MAX));
}

static void an_item_keeps_its_lines_in_any_layout(void **state)
{
    static const char *const cases[][2] = {
        {"a:\r\n# why\r\n- k: 'v'  # so\r\n- y\r\nb:\r\n  c:\r\n  - z\r\n",
         "a:\r\n- y\r\nb:\r\n  c:\r\n  - z\r\n  # why\r\n  - k: 'v'  # so\r\n"},
        {"a:\n  - q: |  # sql\n      one\n\n        two\n  - y\nb:\n  c:\n    - z\n",
         "a:\n  - y\nb:\n  c:\n    - z\n    - q: |  # sql\n        one\n\n          two\n"},
        {"a:\n  - x # so\n  - y\nb:\n  c:\n    - z", "a:\n  - y\nb:\n  c:\n    - z\n    - x # so"},
        {"b:\n  c:\n    - z\na:\n  - x # so", "b:\n  c:\n    - z\n    - x # so"},
        {"a: x\nb:\n  c: [z]\n", "b:\n  c: [z, x]\n"},
        {"{\"a\": [\"x\", \"y\"], \"b\": {\"c\": [\"z\"]}}",
         "{\"a\": [\"y\"], \"b\": {\"c\": [\"z\", \"x\"]}}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Edited edited = transfer(cases[i][0]);
        assert_string_equal(edited.text ? edited.text : edited.refusal, cases[i][1]);
    }
}

static void it_is_refused_rather_than_lose_a_comment_or_an_anchor(void **state)
{
    assert_contains(transfer("a:\n  - x # so\nb: {c: [z]}\n").refusal, "comments");
    assert_contains(transfer("a: [\n  x, # so\n  y]\nb: {c: [z]}\n").refusal, "comments");
    assert_contains(transfer("a:\n  - &n x\n  - *n\nb:\n  c:\n    - z\n").refusal, "&n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_item_keeps_its_lines_in_any_layout),
        TEST(it_is_refused_rather_than_lose_a_comment_or_an_anchor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
