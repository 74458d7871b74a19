#include "tests/support/testing.h"

#include "core/yaml/change.h"
#include "core/yaml/parse.h"
#include "core/yaml/splice.h"

#include <stdlib.h>
#include <string.h>

typedef enum Change { SET, LIST, REMOVE, RENAME, INSERT, DUPLICATE, MOVE, WRAP } Change;

typedef struct Case {
    const char *before;
    Change change;
    const char *path, *argument; /* "rules 0 filter"; a list's items are its words */
    const char *after;           /* or "!" and a part of the refusal */
} Case;

static Strings words_of(const char *text)
{
    Strings words = {0};
    char *rest = arena_strdup(test_arena, text);
    for (const char *word; (word = strsep(&rest, " "));)
        LIST_PUSH(test_arena, &words, word);
    return words;
}

static const YamlNode *changed(const YamlNode *root, const Case *test)
{
    Arena *arena = test_arena;
    const YamlPath *path = NULL;
    const Strings steps = words_of(test->path), words = words_of(test->argument);
    FOR_EACH (step, &steps)
        path = **step <= '9' ? yaml_path_item(arena, path, strtoul(*step, NULL, 10))
                             : yaml_path_key(arena, path, *step);
    YamlNode *mapping = yaml_new_collection(arena, YAML_MAPPING, YAML_PLAIN);
    yaml_add(arena, mapping, "n", yaml_new_text(arena, test->argument));
    switch (test->change) {
    case SET:
        return yaml_set(arena, root, path, yaml_new_text(arena, test->argument));
    case LIST:
        return yaml_set(arena, root, path, yaml_new_texts(arena, &words));
    case REMOVE:
        return yaml_remove(arena, root, path);
    case RENAME:
        return yaml_rename(arena, root, path, test->argument);
    case INSERT:
        return yaml_insert(arena, root, path, mapping);
    case DUPLICATE:
        return yaml_duplicate(arena, root, path);
    case MOVE:
        return yaml_move(arena, root, path, strtoul(test->argument, NULL, 10));
    default:
        return yaml_set(arena, yaml_wrap(arena, root, path->parent, "is"), path,
                        yaml_new_text(arena, test->argument));
    }
}

static void check(const Case *cases, size_t count)
{
    for (const Case *test = cases; test < cases + count; test++) {
        Diagnostics diagnostics = {.arena = test_arena};
        const Source *source = phrase_new(test_arena, "m.yaml", test->before)->source;
        const YamlNode *root = yaml_parse(test_arena, source, &diagnostics);
        assert_non_null(root);
        const Edited edited = yaml_splice(test_arena, root, changed(root, test));
        if (test->after[0] == '!')
            assert_contains(edited.refusal, test->after + 1);
        else
            assert_string_equal(edited.text ? edited.text : edited.refusal, test->after);
    }
}

static void scalars_keep_their_manner(void **state)
{
    static const Case cases[] = {
        {"A:   x   # c\n", SET, "a", "y", "A:   y   # c\n"},
        {"a: 'x'\n", SET, "a", "it's", "a: 'it''s'\n"},
        {"a: \"\\u00e9\"\n", SET, "a", "é", "a: \"\\u00e9\"\n"},
        {"a: \"x\"\n", SET, "a", "\\d", "a: \"\\\\d\"\n"},
        {"a: x\n", SET, "a", "b = 'c #d'", "a: \"b = 'c #d'\"\n"},
        {"a: x\n", SET, "a", "null", "a: \"null\"\n"},
        {"a: # c\nb: 1\n", SET, "a", "x", "a: x # c\nb: 1\n"},
        {"a: x  # c\r\nb: 1", SET, "a", "p\nq", "a: |-  # c\r\n  p\r\n  q\r\nb: 1"},
        {"a: x\n    # c\n", SET, "a", "p\nq", "a: \"p\\nq\"\n    # c\n"},
        {"a: |\n     p\n\nb: 1\n", SET, "a", "p\nq\n", "a: |\n     p\n     q\n\nb: 1\n"},
        {"a: >-\n  p q\n  r s\n", SET, "a", "p q r t", "a: >-\n  p q\n  r t\n"},
        {"a: |\n  p\n", SET, "a", "", "a: \"\"\n"},
        {"a: p\n  q\n", SET, "a", "p q: r", "a: \"p q: r\"\n"},
        {"a: {b: x}\n", SET, "a b", "${X}\ny", "a: {b: \"${X}\\ny\"}\n"},
        {"{a, b: }", SET, "a", "x", "{a: x, b: }"},
        {"{\"a\": 1}", SET, "a", "2", "{\"a\": 2}"},
        {"{\"a\": 1}", SET, "a", "007", "{\"a\": \"007\"}"},
        {"a: != 5\n", SET, "a", "!= 6", "a: \"!= 6\"\n"},
        {"a: {{{today}}}\n", SET, "a", "x", "a: x\n"},
    };
    check(cases, COUNT_OF(cases));
}

static void keys_come_and_go(void **state)
{
    static const Case cases[] = {
        {"", SET, "a 0 b", "x", "a:\n  - b: x\n"},
        {"\xEF\xBB\xBF", SET, "a", "x", "\uFEFFa: x\n"},
        {"# c", SET, "a", "x", "# c\na: x"},
        {"---\n# c\n...\n", SET, "a", "x", "---\n# c\na: x\n...\n"},
        {"{}\n", SET, "a", "x", "{\n  \"a\": \"x\"\n}\n"},
        {"a:\n    b:\n    - 1\n", SET, "c d 0", "x", "a:\n    b:\n    - 1\nc:\n    d:\n    - x\n"},
        {"a: |\n  p", SET, "b", "x", "a: |-\n  p\nb: x"},
        {"{ a: 1 }", SET, "b c", "x", "{ a: 1, b: {c: x} }"},
        {"{\n\t\"a\": 1\n}", SET, "b c", "x",
         "{\n\t\"a\": 1,\n\t\"b\": {\n\t\t\"c\": \"x\"\n\t}\n}"},
        {"a: [b: 1]\n", SET, "a 0 c", "x", "a: [{b: 1, c: x}]\n"},
        {"a:\n  b: 1\nc: 2\n", REMOVE, "a b", "", "c: 2\n"},
        {"a: 1\n# p\nb: 2 # q\nc: 3\n", REMOVE, "b", "", "a: 1\n# p\n# q\nc: 3\n"},
        {"- a: 1\n  b: 2\n", REMOVE, "0 a", "", "- b: 2\n"},
        {"- a: 1\n", REMOVE, "0 a", "", "- {}\n"},
        {"# c\na: 1\n", REMOVE, "a", "", "# c\n"},
        {"a: |\n  p\nb: 1", REMOVE, "b", "", "a: |\n  p\n"},
        {"{a: 1, b: 2}", REMOVE, "a", "", "{b: 2}"},
        {"{\n  a: 1, # p\n  b: 2 # q\n}", REMOVE, "b", "", "{\n  a: 1 # p\n  # q\n}"},
        {"a: 1\nA: 2\n", REMOVE, "a", "", "A: 2\n"},
        {"'a' : 1 # c\n", RENAME, "a", "b", "'b' : 1 # c\n"},
        {"- x > 0 # c\n- y\n", WRAP, "0 if", "z", "- is: x > 0 # c\n  if: z\n- y\n"},
        {"['x', y]", WRAP, "0 if", "z", "[{is: 'x', if: z}, y]"},
    };
    check(cases, COUNT_OF(cases));
}

static void items_take_their_comments_along(void **state)
{
    static const char list[] = "r:\n  # A\n  - a # a\n\n  # B\n  - b: 1\n    # b\n\n# end\n";
    static const char flow[] = "[\n  # A\n  a, # a\n  b # b\n]";
    static const Case cases[] = {
        {list, MOVE, "r 0", "1", "r:\n  # B\n  - b: 1\n    # b\n\n  # A\n  - a # a\n\n# end\n"},
        {list, REMOVE, "r 0", "", "r:\n  # B\n  - b: 1\n    # b\n\n# end\n"},
        {list, REMOVE, "r 1", "", "r:\n  # A\n  - a # a\n\n# end\n"},
        {"- a\n\n- b\n", INSERT, "0", "x", "- n: x\n\n- a\n\n- b\n"},
        {"- |\n  a\n- b\n    \n- c\n", INSERT, "1", "x", "- |\n  a\n\n- n: x\n- b\n    \n- c\n"},
        {"# A\n- a # a", DUPLICATE, "0", "", "# A\n- a # a\n# A\n- a # a"},
        {"- a\n# - old\n#   x: 1\n# B\n- b\n", REMOVE, "1", "", "- a\n# - old\n#   x: 1\n"},
        {"- a\n\n# Part 2\n\n- b\n- c\n", REMOVE, "1", "", "- a\n\n# Part 2\n\n- c\n"},
        {"x: 1\nr: # R\n  # A\n  - a\n", REMOVE, "r 0", "", "x: 1\n# R\n"},
        {"r: [] # c\n", INSERT, "r 0", "x", "r: # c\n  - n: x\n"},
        {"- {a: 1}\n", INSERT, "9", "x", "- {a: 1}\n- {n: x}\n"},
        {"r: a\n", INSERT, "r 1", "x", "r:\n  - a\n  - n: x\n"},
        {flow, MOVE, "0", "1", "[\n  b, # b\n  # A\n  a # a\n]"},
        {flow, REMOVE, "0", "", "[\n  b # b\n]"},
        {"[a,b,]", DUPLICATE, "1", "", "[a,b,b,]"},
        {"{\"r\": [\n  {\"n\": 1}\n]}", INSERT, "r 1", "x",
         "{\"r\": [\n  {\"n\": 1},\n  {\"n\": \"x\"}\n]}"},
        {"t: a # c\n", LIST, "t", "b", "t: b # c\n"},
        {"t: a # c\n", LIST, "t", "a b", "t: [a, b] # c\n"},
        {"t: ['a']\n", LIST, "t", "b a", "t: ['b', 'a']\n"},
        {"t:\n- a # A\n- b # B\n- c # C\n", LIST, "t", "c a d", "t:\n- c # C\n- a # A\n- d # B\n"},
    };
    check(cases, COUNT_OF(cases));
}

static void shared_nodes_change_in_one_place_or_not_at_all(void **state)
{
    static const char merged[] = "- &p {a: 1, b: {c: 2}}\n- <<: *p\n  a: 3\n";
    static const Case cases[] = {
        {merged, SET, "1 b d", "x",
         "- &p {a: 1, b: {c: 2}}\n- <<: *p\n  a: 3\n  b: {c: 2, d: x}\n"},
        {merged, REMOVE, "1 a", "", "- &p {a: 1, b: {c: 2}}\n- <<: *p\n  a: null\n"},
        {merged, SET, "0 a", "x", "- &p {a: x, b: {c: 2}}\n- <<: *p\n  a: 3\n"},
        {merged, SET, "0 b c", "x", "!&p (line 1)"},
        {merged, REMOVE, "0", "", "!&p"},
        {merged, MOVE, "0", "1", "!&p"},
        {"- &p a\n- *p\n", DUPLICATE, "0", "", "- &p a\n- a\n- *p\n"},
        {"- &p a\n- *p # c\n", SET, "1", "x", "- &p a\n- x # c\n"},
        {"- &p\n  a: 1\n- *p\n", SET, "1 b", "x", "- &p\n  a: 1\n- a: 1\n  b: x\n"},
        {"- &unused\n  a: 1\n", SET, "0 b", "x", "- &unused\n  a: 1\n  b: x\n"},
    };
    check(cases, COUNT_OF(cases));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(scalars_keep_their_manner),
        TEST(keys_come_and_go),
        TEST(items_take_their_comments_along),
        TEST(shared_nodes_change_in_one_place_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
