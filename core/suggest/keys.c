/* Rules about what identifies a row, and what it refers to. */
#include "core/suggest/proposal.h"

#include "core/base/text.h"
#include "core/suggest/words.h"

#include <string.h>

enum {
    ROWS_FOR_NAMED_KEY = 20,
    ROWS_FOR_OTHER_KEY = 200,
    MOST_GUESSES = 3,     /* each holds all its values in memory */
    LEADING_COLUMNS = 4,  /* among which a key of two is looked for */
    TELLING_REPEATS = 20, /* that chance would have brought, were a pair no key */
};

static const double FEW_REPEATS = 0.01, FEW_ORPHANS = 0.2;

static bool propose_unique(Profile *profile, const Strings *columns, const char *claim,
                           double most_share)
{
    Suggestion rule = rule_of_columns(profile->arena, "duplicate_count", columns);
    if (columns->count == 1)
        rule_spare_empty(profile->arena, &rule, sketch_find(&profile->sketches, columns->items[0]));
    return propose_count(profile, rule, (Demand){claim, "repeated a value", most_share, false});
}

static bool is_declared_unique(const Declared *declared, const char *name)
{
    FOR_EACH (key, &declared->unique)
        if (key->columns.count == 1 && text_same_name(key->columns.items[0], name))
            return true;
    return declared->primary.count == 1 && text_same_name(declared->primary.items[0], name);
}

/* "id", or "order_id" in orders or stg_orders, or "category_id" in categories. */
static bool is_named_as_key(Arena *arena, const Table *table, const Sketch *sketch)
{
    if (!words_end_in(sketch->words, "id uuid guid pk key no number"))
        return false;
    const char *end = strrchr(sketch->words, ' ');
    if (!end)
        return words_end_in(sketch->words, "id uuid guid pk");
    const size_t length = (size_t)(end - sketch->words) - (end[-1] == 'y');
    const char *name = name_words(arena, table->name);
    const char *stem = strstr(name, arena_copy(arena, sketch->words, length));
    return stem && (stem == name || stem[-1] == ' ') && strlen(stem + length) <= strlen("ies");
}

static bool may_identify(const Sketch *sketch)
{
    return sketch->purpose == PURPOSE_IDENTIFIER || sketch->format == format_find("uuid") ||
           words_end_in(sketch->words, "sku code reference slug username");
}

/* Another table's identifier is often unique by chance, but seldom stands first. */
static bool looks_like_key(const Profile *profile, const Sketch *sketch)
{
    if (words_include(sketch->words, "name title zip postal phone fax"))
        return false;
    if (sketch == profile->sketches.items)
        return sketch->kinds.count == sketch->values.count &&
               (may_identify(sketch) || (sketch->purpose == PURPOSE_TEXT && !sketch->format));
    return may_identify(sketch) && !words_end_in(sketch->words, "id key fk sk");
}

/* Why the column is likely to be a key that is not declared; or NULL. */
static const char *key_claim(const Profile *profile, const Sketch *sketch)
{
    const size_t values = sketch->values.count, repeats = values - sketch->kinds.count;
    if (sketch->is_reference || sketch->column->key_position || 2 * values < sketch->rows ||
        (double)repeats > FEW_REPEATS * (double)values ||
        is_declared_unique(&profile->declared, sketch->column->name))
        return NULL;
    if (is_named_as_key(profile->arena, profile->target->table, sketch))
        return values >= ROWS_FOR_NAMED_KEY ? "By its name, it identifies a row." : NULL;
    return values >= ROWS_FOR_OTHER_KEY && looks_like_key(profile, sketch)
               ? "It looks like an identifier of the row."
               : NULL;
}

static bool guess_keys(Profile *profile)
{
    size_t guesses = 0;
    bool has_key = false;
    FOR_EACH (sketch, &profile->sketches) {
        const char *name = sketch->column->name, *claim = key_claim(profile, sketch);
        if (claim && guesses++ < MOST_GUESSES)
            has_key |= propose_unique(profile, &(Strings){&name, 1, 1}, claim, FEW_REPEATS);
    }
    return has_key;
}

/* The chance that two rows have the same value. */
static double chance_of_match(const Sketch *sketch)
{
    double matches = 0;
    FOR_EACH (kind, &sketch->kinds)
        matches += (double)kind->count * (double)(kind->count - 1);
    return matches / (double)sketch->rows / (double)sketch->rows;
}

static bool is_likely_pair(const Sketch *one, const Sketch *other)
{
    const double rows = (double)one->rows;
    if (rows * rows / 2 * chance_of_match(one) * chance_of_match(other) < TELLING_REPEATS)
        return false;
    Arena *arena = arena_new();
    Map pairs = {0};
    size_t row = 0;
    while (row < one->rows) {
        const char *pair =
            arena_printf(arena, "%zu %zu", one->kind_of_row[row], other->kind_of_row[row]);
        if (map_intern(arena, &pairs, pair, row) != row)
            break;
        row++;
    }
    arena_free(arena);
    return row == one->rows;
}

static bool may_be_in_pair(const Profile *profile, const Sketch *sketch)
{
    const bool leads = sketch < profile->sketches.items + LEADING_COLUMNS;
    return sketch->rows >= ROWS_FOR_OTHER_KEY && sketch->values.count == sketch->rows &&
           (sketch->purpose == PURPOSE_TIME ||
            (leads && (sketch->purpose != PURPOSE_NUMBER || sketch->is_reference ||
                       words_include(sketch->words, "line seq sequence position"))));
}

static void guess_pair(Profile *profile)
{
    LIST(const Sketch *) parts = {0};
    FOR_EACH (sketch, &profile->sketches)
        if (parts.count <= LEADING_COLUMNS && may_be_in_pair(profile, sketch))
            LIST_PUSH(profile->arena, &parts, sketch);
    for (size_t second = 1; second < parts.count; second++) {
        for (size_t first = 0; first < second; first++) {
            if (!is_likely_pair(parts.items[first], parts.items[second]))
                continue;
            const char *names[] = {parts.items[first]->column->name,
                                   parts.items[second]->column->name};
            propose_unique(profile, &(Strings){names, 2, 2},
                           "Each of the two repeats, but together they identify a row.", 0);
            return;
        }
    }
}

void advise_keys(Profile *profile)
{
    const Declared *declared = &profile->declared;
    if (declared->primary.count)
        propose_unique(profile, &declared->primary, "The primary key.", 0);
    FOR_EACH (key, &declared->unique)
        propose_unique(profile, &key->columns, "Declared unique.", 0);
    if (!guess_keys(profile) && !declared->primary.count && !declared->unique.count)
        guess_pair(profile);
}

void advise_references(Profile *profile)
{
    Arena *arena = profile->arena;
    FOR_EACH (key, &profile->declared.foreign) {
        Suggestion rule = rule_of_columns(arena, "orphan_count", &key->columns);
        const char *parent = key->parent;
        rule_set_literals(arena, &rule, "references.table", &(Strings){&parent, 1, 1});
        rule_set_literals(arena, &rule, "references.fields", &key->parent_columns);
        rule_spare_empty(arena, &rule, sketch_find(&profile->sketches, key->columns.items[0]));
        const Demand demand = {arena_printf(arena, "A foreign key to %s.", parent),
                               "had no match there", FEW_ORPHANS, false};
        const char *columns = text_join(arena, &key->columns, ", ");
        if (!profile_ask(profile, &rule).is_known)
            remark(profile, "The foreign key on %s cannot be checked against %s.", columns, parent);
        else if (!propose_count(profile, rule, demand))
            remark(profile,
                   "The foreign key on %s is broken too often for a rule: %s had no "
                   "match in %s.",
                   columns, text_counted(arena, (int64_t)profile_ask(profile, &rule).value, "row"),
                   parent);
    }
}
