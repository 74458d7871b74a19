/* Finding the column that a name refers to, by SQLite's rules. */
#include "core/filter/bind_parts.h"

#include "core/base/text.h"

#include <string.h>

/* Common tables can refer to each other without end, so a search gives up, unsure, at these. */
enum { MOST_STEPS = 400, DEEPEST_RESOLUTION = 32 };

typedef struct Search {
    Binder *binder;
    const char *name;
    Nearest *nearest; /* is offered every name on the way; or NULL */
    unsigned steps;
    Traits traits;
} Search;

static Presence search_item(Search *search, const FromItem *item);

static const CommonTable *item_common_table(const FromItem *item)
{
    for (const With *with = item->with; with && item->name && !item->schema; with = with->outer)
        FOR_EACH (table, &with->tables)
            if (text_same_name(table->name, item->name))
                return table;
    return NULL;
}

const Table *item_table(const Binder *binder, const FromItem *item)
{
    if (item->is_own)
        return binder->place->table;
    if (!item->name || item->is_function || item_common_table(item))
        return NULL;
    return catalog_find(connection_catalog(binder->place->connection), item->schema, item->name);
}

const char *item_name(const Binder *binder, const FromItem *item)
{
    const FilterPlace *place = binder->place;
    if (item->alias || !item->is_own)
        return item->alias ? item->alias : item->name;
    return place->alias ? place->alias : place->table ? place->table->name : NULL;
}

/* The filter's own table answers to its name even if it has an alias. */
static bool is_called(const Binder *binder, const FromItem *item, const char *schema,
                      const char *name)
{
    const Table *table = schema || item->is_own ? item_table(binder, item) : NULL;
    if (schema && table && !text_same_name(table->schema, schema))
        return false;
    const char *own_name = item_name(binder, item);
    if (own_name && text_same_name(own_name, name))
        return true;
    return item->is_own && !item->alias && table &&
           (text_same_name(table->name, name) || text_equal(name, ROWS_NAME));
}

static bool is_sought(Search *search, const char *name)
{
    if (name && search->nearest)
        nearest_offer(search->nearest, name);
    return name && text_same_name(name, search->name);
}

static Traits column_traits(const Table *table, const Column *column)
{
    static const char *const collations[COLLATION_OTHER + 1] = {
        [COLLATION_BINARY] = "BINARY", [COLLATION_NOCASE] = "NOCASE", [COLLATION_RTRIM] = "RTRIM"};
    return (Traits){
        .sort = SORT_COLUMN,
        .has_affinity = true,
        .affinity = column->affinity,
        .collation = collations[column->collation],
        .table = table,
        .column = column,
    };
}

static Presence search_table(Search *search, const Table *table, bool has_rowid)
{
    const Column *column = table_column(table, search->name);
    if (column) {
        search->traits = column_traits(table, column);
        return NAME_FOUND;
    }
    if (has_rowid &&
        (text_same_name(search->name, "rowid") || text_same_name(search->name, "oid") ||
         text_same_name(search->name, "_rowid_"))) {
        search->traits = (Traits){.sort = SORT_COLUMN,
                                  .is_number = true,
                                  .has_affinity = true,
                                  .affinity = AFFINITY_INTEGER};
        return NAME_FOUND;
    }
    for (size_t i = 0; search->nearest && i < table->columns.count; i++)
        nearest_offer(search->nearest, table->columns.items[i].name);
    return NAME_ABSENT;
}

/* Among the tables of a block, or those of them called `table`. */
static Presence search_from(Search *search, const SelectBlock *block, const char *schema,
                            const char *table, const FromItem **owner)
{
    Presence presence = block->is_opaque ? NAME_UNSURE : NAME_ABSENT;
    FOR_EACH (item, &block->from) {
        if (table && !is_called(search->binder, *item, schema, table))
            continue;
        const Presence here = search_item(search, *item);
        if (table || here == NAME_FOUND)
            *owner = *item;
        if (here == NAME_FOUND && !table && block->has_right_join)
            search->traits = (Traits){.sort = SORT_COLUMN};
        if (here == NAME_FOUND)
            return here;
        presence = MAX(presence, here);
    }
    return presence;
}

static Presence search_query(Search *search, const Query *query)
{
    const SelectBlock *block = query->first;
    Presence presence = block->is_opaque ? NAME_UNSURE : NAME_ABSENT;
    for (size_t i = 0; i < block->results.count && presence != NAME_FOUND; i++) {
        const ResultColumn *result = &block->results.items[i];
        const FromItem *owner;
        if (!result->value) {
            const Presence here = search_from(search, block, NULL, result->name, &owner);
            presence = MAX(presence, here);
            if (query->is_compound)
                search->traits = (Traits){.sort = SORT_COLUMN};
        } else if (is_sought(search, result->name)) {
            search->traits = result_traits(search->binder, query, i);
            presence = NAME_FOUND;
        } else if (!result->name && strpbrk(search->name, " (")) {
            presence = NAME_UNSURE; /* a result with no alias is named after its SQL */
        }
    }
    return presence;
}

static Presence search_common_table(Search *search, const CommonTable *table)
{
    if (!table->columns.count)
        return search_query(search, table->query);
    for (size_t i = 0; i < table->columns.count; i++) {
        if (is_sought(search, table->columns.items[i])) {
            search->traits = result_traits(search->binder, table->query, i);
            return NAME_FOUND;
        }
    }
    return NAME_ABSENT;
}

static Presence search_item(Search *search, const FromItem *item)
{
    if (++search->steps > MOST_STEPS)
        return NAME_UNSURE;
    if (item->query)
        return search_query(search, item->query);
    const CommonTable *common = item_common_table(item);
    if (common)
        return search_common_table(search, common);
    const Table *table = item_table(search->binder, item);
    if (!table || table->error)
        return NAME_UNSURE;
    const bool is_subquery = item->is_own && search->binder->filter->kind == FILTER_QUERY;
    return search_table(search, table,
                        !is_subquery &&
                            (table->kind == TABLE_ORDINARY || table->kind == TABLE_VIRTUAL));
}

static Presence search_aliases(Search *search, const SelectBlock *block)
{
    FOR_EACH (result, &block->results) {
        if (result->is_alias && is_sought(search, result->name)) {
            search->traits = traits_of(search->binder, result->value);
            return NAME_FOUND;
        }
    }
    return NAME_ABSENT;
}

static Resolution search_blocks(Search *search, const ColumnName *name)
{
    Resolution resolution = {.presence = NAME_ABSENT};
    for (const SelectBlock *block = name->block; block && resolution.presence == NAME_ABSENT;
         block = block->outer) {
        resolution.presence =
            search_from(search, block, name->schema, name->table, &resolution.item);
        if (resolution.presence == NAME_FOUND) {
            search->traits.sort = SORT_COLUMN;
            search->traits.block = block;
        } else if (resolution.presence == NAME_ABSENT && !name->table &&
                   name->span.start >= block->results_end) {
            resolution.presence = search_aliases(search, block);
        }
    }
    if (resolution.presence == NAME_FOUND)
        resolution.traits = search->traits;
    else
        resolution.traits = name->is_truth ? (Traits){.sort = SORT_NUMBER, .is_number = true}
                                           : (Traits){.sort = SORT_COLUMN};
    return resolution;
}

const Resolution *resolve(Binder *binder, const ColumnName *name)
{
    static const Resolution unsure = {.presence = NAME_UNSURE, .traits = {.sort = SORT_COLUMN}};
    Resolution *resolution = &binder->resolutions[name->index];
    if (resolution->presence != NAME_UNSOUGHT)
        return resolution;
    if (binder->resolving == DEEPEST_RESOLUTION)
        return &unsure;
    *resolution = unsure; /* for a name that leads back to itself */
    binder->resolving++;
    *resolution = search_blocks(&(Search){.binder = binder, .name = name->name}, name);
    binder->resolving--;
    return resolution;
}

const char *nearest_column(Binder *binder, const ColumnName *name)
{
    Nearest nearest = {.typed = name->name};
    search_blocks(&(Search){.binder = binder, .name = name->name, .nearest = &nearest}, name);
    return nearest.best;
}
