/* Random edits to random files. Each is also made to a model in Jansson's own tree. */
#include "tests/support/testing.h"

#include "core/yaml/change.h"
#include "core/yaml/parse.h"
#include "core/yaml/splice.h"

#include <jansson.h>
#include <string.h>

enum { FILES = 400, EDITS = 12 };

static Random dice;
static Arena *arena;

typedef struct Author {
    Buffer text;
    const char *newline;
    bool json;
    int names;
} Author;

static bool one_in(size_t chances)
{
    return random_below(&dice, chances) == 0;
}

static void end_line(Author *author)
{
    if (!author->json && one_in(4))
        buffer_printf(&author->text, "  #c%d;", author->names++);
    buffer_add(&author->text, author->newline);
}

static void begin_line(Author *author, int column)
{
    while (one_in(5)) {
        if (!author->json && !one_in(3))
            buffer_printf(&author->text, "%*s#c%d;", one_in(4) ? 0 : column, "", author->names++);
        buffer_add(&author->text, author->newline);
    }
    buffer_printf(&author->text, "%*s", column, "");
}

static void write_flow(Author *author, int column, int depth, bool is_root)
{
    static const char *const scalars[] = {"\"é, #x\"", "12", "null", "x y", "'it''s'"};
    if (!is_root && (!depth || one_in(2))) {
        buffer_add(&author->text, scalars[random_below(&dice, author->json ? 3 : 5)]);
        return;
    }
    const bool is_list = !is_root && one_in(2), spread = one_in(2);
    const size_t count = is_root + random_below(&dice, 4);
    buffer_add(&author->text, is_list ? "[" : "{");
    for (size_t i = 0; i < count; i++) {
        buffer_add(&author->text, !i ? "" : spread ? "," : ", ");
        if (spread) {
            end_line(author);
            begin_line(author, column + 2);
        }
        if (!is_list)
            buffer_printf(&author->text, author->json ? "\"k%d\": " : "k%d: ", author->names++);
        write_flow(author, column + 2, depth - 1, false);
    }
    if (spread) {
        buffer_add(&author->text, count && !author->json && one_in(3) ? "," : "");
        end_line(author);
        begin_line(author, column);
    }
    buffer_add(&author->text, is_list ? "]" : "}");
}

static void write_block(Author *author, int column, int depth, bool is_list);

static void write_value(Author *author, int column, int depth, bool in_list)
{
    static const char *const headers[] = {" |", " >-", " |-", " >"};
    const int step = one_in(3) ? 4 : 2;
    const bool is_list = one_in(2);
    if (depth && in_list && one_in(3)) {
        buffer_add(&author->text, " ");
        write_block(author, column + 2, depth - 1, is_list);
    } else if (depth && one_in(2)) {
        const int inner = is_list && !in_list && one_in(2) ? column : column + step;
        end_line(author);
        begin_line(author, inner);
        write_block(author, inner, depth - 1, is_list);
    } else if (one_in(6)) {
        buffer_add(&author->text, RANDOM_PICK(&dice, headers));
        end_line(author);
        for (int i = 0; i < 2; i++)
            buffer_printf(&author->text, "%*sline # é%s", column + step, "", author->newline);
    } else {
        if (!one_in(10)) {
            buffer_add(&author->text, " ");
            write_flow(author, column + 1, depth, false);
        }
        end_line(author);
    }
}

static void write_block(Author *author, int column, int depth, bool is_list)
{
    for (size_t i = 0, count = 1 + random_below(&dice, 3); i < count; i++) {
        if (i)
            begin_line(author, column);
        buffer_printf(&author->text, is_list ? "-" : "k%d:", author->names++);
        write_value(author, column, depth, is_list);
    }
}

static const char *random_file(bool json)
{
    Author author = {.newline = one_in(3) ? "\r\n" : "\n", .json = json};
    buffer_add(&author.text, !json && one_in(5) ? "\xEF\xBB\xBF" : "");
    begin_line(&author, 0);
    if (json || one_in(8)) {
        write_flow(&author, 0, 3, true);
        end_line(&author);
    } else {
        write_block(&author, 0, 3, false);
    }
    if (one_in(4))
        buffer_truncate(&author.text, author.text.length - strlen(author.newline));
    return buffer_finish(&author.text, arena);
}

static const YamlNode *parse(const char *text)
{
    Diagnostics diagnostics = {.arena = arena};
    const YamlNode *root = yaml_parse(arena, phrase_new(arena, "", text)->source, &diagnostics);
    if (diagnostics.errors)
        fail_msg("%s in:\n%s", diagnostics.items[0].message, text);
    return root;
}

static json_t *model_of(const YamlNode *node)
{
    if (!yaml_is_collection(node))
        return yaml_text(node) ? json_string(yaml_text(node)) : json_null();
    json_t *model = node->kind == YAML_LIST ? json_array() : json_object();
    FOR_EACH (entry, &node->entries)
        if (entry->key)
            json_object_set_new(model, yaml_text(entry->key), model_of(entry->value));
        else
            json_array_append_new(model, model_of(entry->value));
    return model;
}

static const YamlNode *random_value(int depth)
{
    static const char *const texts[] = {"plain", "a, b", "",  "x: y",      "p\nq", "p\n  q\n",
                                        " lead", "'#\"", "5", "${V} 订单", "~",    "line # é"};
    if (!depth || !one_in(3))
        return yaml_new_text(arena, RANDOM_PICK(&dice, texts));
    YamlNode *mapping = yaml_new_collection(arena, YAML_MAPPING, YAML_PLAIN);
    yaml_add(arena, mapping, "one", random_value(depth - 1));
    yaml_add(arena, mapping, "two", random_value(depth - 1));
    return mapping;
}

/* An entry, in the tree and in the model. */
typedef struct Pick {
    const YamlNode *holder;
    json_t *model; /* of the holder */
    size_t index;
    YamlPath *path;
} Pick;

static Pick pick_entry(const YamlNode *holder, json_t *model, YamlPath *parent)
{
    const size_t index = random_below(&dice, holder->entries.count);
    const YamlEntry *entry = &holder->entries.items[index];
    const char *key = yaml_text(entry->key);
    YamlPath *path = key ? yaml_path_key(arena, parent, key) : yaml_path_item(arena, parent, index);
    path->stays = true;
    if (!entry->value->entries.count || one_in(4))
        return (Pick){holder, model, index, path};
    return pick_entry(entry->value,
                      key ? json_object_get(model, key) : json_array_get(model, index), path);
}

/* What an edit may touch, and whether it may take comments with it. */
typedef struct Outcome {
    const YamlNode *wanted;
    Span range;
    bool deletes;
} Outcome;

/* From the entry before to the entry after, or else to the ends of the file. */
static Span between_neighbours(const Pick *pick)
{
    const YamlEntry *entry = &pick->holder->entries.items[pick->index];
    Span range = {0, SIZE_MAX};
    if (pick->index)
        range.start = entry[-1].value->span.end;
    if (pick->index + 1 < pick->holder->entries.count)
        range.end = (entry[1].key ? entry[1].key : entry[1].value)->span.start;
    return range;
}

static Outcome edit_key(const YamlNode *root, const Pick *pick, const char *new_key)
{
    Outcome outcome = {.range = between_neighbours(pick)};
    const YamlNode *old = yaml_at(root, pick->path), *value = random_value(2);
    const char *key = pick->path->key;
    if (one_in(3)) {
        json_object_set_new(pick->model, new_key, model_of(value));
        YamlPath *path = yaml_path_key(arena, pick->path->parent, new_key);
        path->order = (const char *const[]){key, NULL};
        outcome.range.start = old->span.start < old->span.end ? old->span.end : 0;
        outcome.wanted = yaml_set(arena, root, path, value);
    } else if (one_in(2) && (pick->path->parent || root->entries.count > 1)) {
        json_object_del(pick->model, key);
        outcome.wanted = yaml_remove(arena, root, pick->path);
        outcome.deletes = old->entries.count; /* the items of any list in it */
    } else if (one_in(3)) {
        json_object_set(pick->model, new_key, json_object_get(pick->model, key));
        json_object_del(pick->model, key);
        outcome.wanted = yaml_rename(arena, root, pick->path, new_key);
    } else {
        json_object_set_new(pick->model, key, model_of(value));
        outcome.wanted = yaml_set(arena, root, pick->path, value);
        outcome.deletes = old->entries.count && value->entries.count;
    }
    return outcome;
}

static Outcome edit_item(const YamlNode *root, const Pick *pick)
{
    Outcome outcome = {.range = between_neighbours(pick)};
    json_t *item = json_incref(json_array_get(pick->model, pick->index));
    const YamlNode *value = random_value(2);
    if (one_in(5)) {
        json_array_insert_new(pick->model, pick->index, model_of(value));
        outcome.wanted = yaml_insert(arena, root, pick->path, value);
    } else if (one_in(4)) {
        json_array_insert_new(pick->model, pick->index, json_deep_copy(item));
        outcome.wanted = yaml_duplicate(arena, root, pick->path);
    } else if (one_in(3)) {
        const size_t to = random_below(&dice, json_array_size(pick->model));
        json_array_remove(pick->model, pick->index);
        json_array_insert(pick->model, to, item);
        outcome = (Outcome){yaml_move(arena, root, pick->path, to), {0, SIZE_MAX}, false};
    } else if (json_is_string(item) && one_in(2)) {
        json_array_set_new(pick->model, pick->index, json_pack("{sO}", "is", item));
        outcome.wanted = yaml_wrap(arena, root, pick->path, "is");
    } else {
        json_array_remove(pick->model, pick->index);
        outcome.wanted = yaml_remove(arena, root, pick->path);
        outcome.deletes = true;
    }
    json_decref(item);
    return outcome;
}

static const char *fault_in(const char *before, const char *after, const Outcome *outcome)
{
    const size_t length = strlen(before);
    const Span range = {outcome->range.start, MIN(outcome->range.end, length)};
    for (const char *at = before; (at = strstr(at, "#c")); at++) {
        const char *comment = arena_copy(arena, at, strcspn(at, ";") + 1);
        const bool may_go =
            outcome->deletes && at >= before + range.start && at < before + range.end;
        if (!may_go && !strstr(after, comment))
            return arena_printf(arena, "lost %s", comment);
    }
    /* A block scalar that ended the file has to say so once something follows it. */
    if (range.start < length && strncmp(before, after, range.start) != 0)
        return "changed what comes before";
    const size_t tail = length - range.end;
    if (tail > strlen(after) || !text_equal(after + strlen(after) - tail, before + range.end))
        return "changed what comes after";
    for (const char *at = after; strchr(before, '\r') && (at = strchr(at, '\n')); at++)
        if (at == after || at[-1] != '\r')
            return "mixed line ends";
    return NULL;
}

static const char *edit_once(const char *text, json_t *model, bool json, int turn)
{
    const YamlNode *root = parse(text);
    const Pick pick = pick_entry(root, model, NULL);
    const Outcome outcome = pick.path->key
                                ? edit_key(root, &pick, arena_printf(arena, "new%d", turn))
                                : edit_item(root, &pick);
    const Edited edited = yaml_splice(arena, root, outcome.wanted);
    const char *fault = edited.text ? fault_in(text, edited.text, &outcome) : edited.refusal;
    if (!fault) {
        json_t *loaded = model_of(parse(edited.text)), *strict = json_loads(edited.text, 0, NULL);
        fault = !json_equal(loaded, model) ? "not the model" : json && !strict ? "not JSON" : NULL;
        json_decref(loaded);
        json_decref(strict);
    }
    if (fault)
        fail_msg("%s, from:\n%s\nto:\n%s", fault, text,
                 edited.text ? edited.text : json_dumps(model, 0));
    return edited.text;
}

static void edits_change_only_what_they_mean_to(void **state)
{
    for (uint64_t seed = 1; seed <= FILES; seed++) {
        dice = (Random){seed};
        arena = arena_new();
        const bool json = one_in(4);
        const char *text = random_file(json);
        json_t *model = model_of(parse(text));
        for (int turn = 0; turn < EDITS; turn++)
            text = edit_once(text, model, json, turn);
        json_decref(model);
        arena_free(arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(edits_change_only_what_they_mean_to)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
