/* What kind of operand an expression is, and so how a comparison reads it. */
#include "core/filter/bind_parts.h"

#include "core/db/functions.h"
#include "core/filter/builtins.h"

bool has_numeric_affinity(const Traits *traits)
{
    return traits->has_affinity && traits->affinity != AFFINITY_NONE &&
           traits->affinity != AFFINITY_TEXT;
}

bool is_stored_column(const Traits *traits)
{
    return traits->column &&
           (traits->table->kind == TABLE_ORDINARY || traits->table->kind == TABLE_WITHOUT_ROWID);
}

bool is_numeric_column(const Traits *traits)
{
    return is_stored_column(traits) && has_numeric_affinity(traits);
}

static Traits cast_traits(const Node *cast)
{
    const Affinity affinity = affinity_of_type(cast->text);
    Traits traits = {.has_affinity = true, .affinity = affinity};
    traits.is_number = has_numeric_affinity(&traits);
    traits.sort = traits.is_number ? SORT_NUMBER : SORT_OTHER;
    return traits;
}

static bool gives_date(const Node *call)
{
    const Builtin *builtin = builtin_find(call->text);
    const SqlFunction *function = sql_function_find(call->text);
    return (builtin && (builtin->traits & BUILTIN_DATE)) || (function && function->gives_date);
}

static Traits compute_date(Binder *binder, const char *sql)
{
    Traits traits = {.dating = DATING_SURE};
    sqlite3_stmt *statement = connection_prepare(binder->place->connection,
                                                 arena_printf(binder->arena, "SELECT %s", sql));
    if (statement && sqlite3_step(statement) == SQLITE_ROW) {
        const Value value = value_of_column(statement, 0);
        if (value_as_instant(&value, binder->filter->zone, &traits.instant))
            traits.sort = SORT_DATE;
    }
    sqlite3_finalize(statement);
    return traits;
}

/* A date function of constants, such as date_sub(CURRENT_DATE, 7), is a date like any other. */
static Traits computed_date(Binder *binder, const Node *call)
{
    const char *sql = render_text(binder, call, (Enclosure){0});
    size_t index;
    if (map_find(&binder->computed_dates, sql, &index))
        return binder->dates.items[index];
    const Traits traits = compute_date(binder, sql);
    map_intern(binder->arena, &binder->computed_dates, sql, binder->dates.count);
    LIST_PUSH(binder->arena, &binder->dates, traits);
    return traits;
}

static bool is_aggregate(const Node *node)
{
    const Builtin *builtin = node->kind == NODE_CALL ? builtin_find(node->text) : NULL;
    return builtin && (builtin->traits & BUILTIN_AGGREGATE);
}

/* That of a plain column is compared as a column is, which keeps the indexes of joins, and lets
 * `day = date(day)` test how a value is written. */
static Traits date_call_traits(Binder *binder, const Node *call)
{
    enum { DEEPEST_COMPUTATION = 8 };
    if (!(call->contents & (HOLDS_COLUMN | HOLDS_SUBQUERY)) && call->depth <= DEEPEST_COMPUTATION)
        return computed_date(binder, call);
    const Node *value = node_operand(call, 1);
    const bool is_sure = value && (value->kind == NODE_SUBQUERY || is_aggregate(value) ||
                                   traits_of(binder, value).dating == DATING_SURE);
    return (Traits){.dating = is_sure ? DATING_SURE : DATING_WEAK};
}

/* Of a value that is either one with `dating`, or `other`. */
static Dating either_dating(Binder *binder, Dating dating, const Node *other)
{
    const Dating others = dating && other ? traits_of(binder, other).dating : DATING_NONE;
    return others ? MAX(dating, others) : DATING_NONE;
}

static Dating choice_dating(Binder *binder, const Node *node)
{
    Dating dating = node->choices.count ? DATING_WEAK : DATING_NONE;
    for (size_t i = 0; dating && i < node->choices.count; i++)
        dating = either_dating(binder, dating, node->choices.items[i]);
    return dating;
}

static Dating result_dating(Binder *binder, const Query *query, size_t index)
{
    Dating dating = DATING_WEAK;
    for (size_t i = 0; dating && i < query->rows.count; i++) {
        const Nodes *row = &query->rows.items[i];
        dating = either_dating(binder, dating, index < row->count ? row->items[index] : NULL);
    }
    return dating;
}

/* An expression around a column keeps its affinity, but is not that column. */
static Traits detached(Traits traits)
{
    traits.table = NULL;
    traits.column = NULL;
    traits.block = NULL;
    return traits;
}

Traits result_traits(Binder *binder, const Query *query, size_t index)
{
    const SelectBlock *block = query->first;
    if (query->is_compound || index >= block->results.count || index >= query->rows.items[0].count)
        return (Traits){.sort = SORT_COLUMN, .dating = result_dating(binder, query, index)};
    Traits traits = traits_of(binder, block->results.items[index].value);
    if (traits.sort != SORT_NUMBER && traits.sort != SORT_COLUMN)
        traits.sort = SORT_OTHER;
    return traits;
}

static Traits subquery_traits(Binder *binder, const Query *query)
{
    if (query->first->results.count > 1 || query->rows.items[0].count > 1)
        return (Traits){.sort = SORT_ROW};
    Traits traits = detached(result_traits(binder, query, 0));
    traits.collation = NULL;
    return traits;
}

static Traits collated_traits(Binder *binder, const Node *node)
{
    Traits traits = detached(traits_of(binder, node_operand(node, 0)));
    traits.collation = node->text;
    if (traits.sort == SORT_COLUMN)
        traits.sort = SORT_OTHER;
    return traits;
}

Traits traits_of(Binder *binder, const Node *node)
{
    switch (node->kind) {
    case NODE_NULL:
        return (Traits){.sort = SORT_NULL, .dating = DATING_WEAK, .is_number = true};
    case NODE_ROW:
        return (Traits){.sort = SORT_ROW};
    case NODE_STRING:
        return (Traits){.sort = SORT_TEXT};
    case NODE_DATE:
        return (Traits){.sort = SORT_DATE, .dating = DATING_SURE, .instant = node->date->instant};
    case NODE_COLUMN:
        return resolve(binder, node->column)->traits;
    case NODE_CAST:
        return cast_traits(node);
    case NODE_COLLATE:
        return collated_traits(binder, node);
    case NODE_SUBQUERY:
        return subquery_traits(binder, node->query);
    default:
        if (node->kind == NODE_CALL && !binder->filter->is_native && gives_date(node))
            return date_call_traits(binder, node);
        return (Traits){.sort = node->yield == YIELD_NUMBER ? SORT_NUMBER : SORT_OTHER,
                        .dating = choice_dating(binder, node),
                        .is_number = node->yield != YIELD_ANYTHING};
    }
}

/* With numeric affinity on either side, SQLite itself orders numbers as numbers. */
static bool converts_numbers(const Traits *traits)
{
    return has_numeric_affinity(traits) && (!traits->column || is_stored_column(traits));
}

Mode comparison_mode(const Binder *binder, const Traits *left, Comparator comparator,
                     const Traits *right)
{
    const unsigned sorts = 1U << left->sort | 1U << right->sort;
    if (sorts & (1U << SORT_NULL | 1U << SORT_ROW))
        return MODE_PLAIN;
    if (sorts & 1U << SORT_DATE)
        return MODE_DATE;
    if (!(sorts & 1U << SORT_TEXT) && (left->dating == DATING_SURE || right->dating == DATING_SURE))
        return MODE_DATE;
    if (binder->filter->is_native || (left->is_number && right->is_number))
        return MODE_PLAIN;
    if (sorts & 1U << SORT_NUMBER)
        return MODE_NUMBER;
    if (sorts == 1U << SORT_COLUMN && comparator_orders(comparator) && !converts_numbers(left) &&
        !converts_numbers(right))
        return MODE_PAIR;
    return MODE_PLAIN;
}
