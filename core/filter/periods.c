/* Tests of a value against dates, as periods: one function call for both ends, the keys of an index
 * that can hold a match, and the windows that the top-level terms demand. */
#include "core/filter/bind_parts.h"

#include "core/base/text.h"
#include "core/db/sql.h"
#include "core/value/instant_keys.h"

#include <inttypes.h>
#include <string.h>

void put_instant(Binder *binder, Instant instant)
{
    const WallTime wall = zone_to_wall(binder->filter->zone, instant);
    buffer_printf(&binder->out, "%" PRId64, instant);
    if (!wall_is_in_range(wall))
        return;
    put(binder, " /* ");
    moment_write(&binder->out, &(Moment){.wall = wall, .has_time = wall != wall_midnight(wall)},
                 ' ');
    put(binder, " */");
}

static PeriodTest compared_period(const Node *subject, Comparator comparator, Instant instant)
{
    const Instant gap = comparator & COMPARE_EQUAL ? 0 : 1;
    return (PeriodTest){
        .subject = subject,
        .from = comparator & COMPARE_LESS ? INT64_MIN : instant + gap,
        .to = comparator & COMPARE_GREATER ? INT64_MAX : instant - gap,
    };
}

bool test_period(Binder *binder, const Test *test, PeriodTest *period)
{
    if (test->mode != MODE_DATE || test->negated || test->comparator == COMPARE_UNEQUAL ||
        traits_of(binder, test->subject).sort == SORT_DATE)
        return false;
    for (size_t i = 0; i < test->count; i++)
        if (traits_of(binder, test->operands[i]).sort != SORT_DATE)
            return false;
    const Instant first = traits_of(binder, test->operands[0]).instant;
    *period = compared_period(test->subject, test->comparator, first);
    period->list = test->kind == NODE_IN && test->count > 1 ? test : NULL;
    for (size_t i = 1; i < test->count; i++) {
        const Instant next = traits_of(binder, test->operands[i]).instant;
        period->from = period->list ? MIN(period->from, next) : first;
        period->to = period->list ? MAX(period->to, next) : next;
    }
    return true;
}

/* A term as one test, if it is one that reads dates. */
static bool date_test_of(Binder *binder, const Node *term, Test *test)
{
    if (term->kind == NODE_COMPARE) {
        *test = pair_test(binder, &term->pieces.items[0].node, term->comparator,
                          &term->pieces.items[1].node);
        test->whole = term;
        return test->mode == MODE_DATE;
    }
    if ((term->kind != NODE_BETWEEN && term->kind != NODE_IN) || term->pieces.count < 2)
        return false;
    Nodes dates = {0};
    for (size_t i = 1; i < term->pieces.count; i++) {
        if (pair_mode(binder, node_operand(term, 0), COMPARE_EQUAL, node_operand(term, i)) !=
            MODE_DATE)
            return false;
        LIST_PUSH(binder->arena, &dates, node_operand(term, i));
    }
    *test = (Test){term->kind,  MODE_DATE,   COMPARE_EQUAL, term->negated, node_operand(term, 0),
                   dates.items, dates.count, term};
    return true;
}

static const char *key_literal(Arena *arena, const Value *key)
{
    Buffer literal = {0};
    sql_add_value(&literal, key);
    return buffer_finish(&literal, arena);
}

/* None if the order of the subject's values is not known. */
static KeyRanges period_keys(Binder *binder, const PeriodTest *period)
{
    KeyRanges keys = {0};
    const Traits subject = traits_of(binder, period->subject);
    if (!subject.collation || period->from > period->to)
        return keys;
    const KeyStorage storage = subject.affinity == AFFINITY_NONE   ? KEYS_AS_GIVEN
                               : subject.affinity == AFFINITY_TEXT ? KEYS_TEXT
                                                                   : KEYS_NUMERIC;
    const KeyIntervals intervals =
        instant_keys(binder->arena, period->from, period->to, binder->filter->zone, storage);
    FOR_EACH (interval, &intervals)
        LIST_PUSH(binder->arena, &keys,
                  (KeyRange){key_literal(binder->arena, &interval->low),
                             key_literal(binder->arena, &interval->high)});
    return keys;
}

bool wants_guard(const Binder *binder, const Traits *subject, Enclosure enclosure)
{
    return enclosure.only_truth && subject->column &&
           (subject->column->indexed || subject->table->kind == TABLE_VIEW) &&
           (binder->guards_own_table || subject->block != binder->filter->own_block);
}

/* Whether a column of a view is just an indexed column of a table, and so has the affinity that its
 * type says. Only SQLite's plan tells, and any step in it but a plain loop counts as no. */
static bool is_indexed_through_view(Binder *binder, const Traits *subject)
{
    enum { DETAIL = 3 };
    if (!*subject->column->type || text_same_name(subject->column->type, "ANY"))
        return false;
    const char *name = sql_name(binder->arena, subject->column->name);
    sqlite3_stmt *plan = connection_prepare(
        binder->place->connection,
        arena_printf(binder->arena,
                     "EXPLAIN QUERY PLAN SELECT %s FROM %s WHERE %s > ?1 AND %s < ?2", name,
                     subject->table->sql, name, name));
    bool is_plain = true, has_range = false;
    while (plan && sqlite3_step(plan) == SQLITE_ROW) {
        const char *step = (const char *)sqlite3_column_text(plan, DETAIL);
        is_plain &= text_starts_with(step, "SEARCH ") || text_starts_with(step, "SCAN ");
        has_range |= strstr(step, ">? AND ") != NULL;
    }
    sqlite3_finalize(plan);
    return is_plain && has_range;
}

/* The keys to which a guard should confine the subject here; none if there should be no guard. */
static KeyRanges guard_keys(Binder *binder, const PeriodTest *period, Enclosure enclosure)
{
    const Traits subject = traits_of(binder, period->subject);
    if (!wants_guard(binder, &subject, enclosure) || binder->guards++ >= MOST_GUARDS ||
        (!is_stored_column(&subject) && !is_indexed_through_view(binder, &subject)))
        return (KeyRanges){0};
    return period_keys(binder, period);
}

static void render_keys(Binder *binder, const Node *subject, const KeyRanges *keys,
                        Enclosure enclosure)
{
    const char *column = render_text(binder, subject, (Enclosure){PRECEDENCE_ORDER, false});
    group_open(binder, PRECEDENCE_OR, enclosure);
    FOR_EACH (key, keys)
        buffer_printf(&binder->out, "%s%s >= %s AND %s < %s", key == keys->items ? "" : " OR ",
                      column, key->low, column, key->high);
    group_close(binder, PRECEDENCE_OR, enclosure);
}

/* An end one microsecond off a whole second came from < or >, and reads better so. */
static void write_one_end(Binder *binder, const PeriodTest *period, Enclosure enclosure)
{
    const bool is_from = period->to == INT64_MAX;
    Comparator comparator = period->from == period->to ? COMPARE_EQUAL
                            : is_from                  ? COMPARE_AT_LEAST
                                                       : COMPARE_AT_MOST;
    Instant end = is_from ? period->from : period->to;
    const Instant outside = is_from ? end - 1 : end + 1;
    if (comparator != COMPARE_EQUAL && outside % INSTANT_SECOND == 0) {
        comparator = is_from ? COMPARE_GREATER : COMPARE_LESS;
        end = outside;
    }
    group_open(binder, comparator_precedence(comparator), enclosure);
    render_read(binder, period->subject, MODE_DATE, PRECEDENCE_ANY);
    put(binder, comparator_text(comparator));
    const bool is_hidden = constant_open(binder);
    put_instant(binder, end);
    put(binder, is_hidden ? ")" : "");
    group_close(binder, comparator_precedence(comparator), enclosure);
}

static void write_period(Binder *binder, const PeriodTest *period, Enclosure enclosure)
{
    if (period->list) {
        write_test(binder, period->list, MODE_DATE, enclosure);
        return;
    }
    if (period->from == INT64_MIN || period->to == INT64_MAX || period->from == period->to) {
        write_one_end(binder, period, enclosure);
        return;
    }
    put(binder, "dq_within(");
    render(binder, period->subject, (Enclosure){0});
    put(binder, ", ");
    put_instant(binder, period->from);
    put(binder, ", ");
    put_instant(binder, period->to);
    put(binder, ")");
}

/* The guard comes last: if SQLite finds no use for it, it is tried on the matches alone. */
void render_period(Binder *binder, const PeriodTest *period, Enclosure enclosure)
{
    const KeyRanges keys = guard_keys(binder, period, enclosure);
    Chain chain = {.precedence = PRECEDENCE_AND, .count = keys.count ? 2 : 1, .around = enclosure};
    write_period(binder, period, chain_next(binder, &chain));
    if (keys.count)
        render_keys(binder, period->subject, &keys, chain_next(binder, &chain));
    chain_end(binder, &chain);
}

/* A term, or the period that all the terms about one subject leave. */
typedef struct Conjunct {
    const Node *term;
    PeriodTest period;
    const char *subject; /* its SQL; NULL unless this is a period */
} Conjunct;

typedef LIST(Conjunct) Conjuncts;

static Conjuncts merge_periods(Binder *binder, const Nodes *terms, bool takes_lists)
{
    Conjuncts conjuncts = {0};
    Map subjects = {0};
    FOR_EACH (term, terms) {
        Conjunct conjunct = {.term = *term};
        Test *test = ARENA_NEW(binder->arena, Test);
        if (date_test_of(binder, *term, test) && test_period(binder, test, &conjunct.period) &&
            !(test->subject->contents & (HOLDS_SUBQUERY | HOLDS_CHANCE)) &&
            (takes_lists || !conjunct.period.list)) {
            note_readings(binder, test);
            conjunct.subject = render_text(binder, test->subject, (Enclosure){0});
        }
        const size_t index = conjunct.subject ? map_intern(binder->arena, &subjects,
                                                           conjunct.subject, conjuncts.count)
                                              : conjuncts.count;
        if (!conjuncts.items || index == conjuncts.count) {
            LIST_PUSH(binder->arena, &conjuncts, conjunct);
        } else {
            PeriodTest *earlier = &conjuncts.items[index].period;
            earlier->from = MAX(earlier->from, conjunct.period.from);
            earlier->to = MIN(earlier->to, conjunct.period.to);
        }
    }
    return conjuncts;
}

void render_conjunction(Binder *binder, const Nodes *terms, Enclosure enclosure)
{
    const Conjuncts conjuncts = merge_periods(binder, terms, false);
    Chain chain = {.precedence = PRECEDENCE_AND, .count = conjuncts.count, .around = enclosure};
    FOR_EACH (conjunct, &conjuncts) {
        const Enclosure inner = chain_next(binder, &chain);
        if (conjunct->subject)
            render_period(binder, &conjunct->period, inner);
        else
            render(binder, conjunct->term, inner);
    }
    chain_end(binder, &chain);
}

const char *period_subject(Binder *binder, const Node *term)
{
    const Conjuncts conjuncts = merge_periods(binder, &(Nodes){&term, 1, 1}, false);
    return conjuncts.count ? conjuncts.items[0].subject : NULL;
}

void add_windows(Binder *binder, const Nodes *terms)
{
    const Conjuncts conjuncts = merge_periods(binder, terms, true);
    FOR_EACH (conjunct, &conjuncts) {
        const PeriodTest *period = &conjunct->period;
        if (!conjunct->subject || !(period->subject->contents & HOLDS_COLUMN))
            continue;
        const Traits subject = traits_of(binder, period->subject);
        const DateWindow window = {
            .subject = conjunct->subject,
            .column = subject.column,
            .zone = binder->filter->zone,
            .from = period->from,
            .to = period->to,
            .keys = is_stored_column(&subject) ? period_keys(binder, period) : (KeyRanges){0},
        };
        LIST_PUSH(binder->arena, &binder->bound->windows, window);
    }
}
