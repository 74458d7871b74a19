#include "core/run/preview.h"

#include "core/run/sample.h"
#include "core/run/session.h"
#include "core/scan/sieve.h"

enum { SETS_KEPT_PER_COUNT = MEMO_ROW_SETS / 3 };

static const double FIRST_ESTIMATE_SECONDS = 0.015, ESTIMATE_SECONDS = 0.1;

struct Previewer {
    Arena *arena;
    Pool *pool;
};

/* One call of previewer_count. */
typedef struct Counting {
    Sieve sieve;
    Visit visit;
    const PreviewRequest *request;
    Preview *preview;
    Scan scan;
    Selection selection;
    const char **keys; /* in the memo: for the whole table, then for the rows after each term */
    double next_estimate;
} Counting;

Previewer *previewer_new(void)
{
    Arena *arena = arena_new();
    Previewer *previewer = ARENA_NEW(arena, Previewer);
    *previewer = (Previewer){arena, pool_new(arena)};
    previewer->pool->is_live = true;
    return previewer;
}

void previewer_free(Previewer *previewer)
{
    if (previewer)
        arena_free(previewer->arena);
}

Outcome *previewer_run(Arena *arena, Previewer *previewer, Job *job, const RunOptions *options,
                       Diagnostics *diagnostics)
{
    return run_job_in(arena, job, previewer->pool, options, diagnostics);
}

static const char *add_filter(Counting *counting, const BoundFilter *filter)
{
    selection_add(counting->visit.arena, &counting->selection, filter);
    return visit_probe(&counting->visit, filter, &counting->preview->notes);
}

static const char *bind_filter(Counting *counting, const Filter *filter)
{
    const Visit *visit = &counting->visit;
    const Target *target = counting->request->target;
    const FilterPlace place = {
        .connection = visit->connection, .table = target->table, .alias = target->alias};
    Diagnostics found = {.arena = visit->arena};
    const BoundFilter *bound = filter_bind(visit->arena, filter, &place, &found);
    return bound ? add_filter(counting, bound) : diagnostics_first_error(&found, 0);
}

static const char *select_rows(Counting *counting)
{
    const Visit *visit = &counting->visit;
    const PreviewRequest *request = counting->request;
    const Target *target = request->target;
    const char *error = visit_resolve(visit, request->target);
    if (request->instead && target->table)
        return bind_filter(counting, request->instead);
    const Check *check = request->check;
    if (error || (error = add_filter(counting, target->filter)) || !check)
        return error;
    if (check->filter)
        return add_filter(counting, check->filter);
    /* The rule may be disabled, or have an error that does not touch its filter. */
    if (check->rule->filter)
        return bind_filter(counting, check->rule->filter);
    return check->rule->error;
}

/* Takes over the counts and the rows of as many leading terms as have been counted before. */
static void recall_counts(Counting *counting)
{
    const Visit *visit = &counting->visit;
    const size_t terms = counting->selection.terms.count;
    Sieve *sieve = &counting->sieve;
    *sieve = (Sieve){.selection = &counting->selection,
                     .counts = ARENA_ARRAY(visit->arena, int64_t, terms)};
    counting->keys = ARENA_ARRAY(visit->arena, const char *, terms + 1);
    counting->keys[0] = visit_table_key(visit, counting->request->target);
    for (size_t i = 0; i < terms; i++) {
        const FilterTerm *term = &counting->selection.terms.items[i];
        const char *key = counting->keys[i + 1] =
            memo_key(visit->arena, counting->keys[i], term->test);
        LIST_PUSH(visit->arena, &counting->preview->terms, (TermCount){.text = term->text});
        const Measurement *known = memo_find(visit->memo, key);
        if (!known || sieve->known < i)
            continue;
        sieve->counts[sieve->known++] = known->rows;
        const RowSet *rows = memo_find_rows(visit->memo, key);
        counting->selection.within = rows ? rows : counting->selection.within;
    }
}

static int64_t roughly(int64_t count)
{
    int64_t unit = 1;
    while (count / unit >= 100)
        unit *= 10;
    return (count + unit / 2) / unit * unit;
}

/* Counts from the term `first_rough` on are estimates, and are not given more digits than that. */
static void fill_in(const Counting *counting, size_t first_rough)
{
    Preview *preview = counting->preview;
    preview->matched = preview->total;
    for (size_t i = 0; i < preview->terms.count; i++) {
        const int64_t count = counting->sieve.counts[i];
        preview->matched = i < first_rough ? count : MIN(roughly(count), preview->matched);
        preview->terms.items[i].matched = preview->matched;
    }
}

static void tell_listener(const Counting *counting, size_t first_rough, double done)
{
    PreviewListener *listener = counting->request->listener;
    fill_in(counting, first_rough);
    counting->preview->done = done;
    if (listener)
        listener->update(listener, counting->preview);
}

static void show_estimate(Sieve *sieve, double done)
{
    Counting *counting = (Counting *)sieve;
    if (monotonic_seconds() < counting->next_estimate)
        return;
    counting->next_estimate = monotonic_seconds() + ESTIMATE_SECONDS;
    tell_listener(counting, sieve->known, done);
}

/* The number of leading terms whose rows will be the same next time. */
static size_t stable_terms(const Selection *selection)
{
    size_t count = 0;
    while (count < selection->terms.count && selection->terms.items[count].is_stable)
        count++;
    return count;
}

/* A lookup costs about as much as reading ten rows, so keeping more than a tenth of them would only
 * slow this count down. A subquery is not run just to find that out. */
static bool are_too_many_to_keep(const Counting *counting, size_t terms)
{
    enum { SAMPLED = 512, TOO_MANY = SAMPLED / 10 };
    Scan quiet = counting->scan;
    quiet.progress = NULL;
    Selection sample = selection_prefix(quiet.arena, &counting->selection, terms);
    FOR_EACH (term, &sample.terms)
        if (term->has_subquery)
            return false;
    sample.within = row_set_sample(quiet.arena, quiet.layout, SAMPLED / 4, 4);
    int64_t found;
    return !sieve_count(&quiet, &sample, &found).message && found > TOO_MANY;
}

static const char *count_terms(Counting *counting)
{
    const Visit *visit = &counting->visit;
    Sieve *sieve = &counting->sieve;
    const size_t terms = counting->selection.terms.count,
                 stable = stable_terms(&counting->selection);
    RowSet **keep = ARENA_ARRAY(visit->arena, RowSet *, terms);
    Arena **owners = ARENA_ARRAY(visit->arena, Arena *, terms);
    const bool keeps = counting->scan.layout && stable > sieve->known &&
                       (counting->selection.within || !are_too_many_to_keep(counting, stable));
    for (size_t i = sieve->known; keeps && i < stable; i++) {
        if (i + SETS_KEPT_PER_COUNT < stable)
            continue;
        owners[i] = arena_new();
        keep[i] = row_set_new(owners[i], counting->scan.layout);
        sieve->keep = keep;
    }
    sieve->estimated = counting->request->listener ? show_estimate : NULL;
    counting->next_estimate = monotonic_seconds() + FIRST_ESTIMATE_SECONDS;
    const char *error = sieve_run(&counting->scan, sieve).message;

    for (size_t i = sieve->known; i < stable; i++) {
        if (error) {
            arena_free(owners[i]);
            continue;
        }
        memo_store(visit->memo, counting->keys[i + 1], &(Measurement){.rows = sieve->counts[i]});
        if (keep[i]) {
            memo_store_rows(visit->memo, counting->keys[i + 1], keep[i], owners[i]);
            counting->selection.within = keep[i];
        }
    }
    return error;
}

static const char *count_total(Counting *counting)
{
    Preview *preview = counting->preview;
    if (counting->scan.layout)
        tell_listener(counting, 0, preview->terms.count ? 1 : 0);
    const char *error = scan_count_all(&counting->scan, &preview->total);
    if (!error)
        memo_store(counting->visit.memo, counting->keys[0], &(Measurement){.rows = preview->total});
    return error;
}

static const char *take_sample(Counting *counting)
{
    Arena *arena = counting->visit.arena;
    Sample *sample = ARENA_NEW(arena, Sample);
    *sample = sample_of_table(arena, counting->scan.table);
    const size_t terms = counting->selection.terms.count;
    size_t limit = counting->request->sample_size;
    limit = terms ? MIN(limit, (size_t)counting->sieve.counts[terms - 1]) : limit;
    counting->preview->sample = sample;
    return sample_gather(&counting->scan, &counting->selection, limit, sample);
}

static const char *count_rows(Counting *counting)
{
    Preview *preview = counting->preview;
    const char *error = select_rows(counting);
    if (error)
        return error;
    counting->scan = visit_scan(&counting->visit, counting->request->target);
    recall_counts(counting);
    const Measurement *total = memo_find(counting->visit.memo, counting->keys[0]);
    const bool knows_total = total;
    if (total || counting->scan.layout)
        preview->total = total ? total->rows : counting->scan.layout->rows;

    if ((counting->sieve.known < preview->terms.count && (error = count_terms(counting))) ||
        (error = take_sample(counting)) || (!knows_total && (error = count_total(counting))))
        return error;
    preview->exact = !visit_was_disturbed(&counting->visit);
    if (!preview->exact)
        LIST_PUSH(counting->visit.arena, &preview->notes, DISTURBED_NOTE);
    fill_in(counting, preview->exact ? preview->terms.count : 0);
    preview->done = 1;
    return NULL;
}

const Preview *previewer_count(Arena *arena, Previewer *previewer, const PreviewRequest *request,
                               const RunOptions *options, Diagnostics *diagnostics)
{
    Preview *preview = ARENA_NEW(arena, Preview);
    Counting counting = {.visit = {.arena = arena, .options = options, .diagnostics = diagnostics},
                         .request = request,
                         .preview = preview};
    const char *error =
        visit_begin(&counting.visit, previewer->pool, request->target, request->job->scope.zone);
    /* Only a listener can make use of figures that are not exact. */
    counting.visit.is_live = request->listener;
    if (!error) {
        error = count_rows(&counting);
        visit_end(&counting.visit);
    }
    if (error)
        *preview = (Preview){.error = error};
    return preview;
}
