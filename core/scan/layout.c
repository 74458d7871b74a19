#include "core/scan/layout.h"

#include <stdlib.h>

enum {
    PROBE_ROWS = 32,
    LEAST_DEPTH = 2,
    MOST_SPLITS = 200,
    GAP_SHARE = 64, /* a gap wider than this part of a stretch is cut out */
    MOST_CELLS_PER_STRETCH = 1 << 24,
};

typedef struct LayoutSurvey {
    Arena *arena;
    Layout *layout;
    sqlite3_stmt *probe, *neighbours;
    unsigned splits;
    bool failed;
} LayoutSurvey;

static uint64_t width_of(RowidSpan span)
{
    return (uint64_t)span.high - (uint64_t)span.low;
}

/* Runs a statement that takes two integers and gives two. */
static RowidSpan ask(LayoutSurvey *survey, sqlite3_stmt *statement, int64_t first, int64_t second)
{
    sqlite3_bind_int64(statement, 1, first);
    sqlite3_bind_int64(statement, 2, second);
    survey->failed |= sqlite3_step(statement) != SQLITE_ROW;
    const RowidSpan answer = {sqlite3_column_int64(statement, 0),
                              sqlite3_column_int64(statement, 1)};
    sqlite3_reset(statement);
    return answer;
}

static size_t whole_words(size_t cells)
{
    return (cells + CELLS_PER_WORD - 1) / CELLS_PER_WORD * CELLS_PER_WORD;
}

static void add_stretch(LayoutSurvey *survey, RowidSpan rowids, double rows)
{
    Layout *layout = survey->layout;
    Stretch stretch = {.rowids = rowids, .first_cell = layout->cells};
    const uint64_t most = (uint64_t)MIN(MAX(2 * rows, CELLS_PER_WORD), MOST_CELLS_PER_STRETCH);
    while (width_of(rowids) >> stretch.shift >= most)
        stretch.shift++;
    stretch.cells = (width_of(rowids) >> stretch.shift) + 1;
    LIST_PUSH(survey->arena, &layout->stretches, stretch);
    layout->cells += whole_words(stretch.cells);
    layout->rows += (int64_t)MIN(rows, 0x1p40);
}

/* Both ends of `span` are rows. */
static void survey_span(LayoutSurvey *survey, RowidSpan span, unsigned depth)
{
    const RowidSpan probe = ask(survey, survey->probe, span.low, span.high);
    const int64_t found = probe.low, last = probe.high;
    if (survey->failed || last == span.high) {
        add_stretch(survey, span, (double)found);
        return;
    }
    const int64_t middle = span.low + (int64_t)(width_of(span) / 2);
    const RowidSpan gap = ask(survey, survey->neighbours, middle, middle + 1);
    const bool is_uneven = width_of(gap) > MAX(width_of(span) / GAP_SHARE, PROBE_ROWS);
    if ((is_uneven || depth < LEAST_DEPTH) && survey->splits++ < MOST_SPLITS) {
        survey_span(survey, (RowidSpan){span.low, gap.low}, depth + 1);
        survey_span(survey, (RowidSpan){gap.high, span.high}, depth + 1);
        return;
    }
    /* The spacing of the rows at the start and in the middle, whichever is wider. */
    const RowidSpan later = ask(survey, survey->probe, gap.low, span.high);
    const double spacing =
        MAX((double)width_of((RowidSpan){span.low, last}) / (double)(found - 1),
            (double)width_of((RowidSpan){gap.low, later.high}) / (double)MAX(later.low - 1, 1));
    add_stretch(survey, span, (double)width_of(span) / spacing + 1);
}

const Layout *layout_survey(Arena *arena, Connection *connection, const Table *table)
{
    if (!table->rowid)
        return NULL;
    const char *id = table->rowid;
    const char *ids = arena_printf(arena, "SELECT %s AS id FROM %s WHERE %s", id, table->sql, id);
    const char *probe = arena_printf(
        arena, "SELECT count(*), max(id) FROM (%s BETWEEN ?1 AND ?2 ORDER BY 1 LIMIT %d)", ids,
        PROBE_ROWS);
    const char *neighbours = arena_printf(
        arena, "SELECT (%s <= ?1 ORDER BY 1 DESC LIMIT 1), (%s >= ?2 ORDER BY 1 LIMIT 1)", ids,
        ids);
    LayoutSurvey survey = {.arena = arena,
                           .layout = ARENA_NEW(arena, Layout),
                           .probe = connection_prepare(connection, probe),
                           .neighbours = connection_prepare(connection, neighbours)};
    survey.failed = !survey.probe || !survey.neighbours;
    if (!survey.failed && ask(&survey, survey.probe, INT64_MIN, INT64_MAX).low) {
        const RowidSpan ends = ask(&survey, survey.neighbours, INT64_MAX, INT64_MIN);
        survey_span(&survey, (RowidSpan){ends.high, ends.low}, 0);
    }
    sqlite3_finalize(survey.probe);
    sqlite3_finalize(survey.neighbours);
    return survey.failed ? NULL : survey.layout;
}

bool layout_is_dense(const Layout *layout)
{
    FOR_EACH (stretch, &layout->stretches)
        if (stretch->shift)
            return false;
    return true;
}

RowidSpan stretch_rowids(const Stretch *stretch, size_t first, size_t end)
{
    const uint64_t base = (uint64_t)stretch->rowids.low;
    first -= stretch->first_cell;
    end -= stretch->first_cell;
    return (RowidSpan){(int64_t)(base + ((uint64_t)first << stretch->shift)),
                       end >= stretch->cells
                           ? stretch->rowids.high
                           : (int64_t)(base + ((uint64_t)end << stretch->shift) - 1)};
}

RowSet *row_set_new(Arena *arena, const Layout *layout)
{
    RowSet *set = ARENA_NEW(arena, RowSet);
    *set = (RowSet){layout, heap_alloc(layout->cells / CELLS_PER_WORD, sizeof *set->words)};
    arena_on_free(arena, free, (void *)set->words);
    return set;
}

RowSet *row_set_sample(Arena *arena, const Layout *layout, size_t runs, size_t length)
{
    RowSet *set = row_set_new(arena, layout);
    if (!layout->cells)
        return set;
    const Stretch *last = &layout->stretches.items[layout->stretches.count - 1];
    const size_t end = last->first_cell + last->cells, last_start = end - MIN(length, end);
    for (size_t run = 0; run < runs; run++) {
        const size_t start = last_start * run / (runs - 1);
        for (size_t cell = start; cell < MIN(start + length, end); cell++)
            set->words[cell / CELLS_PER_WORD] |= UINT64_C(1) << cell % CELLS_PER_WORD;
    }
    return set;
}

static bool holds(const Stretch *stretch, int64_t rowid)
{
    return stretch && rowid >= stretch->rowids.low && rowid <= stretch->rowids.high;
}

static int compare_with_stretch(const void *key, const void *item)
{
    const int64_t rowid = *(const int64_t *)key;
    const Stretch *stretch = item;
    return (rowid > stretch->rowids.high) - (rowid < stretch->rowids.low);
}

void marker_add(Marker *marker, int64_t rowid)
{
    const Layout *layout = marker->set->layout;
    if (!holds(marker->stretch, rowid))
        marker->stretch = bsearch(&rowid, layout->stretches.items, layout->stretches.count,
                                  sizeof(Stretch), compare_with_stretch);
    const Stretch *stretch = marker->stretch;
    if (!stretch) /* written during a pause */
        return;
    const uint64_t offset = width_of((RowidSpan){stretch->rowids.low, rowid});
    const size_t cell = stretch->first_cell + (offset >> stretch->shift);
    if (cell / CELLS_PER_WORD != marker->word)
        marker_flush(marker);
    marker->word = cell / CELLS_PER_WORD;
    marker->bits |= UINT64_C(1) << cell % CELLS_PER_WORD;
}

void marker_flush(Marker *marker)
{
    if (marker->bits)
        marker->set->words[marker->word] |= marker->bits;
    marker->bits = 0;
}

size_t row_set_count(const RowSet *set, size_t first, size_t end)
{
    size_t count = 0;
    for (size_t cell = first; cell < end; cell += CELLS_PER_WORD) {
        const uint64_t bits = set->words[cell / CELLS_PER_WORD];
        count += bits ? (size_t)__builtin_popcountll(bits) : 0;
    }
    return count;
}

size_t row_set_seek(const RowSet *set, size_t first, size_t end, bool wanted)
{
    for (size_t cell = first; cell < end; cell += CELLS_PER_WORD - cell % CELLS_PER_WORD) {
        const uint64_t word = set->words[cell / CELLS_PER_WORD];
        const uint64_t ahead = (wanted ? word : ~word) >> cell % CELLS_PER_WORD;
        if (ahead)
            return MIN(cell + (size_t)__builtin_ctzll(ahead), end);
    }
    return end;
}
