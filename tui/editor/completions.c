#include "tui/editor/completions.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/db/database_file.h"
#include "core/metric/format.h"
#include "core/monitor/config.h"
#include "core/value/zone.h"
#include "tui/editor/candidates.h"
#include "tui/editor/form.h"
#include "tui/editor/list_text.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Each file that is offered has to be opened, and that is done between two keys. */
enum { MOST_FILES_LOOKED_AT = 300 };

static void offer(Candidates *candidates, CandidateKind kind, const char *name, const char *detail)
{
    const Field *field = candidates->context->field;
    const char *text = field_is_list(field)
                           ? list_text_spell(candidates->arena, name, field->kind == FIELD_PAIRS)
                           : name;
    candidates_offer(candidates, (Candidate){kind, name, text, detail});
}

static const Table *own_table(const CompletionContext *context)
{
    return context->target ? context->target->table : NULL;
}

static void offer_tables(Candidates *candidates)
{
    Catalog *catalog = candidates->context->catalog;
    if (!catalog)
        return;
    FOR_EACH (table, catalog_tables(catalog)) {
        const char *name =
            text_equal(table->schema, "main")
                ? table->name
                : arena_printf(candidates->arena, "%s.%s", table->schema, table->name);
        offer(candidates, CANDIDATE_TABLE, name, table->kind == TABLE_VIEW ? "view" : "");
    }
}

static void offer_columns_of(Candidates *candidates, const Table *table)
{
    if (table)
        FOR_EACH (column, &table->columns)
            if (!column->hidden)
                offer(candidates, CANDIDATE_COLUMN, column->name, column->type);
}

static void offer_own_columns(Candidates *candidates)
{
    offer_columns_of(candidates, own_table(candidates->context));
}

static void offer_parent_columns(Candidates *candidates)
{
    const CompletionContext *context = candidates->context;
    const Rule *rule = (const Rule *)context->item;
    if (rule && rule->parent && context->catalog)
        offer_columns_of(candidates,
                         table_as_written(candidates->arena, context->catalog, rule->parent->text));
}

static bool is_listed(const ListPieces *pieces, const char *text, Span but)
{
    FOR_EACH (piece, pieces)
        if (piece->span.start != but.start && text_equal(piece->text, text))
            return true;
    return false;
}

static void offer_values(Candidates *candidates)
{
    Arena *arena = candidates->arena;
    const CompletionContext *context = candidates->context;
    const Rule *rule = (const Rule *)context->item;
    const Table *table = own_table(context);
    if (!rule || !table || !rule->assertion.columns.count)
        return;
    candidates->ranking.completion.table = table;
    candidates->ranking.completion.column =
        table_column(table, assertion_column(arena, &rule->assertion, 0)->text);
    if (!context->common)
        return;
    ListPieces pieces = list_text_values(arena, context->text, false);
    FOR_EACH (common, &context->common->values) {
        Digits digits;
        Value value = value_as_text(&common->value, &digits);
        const char *text = arena_copy(arena, value.bytes, value.length);
        if (!is_listed(&pieces, text, candidates->ranking.completion.span))
            offer(candidates, CANDIDATE_VALUE, text,
                  common->rows ? text_counted(arena, common->rows, "row") : "");
    }
}

static void offer_formats(Candidates *candidates)
{
    for (const Format *format = formats; format < formats + format_count; format++)
        offer(candidates, CANDIDATE_KEYWORD, format->name, format->example);
}

static void offer_zones(Candidates *candidates)
{
    Strings names = zone_names(candidates->arena);
    FOR_EACH (name, &names)
        offer(candidates, CANDIDATE_KEYWORD, *name, "");
}

static void offer_sources(Candidates *candidates)
{
    Diagnostics shown_elsewhere = {.arena = candidates->arena};
    const char *last = "";
    FOR_EACH (source, &config_read(candidates->arena, &shown_elsewhere)->sources) {
        if (!text_equal(source->name, last))
            offer(candidates, CANDIDATE_TABLE, source->name, source->path);
        last = source->name;
    }
}

/* Databases, then folders. Only the last part of the path is completed. */
static void offer_files(Candidates *candidates)
{
    Arena *arena = candidates->arena;
    size_t folder_length =
        (size_t)(path_name(candidates->ranking.typed) - candidates->ranking.typed);
    const char *folder = path_beside(
        arena, candidates->context->analysis->snapshot.path,
        folder_length ? arena_copy(arena, candidates->ranking.typed, folder_length) : "./");
    candidates->ranking.typed += folder_length;
    candidates->ranking.completion.span.start += folder_length;

    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort), looked_at = 0;
    for (int i = 0; i < count; i++) {
        const char *name = arena_strdup(arena, entries[i]->d_name);
        free(entries[i]);
        if (*name == '.' || !text_starts_with(name, candidates->ranking.typed) ||
            looked_at++ >= MOST_FILES_LOOKED_AT)
            continue;
        const char *path = arena_printf(arena, "%s/%s", folder, name);
        const char *as_folder = arena_printf(arena, "%s/", name);
        struct stat status;
        if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
            LIST_PUSH(arena, &candidates->ranking.weaker,
                      (Candidate){CANDIDATE_KEYWORD, as_folder, as_folder, ""});
        else if (file_is_database(path))
            candidates_offer(candidates, (Candidate){CANDIDATE_TABLE, name, name, "database"});
    }
    free(entries);
}

typedef void Offerer(Candidates *candidates);

static Offerer *offerer_of(const CompletionContext *context, bool is_name_of_pair)
{
    static Offerer *const by_content[] = {
        [CONTENT_THRESHOLD] = offer_thresholds, [CONTENT_TABLE] = offer_tables,
        [CONTENT_COLUMN] = offer_own_columns,   [CONTENT_PARENT_COLUMN] = offer_parent_columns,
        [CONTENT_VALUE] = offer_values,         [CONTENT_FORMAT] = offer_formats,
        [CONTENT_PATH] = offer_files,           [CONTENT_SOURCE] = offer_sources,
        [CONTENT_ZONE] = offer_zones,
    };
    const Field *field = context->field;
    if (is_name_of_pair)
        return field->item == ITEM_RULE ? offer_own_columns : NULL;
    if (field_is(field, ITEM_VARIABLE, "default")) {
        const Variable *variable = (const Variable *)context->item;
        return variable && variable->type.index == VARIABLE_DATE ? offer_dates : NULL;
    }
    return field->content < COUNT_OF(by_content) ? by_content[field->content] : NULL;
}

static Completion complete_word(Arena *arena, const CompletionContext *context)
{
    Span span = {0, strlen(context->text)};
    bool pairs = context->field->kind == FIELD_PAIRS, is_name_of_pair = false;
    if (field_is_list(context->field)) {
        ListPieces pieces = list_text_pieces(arena, context->text, pairs);
        size_t index = 0;
        while (index + 1 < pieces.count && pieces.items[index].span.end < context->cursor &&
               pieces.items[index + 1].span.start <= context->cursor)
            index++;
        span = pieces.items[index].span;
        span.end = MAX(span.end, context->cursor);
        is_name_of_pair = pairs && index % 2 == 0;
    }
    Candidates candidates = candidates_start(arena, context, span);
    Offerer *offerer = offerer_of(context, is_name_of_pair);
    if (offerer)
        offerer(&candidates);
    return ranking_finish(&candidates.ranking);
}

static Completion complete_sql(Arena *arena, const CompletionContext *context)
{
    bool reads_source = field_is(context->field, ITEM_EXTRACT, "query");
    CompletionRequest request = {
        .text = context->text,
        .cursor = context->cursor,
        .kind = field_filter_kind(context->field),
        .catalog = context->catalog,
        .table = reads_source ? NULL : own_table(context),
        .alias = context->target ? context->target->alias : NULL,
        .scope = &context->analysis->job->scope,
        .common = context->common,
    };
    return filter_complete(arena, &request);
}

Completion completions_for(Arena *arena, const CompletionContext *context)
{
    if (field_is_sql(context->field))
        return complete_sql(arena, context);
    Completion completion;
    if (complete_placeholder(arena, context, &completion))
        return completion;
    if (context->field->content == CONTENT_ASSERTION)
        return complete_assertion(arena, context);
    return complete_word(arena, context);
}
