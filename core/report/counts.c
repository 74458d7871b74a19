#include "core/report/counts.h"

#include "core/base/display.h"
#include "core/report/figure.h"
#include "core/report/sheet.h"

#include <string.h>

enum { GAP = 2 };

/* A piece of SQL that a rule runs, named by the key that it came from. */
typedef struct RuleStatement {
    const char *key, *sql;
} RuleStatement;

typedef LIST(RuleStatement) RuleStatements;

static RuleStatements rule_statements(Arena *arena, const Target *target, const Check *check)
{
    const char *keys[] = {"condition", "query", "expression", "failedRowsQuery"};
    const BoundFilter *filters[] = {check->condition, check->query, check->expression,
                                    check->failed_rows_query};
    RuleStatements statements = {0};
    if (check->filter)
        LIST_PUSH(arena, &statements,
                  (RuleStatement){"filter", target_rows_sql(arena, target, check)});
    for (size_t i = 0; i < COUNT_OF(filters); i++)
        if (filters[i])
            LIST_PUSH(arena, &statements, (RuleStatement){keys[i], filters[i]->sql});
    return statements;
}

static void add_count(Page *page, int64_t count, size_t end)
{
    page_add_right(page, count ? INK_PLAIN : INK_YELLOW, text_grouped(page->arena, count), end);
    page_skip(page, GAP);
}

static void add_notes(Page *page, const Preview *preview, size_t indent)
{
    for (size_t i = 0; i < preview->notes.count; i++)
        page_add_paragraph(page, INK_PLAIN, indent, preview->notes.items[i]);
}

static void add_terms(Page *page, const Preview *preview, size_t count_end)
{
    bool has_emptied = false;
    for (size_t i = 0; i < preview->terms.count; i++) {
        const TermCount *term = &preview->terms.items[i];
        add_count(page, term->matched, count_end);
        page_add_paragraph(page, INK_PLAIN, 0,
                           arena_printf(page->arena, "%s%s", i ? "AND " : "",
                                        filter_excerpt(page->arena, term->text)));
        if (!term->matched && !has_emptied && preview->total)
            page_add_paragraph(page, INK_YELLOW, count_end + GAP, "this term leaves no rows");
        has_emptied |= !term->matched;
    }
    add_notes(page, preview, GAP);
}

/* Its lines are neither wrapped nor joined, so that it can be copied. */
static void add_sql(Page *page, size_t indent, const char *key, const char *sql)
{
    page_move_to(page, indent);
    page_printf(page, INK_FAINT, "%s: ", key);
    for (char *rest = arena_strdup(page->arena, sql); rest; page_end_line(page))
        page_add(page, INK_PLAIN, strsep(&rest, "\n"));
}

static void add_rule(Page *page, const TableCounts *counts, size_t index, size_t count_end,
                     bool shows_sql)
{
    Arena *arena = page->arena;
    const Check *check = &counts->target->checks.items[index];
    const BoundRule *rule = check->rule;
    const Preview *preview = counts->rules.items[index];
    const size_t indent = count_end + GAP;
    if (preview->error)
        page_add_right(page, status_ink(STATUS_ERROR), status_mark(STATUS_ERROR), count_end);
    else
        add_count(page, preview->matched, count_end);
    page_move_to(page, indent);
    page_printf(page, INK_FAINT, "rule %zu: ", rule->number);
    page_add_paragraph(page, INK_PLAIN, 0, filter_excerpt(arena, rule->name));
    if (rule->filter)
        page_add_paragraph(
            page, INK_FAINT, indent,
            arena_printf(arena, "where %s", filter_excerpt(arena, filter_text(rule->filter))));
    if (preview->error) {
        page_add_paragraph(page, INK_PLAIN, indent, preview->error);
        return;
    }
    if (!preview->matched && check->is_filtered && rule->on_empty != ON_EMPTY_EVALUATE)
        page_add_paragraph(page, INK_YELLOW, indent, "will be skipped");
    if (rule->filter)
        add_notes(page, preview, indent);
    RuleStatements statements =
        shows_sql ? rule_statements(arena, counts->target, check) : (RuleStatements){0};
    FOR_EACH (statement, &statements)
        add_sql(page, indent, statement->key, statement->sql);
}

void report_counts(Page *page, const TableCounts *counts, bool shows_sql)
{
    Arena *arena = page->arena;
    const Target *target = counts->target;
    const Preview *dataset = counts->dataset;
    if (dataset->error) {
        report_target(page, target, NULL);
        page_add_paragraph(page, status_ink(STATUS_ERROR), GAP, dataset->error);
        return;
    }
    page_end_line(page);
    page_add(page, INK_STRONG, target->name);
    page_printf(page, INK_PLAIN, "  %s",
                target->parsed_filter ? figure_matched(arena, dataset->matched, dataset->total)
                                      : text_counted(arena, dataset->total, "row"));
    page_end_line(page);

    const size_t count_end = GAP + display_width(text_grouped(arena, dataset->total));
    add_terms(page, dataset, count_end);
    if (shows_sql)
        add_sql(page, GAP, "SQL", target_rows_sql(arena, target, NULL));
    if (counts->rules.count)
        page_end_line(page);
    for (size_t i = 0; i < counts->rules.count; i++)
        add_rule(page, counts, i, count_end, shows_sql);
    if (dataset->sample && dataset->sample->rows.count) {
        page_end_line(page);
        report_sample(page, dataset->sample, NULL, GAP);
    }
}

static json_t *count_of(const Preview *preview, int64_t count)
{
    return preview->error ? json_null() : json_integer(count);
}

static void set_remarks(json_t *item, const Preview *preview)
{
    json_object_set_new(item, "notes", json_of_texts(&preview->notes));
    json_object_set_new(item, "error", json_of_text(preview->error));
}

static json_t *json_of_rule(Arena *arena, const TableCounts *counts, size_t index, bool shows_sql)
{
    const Check *check = &counts->target->checks.items[index];
    const Preview *preview = counts->rules.items[index];
    json_t *item = json_pack("{s:I, s:o, s:o, s:o}", "rule", (json_int_t)check->rule->number,
                             "name", json_of_text(check->rule->name), "filter",
                             json_of_text(effective_filter(arena, counts->target, check)),
                             "matched", count_of(preview, preview->matched));
    set_remarks(item, preview);
    if (shows_sql && !preview->error) {
        json_t *sql = json_object();
        RuleStatements statements = rule_statements(arena, counts->target, check);
        FOR_EACH (statement, &statements)
            json_object_set_new(sql, statement->key, json_of_text(statement->sql));
        json_object_set_new(item, "sql", sql);
    }
    return item;
}

json_t *json_of_counts(Arena *arena, const TableCounts *counts, bool shows_sql)
{
    const Target *target = counts->target;
    const Preview *dataset = counts->dataset;
    json_t *terms = json_array(), *rules = json_array();
    for (size_t i = 0; !dataset->error && i < dataset->terms.count; i++)
        json_array_append_new(
            terms, json_pack("{s:o, s:I}", "text", json_of_text(dataset->terms.items[i].text),
                             "matched", (json_int_t)dataset->terms.items[i].matched));
    for (size_t i = 0; i < counts->rules.count; i++)
        json_array_append_new(rules, json_of_rule(arena, counts, i, shows_sql));

    const char *filter = target->parsed_filter ? filter_text(target->parsed_filter) : NULL;
    json_t *table = json_object();
    json_object_set_new(table, "table", json_of_text(target->name));
    json_object_set_new(table, "total", count_of(dataset, dataset->total));
    json_object_set_new(table, "matched", count_of(dataset, dataset->matched));
    json_object_set_new(table, "filter", json_of_text(filter));
    json_object_set_new(table, "terms", terms);
    json_object_set_new(table, "rules", rules);
    set_remarks(table, dataset);
    if (shows_sql && !dataset->error)
        json_object_set_new(table, "sql", json_of_text(target_rows_sql(arena, target, NULL)));
    return table;
}
