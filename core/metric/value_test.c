#include "core/metric/value_test.h"

#include "core/base/text.h"
#include "core/metric/format.h"
#include "core/value/regex.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* An open hash table, never over a quarter full, in which a free slot is NULL. Each listed value is
 * there as text and, if it reads as one, as a number. */
struct ValueList {
    Value *slots;
    size_t mask;
};

/* The slot that holds `key`, or the free one where it belongs. */
static inline Value *slot_of(const ValueList *list, const Value *key)
{
    const bool is_text = key->type == VALUE_TEXT;
    const uint64_t hash = is_text ? XXH3_64bits(key->bytes, key->length)
                                  : XXH3_64bits(&key->integer, sizeof key->integer);
    for (size_t at = hash;; at++) {
        Value *slot = &list->slots[at & list->mask];
        if (slot->type == VALUE_NULL)
            return slot;
        if (slot->type == key->type &&
            (is_text
                 ? slot->length == key->length && memcmp(slot->bytes, key->bytes, key->length) == 0
                 : slot->integer == key->integer))
            return slot;
    }
}

const ValueList *value_list_new(Arena *arena, const Strings *values)
{
    size_t capacity = 64;
    while (capacity < 8 * values->count)
        capacity *= 2;
    ValueList *list = ARENA_NEW(arena, ValueList);
    *list = (ValueList){ARENA_ARRAY(arena, Value, capacity), capacity - 1};
    FOR_EACH (text, values) {
        if (!*text)
            continue;
        Value key = {VALUE_TEXT, (uint32_t)strlen(*text), .bytes = arena_strdup(arena, *text)};
        *slot_of(list, &key) = key;
        Number number;
        if (value_as_number(&key, &number)) {
            key = value_of_number(number);
            *slot_of(list, &key) = key;
        }
    }
    return list;
}

static inline bool is_listed(const ValueList *list, const Value *value)
{
    Number number;
    if (value->type == VALUE_TEXT)
        return slot_of(list, value)->type != VALUE_NULL;
    if (!value_as_number(value, &number))
        return false;
    const Value key = value_of_number(number);
    return slot_of(list, &key)->type != VALUE_NULL;
}

static Answer has_match(const Regex *regex, const Value *value)
{
    static const Answer answers[] = {[REGEX_NO_MATCH] = ANSWER_NO,
                                     [REGEX_MATCH] = ANSWER_YES,
                                     [REGEX_GAVE_UP] = ANSWER_UNDECIDED};
    Digits digits;
    const Value text = value_as_text(value, &digits);
    return answers[regex_search(regex, text.bytes, text.length)];
}

static bool fits_a_format(const ValueTest *test, const Value *value)
{
    Digits digits;
    const Value text = value_as_text(value, &digits);
    if (text.type != VALUE_TEXT)
        return false;
    FOR_EACH (format, &test->formats)
        if (format_fits(*format, text.bytes, text.length))
            return true;
    return false;
}

static inline bool is_within(Number number, const Bound *least, const Bound *most)
{
    return (!least->given || number_compare(number, least->number) >= 0) &&
           (!most->given || number_compare(number, most->number) <= 0);
}

/* In both of these the regex comes last, as it alone may leave the answer open. */
static inline Answer meets_any(const ValueTest *test, const Value *value)
{
    if ((test->values && is_listed(test->values, value)) ||
        (test->formats.count && fits_a_format(test, value)))
        return ANSWER_YES;
    return test->regex ? has_match(test->regex, value) : ANSWER_NO;
}

static inline Answer meets_all(const ValueTest *test, const Value *value)
{
    Number number;
    if (test->values && !is_listed(test->values, value))
        return ANSWER_NO;
    if ((test->min.given || test->max.given) &&
        !(value_as_number(value, &number) && is_within(number, &test->min, &test->max)))
        return ANSWER_NO;
    if ((test->min_length.given || test->max_length.given) &&
        !is_within(number_integer((int64_t)value_length(value)), &test->min_length,
                   &test->max_length))
        return ANSWER_NO;
    if (test->formats.count && !fits_a_format(test, value))
        return ANSWER_NO;
    return test->regex ? has_match(test->regex, value) : ANSWER_YES;
}

Answer value_is_missing(const ValueTests *tests, const Value *value)
{
    if (value_is_absent(value, tests->empty_is_missing))
        return ANSWER_YES;
    return meets_any(&tests->missing, value);
}

Answer value_is_invalid(const ValueTests *tests, const Value *value)
{
    const Answer is_valid = meets_all(&tests->valid, value);
    if (is_valid == ANSWER_NO)
        return ANSWER_YES;
    const Answer is_invalid = meets_any(&tests->invalid, value);
    return is_invalid == ANSWER_NO && is_valid == ANSWER_UNDECIDED ? ANSWER_UNDECIDED : is_invalid;
}

size_t value_length(const Value *value)
{
    Digits digits;
    const Value text = value->type == VALUE_TEXT ? *value : value_as_text(value, &digits);
    return text.type == VALUE_TEXT ? utf8_count(text.bytes, text.length) : text.length;
}
