/* Rules about the values of single columns. */
#include "core/suggest/proposal.h"

#include "core/base/text.h"
#include "core/suggest/words.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_COLUMNS = 30, /* with a rule of one sort; nobody reads more */
    ROWS_FOR_FORMAT = 5,
    ROWS_FOR_PATTERN = 50,    /* before what is merely so is taken to be meant */
    ROWS_FOR_CERTAINTY = 200, /* and before it is taken to have no exception */
    MOST_LISTED = 12,
    ROWS_PER_LISTED = 10,
    SLIP_RARITY = 10,
    LONGEST_CODE = 8,
    LARGEST_COUNT = 500, /* larger whole numbers may well be identifiers */
};

static const double FEW_MISSING = 0.1, FEW_INVALID = 0.05;

static const char OPTIONAL_WORDS[] = "comment comments note notes remark remarks description memo "
                                     "fax middle suffix 2 extension photo picture";
static const char LATER_WORDS[] = "shipped delivered return returned paid closed completed "
                                  "finished end ended resolved cancelled canceled deleted";
static const char OPEN_ENDED_WORDS[] = "name title city version batch file by user year month "
                                       "week period";
static const char CODE_WORDS[] = "status state type kind flag tier grade code is has active";
static const char LABEL_WORDS[] = "zip zipcode postal postcode phone fax mobile extension code "
                                  "year version seq sequence batch account customer user order";
static const char SIGNED_WORDS[] = "balance delta diff change profit margin net offset temp "
                                   "temperature dewp delay gain alt altitude elevation x y z";

/* Ranges that the last word of a name implies, if the data agrees. */
static const struct {
    const char *words, *what;
    double min, max;
} NATURAL_RANGES[] = {
    {"lat latitude", "A latitude", -90, 90},
    {"lon lng longitude", "A longitude", -180, 180},
    {"month", "A month of the year", 1, 12},
    {"day", "A day of the month or week", 0, 31},
    {"hour hh", "An hour of the day", 0, 24},
    {"minute", "A minute of the hour", 0, 59},
    {"percent pct percentage", "A percentage", 0, 100},
};

/* Gives whether the column took one of the places for that sort of rule. */
typedef bool ColumnAdviser(Profile *profile, const Sketch *sketch);

static void advise_columns(Profile *profile, ColumnAdviser *advise, const char *subject)
{
    size_t taken = 0;
    FOR_EACH (sketch, &profile->sketches) {
        if (taken == MOST_COLUMNS && !sketch->column->key_position) {
            remark(profile, "To keep this short, rules about %s stop before the column %s.",
                   subject, sketch->column->name);
            return;
        }
        taken += advise(profile, sketch) && taken < MOST_COLUMNS;
    }
}

/* The time of a later step is empty in new rows, however full it is in the old ones. */
static bool may_stay_empty(const Sketch *sketch)
{
    return words_include(sketch->words, OPTIONAL_WORDS) ||
           (sketch->purpose == PURPOSE_TIME && words_include(sketch->words, LATER_WORDS));
}

static bool advise_missing(Profile *profile, const Sketch *sketch)
{
    const Column *column = sketch->column;
    const size_t missing = sketch->rows - sketch->values.count;
    if (sketch->stand_ins.count && (double)missing > FEW_MISSING * (double)sketch->rows)
        remark(profile, "%s often lacks a value, and then may hold text such as \"%s\".",
               column->name, sketch->stand_ins.items[0]);
    Demand demand = {NULL, "lacked a value", FEW_MISSING, missing > 0};
    if (!missing && (column->key_position || column->not_null))
        demand.claim = column->key_position ? "A key needs a value." : "Declared NOT NULL.";
    else if (sketch->rows < ROWS_FOR_PATTERN || may_stay_empty(sketch) ||
             (double)missing > FEW_MISSING * (double)sketch->rows)
        return false;
    else if (sketch->rows < ROWS_FOR_CERTAINTY && sketch->purpose != PURPOSE_IDENTIFIER)
        demand.expects_some = true;
    Suggestion rule = rule_of(profile->arena, "missing_count", column->name);
    rule_set_literals(profile->arena, &rule, "missing.values", &sketch->stand_ins);
    if (sketch->stand_ins.count)
        demand.fault = "lacked a value, or held a stand-in for one";
    propose_count(profile, rule, demand);
    return true;
}

void advise_presence(Profile *profile)
{
    advise_columns(profile, advise_missing, "missing values");
}

static Suggestion validity_rule(Arena *arena, const Sketch *sketch)
{
    Suggestion rule = rule_of(arena, "invalid_count", sketch->column->name);
    rule_spare_empty(arena, &rule, sketch);
    return rule;
}

static bool advise_format(Profile *profile, const Sketch *sketch)
{
    Arena *arena = profile->arena;
    if (!sketch->format || sketch->values.count < ROWS_FOR_FORMAT)
        return false;
    Suggestion rule = validity_rule(arena, sketch);
    rule_set(arena, &rule, "valid.format", sketch->format->name);
    const char *claim = arena_printf(arena, "Its values look like %s.", sketch->format->example);
    propose_count(profile, rule, (Demand){claim, "did not", FEW_INVALID, false});
    return true;
}

static bool is_flag(const Sketch *sketch)
{
    FOR_EACH (kind, &sketch->kinds)
        if (!kind->text || !(text_equal(kind->text, "0") || text_equal(kind->text, "1")))
            return false;
    return words_include(sketch->words, CODE_WORDS) ||
           (sketch->kinds.count == 2 && !words_include(sketch->words, "count quantity qty n num"));
}

/* Values that come one after the other, or only late in the table, will be followed by more. */
static bool is_settled(const Sketch *sketch)
{
    FOR_EACH (kind, &sketch->kinds)
        if (!kind->text ||
            (kind->count > ROWS_PER_LISTED && 2 * kind->first > sketch->values.count))
            return false;
    return sketch->runs > 2 * sketch->kinds.count;
}

static bool is_small_set(const Sketch *sketch)
{
    const size_t kinds = sketch->kinds.count;
    const bool may_be_set = sketch->purpose == PURPOSE_TEXT
                                ? !words_end_in(sketch->words, OPEN_ENDED_WORDS)
                                : words_end_in(sketch->words, CODE_WORDS);
    return may_be_set && kinds <= MOST_LISTED && sketch->values.count >= ROWS_PER_LISTED * kinds &&
           is_settled(sketch);
}

/* A rare value that differs from a common one only in case or spacing is a slip. */
static bool is_slip(const Sketch *sketch, const Kind *kind)
{
    FOR_EACH (common, &sketch->kinds)
        if (common->count >= SLIP_RARITY * kind->count &&
            texts_look_alike(common->text, kind->text))
            return true;
    return false;
}

static Demand list_values(Arena *arena, const Sketch *sketch, Strings *values)
{
    Demand demand = {.fault = "held something else", .most_share = FEW_INVALID / 5};
    FOR_EACH (kind, &sketch->kinds) {
        if (is_slip(sketch, kind)) {
            demand.fault = arena_printf(arena, "held something else, such as \"%s\"", kind->text);
            demand.most_share = FEW_MISSING;
            continue;
        }
        LIST_PUSH(arena, values, kind->text);
        /* Where one value was barely seen, others have not been seen at all. */
        demand.expects_some = kind->count <= 2;
    }
    demand.claim = arena_printf(arena, "It takes %s, the commonest first%s.",
                                text_counted(arena, (int64_t)values->count, "value"),
                                demand.expects_some ? "; as some are rare, more may turn up" : "");
    return demand;
}

static bool advise_set(Profile *profile, const Sketch *sketch)
{
    Arena *arena = profile->arena;
    Strings values = {(const char *[]){"0", "1"}, 2, 2};
    Demand demand = {"A flag.", "held something else", FEW_INVALID / 5, false};
    if (!is_flag(sketch)) {
        if (!is_small_set(sketch))
            return false;
        values = (Strings){0};
        demand = list_values(arena, sketch, &values);
    }
    Suggestion rule = validity_rule(arena, sketch);
    rule_set_literals(arena, &rule, "valid.values", &values);
    propose_count(profile, rule, demand);
    return true;
}

static bool advise_code_length(Profile *profile, const Sketch *sketch)
{
    Arena *arena = profile->arena;
    const uint32_t length = sketch->kinds.items[0].value->length;
    FOR_EACH (kind, &sketch->kinds)
        if (kind->value->type != VALUE_TEXT || !kind->text || kind->value->length != length ||
            strspn(kind->text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != length)
            return false;
    if (length > LONGEST_CODE || sketch->kinds.count <= MOST_LISTED)
        return false;
    Suggestion rule = validity_rule(arena, sketch);
    rule_set(arena, &rule, "valid.length", bound_text(arena, length));
    const char *claim = arena_printf(arena, "A code of %u letters.", length);
    propose_count(profile, rule, (Demand){claim, "had another length", FEW_INVALID, false});
    return true;
}

/* Of the numbers in the sample. */
typedef struct Spread {
    double min, median, max;
    size_t negative, fractional;
    bool grows; /* along the table, as a counter or a running total does */
} Spread;

static int by_size(const void *a, const void *b)
{
    const double one = *(const double *)a, other = *(const double *)b;
    return (one > other) - (one < other);
}

static Spread spread_of(Arena *arena, const Sketch *sketch)
{
    LIST(double) numbers = {0};
    Spread spread = {0};
    size_t rises = 0, falls = 0;
    FOR_EACH (value, &sketch->values) {
        Number number;
        if (!value_as_number(*value, &number))
            continue;
        const double real = number_as_double(number);
        rises += numbers.count && real > numbers.items[numbers.count - 1];
        falls += numbers.count && real < numbers.items[numbers.count - 1];
        spread.negative += real < 0;
        spread.fractional += number.is_real;
        LIST_PUSH(arena, &numbers, real);
    }
    double halves[2] = {0};
    for (size_t i = 0; i < numbers.count; i++)
        halves[2 * i >= numbers.count] += numbers.items[i];
    spread.grows = rises > 4 * falls || halves[1] > 1.25 * halves[0];
    if (!numbers.count)
        return spread;
    qsort(numbers.items, numbers.count, sizeof(double), by_size);
    spread.min = numbers.items[0];
    spread.median = numbers.items[numbers.count / 2];
    spread.max = numbers.items[numbers.count - 1];
    return spread;
}

static bool advise_natural_range(Profile *profile, const Sketch *sketch, const Spread *spread)
{
    Arena *arena = profile->arena;
    for (size_t i = 0; i < COUNT_OF(NATURAL_RANGES); i++) {
        const double min = NATURAL_RANGES[i].min, max = NATURAL_RANGES[i].max;
        if (!words_end_in(sketch->words, NATURAL_RANGES[i].words) ||
            words_include(sketch->words, "per") || spread->min < min || spread->max > max)
            continue;
        Suggestion rule = validity_rule(arena, sketch);
        rule_set(arena, &rule, "valid.min", bound_text(arena, min));
        rule_set(arena, &rule, "valid.max", bound_text(arena, max));
        const char *claim = arena_printf(arena, "%s.", NATURAL_RANGES[i].what);
        propose_count(profile, rule, (Demand){claim, "lay outside", FEW_INVALID, false});
        return true;
    }
    return false;
}

/* Where the largest is far above the usual, or the numbers may grow, a larger is no surprise. */
static double ceiling_of(const Sketch *sketch, const Spread *spread, Figure largest)
{
    const double max = MAX(spread->max, largest.value);
    const bool is_bounded = largest.is_known && sketch->values.count >= ROWS_FOR_CERTAINTY &&
                            sketch->kinds.count > 2 && !spread->grows && max > 0 && max < 1e12 &&
                            max <= 5 * spread->median &&
                            (spread->fractional || max <= LARGEST_COUNT);
    return is_bounded ? round_up(5 * max) : 0;
}

static bool advise_range(Profile *profile, const Sketch *sketch)
{
    Arena *arena = profile->arena;
    if (sketch->purpose != PURPOSE_NUMBER || words_end_in(sketch->words, LABEL_WORDS))
        return false;
    const Spread spread = spread_of(arena, sketch);
    if (advise_natural_range(profile, sketch, &spread))
        return true;
    if (words_include(sketch->words, SIGNED_WORDS) || 100 * spread.negative > sketch->values.count)
        return false;

    Suggestion rule = validity_rule(arena, sketch);
    rule_set(arena, &rule, "valid.min", "0");
    const Suggestion max = rule_of(arena, "max", sketch->column->name);
    const Figure offenders = profile_ask(profile, &rule), largest = profile_ask(profile, &max);
    const double ceiling = ceiling_of(sketch, &spread, largest);
    const char *claim = "It should not be negative.";
    if (ceiling > 0) {
        /* No number reaches the ceiling, so the count stays what it was. */
        rule_set(arena, &rule, "valid.max", bound_text(arena, ceiling));
        claim = arena_printf(arena, "It should not be negative, nor far above today's largest, %s.",
                             bound_text(arena, MAX(spread.max, largest.value)));
    }
    propose_counted(
        profile, rule, offenders,
        (Demand){claim, "held a negative number, or no number", FEW_INVALID, spread.negative > 0});
    return true;
}

static bool advise_values(Profile *profile, const Sketch *sketch)
{
    if (sketch->is_reference)
        return false;
    if (advise_format(profile, sketch))
        return true;
    if (sketch->values.count < ROWS_FOR_PATTERN || sketch->purpose == PURPOSE_TIME)
        return false;
    return (sketch->purpose != PURPOSE_IDENTIFIER && advise_set(profile, sketch)) ||
           advise_code_length(profile, sketch) || advise_range(profile, sketch);
}

void advise_validity(Profile *profile)
{
    advise_columns(profile, advise_values, "valid values");
}
