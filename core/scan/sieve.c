#include "core/scan/sieve.h"

#include "core/scan/route.h"

#include <math.h>
#include <pthread.h>

/* The first unknown term goes into WHERE, and SQLite tells how many of the later ones hold. */
typedef struct Sifting {
    Progress progress;
    Sieve *sieve;
    size_t depths; /* the unknown terms */
    pthread_mutex_t lock;
    int64_t *stopped; /* for each depth, the rows that got no further */
    double done;
} Sifting;

typedef struct Sifter {
    Sink sink;
    Sifting *sifting;
    bool has_depth, has_rowid;
    int64_t *stopped;
    Marker *markers; /* for each depth; some have no set */
} Sifter;

static void take_row(Sink *sink, size_t first, size_t count, sqlite3_value **arguments)
{
    (void)first;
    Sifter *sifter = (Sifter *)sink;
    const size_t depth = sifter->has_depth ? (size_t)sqlite3_value_int(arguments[0]) : 0;
    sifter->stopped[depth]++;
    if (!sifter->has_rowid)
        return;
    const int64_t rowid = sqlite3_value_int64(arguments[count - 1]);
    for (Marker *marker = sifter->markers; marker <= sifter->markers + depth; marker++)
        if (marker->set)
            marker_add(marker, rowid);
}

static void publish(Sink *sink, double share)
{
    Sifter *sifter = (Sifter *)sink;
    Sifting *sifting = sifter->sifting;
    pthread_mutex_lock(&sifting->lock);
    for (size_t depth = 0; depth < sifting->depths; depth++) {
        marker_flush(&sifter->markers[depth]);
        sifting->stopped[depth] += sifter->stopped[depth];
        sifter->stopped[depth] = 0;
    }
    sifting->done += share;
    pthread_mutex_unlock(&sifting->lock);
}

static void write_counts(const Sifting *sifting, double scale)
{
    int64_t rows = 0;
    for (size_t depth = sifting->depths; depth--;) {
        rows += sifting->stopped[depth];
        sifting->sieve->counts[sifting->sieve->known + depth] = llround((double)rows * scale);
    }
}

static void estimate(Progress *progress, const char *activity, double done)
{
    (void)activity;
    Sifting *sifting = (Sifting *)progress;
    pthread_mutex_lock(&sifting->lock);
    write_counts(sifting, 1 / sifting->done);
    pthread_mutex_unlock(&sifting->lock);
    sifting->sieve->estimated(sifting->sieve, done);
}

static Sink *sifter_new(Arena *arena, Sifting *sifting)
{
    enum { PADDING = 8 }; /* keeps threads off each other's cache lines */
    const Sieve *sieve = sifting->sieve;
    Sifter *sifter = ARENA_NEW(arena, Sifter);
    *sifter = (Sifter){.sink = {.take = take_row, .rest = publish},
                       .sifting = sifting,
                       .has_depth = sifting->depths > 1,
                       .has_rowid = sieve->keep,
                       .stopped = ARENA_ARRAY(arena, int64_t, sifting->depths + PADDING),
                       .markers = ARENA_ARRAY(arena, Marker, sifting->depths + PADDING)};
    for (size_t depth = 0; sieve->keep && depth < sifting->depths; depth++)
        sifter->markers[depth].set = sieve->keep[sieve->known + depth];
    return &sifter->sink;
}

Failure sieve_run(const Scan *scan, Sieve *sieve)
{
    Arena *arena = scan->arena;
    const size_t depths = sieve->selection->terms.count - sieve->known;
    Sifting sifting = {.progress = {estimate},
                       .sieve = sieve,
                       .depths = depths,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .stopped = ARENA_ARRAY(arena, int64_t, depths)};
    Sink **sinks = ARENA_ARRAY(arena, Sink *, snapshot_threads(scan->snapshot));
    for (size_t i = 0; i < snapshot_threads(scan->snapshot); i++)
        sinks[i] = sifter_new(arena, &sifting);

    const Selection first = selection_prefix(arena, sieve->selection, sieve->known + 1);
    const Shortcut shortcut = shortcut_find(scan, &first);
    Sweep sweep = {.route = route_choose(scan, &first, &shortcut, depths == 1),
                   .sinks = sinks,
                   .order = sieve->estimated ? ORDER_SCATTERED : ORDER_ANY};
    const FilterTerm *later = sieve->selection->terms.items + sieve->known + 1;
    if (depths > 1)
        LIST_PUSH(arena, &sweep.arguments, terms_passed_sql(arena, later, depths - 1));
    if (sieve->keep)
        LIST_PUSH(arena, &sweep.arguments, scan->table->rowid);

    /* Plain statements are no sample of the whole. */
    Scan listening = *scan;
    if (sieve->estimated)
        listening.progress = sweep.route.conditions.count ? NULL : &sifting.progress;
    const Failure failure = sweep_run(&listening, &sweep);
    write_counts(&sifting, 1);
    return failure;
}

Failure sieve_count(const Scan *scan, const Selection *selection, int64_t *count)
{
    const size_t terms = selection->terms.count;
    Sieve sieve = {.selection = selection,
                   .known = terms - 1,
                   .counts = ARENA_ARRAY(scan->arena, int64_t, terms)};
    const Failure failure = sieve_run(scan, &sieve);
    *count = sieve.counts[terms - 1];
    return failure;
}
