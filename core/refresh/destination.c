#include "core/refresh/destination.h"

#include "core/base/text.h"
#include "core/db/sql.h"
#include "core/refresh/columns.h"

#include <string.h>

/* Each page cache gets a share of the memory limit; all else goes to temporary files. */
enum { USUAL_MEMORY_LIMIT = 1 << 30, TABLE_CACHE_SHARE = 16, STAGE_CACHE_SHARE = 32 };

static size_t cache_kibibytes(const Work *work, size_t share)
{
    const size_t limit = work->options->run.memory_limit;
    return (limit ? limit : USUAL_MEMORY_LIMIT) / share / 1024;
}

bool destination_open(Work *work, bool writable)
{
    const RunOptions *run = &work->options->run;
    const ConnectionOptions options = {.zone = work->job->scope.zone,
                                       .cancel = run->cancel,
                                       .writable = writable,
                                       .gives_way = !writable,
                                       .unmapped = run->memory_limit};
    const char *error;
    work->connection = connection_open(work->arena, &work->target->database, options, &error);
    if (!work->connection)
        return work_fail(work, NULL, "%s", error);
    return work_execute(work,
                        "PRAGMA foreign_keys = OFF; PRAGMA temp_store = FILE;"
                        "PRAGMA temp.cache_size = -%zu",
                        cache_kibibytes(work, STAGE_CACHE_SHARE));
}

/* Gives the schema that `name` starts with, or NULL, and in `*rest` the table's own name. */
static const char *split_name(const Work *work, const char *name, const char **rest)
{
    const char *dot = strchr(name, '.'), *schema = NULL;
    if (dot && text_is_name(name, (size_t)(dot - name), "main"))
        schema = "main";
    FOR_EACH (attachment, &work->target->database.attachments)
        if (dot && text_is_name(name, (size_t)(dot - name), attachment->schema))
            schema = attachment->schema;
    *rest = schema ? dot + 1 : name;
    return schema;
}

/* As the rules will find it. */
static const Table *find_table(Work *work, Diagnostics *diagnostics)
{
    Target bare = *work->target;
    bare.parsed_filter = NULL;
    bare.checks.count = 0;
    catalog_refresh(connection_catalog(work->connection));
    target_resolve(work->arena, &bare, work->connection, diagnostics);
    return bare.table;
}

/* BEGIN IMMEDIATE would also lock every attached database, and one of those may be the source. */
bool destination_lock(Work *work)
{
    const Table *table = work->target->database.attachments.count
                             ? find_table(work, &(Diagnostics){.arena = work->arena})
                             : NULL;
    work_report(work, STEP_STAGE, "locking the table", 0);
    if (table && (table->rowid || table->kind == TABLE_WITHOUT_ROWID))
        return work_execute(work, "BEGIN; DELETE FROM %s WHERE 0", table->sql);
    return work_execute(work, "BEGIN IMMEDIATE");
}

static bool check_table(Work *work)
{
    const Table *table = work->table;
    const Phrase *place = work->target->written;
    const char *name = work->target->name, *rest;
    if (table->kind == TABLE_VIEW || table->kind == TABLE_VIRTUAL)
        return work_fail(work, place, "%s is a %s, and a refresh fills only an ordinary table",
                         name, table->kind == TABLE_VIEW ? "view" : "virtual table");
    if (table->kind == TABLE_ORDINARY && !table->rowid)
        return work_fail(work, place,
                         "the rows of %s cannot be told apart: its columns hide rowid, _rowid_ and "
                         "oid",
                         name);
    /* The table of that name in an attached warehouse must not be taken for its extract. */
    if (!text_same_name(table->schema, "main") && !split_name(work, name, &rest))
        return work_fail(work, place,
                         "there is a table %s only in the attached database %s; write %s.%s to "
                         "refresh that one, or main.%s to create another",
                         name, table->schema, table->schema, name, name);
    return true;
}

static const BoundFilter *bind_cleaning(Work *work, const Filter *filter)
{
    const FilterPlace place = {work->connection, work->table, work->target->alias, NULL};
    return filter ? filter_bind(work->arena, filter, &place, work->diagnostics) : NULL;
}

bool destination_resolve(Work *work)
{
    const BoundExtract *extract = work->job->extract;
    const size_t errors = work->diagnostics->errors;
    Diagnostics ignored = {.arena = work->arena};
    work->table = find_table(work, extract->query ? &ignored : work->diagnostics);
    if (!work->table)
        return extract->query;
    if (!check_table(work))
        return false;
    work->pre_clean = bind_cleaning(work, extract->pre_clean);
    work->expire = bind_cleaning(work, extract->expire);
    return work->diagnostics->errors == errors;
}

bool destination_probe(Work *work)
{
    if (!work->table)
        return true;
    const char *schema = sql_name(work->arena, work->table->schema);
    int64_t has_triggers;
    if (!work_execute(work, "PRAGMA %s.cache_size = -%zu", schema,
                      cache_kibibytes(work, TABLE_CACHE_SHARE)) ||
        !work_count(work, &has_triggers,
                    "SELECT 1 FROM %s.sqlite_schema WHERE type = 'trigger'"
                    " AND tbl_name = %s COLLATE NOCASE",
                    schema, sql_string(work->arena, work->table->name)))
        return false;
    work->has_triggers = has_triggers;
    return (!work->pre_clean ||
            filter_probe(work->pre_clean, work->connection, NULL, work->diagnostics)) &&
           (!work->expire || filter_probe(work->expire, work->connection, NULL, work->diagnostics));
}

bool destination_create(Work *work)
{
    Arena *arena = work->arena;
    const char *name, *schema = split_name(work, work->target->name, &name);
    const char *columns = columns_define(work);
    if (!columns ||
        !work_execute(work, "CREATE TABLE %s.%s (%s)", sql_name(arena, schema ? schema : "main"),
                      sql_name_as_typed(arena, name), columns) ||
        !destination_resolve(work))
        return false;
    return work->table || work_fail(work, NULL, "cannot read the new table %s", name);
}
