#include "core/refresh/guards.h"

#include "core/base/text.h"

/* A source goes on growing while the user thinks, and further rows harm nothing that is stored. */
enum { SPARE_INSERTIONS = 1000 };

static void object(Work *work, Guard guard, const char *message)
{
    LIST_PUSH(work->arena, &work->refresh->objections,
              (Objection){guard, message, work->options->is_forced});
}

static bool reads_again(const Work *work)
{
    return work->job->extract->query && work->job->extract->pre_clean;
}

void guards_before_applying(Work *work)
{
    Arena *arena = work->arena;
    const RefreshFigures *figures = &work->refresh->figures;
    if (2 * figures->after < figures->before)
        object(work, GUARD_HALF,
               arena_printf(arena, "the table would lose over half its rows, going from %s to %s",
                            text_grouped(arena, figures->before),
                            text_grouped(arena, figures->after)));
    if (!reads_again(work) || !work->table)
        return;
    if (figures->cleaned && !figures->read)
        object(work, GUARD_NOTHING_READ,
               arena_printf(arena,
                            "preClean deletes %s but the query reads none; is the source late?",
                            text_counted(arena, figures->cleaned, "row")));
    const Strings unread = work_unread_columns(work, true);
    if (unread.count)
        object(work, GUARD_COLUMN,
               arena_printf(arena,
                            unread.count == 1
                                ? "the query lacks the column %s, which has no default, so cleaned "
                                  "rows would return without their values in it"
                                : "the query lacks the columns %s, which have no default, so "
                                  "cleaned rows would return without their values in them",
                            text_join(arena, &unread, ", ")));
}

bool guards_need_outcome(const Work *work)
{
    return reads_again(work) && !work->has_key && work->staged;
}

/* The rows that stayed match neither filter, so those that match now are new. Trying the filters in
 * the table itself takes its types, defaults and generated columns into account. */
bool guards_after_applying(Work *work)
{
    if (!guards_need_outcome(work))
        return true;
    const char *also = work->expire ? arena_printf(work->arena, " OR (%s)", work->expire->sql) : "";
    int64_t inside;
    if (!work_count(work, &inside, "SELECT count(*) FROM %s WHERE (%s)%s", work_from(work),
                    work->pre_clean->sql, also))
        return false;
    if (inside < work->staged)
        object(work, GUARD_DOUBLING,
               arena_printf(work->arena,
                            "preClean does not match %s of the %s read, which would double on "
                            "every refresh; widen it, or give a key",
                            text_grouped(work->arena, work->staged - inside),
                            text_counted(work->arena, work->staged, "row")));
    return true;
}

static bool exceeds(int64_t figure, int64_t confirmed)
{
    return figure > confirmed + confirmed / 10;
}

static unsigned guards_of(const Refresh *refresh)
{
    unsigned guards = 0;
    FOR_EACH (objection, &refresh->objections)
        guards |= 1U << objection->guard;
    return guards;
}

bool refresh_outgrows(const Refresh *refresh, const Refresh *confirmed)
{
    const RefreshFigures *now = &refresh->figures, *then = &confirmed->figures;
    return exceeds(now->deleted, then->deleted) || exceeds(now->lost, then->lost) ||
           exceeds(now->expired, then->expired) || exceeds(now->duplicates, then->duplicates) ||
           exceeds(now->updated, then->updated) ||
           exceeds(now->inserted, then->inserted + SPARE_INSERTIONS) ||
           (guards_of(refresh) & ~guards_of(confirmed)) ||
           refresh->creates_table > confirmed->creates_table;
}
