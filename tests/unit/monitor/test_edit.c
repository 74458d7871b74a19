#include "tests/support/testing.h"

#include "core/monitor/edit.h"

#include <string.h>

static Diagnostics diagnostics;

static const Monitor *load(const char *text)
{
    diagnostics = (Diagnostics){.arena = test_arena};
    return monitor_load(test_arena, phrase_new(test_arena, "m.yaml", text)->source, "m.yaml",
                        &diagnostics);
}

static const Item *first_of(const Monitor *monitor, ItemKind kind)
{
    FOR_EACH (item, &monitor->items)
        if ((*item)->kind == kind)
            return *item;
    return NULL;
}

static const char *outcome(Edited edited)
{
    return edited.text ? edited.text : edited.refusal;
}

static void fields_go_where_the_table_has_them(void **state)
{
    static const struct {
        const char *before;
        ItemKind item;
        const char *field, *text, *after;
    } cases[] = {
        {"", ITEM_MONITOR, "name", "A", "name: A\n"},
        {"# head\nrules: []\n", ITEM_MONITOR, "name", "A", "# head\nname: A\nrules: []\n"},
        {"datasets:\n- Indices: a\n", ITEM_DATASET, "tables", "b", "datasets:\n- Indices: b\n"},
        {"datasets:\n- indices: a\n  datasource: {PATH: x}\n", ITEM_DATASET, "filter", "f",
         "datasets:\n- indices: a\n  filter: f\n  datasource: {PATH: x}\n"},
        {"datasets: {datasource: {PATH: x}}", ITEM_DATASET, "dataSource.path", "y",
         "datasets: {datasource: {PATH: y}}"},
        {"rules:\n- row_count > 0\n", ITEM_RULE, "assertion", "row_count > 1",
         "rules:\n- row_count > 1\n"},
        {"rules:\n- row_count > 0\n", ITEM_RULE, "filter", "", "rules:\n- row_count > 0\n"},
        {"rules:\n- row_count > 0 # c\n", ITEM_RULE, "filter", "a",
         "rules:\n- assertion: row_count > 0 # c\n  filter: a\n"},
        {"rules:\n- rule: row_count\n", ITEM_RULE, "warn", "when = 0",
         "rules:\n- rule: row_count\n  warn: when = 0\n"},
        {"rules:\n- rule: x\n  valid: {min: 1}\n", ITEM_RULE, "valid.min", "",
         "rules:\n- rule: x\n"},
        {"rules:\n- rule: x\n  valid: {max: 9}\n", ITEM_RULE, "valid.min", "1",
         "rules:\n- rule: x\n  valid: {min: 1, max: 9}\n"},
        {"{\"rules\": [\"row_count > 0\"]}", ITEM_RULE, "enabled", "false",
         "{\"rules\": [{\"assertion\": \"row_count > 0\", \"enabled\": false}]}"},
        {"rules:\n- mine > 0\n", ITEM_RULE, GROUP_OWN_METRIC ".query", "q",
         "rules:\n- assertion: mine > 0\n  mine:\n    query: q\n"},
        {"rules:\n- rule: mine > 0\n  mine: {query: q}\n", ITEM_RULE, "assertion", "ours > 0",
         "rules:\n- rule: ours > 0\n  ours: {query: q}\n"},
        {"extract:\n  expire: a\n", ITEM_EXTRACT, "expire", "", "extract: {}\n"},
        {"a: [", ITEM_MONITOR, "name", "A", "the file is not valid YAML; mend its text first"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Item *item = first_of(load(cases[i].before), cases[i].item);
        const Field *field = field_find(cases[i].item, cases[i].field);
        assert_string_equal(outcome(edit_text(test_arena, item, field, cases[i].text)),
                            cases[i].after);
    }
}

static const char *add(const char *text, ItemKind kind, const char *field, const char *value)
{
    FieldValues values = {0};
    field_values_add(test_arena, &values, kind, field, value);
    return outcome(edit_add(test_arena, &load(text)->item, kind, SIZE_MAX, &values));
}

static void a_monitor_is_built_from_nothing(void **state)
{
    const char *text = monitor_new_text(
        test_arena, &(NewMonitor){"checks/m.yaml", "shop.db", "order, lines", .name = "Shop"});
    text = add(text, ITEM_EXTRACT, "expire", "a < 1");
    text = add(text, ITEM_RULE, "assertion", "row_count > 0");
    text = add(text, ITEM_VARIABLE, "name", "V");
    assert_string_equal(text, "name: Shop\n"
                              "variables:\n"
                              "  - name: V\n"
                              "datasets:\n"
                              "  - tables: [\"order, lines\"]\n"
                              "    dataSource:\n"
                              "      path: ../shop.db\n"
                              "rules:\n"
                              "  - assertion: row_count > 0\n"
                              "extract:\n"
                              "  expire: a < 1\n");
    assert_contains(add(text, ITEM_EXTRACT, "expire", "b"), "no further extract");
    assert_string_equal(add("rules: [a > 0]", ITEM_RULE, "assertion", "b > 0"),
                        "rules: [a > 0, b > 0]");
}

static void a_copy_does_not_clash_with_its_original(void **state)
{
    const Monitor *monitor =
        load("variables: [{name: V}, {name: V_2}]\nrules: [{rule: x, identity: i}]");
    assert_contains(edit_duplicate(test_arena, first_of(monitor, ITEM_VARIABLE)).text,
                    "[{name: V}, {name: V_3}, {name: V_2}]");
    assert_contains(edit_duplicate(test_arena, first_of(monitor, ITEM_RULE)).text,
                    "[{rule: x, identity: i}, {rule: x}]");
    assert_non_null(edit_duplicate(test_arena, &monitor->item).refusal);
}

static const char *with_variable(const char *name)
{
    return arena_printf(test_arena,
                        "description: ${V}\n"
                        "variables: [{name: %s}, {name: V2}]\n"
                        "datasets:\n"
                        "  - tables: ['t_${%s}']\n"
                        "    filter: &f >-\n"
                        "      é = ${%s} + ${V2}\n"
                        "      AND b = '${%s}' -- ${V}\n"
                        "rules:\n"
                        "  - &r {rule: \"row_count > ${%s}\", filter: *f} # ${V}\n"
                        "  - <<: *r\n"
                        "  - *r\n",
                        name, name, name, name, name);
}

static void renaming_a_variable_renames_its_uses(void **state)
{
    const Monitor *monitor = load(with_variable("V"));
    const Variable *variable = monitor->variables.items[0];
    assert_string_equal(outcome(edit_rename_variable(test_arena, monitor, variable, "LIMIT")),
                        with_variable("LIMIT"));
    assert_contains(edit_rename_variable(test_arena, monitor, variable, "V2").refusal, "already");
    assert_non_null(edit_rename_variable(test_arena, monitor, variable, "a}").refusal);
    assert_non_null(edit_rename_variable(test_arena, monitor, variable, "").refusal);
    assert_non_null(edit_rename_variable(test_arena, monitor, variable, "table").refusal);
}

static void a_fix_mends_a_key(void **state)
{
    const Monitor *monitor = load("datasets: [{tables: t, fitler: a = 1}] # c");
    assert_string_equal(outcome(edit_fix(test_arena, monitor, diagnostics.items)),
                        "datasets: [{tables: t, filter: a = 1}] # c");
}

/* The same three rules in each style. Comments that start with "top" belong to none of them. */
static const char *const styles[] = {
    "# top1\nRules: # top2\n  # one\n  - row_count > 0\n\n  # top3\n\n  - rule: 'row_count > 1' # "
    "two\n"
    "    Filter: |\n      a\n  - {assertion: row_count > 2}\n# top4\n",
    "\xEF\xBB\xBFrules:\r\n- row_count > 0 # one\r\n- assertion: row_count > 1\r\n  # two\r\n"
    "  filter: \"a\\n\"\r\n- row_count > 2",
    "rules: [ # top1\n  row_count > 0, # one\n  {rule: row_count > 1, filter: \"a\\n\"},\n"
    "  row_count > 2\n] # top2\n",
    "{\n\t\"rules\": [\n\t\t\"row_count > 0\",\n\t\t{\n\t\t\t\"assertion\": \"row_count > 1\",\n"
    "\t\t\t\"filter\": \"a\\n\"\n\t\t},\n\t\t{\"assertion\": \"row_count > 2\"}\n\t]\n}\n",
};

static const char *const rule_fields[] = {"assertion",   "filter", "name", "valid.values",
                                          "valid.regex", "types",  "warn"};

typedef struct RuleModel {
    Strings values[COUNT_OF(rule_fields)];
} RuleModel;

enum { EDITS = 40 };

typedef struct Model {
    RuleModel rules[EDITS + 3];
    size_t count;
} Model;

static Strings values_of(const Item *item, size_t field)
{
    Strings texts = {0};
    const Phrases phrases =
        item_values(test_arena, item, field_find(ITEM_RULE, rule_fields[field]));
    FOR_EACH (phrase, &phrases)
        LIST_PUSH(test_arena, &texts, (*phrase)->text);
    return texts;
}

static RuleModel take_rule(Model *model, size_t index)
{
    const RuleModel rule = model->rules[index];
    memmove(&model->rules[index], &model->rules[index + 1], (--model->count - index) * sizeof rule);
    return rule;
}

static void insert_rule(Model *model, size_t index, RuleModel rule)
{
    memmove(&model->rules[index + 1], &model->rules[index], (model->count++ - index) * sizeof rule);
    model->rules[index] = rule;
}

static FieldValue random_value(Random *random, size_t index)
{
    static const char *const texts[] = {"a", "b = 'x #y'", "${V}, é", "p\nq", "null", "\\d+: \""};
    FieldValue value = {.field = field_find(ITEM_RULE, rule_fields[index])};
    size_t count = random_below(random, value.field->kind == FIELD_TEXT ? 2 : 3);
    count = !index ? 1 : value.field->kind == FIELD_PAIRS ? 2 * count : count;
    for (size_t i = 0, first = random_below(random, 9); i < count; i++)
        LIST_PUSH(test_arena, &value.texts,
                  index ? texts[(first + i) % COUNT_OF(texts)]
                        : arena_printf(test_arena, "row_count > %zu", first));
    return value;
}

static Edited random_edit(Random *random, const Monitor *monitor, Model *model)
{
    const size_t at = random_below(random, model->count), to = random_below(random, model->count);
    const Item *item = &monitor->rules.items[at]->item;
    const size_t choice = random_below(random, 10);
    const size_t field = choice ? random_below(random, COUNT_OF(rule_fields)) : 0;
    FieldValue value = random_value(random, field);
    if (choice == 0) {
        insert_rule(model, at, (RuleModel){{value.texts}});
        return edit_add(test_arena, &monitor->item, ITEM_RULE, at, &(FieldValues){&value, 1, 1});
    }
    if (choice == 1) {
        insert_rule(model, at, model->rules[at]);
        return edit_duplicate(test_arena, item);
    }
    if (choice == 2) {
        insert_rule(model, to, take_rule(model, at));
        return edit_move(test_arena, item, to);
    }
    if (choice == 3 && model->count > 1) {
        take_rule(model, at);
        return edit_delete(test_arena, item);
    }
    model->rules[at].values[field] = value.texts;
    return edit_list(test_arena, item, value.field, &value.texts);
}

static void assert_is_model(const Monitor *monitor, const Model *model)
{
    assert_int_equal(monitor->rules.count, model->count);
    for (size_t i = 0; i < model->count; i++)
        for (size_t field = 0; field < COUNT_OF(rule_fields); field++) {
            const Strings loaded = values_of(&monitor->rules.items[i]->item, field);
            assert_string_equal(text_join(test_arena, &loaded, "|"),
                                text_join(test_arena, &model->rules[i].values[field], "|"));
        }
}

static void random_edits_load_to_the_edited_model(void **state)
{
    static const char *const comments[] = {"# top1", "# top2", "# top3",
                                           "# top4", "# one",  "# two"};
    for (uint64_t seed = 0; seed < 6 * COUNT_OF(styles); seed++) {
        Random random = {seed};
        const Monitor *monitor = load(styles[seed % COUNT_OF(styles)]);
        Model model = {.count = 3};
        for (size_t i = 0; i < model.count; i++)
            for (size_t field = 0; field < COUNT_OF(rule_fields); field++)
                model.rules[i].values[field] = values_of(&monitor->rules.items[i]->item, field);
        for (int turn = 0; turn < EDITS; turn++) {
            const size_t count = model.count;
            const Edited edited = random_edit(&random, monitor, &model);
            if (edited.refusal)
                fail_msg("%s in:\n%s", edited.refusal, monitor->source->text);
            for (size_t i = 0; i < COUNT_OF(comments); i++)
                if (strstr(monitor->source->text, comments[i]) &&
                    (model.count >= count || strstr(comments[i], "top")))
                    assert_contains(edited.text, comments[i]);
            monitor = load(edited.text);
            assert_is_model(monitor, &model);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(fields_go_where_the_table_has_them),
        TEST(a_monitor_is_built_from_nothing),
        TEST(a_copy_does_not_clash_with_its_original),
        TEST(renaming_a_variable_renames_its_uses),
        TEST(a_fix_mends_a_key),
        TEST(random_edits_load_to_the_edited_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
