#include "core/filter/bind_parts.h"

#include "core/db/sql.h"

/* `constants` are those that will stand before it in a statement. */
static const char *render_form(Binder *binder, const Node *node, bool has_guards, size_t constants)
{
    const bool is_condition = binder->filter->kind == FILTER_CONDITION;
    binder->guards_own_table = has_guards;
    binder->guards = 0;
    binder->constants = constants;
    return render_text(binder, node,
                       is_condition ? (Enclosure){PRECEDENCE_AND, true} : (Enclosure){0});
}

/* A statement that uses the SQL as its caller will. */
static const char *trial_statement(const Binder *binder, const char *sql)
{
    const FilterPlace *place = binder->place;
    if (binder->filter->kind == FILTER_QUERY)
        return sql;
    const char *table = place->alias ? arena_printf(binder->arena, "%s AS %s", place->table->sql,
                                                    sql_name(binder->arena, place->alias))
                                     : place->table->sql;
    if (binder->filter->kind == FILTER_EXPRESSION)
        return arena_printf(binder->arena, "SELECT %s FROM %s", sql, table);
    return arena_printf(binder->arena, "SELECT 1 FROM %s WHERE %s", table, sql);
}

static bool compiles(Binder *binder, const char *sql)
{
    if (binder->is_too_long) {
        diagnose_error(binder->diagnostics, binder->filter->phrase,
                       "this is nested too deeply: its SQL would be over the limit of %d MiB",
                       LONGEST_SQL_MIB);
        return false;
    }
    sqlite3_stmt *statement =
        connection_prepare(binder->place->connection, trial_statement(binder, sql));
    if (!statement)
        report_refusal(binder);
    sqlite3_finalize(statement);
    return statement != NULL;
}

static void add_terms(Binder *binder)
{
    Nodes terms = {0};
    node_flatten(binder->arena, binder->filter->root, NODE_AND, &terms);
    binder->bound->test = render_form(binder, binder->filter->root, false, 0);
    size_t constants = 0;
    FOR_EACH (node, &terms) {
        FilterTerm term = {
            .text = filter_filled_part(binder->arena, binder->filter, (*node)->span),
            .sql = render_form(binder, *node, binder->bound->terms.count < MOST_GUARDS, constants),
            .is_stable = !((*node)->contents & HOLDS_CHANCE),
            .has_subquery = (*node)->contents & HOLDS_SUBQUERY,
        };
        term.test = render_form(binder, *node, false, constants);
        constants = binder->constants;
        term.period_of = period_subject(binder, *node);
        LIST_PUSH(binder->arena, &binder->bound->terms, term);
    }
    add_windows(binder, &terms);
}

static bool bind(Binder *binder)
{
    const size_t errors = binder->diagnostics->errors;
    report_unknown_names(binder);
    if (binder->diagnostics->errors > errors)
        return false;
    binder->bound->sql = render_form(binder, binder->filter->root, true, 0);
    if (!compiles(binder, binder->bound->sql))
        return false;
    if (binder->filter->kind == FILTER_CONDITION)
        add_terms(binder);
    return true;
}

const BoundFilter *filter_bind(Arena *arena, const Filter *filter, const FilterPlace *place,
                               Diagnostics *diagnostics)
{
    Binder binder = {
        .arena = arena,
        .filter = filter,
        .place = place,
        .diagnostics = diagnostics,
        .bound = ARENA_NEW(arena, BoundFilter),
        .resolutions = ARENA_ARRAY(arena, Resolution, filter->names.count),
    };
    *binder.bound = (BoundFilter){.filter = filter, .text = filter->text};
    const bool is_bound = bind(&binder);
    buffer_done(&binder.out);
    return is_bound ? binder.bound : NULL;
}
