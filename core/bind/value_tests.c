/* The keys of `missing`, `valid` and `invalid`. */
#include "core/bind/binder.h"

#include "core/base/buffer.h"
#include "core/metric/format.h"
#include "core/value/regex.h"

/* Each part is named and quoted, so that only equal tests have equal keys. */
static void add_to_key(Buffer *key, const char *part, const char *text)
{
    buffer_printf(key, "%s%s ", key->length ? " " : "", part);
    buffer_add_quoted(key, text, '"');
}

static const ValueList *bind_values(JobBinder *binder, const TestKeys *keys, Uses *uses,
                                    Buffer *key)
{
    const Phrases filled = bind_phrases(binder, &keys->values, uses);
    Strings texts = {0};
    FOR_EACH (value, &filled) {
        LIST_PUSH(binder->arena, &texts, (*value)->text);
        add_to_key(key, "value", (*value)->text);
    }
    if (keys->lists_null && !texts.count)
        add_to_key(key, "values", "none");
    return texts.count || keys->lists_null ? value_list_new(binder->arena, &texts) : NULL;
}

static const Regex *bind_regex(JobBinder *binder, const Phrase *pattern, Buffer *key)
{
    if (!pattern)
        return NULL;
    add_to_key(key, "regex", pattern->text);
    size_t index;
    if (map_find(&binder->patterns, pattern->text, &index))
        return binder->regexes.items[index];

    RegexProblem problem;
    const Regex *regex = regex_compile(binder->arena, pattern->text, &problem);
    if (!regex) {
        diagnose(binder->diagnostics, LEVEL_ERROR, pattern,
                 (Span){problem.offset - (problem.offset > 0), problem.offset}, "bad regex: %s",
                 problem.message)
            ->unfinished = problem.offset == pattern->length;
        return NULL;
    }
    map_intern(binder->arena, &binder->patterns, pattern->text, binder->regexes.count);
    LIST_PUSH(binder->arena, &binder->regexes, regex);
    return regex;
}

static void bind_formats(JobBinder *binder, const Phrases *names, ValueTest *test, Buffer *key)
{
    FOR_EACH (name, names) {
        const Format *format = format_find((*name)->text);
        if (!format) {
            diagnostic_suggest(
                binder->diagnostics,
                diagnose_error(binder->diagnostics, *name, "no format \"%s\"", (*name)->text),
                format_nearest((*name)->text));
            continue;
        }
        LIST_PUSH(binder->arena, &test->formats, format);
        add_to_key(key, "format", format->name);
    }
}

static Bound bind_bound(JobBinder *binder, const Phrase *phrase, bool is_length, Uses *uses)
{
    Bound bound = {0};
    bound.given = phrase && bind_number(binder, phrase, phrase_whole(phrase), UNIT_NUMBER, uses,
                                        &bound.number);
    if (bound.given && is_length && (bound.number.is_real || bound.number.integer < 0))
        diagnose_error(binder->diagnostics, phrase, "a length is a whole number, 0 or more");
    return bound;
}

static bool is_reversed(Bound low, Bound high)
{
    return low.given && high.given && number_compare(low.number, high.number) > 0;
}

static void bind_bounds(JobBinder *binder, const TestKeys *keys, ValueTest *test, Uses *uses)
{
    test->min = bind_bound(binder, keys->min, false, uses);
    test->max = bind_bound(binder, keys->max, false, uses);
    test->min_length = bind_bound(binder, keys->min_length, true, uses);
    test->max_length = bind_bound(binder, keys->max_length, true, uses);
    const Bound length = bind_bound(binder, keys->length, true, uses);
    if (is_reversed(test->min, test->max))
        diagnose_error(binder->diagnostics, keys->max, "\"max\" is below \"min\"");
    if (is_reversed(test->min_length, test->max_length))
        diagnose_error(binder->diagnostics, keys->max_length,
                       "\"maxLength\" is below \"minLength\"");
    else if (is_reversed(test->min_length, length) || is_reversed(length, test->max_length))
        diagnose_error(binder->diagnostics, keys->length,
                       "\"length\" lies outside \"minLength\" and \"maxLength\"");
    if (length.given)
        test->min_length = test->max_length = length;
}

ValueTest bind_value_test(JobBinder *binder, const TestKeys *keys, Uses *uses)
{
    Buffer key = {0};
    ValueTest test = {0};
    test.values = bind_values(binder, keys, uses, &key);
    test.regex = bind_regex(binder, bind_phrase(binder, keys->regex, uses), &key);
    const Phrases format_names = bind_phrases(binder, &keys->formats, uses);
    bind_formats(binder, &format_names, &test, &key);
    bind_bounds(binder, keys, &test, uses);

    const Bound bounds[] = {test.min, test.max, test.min_length, test.max_length};
    static const char *const names[] = {"min", "max", "minLength", "maxLength"};
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        if (bounds[i].given)
            add_to_key(&key, names[i], number_text(binder->arena, bounds[i].number));
    test.key = key.length ? buffer_finish(&key, binder->arena) : NULL;
    return test;
}
