#include "core/run/rows.h"
#include "core/report/row_stream.h"
#include "tui/commands/errand.h"
#include "tui/commands/output.h"

#include <unistd.h>

enum { USUAL_LIMIT = 100, FLUSH_BYTES = 1 << 16 };

/* The target that has the one check meant. NULL, with a diagnostic, if that is not clear. */
static Target *only_target(Errand *errand)
{
    Arena *arena = errand->arena;
    Strings tables = {0}, numbers = {0};
    FOR_EACH (target, &errand->job->targets) {
        LIST_PUSH(arena, &tables, target->name);
        FOR_EACH (check, &target->checks)
            LIST_PUSH(arena, &numbers, arena_printf(arena, "%zu", check->rule->number));
    }
    if (numbers.count <= 1)
        return errand->job->targets.items;
    if (text_equal(numbers.items[0], numbers.items[numbers.count - 1]))
        diagnose_error(&errand->diagnostics, NULL, "rule %s runs on %s; choose one with --table",
                       numbers.items[0], text_join(arena, &tables, ", "));
    else
        diagnose_error(&errand->diagnostics, NULL, "rules %s have that name; give a number",
                       text_join(arena, &numbers, ", "));
    return NULL;
}

static void add_heading(Errand *errand, const Target *target, int64_t total)
{
    Arena *arena = errand->arena;
    Page *page = &errand->page;
    const Check *check = target->checks.items;
    const Subject subject = errand_subject(errand);
    report_subject(page, &subject);
    page_end_line(page);
    page_add_paragraph(page, INK_STRONG, 0,
                       arena_printf(arena, "%s of %s %s rule %zu: %s",
                                    text_counted(arena, total, "row"), target->name,
                                    total == 1 ? "breaks" : "break", check->rule->number,
                                    filter_excerpt(arena, check->rule->name)));
    if (check->is_filtered)
        page_add_paragraph(
            page, INK_FAINT, 0,
            arena_printf(arena, "where %s",
                         filter_excerpt(arena, effective_filter(arena, target, check))));
}

/* Beside the rows of a table; apart from those that a program reads. */
static void mention_limit(Errand *errand, const RowStream *stream)
{
    const int descriptor = errand->call->format == OUTPUT_TABLE ? STDOUT_FILENO : STDERR_FILENO;
    errand_flush(errand);
    Page page = output_page(errand->arena, descriptor);
    page_printf(&page, INK_FAINT, "the first %s of %s; --limit 0 gives all",
                text_grouped(errand->arena, stream->added),
                text_counted(errand->arena, stream->total, "row"));
    page_end_line(&page);
    output_write(&page, descriptor);
}

static void stream_rows(Errand *errand, const Check *check, FailedRows *rows)
{
    static const RowFormat *const formats[] = {[OUTPUT_TABLE] = &rows_as_table,
                                               [OUTPUT_JSON] = &rows_as_json,
                                               [OUTPUT_CSV] = &rows_as_csv};
    const RowFormat *format = formats[errand->call->format];
    const Given *given = &errand->call->options[OPTION_LIMIT];
    const int64_t limit = given->is_set ? (int64_t)given->number : USUAL_LIMIT;

    RowStream stream = {&errand->page, failed_rows_columns(rows), check,
                        .total = failed_rows_total(rows)};
    format->begin(&stream);
    for (const Value *row; (!limit || stream.added < limit) && (row = failed_rows_next(rows));) {
        format->add(&stream, row);
        if (errand->page.text.length >= FLUSH_BYTES && !errand_flush(errand))
            return;
    }
    format->end(&stream);
    if (limit && stream.added == limit && stream.total > limit && format != &rows_as_json)
        mention_limit(errand, &stream);
}

static ExitStatus list_rows(Errand *errand)
{
    Target *target = only_target(errand);
    if (!target)
        return EXIT_INVALID;
    const Check *check = target->checks.items;
    if (!rule_has_failed_rows(check->rule)) {
        diagnose_error(&errand->diagnostics, check->rule->rule->text,
                       "%s is about the rows together, so none of them is to blame; a "
                       "failedRowsQuery can say which to show",
                       check->rule->subject);
        return EXIT_INVALID;
    }
    FailedRows *rows = failed_rows_open(errand->arena, errand->job, target, check, &errand->run,
                                        &errand->diagnostics);
    if (!rows)
        return EXIT_ERRED;
    const size_t errors = errand->diagnostics.errors;
    if (errand->call->format == OUTPUT_TABLE)
        add_heading(errand, target, failed_rows_total(rows));
    stream_rows(errand, check, rows);
    failed_rows_close(rows);
    return errand->diagnostics.errors > errors ? EXIT_ERRED : EXIT_PASSED;
}

static ExitStatus run(const Invocation *call)
{
    if (call->options[OPTION_RULE].texts.count != 1)
        return usage_error(call, "rows needs one --rule: its number or its name");
    return errands_perform(call, &(ErrandWork){.perform = list_rows});
}

const Command rows_command = {
    .name = "rows",
    .usage = "[OPTION]... MONITOR --rule N|NAME",
    .summary = "show the rows that break a rule",
    .details = "Shows the rows behind a rule about missing, invalid, duplicate, orphan or failed "
               "rows, under the same filters as its count. A terminal gets the columns that fit; "
               "a pipe, CSV and JSON get them all.",
    .examples = EXAMPLES("rows orders.yaml --rule 3",
                         "rows orders.yaml --rule 3 --limit 0 --format csv > broken.csv"),
    .most_operands = 1,
    .own_format = OUTPUT_CSV,
    .run = run,
};
