#include "core/scan/sweep.h"

#include "core/base/parallel.h"

enum {
    SMALLEST_SLICE = 1024,
    COARSE_SLICES = 512,
    FINE_SLICES = 4096,
    BRIDGED_GAP = 6, /* stepping over this many rows is cheaper than a lookup */
};

static const double ROUND_SECONDS = 0.25;

typedef struct Slice {
    const Stretch *stretch;
    size_t first, end;
    size_t weight; /* the cells that are to be read */
} Slice;

typedef struct Sweeping Sweeping;

/* One thread's part. */
typedef struct Lane {
    SpanSource source;
    Sweeping *sweeping;
    Sink *sink;
    Connection *connection;
    sqlite3_stmt *statement;
    Slice slice; /* what is left of the one in hand */
    bool failed;
    char padding[64]; /* keeps threads off each other's cache lines */
} Lane;

struct Sweeping {
    Crew crew;
    const Scan *scan;
    const Route *route;
    Lane *lanes;
    Strings statements;
    LIST(Slice) slices;
    size_t weight, stride;
    atomic_size_t next, weight_done;
    atomic_bool stopped;
    /* A sweep that yields runs in rounds, with a pause for writers between them. */
    bool yields, round_is_timed;
    double round_start, round_end;
    atomic_bool round_is_over;
};

static size_t common_divisor(size_t a, size_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

/* Steps of the golden ratio leave the slices taken so far evenly spread at every moment. */
static size_t scattering_stride(size_t count)
{
    size_t stride = (size_t)((double)count * 0.6180339887) + 1;
    while (common_divisor(stride, count) != 1)
        stride++;
    return stride;
}

static void cut_slices(Sweeping *sweeping, Order order)
{
    const Layout *layout = sweeping->scan->layout;
    const RowSet *within = sweeping->route->within;
    const size_t even = layout->cells / (order == ORDER_ANY ? COARSE_SLICES : FINE_SLICES);
    const size_t size = MAX(even / CELLS_PER_WORD * CELLS_PER_WORD, SMALLEST_SLICE);
    FOR_EACH (stretch, &layout->stretches) {
        const size_t end = stretch->first_cell + stretch->cells;
        for (size_t first = stretch->first_cell; first < end; first += size) {
            Slice slice = {stretch, first, MIN(first + size, end), MIN(size, end - first)};
            slice.weight = within ? row_set_count(within, first, slice.end) : slice.weight;
            sweeping->weight += slice.weight;
            if (slice.weight)
                LIST_PUSH(sweeping->scan->arena, &sweeping->slices, slice);
        }
    }
    sweeping->stride = order == ORDER_SCATTERED && sweeping->slices.count
                           ? scattering_stride(sweeping->slices.count)
                           : 1;
}

/* A round's first slice also pays for the filter's subqueries, so slow ones get longer rounds. */
static void time_round(Sweeping *sweeping)
{
    const double now = monotonic_seconds();
    if (!sweeping->round_is_timed)
        sweeping->round_end = now + MAX(ROUND_SECONDS, 4 * (now - sweeping->round_start));
    sweeping->round_is_timed = true;
    sweeping->round_is_over = now > sweeping->round_end;
}

static void finish_part(Lane *lane, size_t weight)
{
    Sweeping *sweeping = lane->sweeping;
    const size_t done = atomic_fetch_add(&sweeping->weight_done, weight) + weight;
    if (lane->sink->rest)
        lane->sink->rest(lane->sink, (double)weight / (double)sweeping->weight);
    if (lane != sweeping->lanes)
        return;
    progress_update(sweeping->scan->progress, sweeping->scan->table->name,
                    (double)done / (double)sweeping->weight);
    if (sweeping->yields)
        time_round(sweeping);
}

static bool claim_slice(Lane *lane)
{
    Sweeping *sweeping = lane->sweeping;
    if (lane->slice.weight)
        finish_part(lane, lane->slice.weight);
    lane->slice = (Slice){0};
    const size_t turn = sweeping->stopped || sweeping->round_is_over ? SIZE_MAX : sweeping->next++;
    if (turn >= sweeping->slices.count)
        return false;
    lane->slice = sweeping->slices.items[turn * sweeping->stride % sweeping->slices.count];
    return true;
}

/* Where the run of cells that starts at `first` ends, small gaps aside. */
static size_t end_of_run(const Route *route, size_t first, size_t limit)
{
    const RowSet *set = route->within;
    for (;;) {
        const size_t end = row_set_seek(set, first, limit, false);
        const size_t reach = route->is_exact ? end : MIN(end + BRIDGED_GAP, limit);
        first = row_set_seek(set, end, reach, true);
        if (first == reach)
            return end;
    }
}

static bool next_span(SpanSource *source, RowidSpan *span)
{
    Lane *lane = (Lane *)source;
    Slice *slice = &lane->slice;
    const RowSet *within = lane->sweeping->route->within;
    if (lane->sink->is_full)
        return false;
    do {
        const size_t first =
            within ? row_set_seek(within, slice->first, slice->end, true) : slice->first;
        if (first < slice->end) {
            slice->first =
                within ? end_of_run(lane->sweeping->route, first, slice->end) : slice->end;
            *span = stretch_rowids(slice->stretch, first, slice->first);
            return true;
        }
    } while (claim_slice(lane));
    return false;
}

/* A statement that failed is kept, so that its error can be read once the threads have ended. */
static void run_statement(Lane *lane, const char *sql)
{
    sqlite3_finalize(lane->statement);
    lane->statement = connection_prepare(lane->connection, sql);
    lane->failed = !lane->statement || sqlite3_step(lane->statement) != SQLITE_ROW;
    if (lane->failed)
        lane->sweeping->stopped = true;
    else
        sqlite3_reset(lane->statement);
}

/* One statement for all of a thread's slices, because each would run the subqueries again. */
static void read_slices(Crew *crew, size_t member)
{
    Sweeping *sweeping = (Sweeping *)crew;
    run_statement(&sweeping->lanes[member], sweeping->statements.items[0]);
}

static void read_statements(Crew *crew, size_t member)
{
    Sweeping *sweeping = (Sweeping *)crew;
    for (size_t i; !sweeping->stopped && (i = sweeping->next++) < sweeping->statements.count;) {
        run_statement(&sweeping->lanes[member], sweeping->statements.items[i]);
        finish_part(&sweeping->lanes[member], 1);
    }
}

/* Gives the number of parts that threads can take. */
static size_t prepare_statements(Sweeping *sweeping, const Sweep *sweep)
{
    const Scan *scan = sweeping->scan;
    Arena *arena = scan->arena;
    FOR_EACH (condition, &sweep->route.conditions)
        LIST_PUSH(arena, &sweeping->statements,
                  taps_select(arena, &sweep->arguments, scan->from, *condition));
    if (sweeping->statements.count) {
        sweeping->crew.work = read_statements;
        return sweeping->weight = sweeping->statements.count;
    }
    LIST_PUSH(arena, &sweeping->statements,
              taps_select_in_spans(arena, &sweep->arguments, scan->from, scan->table->rowid,
                                   sweep->route.test));
    cut_slices(sweeping, sweep->order);
    sweeping->crew.work = read_slices;
    sweeping->yields = scan->yields && snapshot_blocks_writers(scan->snapshot);
    return MIN(sweeping->slices.count, sweeping->weight / SMALLEST_SLICE + 1);
}

static Failure run_rounds(Sweeping *sweeping, size_t threads)
{
    const Scan *scan = sweeping->scan;
    for (;;) {
        sweeping->round_start = monotonic_seconds();
        sweeping->round_is_timed = false;
        sweeping->round_is_over = false;
        crew_run(&sweeping->crew, threads);
        for (const Lane *lane = sweeping->lanes; lane < sweeping->lanes + threads; lane++)
            if (lane->failed)
                return (Failure){connection_error(scan->arena, lane->connection),
                                 connection_is_unusable(lane->connection)};
        if (!sweeping->round_is_over || sweeping->next >= sweeping->slices.count)
            return (Failure){0};
        const char *error = snapshot_pause(scan->arena, scan->snapshot);
        if (error)
            return (Failure){error, true};
    }
}

Failure sweep_run(const Scan *scan, const Sweep *sweep)
{
    Sweeping sweeping = {.scan = scan, .route = &sweep->route};
    const size_t parts = prepare_statements(&sweeping, sweep);
    const size_t threads =
        MIN(sweep->order == ORDER_TABLE ? 1 : snapshot_threads(scan->snapshot), parts);
    if (!threads)
        return (Failure){0};
    sweeping.lanes = ARENA_ARRAY(scan->arena, Lane, threads);
    for (size_t i = 0; i < threads; i++) {
        Lane *lane = &sweeping.lanes[i];
        *lane = (Lane){.source = {next_span},
                       .sweeping = &sweeping,
                       .sink = sweep->sinks[i],
                       .connection = snapshot_connection(scan->snapshot, i)};
        taps_install(lane->connection, lane->sink, &lane->source);
    }
    const Failure failure = run_rounds(&sweeping, threads);
    for (size_t i = 0; i < threads; i++) {
        sqlite3_finalize(sweeping.lanes[i].statement);
        taps_remove(sweeping.lanes[i].connection);
    }
    return failure;
}

Failure sweep_quietly(const Scan *scan, const Sweep *sweep)
{
    Scan quiet = *scan;
    quiet.progress = NULL;
    quiet.yields = false;
    return sweep_run(&quiet, sweep);
}
