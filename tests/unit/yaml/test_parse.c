#include "tests/support/testing.h"

#include "core/yaml/parse.h"
#include "core/yaml/write.h"

#include <string.h>

static Diagnostics diagnostics;

static const YamlNode *parse(const char *text)
{
    diagnostics = (Diagnostics){.arena = test_arena};
    return yaml_parse(test_arena, phrase_new(test_arena, "m.yaml", text)->source, &diagnostics);
}

static void describe(Buffer *out, const YamlNode *node)
{
    if (!yaml_is_collection(node)) {
        buffer_printf(out, yaml_text(node) ? "<%s>" : "~", yaml_text(node));
        return;
    }
    buffer_add(out, node->kind == YAML_LIST ? "[" : "{");
    FOR_EACH (entry, &node->entries) {
        if (entry->key)
            buffer_add(out, yaml_text(entry->key));
        describe(out, entry->value);
    }
    buffer_add(out, node->kind == YAML_LIST ? "]" : "}");
}

static const char *first_diagnostic(void)
{
    assert_true(diagnostics.count > 0);
    const Diagnostic *first = diagnostics.items;
    if (!first->phrase)
        return first->message;
    const size_t offset = phrase_source_span(first->phrase, first->span).start;
    const Position at = source_position(first->phrase->source, offset);
    return arena_printf(test_arena, "%zu:%zu: %s", at.line, at.column, first->message);
}

static void files_read_as_people_mean_them(void **state)
{
    static const char *const cases[][2] = {
        {"", "~"},
        {"# only a comment", "~"},
        {"[NO, 007, 2024-01-01, 1e3, 'null', '']", "[<NO><007><2024-01-01><1e3><null><>]"},
        {"a: null\nb: ~\nc:\nd: NULL\nnull: x", "{a~b~c~d~null<x>}"},
        {"\uFEFFa: é\r\nb:\r\n- 订单\r\n", "{a<é>b[<订单>]}"},
        {"---\na: 1\n...\n---\n", "{a<1>}"},
        {"{\n\t\"a\":[1,true],\n\t\"b\": \"\\/\\u00e9\"\n}\n", "{a[<1><true>]b</é>}"},
        {"[\"\\ud83d\\ude00!\", '\\ud83d\\ude00', \"\\\\ud83d\"]",
         "[<😀!><\\ud83d\\ude00><\\ud83d>]"},
        {"[\"a\xE2\x80\xA8 b\xC2\x85\x7F\"]", "[<a\xE2\x80\xA8 b\xC2\x85\x7F>]"},
        {"a: 'it''s\n\n  so'\nb: \"x\\\n  \\ y\n  \\tz\"", "{a<it's\nso>b<x y \tz>}"},
        {"a: |\r\n  x\r\n   y\r\n\r\nb: >-\r\n  p\r\n  q\r\n", "{a<x\n y\n>b<p q>}"},
        {"a: |+\n  x\n\nb: |\nc: |\n  # kept", "{a<x\n\n>b<>c<# kept>}"},
        {"a: &x [1]\nb: *x\nc: &x 2\nd: *x", "{a[<1>]b[<1>]c<2>d<2>}"},
        {"- &p {a: 1, b: 2}\n- &q {b: 3, c: 4}\n- {<<: [*p, *q], A: 5}",
         "[{a<1>b<2>}{b<3>c<4>}{b<2>c<4>A<5>}]"},
        {"a: !!str &n null\nb: &m !!int 5\n'<<': c", "{a<null>b<5><<<c>}"},
        {"a: Bob's # it's fine\nb: x = 'y' # 'z'", "{a<Bob's>b<x = 'y'>}"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const YamlNode *root = parse(cases[i][0]);
        if (diagnostics.count)
            fail_msg("%s in %s", first_diagnostic(), cases[i][0]);
        Buffer out = {0};
        describe(&out, root);
        assert_string_equal(buffer_finish(&out, test_arena), cases[i][1]);
    }
}

static void every_byte_knows_its_place(void **state)
{
    static const char *const texts[] = {
        "é: é WORD",
        "\uFEFFé: &a 'it''s é WORD'",
        "é: \"\\u00e9\\ud83d\\ude00\\n\\x41 \\\r\n   \\\" WORD\"",
        "é: one\r\n   two\r\n\r\n   WORD three",
        "é: | # c\n  one\n     two\n\n  é WORD\n\n",
        "é: >\n\n  one\n  WORD\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const Phrase *phrase = yaml_get(parse(texts[i]), "é")->phrase;
        const size_t start = (size_t)(strstr(phrase->text, "WORD") - phrase->text);
        const Span span = phrase_source_span(phrase, (Span){start, start + 4});
        assert_int_equal(span.start, strstr(texts[i], "WORD") - texts[i]);
        assert_int_equal(span.end, span.start + 4);
    }
}

static void keys_ignore_case_and_a_scalar_is_a_list_of_one(void **state)
{
    const YamlNode *root = parse("x: 1\nDataSource: t");
    assert_int_equal(yaml_find(root, "datasource")->key->phrase->start, 5);
    assert_int_equal(yaml_count(yaml_get(root, "DATASOURCE")), 1);
    assert_string_equal(yaml_text(yaml_item(yaml_get(root, "X"), 0)), "1");
    assert_int_equal(yaml_count(yaml_get(root, "absent")), 0);
}

static void mistakes_have_a_place_and_a_cause(void **state)
{
    static const struct {
        const char *text, *place, *cause;
        bool leaves_tree;
    } cases[] = {
        {"é: 1\nb: 2\nB: 3", "3:1:", "repeated", true},
        {"a: 1\nb: caf\xE9", "2:7:", "UTF-8", false},
        {"a: \x1B", "1:4:", "U+001B", false},
        {"a: \"\\0\"", "1:4:", "U+0000", false},
        {"- a: 1\n\tb: 2", "2:1:", "tab", false},
        {"```yaml\na: 1\n```", "1:1:", "Markdown", false},
        {"a:\xC2\xA0x\nb: 1", "1:3:", "no-break", false},
        {"a:\n\t- b", "2:1:", "tab", false},
        {"warn: != 5", "1:7:", "quotes", true},
        {"warn: > 5", "1:7:", "quotes", false},
        {"a: 1\n---\nb: 2", "2:1:", "second", false},
        {"a: {{{today - 1 day}}}", "1:4:", "quotes", true},
        {"a: {b: ${X}}", "1:8:", "quotes", false},
        {"a: [dt = $[yyyymmdd]]", "1:10:", "quotes", false},
        {"filter: a = 'x #y'", "1:9:", "quotes", true},
        {"name: Order #1", "1:7:", "quotes", true},
        {"filter: \"a\" = 1", "1:13:", "quotes", false},
        {"filter: a = 'x: y'", "1:15:", "quotes", false},
        {"a: \"\\d+\"", "1:5:", "backslash", false},
        {"a: 'open\nb: 2", "1:4:", "never closed", false},
        {"a: [1, 2", "1:4:", "never closed", false},
        {"a: *x", "1:4:", "no anchor", false},
        {"a: &x [*x]", "1:8:", "inside itself", false},
        {"<<: 5", "1:1:", "mappings", true},
        {"[a]: 5", "1:1:", "quotes", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(parse(cases[i].text) != NULL, cases[i].leaves_tree);
        assert_contains(first_diagnostic(), cases[i].place);
        assert_contains(first_diagnostic(), cases[i].cause);
        assert_int_equal(diagnostics.count, 1);
    }
}

static const char *repeated(const char *head, const char *part, size_t times, const char *tail)
{
    Buffer text = {0};
    buffer_add(&text, head);
    buffer_repeat(&text, part, times);
    buffer_add(&text, tail);
    return buffer_finish(&text, test_arena);
}

static void limits_are_named(void **state)
{
    assert_non_null(parse(repeated("", "- ", YAML_MAX_DEPTH, "x")));
    assert_null(parse(repeated("", "- ", YAML_MAX_DEPTH + 1, "x")));
    assert_null(parse(repeated("", "[", 1000000, "")));
    assert_contains(first_diagnostic(), "64 levels");
    assert_null(parse(repeated(repeated("- &a\n  ", "- ", 40, "x\n"), "- ", 40, "*a")));
    assert_contains(first_diagnostic(), "64 levels");

    assert_null(parse(repeated("", "12345678", (1 << 20), "9")));
    assert_contains(first_diagnostic(), "8 MiB");
    assert_null(parse(repeated(repeated("[&a ", "x", 100000, ""), ", *a", 100, "]")));
    assert_contains(first_diagnostic(), "8 MiB");

    assert_null(parse(repeated("", "%TAG !a! b\n", 1000, "---\na: 1")));
    assert_contains(first_diagnostic(), "too many");

    const char *laughs = "- &a0 []\n";
    for (int i = 0; i < 30; i++)
        laughs = arena_printf(test_arena, "%s- &a%d [*a%d, *a%d]\n", laughs, i + 1, i, i);
    assert_null(parse(laughs));
    assert_contains(first_diagnostic(), "1,000,000 values");
}

static void stored_files_load_or_say_why_not(void **state)
{
    diagnostics = (Diagnostics){.arena = test_arena};
    write_bytes("le.yaml",
                "\xFF\xFE"
                "a\0:\0 \0\xE9\0",
                10);
    write_bytes("be.yaml", "\xFE\xFF\0a\0:\0 \0\xE9", 10);
    assert_string_equal(yaml_text(yaml_get(yaml_load(test_arena, "le.yaml", &diagnostics), "a")),
                        "é");
    assert_string_equal(yaml_text(yaml_get(yaml_load(test_arena, "be.yaml", &diagnostics), "a")),
                        "é");

    write_bytes("cut.yaml",
                "\xFF\xFE"
                "a\0\n\0b",
                7);
    assert_null(yaml_load(test_arena, "cut.yaml", &diagnostics));
    assert_contains(first_diagnostic(), "2:1: this is not valid UTF-16");
    diagnostics.count = 0;
    write_bytes("pair.yaml", "\xFE\xFF\xD8\x3D\xDE\x00", 6);
    assert_string_equal(yaml_text(yaml_load(test_arena, "pair.yaml", &diagnostics)), "😀");
    write_bytes("half.yaml", "\xFE\xFF\0a\0\n\xD8\x3D\0b", 10);
    assert_null(yaml_load(test_arena, "half.yaml", &diagnostics));
    assert_contains(first_diagnostic(), "2:1: this is not valid UTF-16");
    diagnostics.count = 0;
    assert_null(yaml_load(test_arena, "absent.yaml", &diagnostics));
    assert_contains(first_diagnostic(), "cannot read absent.yaml: No such file");
}

static void written_text_reads_back(void **state)
{
    static const char *const pieces[] = {
        " ", "\n",   "\t", "\r", "#",        ":", "-", "?", ",", "[", "}",  "'",   "\"",   "\\",
        "~", "null", "a",  "é",  "\xC2\x85", "!", "*", "&", "|", "%", "<<", "...", "\x01", "5"};
    Random random = {1};
    for (int round = 0; round < 3000; round++) {
        const char *text = "";
        for (size_t left = random_below(&random, 5); left; left--)
            text = arena_printf(test_arena, "%s%s", text, RANDOM_PICK(&random, pieces));
        YamlNode *root = yaml_new_collection(test_arena, YAML_MAPPING, YAML_PLAIN);
        yaml_add(test_arena, root, text, yaml_new_text(test_arena, text));
        yaml_add(test_arena, root, "list", yaml_new_texts(test_arena, &(Strings){&text, 1, 1}));
        Buffer out = {0};
        yaml_write(&out, root, 0);
        const char *written = buffer_finish(&out, test_arena);
        if (!yaml_equal(parse(written), root) || diagnostics.count)
            fail_msg("%s", written);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(files_read_as_people_mean_them),
        TEST(every_byte_knows_its_place),
        TEST(keys_ignore_case_and_a_scalar_is_a_list_of_one),
        TEST(mistakes_have_a_place_and_a_cause),
        TEST(limits_are_named),
        TEST(stored_files_load_or_say_why_not),
        TEST(written_text_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
