/* Mistakes in well-formed SQL that can be found without a database. */
#include "core/filter/parser.h"

#include "core/base/text.h"
#include "core/db/functions.h"
#include "core/db/sql.h"
#include "core/template/time_expression.h"
#include "core/value/ascii.h"
#include "core/value/regex.h"

#include <string.h>

static const char *typed(const Parser *parser, Span span)
{
    return filter_typed_part(parser->diagnostics->arena, parser->filter, span);
}

static Diagnostic *warn(Parser *parser, Span span, const char *message)
{
    return diagnose(parser->diagnostics, LEVEL_WARNING, parser->filter->phrase, span, "%s",
                    message);
}

static void check_null(Parser *parser, const Node *comparison)
{
    const Node *left = node_operand(comparison, 0), *right = node_operand(comparison, 1);
    if (left->kind != NODE_NULL && right->kind != NODE_NULL)
        return;
    const bool is_equal = comparison->comparator == COMPARE_EQUAL;
    warn(parser, comparison->span,
         is_equal ? "= NULL is never true; write IS NULL"
                  : "<> NULL is never true; write IS NOT NULL")
        ->fix = (Fix){{left->span.end, right->span.start}, is_equal ? " IS " : " IS NOT "};
}

bool looks_like_date(const char *text)
{
    const char *shape = "0000-00-00";
    for (; *shape; shape++, text++)
        if (*shape == '-' ? *text != '-' : !is_digit(*text))
            return false;
    return true;
}

void check_comparison(Parser *parser, const Node *comparison)
{
    if (parser->failed)
        return;
    if (comparison->kind == NODE_COMPARE && !comparator_orders(comparison->comparator)) {
        check_null(parser, comparison);
        return;
    }
    FOR_EACH (piece, &comparison->pieces)
        if (piece->node->kind == NODE_STRING && !parser->filter->is_native &&
            looks_like_date(piece->node->text))
            warn(parser, piece->node->span,
                 "this is not a real date or time, so it is compared as text");
}

static bool is_dashed_date(const Node *node)
{
    return node->kind == NODE_DATE && looks_like_date(node->text);
}

/* A date less a number is its year less that number, which every Unix time is greater than. */
static void refuse_date_in_sum(Parser *parser, const Node *sum)
{
    Diagnostic *refusal = parser_refuse(parser, sum->span,
                                        "+ and - would read only the year of this date; shift it "
                                        "by INTERVAL '1' DAY, or count days with datediff()");
    const Node *days = node_operand(sum, 1);
    refusal->unfinished = days->kind == NODE_COLUMN && parser_peek(parser, 0)->kind == TOKEN_END;
    if (sum->pieces.count == 2 && days->kind == NODE_NUMBER &&
        !days->text[strspn(days->text, "0123456789")])
        refusal->fix = (Fix){days->span, arena_printf(parser->diagnostics->arena, "INTERVAL %s DAY",
                                                      typed(parser, days->span))};
}

void check_sum(Parser *parser, const Node *sum)
{
    if (parser->failed || parser->filter->is_native)
        return;
    if (sum->span.end - sum->span.start == strlen("yyyy-mm-dd") &&
        looks_like_date(parser->text + sum->span.start)) {
        parser_refuse(parser, sum->span, "without quotes, this date is a subtraction")->fix =
            (Fix){sum->span, sql_string(parser->diagnostics->arena, typed(parser, sum->span))};
        return;
    }
    FOR_EACH (piece, &sum->pieces)
        if (is_dashed_date(piece->node)) {
            refuse_date_in_sum(parser, sum);
            return;
        }
}

void check_list(Parser *parser, const Node *in)
{
    const size_t count = in->pieces.count;
    for (size_t i = 1; i < count && in->negated && !parser->failed; i++) {
        const Span item = node_operand(in, i)->span;
        if (node_operand(in, i)->kind != NODE_NULL)
            continue;
        Span with_comma = item;
        if (i > 1)
            with_comma.start = node_operand(in, i - 1)->span.end;
        else if (i + 1 < count)
            with_comma.end = node_operand(in, i + 1)->span.start;
        warn(parser, item, "NOT IN is never true when its list holds NULL; remove the NULL")->fix =
            (Fix){with_comma, ""};
        return;
    }
}

/* Whether a string stands in the text just as its value is, so that offsets in both agree. */
static bool is_verbatim(const Parser *parser, const Node *string)
{
    const size_t length = strlen(string->text);
    return string->span.end - string->span.start == length + 2 &&
           strncmp(parser->text + string->span.start + 1, string->text, length) == 0;
}

static Span span_within(const Parser *parser, const Node *string, Span part)
{
    if (!is_verbatim(parser, string))
        return string->span;
    return (Span){string->span.start + 1 + part.start, string->span.start + 1 + part.end};
}

void check_regex(Parser *parser, const Node *pattern)
{
    RegexProblem problem;
    if (pattern->kind != NODE_STRING || regex_compile(parser->arena, pattern->text, &problem))
        return;
    parser_refuse(parser, span_within(parser, pattern, (Span){problem.offset, problem.offset + 1}),
                  "invalid regular expression: %s", problem.message);
}

static void check_date_pattern(Parser *parser, const Node *pattern, PatternFamily family)
{
    PatternProblem problem;
    if (pattern->kind != NODE_STRING ||
        date_pattern_compile(parser->arena, pattern->text, family, &problem))
        return;
    Diagnostic *diagnostic =
        parser_refuse(parser, span_within(parser, pattern, problem.span), "%s", problem.message);
    if (problem.right && is_verbatim(parser, pattern))
        diagnostic->fix =
            (Fix){pattern->span, sql_string(parser->diagnostics->arena, problem.right)};
}

void check_patterns(Parser *parser, const Node *call)
{
    const SqlFunction *function = sql_function_find(call->text);
    if (!function || function->pattern_kind == ARGUMENT_ANY)
        return;
    const size_t piece = (size_t)function->pattern_argument + 1;
    const Node *pattern = piece < call->pieces.count ? node_operand(call, piece) : NULL;
    if (pattern && function->pattern_kind == ARGUMENT_REGEX)
        check_regex(parser, pattern);
    else if (pattern)
        check_date_pattern(parser, pattern, function->family);
}

typedef struct TimePart {
    Span inside;
    Offset offset;
} TimePart;

static void warn_of_wrong_day(Parser *parser, const TimePart *day, const TimePart *hour)
{
    const char *shift = typed(parser, hour->offset.shift_span);
    const Span end = {day->offset.shift_span.end, day->offset.shift_span.end};
    const char *day_text = typed(parser, day->inside);
    warn(parser, day->inside,
         arena_printf(parser->arena,
                      "$[%s] beside $[%s] names the wrong day around midnight; write $[%s%s]",
                      day_text, typed(parser, hour->inside), day_text, shift))
        ->fix = (Fix){end, shift};
}

/* A time of day that is shifted needs a day that is shifted with it. */
void check_offsets(Parser *parser)
{
    TimePart day = {0}, hour = {0};
    FOR_EACH (inside, &parser->offsets) {
        TimePart part = {.inside = *inside};
        if (!offset_expression_parse(parser->arena, parser->filter->phrase, *inside, &part.offset,
                                     parser->diagnostics))
            return;
        const unsigned fields = date_pattern_fields(part.offset.pattern);
        const bool is_whole_days = part.offset.shift % INSTANT_DAY == 0;
        if ((fields & DATE_DAY) && !is_whole_days)
            return;
        if ((fields & DATE_DAY) && !(fields & DATE_FIELDS_OF_TIME) && !day.offset.pattern)
            day = part;
        else if (!(fields & DATE_FIELDS_OF_DAY) && !is_whole_days)
            hour = part;
    }
    if (day.offset.pattern && hour.offset.pattern)
        warn_of_wrong_day(parser, &day, &hour);
}
