#include "core/report/row_stream.h"

#include "core/report/csv.h"
#include "core/report/json.h"

#include <inttypes.h>

/* No cell shows as many bytes as are kept of a value. */
enum { ROWS_HELD_BACK = 100, BYTES_KEPT = 1024 };

static void begin_table(RowStream *stream)
{
    stream->first.columns = *stream->columns;
}

static void release_first_rows(RowStream *stream)
{
    stream->sheet = sheet_plan(stream->page, &stream->first, stream->check, 0);
    page_end_line(stream->page);
    sheet_add_heading(stream->page, &stream->sheet);
    FOR_EACH (row, &stream->first.rows)
        sheet_add_row(stream->page, &stream->sheet, *row);
}

static void add_to_table(RowStream *stream, const Value *row)
{
    if (stream->added++ >= ROWS_HELD_BACK) {
        sheet_add_row(stream->page, &stream->sheet, row);
        return;
    }
    Arena *arena = stream->page->arena;
    Value *copy = ARENA_ARRAY(arena, Value, stream->columns->count);
    for (size_t i = 0; i < stream->columns->count; i++) {
        Value value = row[i];
        value.length = MIN(value.length, BYTES_KEPT);
        copy[i] = value_copy(arena, &value);
    }
    LIST_PUSH(arena, &stream->first.rows, copy);
    if (stream->added == ROWS_HELD_BACK)
        release_first_rows(stream);
}

static void end_table(RowStream *stream)
{
    if (stream->added && stream->added < ROWS_HELD_BACK)
        release_first_rows(stream);
    sheet_add_footing(stream->page, &stream->sheet);
}

static void begin_csv(RowStream *stream)
{
    csv_add_heading(&stream->page->text, stream->columns);
}

static void add_to_csv(RowStream *stream, const Value *row)
{
    csv_add_row(&stream->page->text, row, stream->columns->count);
    stream->added++;
}

static void end_csv(RowStream *stream)
{
    (void)stream;
}

static void begin_json(RowStream *stream)
{
    stream->keys = json_row_keys(stream->page->arena, stream->columns);
    buffer_printf(&stream->page->text, "\"total\":%" PRId64 ",\"rows\":[", stream->total);
}

static void add_to_json(RowStream *stream, const Value *row)
{
    json_t *object = json_of_row(&stream->keys, row);
    buffer_add(&stream->page->text, stream->added++ ? "," : "");
    json_write(&stream->page->text, object);
    json_decref(object);
}

static void end_json(RowStream *stream)
{
    buffer_add(&stream->page->text, "],");
}

const RowFormat rows_as_table = {begin_table, add_to_table, end_table};
const RowFormat rows_as_csv = {begin_csv, add_to_csv, end_csv};
const RowFormat rows_as_json = {begin_json, add_to_json, end_json};
