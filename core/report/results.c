#include "core/report/results.h"

#include "core/base/display.h"
#include "core/report/figure.h"
#include "core/report/sheet.h"
#include "core/report/subject.h"

enum { GAP = 2, STATUS_END = 8, NARROWEST_NAME = 20, LONGEST_TEXT = 400 };

/* The columns of a rule's line, which are the same for every table. */
typedef struct ResultColumns {
    size_t number_end, name, name_end, value_end;
} ResultColumns;

static bool is_named(const BoundRule *rule)
{
    return !text_equal(rule->name, rule->assertion);
}

static const char *label_of(Arena *arena, const Result *result)
{
    const BoundRule *rule = result->check->rule;
    const bool shows_threshold = rule->subject && !text_is_blank(result->threshold);
    return one_line(arena, is_named(rule) || !shows_threshold ? rule->name : rule->subject,
                    LONGEST_TEXT);
}

static const char *threshold_of(Arena *arena, const Result *result)
{
    return one_line(arena, figure_threshold(arena, result), LONGEST_TEXT);
}

static ResultColumns plan_layout(const Page *page, const Outcome *outcome)
{
    Arena *arena = page->arena;
    size_t number = 1, name = 0, value = 0, threshold = 0;
    FOR_EACH (result, &outcome->results) {
        const size_t widths[] = {
            display_width(arena_printf(arena, "%zu", result->check->rule->number)),
            display_width(label_of(arena, result)),
            display_width(figure_of_result(arena, result)),
            display_width(threshold_of(arena, result)),
        };
        number = MAX(number, widths[0]);
        name = MAX(name, widths[1]);
        value = MAX(value, widths[2]);
        threshold = MAX(threshold, widths[3]);
    }
    ResultColumns layout = {.number_end = STATUS_END + 1 + number};
    layout.name = layout.number_end + GAP;
    const size_t others = layout.name + GAP + value + GAP + MIN(threshold, page->width / 3);
    layout.name_end = layout.name + MIN(name, MAX(page->width, others + NARROWEST_NAME) - others);
    layout.value_end = layout.name_end + GAP + value;
    return layout;
}

void report_status(Page *page, Status status)
{
    page_printf(page, status_ink(status), "%s %s", status_mark(status), status_name(status));
}

/* What the name leaves unsaid: the rule's own filter and, where it matters, the metric. */
static void add_definition(Page *page, const ResultColumns *layout, const Result *result)
{
    Arena *arena = page->arena;
    const BoundRule *rule = result->check->rule;
    Strings parts = {0};
    if (is_named(rule) && (result->status == STATUS_FAIL || result->status == STATUS_WARN))
        LIST_PUSH(arena, &parts, rule->subject ? rule->subject : rule->assertion);
    if (rule->filter && result->has_rows && result->rows)
        LIST_PUSH(arena, &parts,
                  arena_printf(arena, "on %s", text_counted(arena, result->rows, "row")));
    if (rule->filter)
        LIST_PUSH(arena, &parts, arena_printf(arena, "where %s", filter_text(rule->filter)));
    if (parts.count)
        page_add_paragraph(page, INK_FAINT, layout->name,
                           filter_excerpt(arena, text_join(arena, &parts, " ")));
}

static void add_result(Page *page, const ResultColumns *layout, const Result *result,
                       size_t first_note)
{
    Arena *arena = page->arena;
    const bool is_bad = result->status < STATUS_PASS;
    page_skip(page, 1);
    report_status(page, result->status);
    page_add_right(page, INK_FAINT, arena_printf(arena, "%zu", result->check->rule->number),
                   layout->number_end);
    page_move_to(page, layout->name);
    page_add_wrapped(page, is_bad ? INK_STRONG : INK_PLAIN, label_of(arena, result),
                     layout->name_end);
    page_add_right(page, is_bad ? status_ink(result->status) : INK_PLAIN,
                   figure_of_result(arena, result), layout->value_end);
    page_add_paragraph(page, INK_FAINT, layout->value_end + GAP, threshold_of(arena, result));

    add_definition(page, layout, result);
    for (size_t i = first_note; i < result->notes.count; i++)
        page_add_paragraph(page, INK_PLAIN, layout->name,
                           one_line(arena, result->notes.items[i], SIZE_MAX));
    if (result->failed_rows && result->failed_rows->rows.count)
        report_sample(page, result->failed_rows, result->check, layout->name);
}

static const char *first_note(const Result *result)
{
    return result->notes.count ? result->notes.items[0] : "";
}

static bool is_filtered(const Result *result)
{
    return result->check->rule->metric->takes & METRIC_KEY_FILTER;
}

/* One cause, such as a missing database or partition, often stops every rule that reads a table's
 * rows. It is said once. NULL if there is none. */
static const char *shared_cause(const Result *results, size_t count)
{
    const char *cause = NULL;
    size_t sharers = 0;
    for (const Result *result = results; result < results + count; result++)
        if (!cause && is_filtered(result))
            cause = first_note(result);
    for (const Result *result = results; cause && result < results + count; result++)
        if (text_equal(first_note(result), cause))
            sharers++;
        else if (is_filtered(result))
            return NULL;
    return sharers > 1 && *cause ? cause : NULL;
}

static const char *dataset_rows(Arena *arena, const Result *results, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (results[i].has_rows && !results[i].check->rule->filter && is_filtered(&results[i]))
            return text_counted(arena, results[i].rows, "row");
    }
    return NULL;
}

static void add_table(Page *page, const ResultColumns *layout, const Result *results, size_t count)
{
    report_target(page, results->target, dataset_rows(page->arena, results, count));
    const char *cause = shared_cause(results, count);
    if (cause)
        page_add_paragraph(page, INK_PLAIN, GAP, one_line(page->arena, cause, SIZE_MAX));
    for (size_t i = 0; i < count; i++)
        add_result(page, layout, &results[i], cause && text_equal(first_note(&results[i]), cause));
}

const char *status_tally(Arena *arena, const size_t counts[STATUS_SKIP + 1])
{
    static const char *const verbs[] = {
        [STATUS_ERROR] = "in error", [STATUS_FAIL] = "failed",  [STATUS_WARN] = "warned",
        [STATUS_PASS] = "passed",    [STATUS_SKIP] = "skipped",
    };
    Strings parts = {0};
    for (size_t status = 0; status < COUNT_OF(verbs); status++)
        if (counts[status])
            LIST_PUSH(arena, &parts,
                      arena_printf(arena, "%s %s", text_grouped(arena, (int64_t)counts[status]),
                                   verbs[status]));
    return text_join(arena, &parts, ", ");
}

static void add_summary(Page *page, const Outcome *outcome)
{
    Arena *arena = page->arena;
    size_t counts[STATUS_SKIP + 1] = {0};
    int64_t unchecked = 0;
    FOR_EACH (result, &outcome->results) {
        counts[result->status]++;
        unchecked += result->unchecked;
    }
    page_end_line(page);
    report_status(page, outcome_status(outcome));
    page_printf(page, INK_PLAIN, "  %s", status_tally(arena, counts));
    double score;
    if (outcome_score(outcome, &score))
        page_printf(page, INK_STRONG, "   score %s",
                    figure_text(arena, number_real(score), UNIT_PERCENT));
    page_end_line(page);
    if (unchecked)
        page_add_paragraph(page, INK_YELLOW, 0,
                           arena_printf(arena,
                                        "%s went unchecked, as the dataset filter matched nothing. "
                                        "If that is expected, write \"onEmpty: skip\".",
                                        text_counted(arena, unchecked, "rule")));
}

void report_outcome(Page *page, const Outcome *outcome)
{
    const ResultColumns layout = plan_layout(page, outcome);
    const Result *results = outcome->results.items;
    for (size_t start = 0, end = 0; start < outcome->results.count; start = end) {
        while (end < outcome->results.count && results[end].target == results[start].target)
            end++;
        add_table(page, &layout, results + start, end - start);
    }
    add_summary(page, outcome);
}
