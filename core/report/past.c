#include "core/report/past.h"

#include "core/base/display.h"
#include "core/report/figure.h"
#include "core/report/results.h"
#include "core/report/sparkline.h"
#include "core/value/calendar.h"

#include <math.h>

enum { GAP = 2, NUMBER_END = 4, VALUE_WIDTH = 11, DATE_WIDTH = 10, LONGEST_NAME = 60 };

static void add_heading(Page *page, const Subject *subject)
{
    page_add_wrapped(page, INK_STRONG, subject_name(subject), page->width);
    page_skip(page, GAP);
    if (!text_equal(subject->path, subject_name(subject)))
        page_add(page, INK_FAINT, subject->path);
    page_end_line(page);
}

static void add_table(Page *page, const Target *target)
{
    page_end_line(page);
    page_add(page, INK_STRONG, target->name);
    if (target->parsed_filter) {
        page_skip(page, GAP);
        const char *filter = filter_phrase(target->parsed_filter)->text;
        page_add_wrapped(page, INK_FAINT,
                         arena_printf(page->arena, "where %s", filter_excerpt(page->arena, filter)),
                         page->width);
    }
    page_end_line(page);
}

static void add_rule(Page *page, const Check *check, size_t width)
{
    page_add_right(page, INK_FAINT, arena_printf(page->arena, "%zu", check->rule->number),
                   NUMBER_END);
    page_skip(page, GAP);
    const size_t end = page->column + width + GAP;
    page_add(page, INK_PLAIN, one_line(page->arena, check->rule->name, width));
    page_move_to(page, end);
}

static size_t name_width(const Page *page, const Job *job, size_t taken)
{
    size_t widest = 0;
    FOR_EACH (target, &job->targets)
        FOR_EACH (check, &target->checks)
            widest = MAX(widest, display_width(check->rule->name));
    const size_t room = page->width - MIN(page->width, NUMBER_END + 2 * GAP + taken);
    return MIN(widest, MIN(MAX(room, DATE_WIDTH), LONGEST_NAME));
}

static void add_sparkline(Page *page, const double *values, size_t count, size_t width)
{
    Buffer line = {0};
    sparkline_add(&line, values, count, width);
    page_add(page, INK_PLAIN, buffer_finish(&line, page->arena));
}

static void add_standing(Page *page, const Standing *standing, const Zone *zone)
{
    enum { SCORES_SHOWN = 20 };
    const size_t count = standing->runs.count;
    if (count == 0)
        return;
    const RunRecord *last = &standing->runs.items[count - 1];
    page_add(page, INK_FAINT, last->backfilled ? "backfilled to " : "last run ");
    page_add(page, INK_PLAIN, figure_instant(page->arena, last->trigger, zone));
    page_skip(page, GAP);
    report_status(page, standing->status);
    if (!isnan(last->score))
        page_printf(page, INK_STRONG, "  score %s",
                    figure_text(page->arena, number_real(last->score), UNIT_PERCENT));
    page_skip(page, GAP);
    add_sparkline(page, standing->scores, count, MIN(count, SCORES_SHOWN));
    page_end_line(page);
}

static void add_summary(Page *page, const Timeline *timeline, const Zone *zone, size_t trend_width)
{
    Arena *arena = page->arena;
    const size_t count = timeline->entries.count;
    if (count == 0) {
        page_add(page, INK_FAINT, "no results");
        return;
    }
    const TimelineEntry *last = &timeline->entries.items[count - 1];
    add_sparkline(page, timeline_measurements(arena, timeline), count, trend_width);
    page_add_right(page, INK_PLAIN, figure_of_result(arena, &last->result),
                   page->column + VALUE_WIDTH);
    page_skip(page, 1);
    page_add(page, status_ink(last->result.status), status_mark(last->result.status));
    page_printf(page, INK_FAINT, " %.*s", DATE_WIDTH, instant_text(arena, last->trigger, zone));
}

const char *timeline_time(Arena *arena, const TimelineEntry *entry, const Zone *zone)
{
    return figure_instant(arena, floor_divide(entry->trigger, INSTANT_MINUTE) * INSTANT_MINUTE,
                          zone);
}

const char *timeline_remark(Arena *arena, const TimelineEntry *entry)
{
    const Result *result = &entry->result;
    return result->has_band || result->notes.count == 0 ? arena_strdup(arena, result->threshold)
                                                        : text_join(arena, &result->notes, "; ");
}

static void add_entry(Page *page, const TimelineEntry *entry, const Zone *zone)
{
    enum { STATUS_WIDTH = 7 };
    const Result *result = &entry->result;
    page_skip(page, GAP);
    page_add(page, INK_PLAIN, timeline_time(page->arena, entry, zone));
    page_skip(page, GAP);
    const size_t value_end = page->column + STATUS_WIDTH + VALUE_WIDTH;
    report_status(page, result->status);
    page_add_right(page, INK_PLAIN, figure_of_result(page->arena, result), value_end);
    page_skip(page, GAP);
    page_add_wrapped(page, INK_FAINT, timeline_remark(page->arena, entry), page->width);
    page_end_line(page);
}

void report_history(Page *page, const Subject *subject, const Standing *standing,
                    const Timelines *timelines)
{
    enum { ENDING = VALUE_WIDTH + 3 + DATE_WIDTH, SHORTEST_TREND = 16, LONGEST_TREND = 60 };
    const Zone *zone = subject->job->scope.zone;
    const size_t names = name_width(page, subject->job, SHORTEST_TREND + ENDING);
    const size_t room = page->width - MIN(page->width, NUMBER_END + 2 * GAP + names + ENDING);
    size_t longest = 0;
    FOR_EACH (timeline, timelines)
        longest = MAX(longest, timeline->entries.count);

    add_heading(page, subject);
    add_standing(page, standing, zone);
    FOR_EACH (timeline, timelines) {
        if (timeline == timelines->items || timeline->target != timeline[-1].target)
            add_table(page, timeline->target);
        add_rule(page, timeline->check, names);
        add_summary(page, timeline, zone, MIN(longest, MIN(room, LONGEST_TREND)));
        page_end_line(page);
    }
    page_end_line(page);
    if (longest == 0)
        page_add_paragraph(page, INK_PLAIN, 0,
                           "Nothing has been recorded for these rules, database and variables. "
                           "\"dqmon run\" records results, and \"dqmon backfill\" past ones.");
    else if (timelines->count > 1)
        page_add_paragraph(page, INK_FAINT, 0, "Add --rule N to list one rule's results.");
    else
        FOR_EACH (entry, &timelines->items->entries)
            add_entry(page, entry, zone);
}

static json_t *json_of_time(Arena *arena, Instant instant, const Zone *zone)
{
    return json_string(instant_text(arena, instant, zone));
}

static json_t *json_of_entry(Arena *arena, const TimelineEntry *entry, const Zone *zone)
{
    json_t *item = json_pack("{s:o}", "triggerTime", json_of_time(arena, entry->trigger, zone));
    json_set_verdict(item, &entry->result);
    return item;
}

void json_set_history(Arena *arena, json_t *report, const Zone *zone, const Standing *standing,
                      const Timelines *timelines)
{
    json_t *runs = json_array(), *rules = json_array();
    FOR_EACH (run, &standing->runs)
        json_array_append_new(runs, json_pack("{s:o, s:s, s:o, s:b}", "triggerTime",
                                              json_of_time(arena, run->trigger, zone), "status",
                                              status_name(run_record_status(run)), "score",
                                              json_of_number(number_real(run->score)), "backfilled",
                                              run->backfilled));
    FOR_EACH (timeline, timelines) {
        json_t *rule = json_of_check(timeline->target, timeline->check), *results = json_array();
        FOR_EACH (entry, &timeline->entries)
            json_array_append_new(results, json_of_entry(arena, entry, zone));
        json_object_set_new(rule, "results", results);
        json_array_append_new(rules, rule);
    }
    json_object_set_new(report, "runs", runs);
    json_object_set_new(report, "rules", rules);
}

static Strings tally_notes(Arena *arena, const BackfillTally *tally)
{
    Strings notes = {0};
    if (tally->error)
        LIST_PUSH(arena, &notes, tally->error);
    if (tally->looks_ahead)
        LIST_PUSH(arena, &notes,
                  "its filters set no latest date, so past results include rows that came later");
    return notes;
}

static void add_tally(Page *page, const BackfillTally *tally)
{
    if (tally->left_out)
        page_add(page, INK_YELLOW, "left out");
    else
        page_add_wrapped(page, INK_PLAIN, status_tally(page->arena, tally->statuses), page->width);
    page_end_line(page);
    const Strings notes = tally_notes(page->arena, tally);
    FOR_EACH (note, &notes)
        page_add_paragraph(page, INK_YELLOW, NUMBER_END + GAP, *note);
}

void report_backfill(Page *page, const Subject *subject, const Backfill *backfill)
{
    enum { TALLY_WIDTH = 32 };
    Arena *arena = page->arena;
    const Zone *zone = backfill->job->scope.zone;
    const size_t names = name_width(page, backfill->job, TALLY_WIDTH);
    int64_t recorded = 0, left_out = 0;
    add_heading(page, subject);
    FOR_EACH (tally, &backfill->tallies) {
        if (tally == backfill->tallies.items || tally->target != tally[-1].target)
            add_table(page, tally->target);
        add_rule(page, tally->check, names);
        add_tally(page, tally);
        recorded += (int64_t)tally->recorded;
        left_out += tally->left_out;
    }
    page_end_line(page);
    const Instant *times = backfill->times.items;
    page_add_paragraph(page, INK_STRONG, 0,
                       backfill->runs == 0
                           ? "Nothing was recorded."
                           : arena_printf(arena, "Recorded %s of %s, %s to %s.",
                                          text_counted(arena, recorded, "result"),
                                          text_counted(arena, (int64_t)backfill->runs, "run"),
                                          figure_instant(arena, times[0], zone),
                                          figure_instant(arena, times[backfill->runs - 1], zone)));
    if (left_out)
        page_add_paragraph(
            page, INK_PLAIN, 0,
            arena_printf(arena,
                         "Left out %s whose past is unknown. A backfill needs a "
                         "filter that depends on the trigger time, such as "
                         "dt = '$[yyyymmdd]', and no filter applies to schema or table_size.",
                         text_counted(arena, left_out, "rule")));
}

static void json_set_tally(Arena *arena, json_t *rule, const BackfillTally *tally)
{
    const Strings notes = tally_notes(arena, tally);
    json_t *statuses = json_object();
    for (Status status = STATUS_ERROR; status <= STATUS_SKIP; status++)
        json_object_set_new(statuses, status_name(status),
                            json_integer((json_int_t)tally->statuses[status]));
    json_object_set_new(rule, "recorded", json_integer((json_int_t)tally->recorded));
    json_object_set_new(rule, "statuses", statuses);
    json_object_set_new(rule, "notes", json_of_texts(&notes));
}

void json_set_backfill(Arena *arena, json_t *report, const Backfill *backfill)
{
    const Zone *zone = backfill->job->scope.zone;
    const Instants *times = &backfill->times;
    json_t *rules = json_array(), *left_out = json_array();
    FOR_EACH (tally, &backfill->tallies) {
        json_t *rule = json_of_check(tally->target, tally->check);
        if (!tally->left_out)
            json_set_tally(arena, rule, tally);
        json_array_append_new(tally->left_out ? left_out : rules, rule);
    }
    json_object_set_new(report, "from", json_of_time(arena, times->items[0], zone));
    json_object_set_new(report, "to", json_of_time(arena, times->items[times->count - 1], zone));
    json_object_set_new(report, "runs", json_integer((json_int_t)backfill->runs));
    json_object_set_new(report, "rules", rules);
    json_object_set_new(report, "leftOut", left_out);
}
