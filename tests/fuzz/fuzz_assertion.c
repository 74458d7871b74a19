/* The input's lines are an assertion and its warn, fail and pass thresholds. Each is parsed alone,
 * and then all are bound as a rule. */
#include "core/yaml/node.h"
#include "core/yaml/write.h"
#include "tests/fuzz/binding.h"
#include "tests/fuzz/fuzzing.h"

static const char monitor_head[] = "variables:\n"
                                   "  - {name: N, type: Number, default: -2}\n"
                                   "  - {name: S, default: a b}\n"
                                   "datasets: [{tables: t}]\n";

static void check_parts(const Parts *parts, size_t length)
{
    size_t covered = 0;
    FOR_EACH (part, parts) {
        require_within(part->span, length);
        REQUIRE(part->span.start >= covered);
        covered = part->span.end;
    }
}

static void check_condition(const Condition *condition, size_t length)
{
    require_within(condition->span, length);
    require_within(condition->low, length);
    require_within(condition->high, length);
    check_parts(&condition->parts, length);
}

static void check_assertion(Arena *arena, const Phrase *phrase)
{
    Diagnostics diagnostics = {.arena = arena};
    const Assertion assertion = assertion_parse(arena, phrase, &diagnostics);
    REQUIRE(assertion.is_sound == !diagnostics.errors);
    require_sound_diagnostics(&diagnostics);
    const Span spans[] = {assertion.name, assertion.arguments, assertion.fraction,
                          assertion.subject, assertion.typing};
    for (size_t i = 0; i < COUNT_OF(spans); i++)
        require_within(spans[i], phrase->length);
    for (size_t i = 0; i < assertion.columns.count; i++)
        REQUIRE(assertion_column(arena, &assertion, i)->length < phrase->length);
    check_parts(&assertion.parts, phrase->length);
    check_condition(&assertion.condition, phrase->length);
}

static void check_threshold(Arena *arena, const Phrase *phrase)
{
    Diagnostics diagnostics = {.arena = arena};
    const Condition threshold = threshold_parse(arena, phrase, &diagnostics);
    REQUIRE(threshold.is_sound == !diagnostics.errors);
    require_sound_diagnostics(&diagnostics);
    check_condition(&threshold, phrase->length);
}

/* Whatever a column is called, an assertion can name it. */
static void check_spelling(Arena *arena, const char *name)
{
    Diagnostics diagnostics = {.arena = arena};
    const char *text = arena_printf(arena, "max(%s) > 0", assertion_spell_column(arena, name));
    const Assertion assertion = assertion_parse(arena, phrase_new(arena, "", text), &diagnostics);
    REQUIRE(assertion.is_sound && assertion.columns.count == 1);
    REQUIRE(text_equal(assertion_column(arena, &assertion, 0)->text, name));
}

void fuzz_one(Arena *arena, const Source *input)
{
    static const char *const keys[] = {"assertion", "warn", "fail", "pass"};
    YamlNode *rule = yaml_new_collection(arena, YAML_MAPPING, YAML_BLOCK);
    const char *rest = input->text;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const Phrase *line = phrase_new(arena, keys[i], fuzz_line(arena, &rest));
        (i ? check_threshold : check_assertion)(arena, line);
        if (line->length)
            yaml_add(arena, rule, keys[i], yaml_new_text(arena, line->text));
    }
    if (!text_is_blank(rest))
        check_spelling(arena, rest);

    Buffer text = {0};
    buffer_printf(&text, "%srules:\n", monitor_head);
    YamlNode *rules = yaml_new_collection(arena, YAML_LIST, YAML_BLOCK);
    yaml_add(arena, rules, NULL, rule);
    yaml_write(&text, rules, 2);
    const Source *source = phrase_new(arena, "m.yaml", buffer_finish(&text, arena))->source;
    Diagnostics diagnostics = {.arena = arena};
    fuzz_bind(arena, monitor_load(arena, source, NULL, &diagnostics), &diagnostics);
}
