#include "core/run/series.h"

#include "core/base/map.h"
#include "core/base/text.h"
#include "core/scan/buckets.h"

#include <limits.h>

enum { MEMORY_SHARE = 8 }; /* the sets of rows get one part in so many of the limit */

/* The assessments whose windows are on the same date of the same table. */
typedef struct WindowGroup {
    const char *subject;
    LIST(Assessment *) members;
    LIST(DateWindow) windows; /* one for each member */
} WindowGroup;

static uint64_t length_of(const DateWindow *window)
{
    return window->to < window->from ? 0 : (uint64_t)window->to - (uint64_t)window->from;
}

static const DateWindow *shortest_window(const BoundFilter *filter)
{
    const DateWindow *shortest = NULL;
    for (size_t i = 0; filter && i < filter->windows.count; i++)
        if (!shortest || length_of(&filter->windows.items[i]) < length_of(shortest))
            shortest = &filter->windows.items[i];
    return shortest;
}

/* A window that holds the rows of all the target's checks. Its subject is NULL if there is none. */
static DateWindow window_of(const Target *target)
{
    if (shortest_window(target->filter))
        return *shortest_window(target->filter);
    DateWindow hull = {0};
    FOR_EACH (check, &target->checks) {
        const DateWindow *window = shortest_window(check->filter);
        if (!window || (hull.subject && !text_equal(hull.subject, window->subject)))
            return (DateWindow){0};
        hull = hull.subject ? hull : *window;
        hull.from = MIN(hull.from, window->from);
        hull.to = MAX(hull.to, window->to);
    }
    return hull;
}

/* Neighbours in time share a bucket if there is not room in `bytes` for a set of rows for each. */
static void fill(const Visit *visit, const WindowGroup *group, size_t bytes)
{
    const Scan scan = visit_scan(visit, group->members.items[0]->target);
    if (!scan.layout)
        return;
    const size_t members = group->members.count;
    const size_t count = MIN(members, bytes / (scan.layout->cells / CHAR_BIT + 1));
    if (members < 2 || !count)
        return;
    Bucket *buckets = ARENA_ARRAY(visit->arena, Bucket, count);
    for (size_t i = 0; i < members; i++) {
        const DateWindow *window = &group->windows.items[i];
        Bucket *bucket = &buckets[i * count / members];
        if (!bucket->rows)
            *bucket = (Bucket){window->from, window->to, row_set_new(visit->arena, scan.layout)};
        bucket->from = MIN(bucket->from, window->from);
        bucket->to = MAX(bucket->to, window->to);
    }
    /* After a failure, each run meets it for itself and reports it. */
    if (buckets_fill(&scan, group->subject, buckets, count).message)
        return;
    for (size_t i = 0; i < members; i++)
        group->members.items[i]->within = buckets[i * count / members].rows;
}

void series_share_out(const Visit *visit, Assessment *const *assessments, size_t count)
{
    Arena *arena = visit->arena;
    LIST(WindowGroup) all = {0};
    Map keys = {0};
    for (size_t i = 0; i < count; i++) {
        const Target *target = assessments[i]->target;
        const DateWindow window = target->error ? (DateWindow){0} : window_of(target);
        if (!window.subject || (window.column && window.column->indexed))
            continue;
        const char *key = memo_key(arena, target->from, window.subject);
        const size_t index = map_intern(arena, &keys, key, all.count);
        if (index == all.count)
            LIST_PUSH(arena, &all, (WindowGroup){.subject = window.subject});
        LIST_PUSH(arena, &all.items[index].members, assessments[i]);
        LIST_PUSH(arena, &all.items[index].windows, window);
    }
    FOR_EACH (group, &all)
        fill(visit, group, visit_memory_limit(visit) / MEMORY_SHARE / all.count);
}
