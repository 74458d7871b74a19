/* Rules that new rows keep coming, for a table that is being loaded now. */
#include "core/suggest/proposal.h"

#include "core/base/text.h"
#include "core/db/sql.h"
#include "core/suggest/words.h"
#include "core/suggest/writing.h"
#include "core/value/moment.h"

#include <math.h>

enum {
    MOST_CLOCKS = 3,
    CURRENT_DAYS = 7,  /* a table with nothing newer is not being loaded */
    STUDIED_DAYS = 15, /* today, and each weekday twice */
    WEEKEND_DAYS = 2,  /* which a table too young to show it may skip */
    STEADY_ROWS = 5,   /* a day; with fewer, a day with none is a matter of time */
    DAY_SECONDS = 86400,
};

/* How surely a column says when its row arrived; 0 if it does not. */
static int clock_rank(const Sketch *sketch)
{
    if (sketch->purpose != PURPOSE_TIME || sketch->looks_ahead ||
        2 * sketch->values.count < sketch->rows ||
        words_include(sketch->words, "birth birthday dob born hire due expiry expires required"))
        return 0;
    if (words_include(sketch->words, "dt ds pt partition bizdate") ||
        (sketch->is_day && words_include(sketch->words, "day date") &&
         sketch->values.count == sketch->rows && 10 * sketch->kinds.count <= sketch->rows))
        return 4;
    if (words_include(sketch->words, "created loaded inserted ingested received"))
        return 3;
    return words_include(sketch->words, "updated update modified last") ? 1 : 2;
}

typedef struct Clock {
    const Sketch *sketch; /* NULL if there is none */
    Figure age;
} Clock;

static bool is_current(const Clock *clock)
{
    return clock->sketch && clock->age.value <= CURRENT_DAYS * DAY_SECONDS;
}

/* The likeliest that is current, or else the likeliest. */
static Clock find_clock(Profile *profile)
{
    Clock best = {0};
    size_t asked = 0;
    for (int rank = 4; rank > 0; rank--) {
        FOR_EACH (sketch, &profile->sketches) {
            if (asked == MOST_CLOCKS || clock_rank(sketch) != rank)
                continue;
            asked++;
            const Suggestion rule = rule_of(profile->arena, "freshness", sketch->column->name);
            const Clock clock = {sketch, profile_ask(profile, &rule)};
            if (clock.age.is_known && (!best.sketch || (is_current(&clock) && !is_current(&best))))
                best = clock;
        }
    }
    return best;
}

static const char *compared_with_day(Arena *arena, const Sketch *clock, const char *relation,
                                     int days_ago)
{
    return arena_printf(arena, "%s %s '$[%s%s]'",
                        sql_name_as_typed(arena, text_as_literal(arena, clock->column->name)),
                        relation, clock->is_compact ? "yyyymmdd" : "yyyy-mm-dd",
                        days_ago ? arena_printf(arena, "%+d", -days_ago) : "");
}

static Suggestion rows_of_day(Arena *arena, const Sketch *clock, int days_ago)
{
    Suggestion rule = rule_of(arena, "row_count", NULL);
    rule_set(arena, &rule, "filter",
             clock->is_day
                 ? compared_with_day(arena, clock, "=", days_ago)
                 : arena_printf(arena, "%s AND %s", compared_with_day(arena, clock, ">=", days_ago),
                                compared_with_day(arena, clock, "<", days_ago - 1)));
    return rule;
}

/* How rows have come on the last days that are over. */
typedef struct Rhythm {
    bool is_known;
    int lag;         /* days since the last of them that has any, at least 1 */
    int days;        /* from that one back, as far as the table goes */
    int longest_gap; /* of days with none */
    int64_t fewest;  /* on any of them but the table's first, which may be a part */
} Rhythm;

static Rhythm study_rhythm(Profile *profile, const Sketch *clock)
{
    Arena *arena = profile->arena;
    const char *recent = compared_with_day(arena, clock, ">=", STUDIED_DAYS - 1);
    const Zone *zone = profile->job->scope.zone;
    const int64_t age = (wall_midnight(zone_to_wall(zone, profile->job->scope.trigger)) -
                         wall_midnight(zone_to_wall(zone, clock->oldest))) /
                        INSTANT_DAY;
    Rhythm rhythm = {.is_known = true, .fewest = INT64_MAX};
    for (int ago = 1, gap = 0; ago < STUDIED_DAYS && ago <= age; ago++) {
        const Suggestion rule = rows_of_day(arena, clock, ago);
        const Figure day = profile_ask_within(profile, &rule, recent);
        rhythm.is_known &= day.is_known;
        gap = day.rows ? 0 : gap + 1;
        if (!rhythm.lag && day.rows)
            rhythm.lag = ago;
        rhythm.longest_gap =
            rhythm.lag || ago + 1 == STUDIED_DAYS ? MAX(rhythm.longest_gap, gap) : 0;
        rhythm.days += rhythm.lag > 0;
        if (rhythm.lag && (ago < age || ago == rhythm.lag))
            rhythm.fewest = MIN(rhythm.fewest, day.rows);
    }
    if (rhythm.days < CURRENT_DAYS)
        rhythm.longest_gap = MAX(rhythm.longest_gap, WEEKEND_DAYS);
    return rhythm;
}

static void propose_partition(Profile *profile, const Sketch *clock, const Rhythm *rhythm)
{
    Arena *arena = profile->arena;
    Suggestion rule = rows_of_day(arena, clock, rhythm->lag);
    rule_set(arena, &rule, "name",
             rhythm->lag == 1
                 ? "Yesterday's rows have arrived"
                 : arena_printf(arena, "The rows of %d days ago have arrived", rhythm->lag));
    rule_set(arena, &rule, "onEmpty", "evaluate");
    propose(profile, rule, "> 0",
            "Each of the last %d days has at least %s. Without onEmpty, a day that is missing "
            "would be skipped, and not fail.",
            rhythm->days, text_counted(arena, rhythm->fewest, "row"));
}

static void propose_window(Profile *profile, const Sketch *clock, int days)
{
    Arena *arena = profile->arena;
    Suggestion rule = rule_of(arena, "row_count", NULL);
    rule_set(arena, &rule, "name", arena_printf(arena, "Rows have arrived within %d days", days));
    rule_set(arena, &rule, "filter", compared_with_day(arena, clock, ">=", days));
    rule_set(arena, &rule, "onEmpty", "evaluate");
    propose(profile, rule, "> 0",
            "The table is current, but not every day is sure to bring rows. Without onEmpty, "
            "having none would be skipped, and not fail.");
}

static void remark_on_age(Profile *profile, const Clock *clock)
{
    const Scope *scope = &profile->job->scope;
    Moment newest =
        moment_at(scope->trigger - (Instant)(clock->age.value * INSTANT_SECOND), scope->zone);
    newest.has_time = newest.has_zone = false;
    Buffer date = {0};
    moment_write(&date, &newest, ' ');
    remark(profile, "No rule is about freshness, as the newest %s is %s.",
           clock->sketch->column->name, buffer_finish(&date, profile->arena));
}

/* A dataset's own filter has chosen the period already. */
void advise_timeliness(Profile *profile)
{
    Arena *arena = profile->arena;
    const Clock clock = profile->target->parsed_filter ? (Clock){0} : find_clock(profile);
    if (!is_current(&clock)) {
        if (clock.sketch)
            remark_on_age(profile, &clock);
        return;
    }
    const Rhythm rhythm = study_rhythm(profile, clock.sketch);
    const bool is_daily = rhythm.is_known && !rhythm.longest_gap && rhythm.fewest >= STEADY_ROWS;
    const int pause = is_daily ? rhythm.lag : MAX(rhythm.longest_gap, WEEKEND_DAYS) + 1;
    const int days = (int)ceil(clock.age.value / DAY_SECONDS) + (is_daily ? pause + 1 : 2 * pause);
    if (is_daily)
        propose_partition(profile, clock.sketch, &rhythm);
    if (!is_daily && rhythm.is_known && clock_rank(clock.sketch) == 4)
        propose_window(profile, clock.sketch, days);
    else
        propose(profile, rule_of(arena, "freshness", clock.sketch->column->name),
                arena_printf(arena, "< %dd", days), "New rows come %s, and the newest is %s old.",
                is_daily ? "every day" : "from time to time",
                clock.age.value < DAY_SECONDS
                    ? "less than a day"
                    : text_counted(arena, (int64_t)clock.age.value / DAY_SECONDS, "day"));
}
