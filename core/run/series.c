#include "core/run/series.h"

#include "core/base/map.h"
#include "core/base/text.h"
#include "core/scan/buckets.h"

#include <limits.h>

enum { MEMORY_SHARE = 4 }; /* the sets of rows get one part in so many of the limit */

/* The assessments whose windows are on the same date of the same table. */
typedef struct WindowGroup {
    const char *subject;
    LIST(Assessment *) members;
    LIST(Bucket) buckets;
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

static void fill(const Visit *visit, Arena *sets, const WindowGroup *group)
{
    if (group->members.count < 2)
        return;
    const Scan scan = visit_scan(visit, group->members.items[0]->target);
    FOR_EACH (bucket, &group->buckets)
        bucket->rows = row_set_new(sets, scan.layout);
    /* After a failure, each run meets it for itself and reports it. */
    if (buckets_fill(&scan, group->subject, group->buckets.items, group->buckets.count).message)
        return;
    for (size_t i = 0; i < group->members.count; i++)
        group->members.items[i]->within = group->buckets.items[i].rows;
}

size_t series_share_out(const Visit *visit, Arena *sets, Assessment *const *assessments,
                        size_t count)
{
    Arena *arena = visit->arena;
    LIST(WindowGroup) groups = {0};
    Map keys = {0};
    size_t taken = 0, bytes = 0;
    for (; taken < count && bytes <= visit_memory_limit(visit) / MEMORY_SHARE; taken++) {
        const Target *target = assessments[taken]->target;
        const DateWindow window = target->error ? (DateWindow){0} : window_of(target);
        const bool wants_set = window.subject && !(window.column && window.column->indexed);
        const Layout *layout = wants_set ? visit_scan(visit, target).layout : NULL;
        if (!layout)
            continue;
        bytes += layout->cells / CHAR_BIT;
        const char *key = memo_key(arena, target->from, window.subject);
        const size_t index = map_intern(arena, &keys, key, groups.count);
        if (index >= groups.count)
            LIST_PUSH(arena, &groups, (WindowGroup){.subject = window.subject});
        LIST_PUSH(arena, &groups.items[index].members, assessments[taken]);
        LIST_PUSH(arena, &groups.items[index].buckets, (Bucket){window.from, window.to, NULL});
    }
    FOR_EACH (group, &groups)
        fill(visit, sets, group);
    return taken;
}
