#include "core/report/junit.h"

#include "core/report/diagnostics.h"
#include "core/report/figure.h"
#include "core/report/sheet.h"

#include <string.h>

enum { DETAIL_WIDTH = 100 };

typedef struct TestCase {
    const char *group, *name;
    Status status;
    const char *message, *detail;
} TestCase;

static void add_escaped(Buffer *out, const char *text)
{
    static const char special[] = "&<>\"\r";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#13;"};
    while (*text) {
        const size_t plain = strcspn(text, special);
        buffer_add_printable(out, text, plain);
        text += plain;
        if (*text)
            buffer_add(out, entities[strchr(special, *text++) - special]);
    }
}

static void add_attribute(Buffer *out, const char *name, const char *value)
{
    buffer_printf(out, " %s=\"", name);
    add_escaped(out, value);
    buffer_add_char(out, '"');
}

static void add_counts(Buffer *out, const JunitCounts *counts)
{
    buffer_printf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\"",
                  counts->tests, counts->failures, counts->errors, counts->skipped);
}

static void count_case(JunitCounts *counts, Status status)
{
    counts->tests++;
    counts->failures += status == STATUS_FAIL;
    counts->errors += status == STATUS_ERROR;
    counts->skipped += status == STATUS_SKIP;
}

static void add_case(Buffer *out, const TestCase *test)
{
    static const char *const problems[] = {
        [STATUS_ERROR] = "error", [STATUS_FAIL] = "failure", [STATUS_SKIP] = "skipped"};
    const char *problem = problems[test->status], *element = problem ? problem : "system-out";
    buffer_add(out, "    <testcase");
    add_attribute(out, "classname", test->group);
    add_attribute(out, "name", test->name);
    buffer_printf(out, ">\n      <%s", element);
    if (problem)
        add_attribute(out, "message", test->message);
    buffer_add_char(out, '>');
    add_escaped(out, test->detail);
    buffer_printf(out, "</%s>\n    </testcase>\n", element);
}

static TestCase case_of_result(Arena *arena, const Subject *subject, const Result *result)
{
    const BoundRule *rule = result->check->rule;
    const char *message = result->notes.count ? result->notes.items[0] : rule->assertion;
    if (result->has_value)
        message = arena_printf(arena, "%s is %s (%s)", rule->subject,
                               figure_of_result(arena, result), figure_threshold(arena, result));
    Page detail = {.arena = arena, .width = DETAIL_WIDTH};
    buffer_printf(&detail.text, "%s: %s\n", status_name(result->status), message);
    if (result->check->is_filtered)
        buffer_printf(&detail.text, "filter: %s\n",
                      effective_filter(arena, result->target, result->check));
    for (size_t i = !result->has_value; i < result->notes.count; i++)
        buffer_printf(&detail.text, "%s\n", result->notes.items[i]);
    if (result->failed_rows && result->failed_rows->rows.count)
        report_sample(&detail, result->failed_rows, result->check, 0);
    /* The number keeps apart rules that differ only in their filters. */
    return (TestCase){arena_printf(arena, "%s.%s", subject_name(subject), result->target->name),
                      arena_printf(arena, "%zu. %s", rule->number, rule->name), result->status,
                      message, buffer_finish(&detail.text, arena)};
}

static TestCase case_of_invalid(Arena *arena, const Subject *subject)
{
    const char *message = diagnostics_first_error(subject->diagnostics, 0);
    Page detail = {.arena = arena, .width = DETAIL_WIDTH};
    report_diagnostics(&detail, subject_name(subject), subject->diagnostics, 0);
    return (TestCase){subject_name(subject), "the monitor is valid", STATUS_ERROR,
                      message ? message : "", buffer_finish(&detail.text, arena)};
}

static void add_property(Buffer *out, const char *name, const char *value)
{
    buffer_add(out, "      <property");
    add_attribute(out, "name", name);
    add_attribute(out, "value", value ? value : "");
    buffer_add(out, "/>\n");
}

static void add_properties(Buffer *out, Arena *arena, const Scope *scope)
{
    buffer_add(out, "    <properties>\n");
    add_property(out, "triggerTime", instant_text(arena, scope->trigger, scope->zone));
    FOR_EACH (binding, &scope->bindings)
        add_property(out, arena_printf(arena, "variables.%s", binding->name), binding->text);
    buffer_add(out, "    </properties>\n");
}

void junit_add(Junit *junit, Arena *arena, const Subject *subject, const Outcome *outcome)
{
    LIST(TestCase) tests = {0};
    if (!outcome)
        LIST_PUSH(arena, &tests, case_of_invalid(arena, subject));
    for (size_t i = 0; outcome && i < outcome->results.count; i++)
        LIST_PUSH(arena, &tests, case_of_result(arena, subject, &outcome->results.items[i]));

    JunitCounts counts = {0};
    FOR_EACH (test, &tests) {
        if (junit->strict && test->status == STATUS_WARN)
            test->status = STATUS_FAIL;
        count_case(&counts, test->status);
        count_case(&junit->counts, test->status);
    }
    Buffer *out = &junit->suites;
    buffer_add(out, "  <testsuite");
    add_attribute(out, "name", subject_name(subject));
    add_counts(out, &counts);
    buffer_add(out, ">\n");
    if (subject->job)
        add_properties(out, arena, &subject->job->scope);
    FOR_EACH (test, &tests)
        add_case(out, test);
    buffer_add(out, "  </testsuite>\n");
}

void junit_finish(Junit *junit, Buffer *out)
{
    buffer_add(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"dqmon\"");
    add_counts(out, &junit->counts);
    buffer_printf(out, ">\n%s</testsuites>\n", buffer_text(&junit->suites));
    buffer_done(&junit->suites);
}
