/* A job's names and SQL, held against a database. */
#include "core/bind/job.h"

#include "core/base/map.h"
#include "core/base/text.h"
#include "core/db/sql.h"
#include "core/monitor/places.h"

#include <string.h>

/* Each one reads the names of all the columns. */
enum { MOST_SUGGESTIONS = 200 };

typedef struct TargetResolver {
    Arena *arena;
    Connection *connection;
    Diagnostics *diagnostics;
    const Target *target;
    Map texts; /* of the conditions that have been bound, which many rules may share */
    LIST(const BoundFilter *) conditions;
} TargetResolver;

/* Without the quotes that SQL would need around it, if it has them. */
static const char *unquoted(Arena *arena, const char *name, size_t length)
{
    const bool is_quoted =
        length > 2 && strchr("\"`[", *name) && name[length - 1] == (*name == '[' ? ']' : *name);
    return is_quoted ? arena_copy(arena, name + 1, length - 2) : arena_copy(arena, name, length);
}

/* Dots and quotes may be part of a name, so that reading comes first. */
const Table *table_as_written(Arena *arena, Catalog *catalog, const char *name)
{
    const Table *table = catalog_find(catalog, NULL, name);
    if (!table)
        table = catalog_find(catalog, NULL, unquoted(arena, name, strlen(name)));
    const char *dot = strchr(name, '.');
    if (table || !dot)
        return table;
    return catalog_find(catalog, unquoted(arena, name, (size_t)(dot - name)),
                        unquoted(arena, dot + 1, strlen(dot + 1)));
}

static const Table *find_table(const TargetResolver *resolver, const Phrase *name)
{
    Catalog *catalog = connection_catalog(resolver->connection);
    const Table *table = table_as_written(resolver->arena, catalog, name->text);
    if (table && !table->error)
        return table;
    if (table)
        diagnose_error(resolver->diagnostics, name, "cannot read %s: %s", table->name,
                       table->error);
    else
        diagnostic_suggest(resolver->diagnostics,
                           diagnose_error(resolver->diagnostics, name, "no table \"%s\" in %s",
                                          name->text,
                                          connection_database(resolver->connection)->path),
                           catalog_nearest_table(catalog, name->text));
    return NULL;
}

/* Its name may follow that of its table, or the target's alias. */
static const Column *look_up_column(const Target *target, const Table *table, const char *name)
{
    const Column *column = table_column(table, name);
    const size_t dot = strcspn(name, ".");
    if (column || !name[dot])
        return column;
    const bool is_own =
        text_is_name(name, dot, table->name) ||
        (table == target->table && target->alias && text_is_name(name, dot, target->alias));
    return is_own ? table_column(table, name + dot + 1) : NULL;
}

static const Column *find_column(const TargetResolver *resolver, const Table *table,
                                 const Phrase *name)
{
    const Column *column = look_up_column(resolver->target, table, name->text);
    if (column)
        return column;
    Diagnostic *absent = diagnose_error(resolver->diagnostics, name, "no column \"%s\" in %s",
                                        name->text, table->name);
    if (resolver->diagnostics->errors <= MOST_SUGGESTIONS)
        diagnostic_suggest(resolver->diagnostics, absent, table_nearest_column(table, name->text));
    return NULL;
}

/* To compare such keys byte by byte would hide duplicates. */
static void check_collation(const TargetResolver *resolver, const Column *key, const Phrase *name)
{
    if (key && key->collation == COLLATION_OTHER)
        diagnose_error(resolver->diagnostics, name,
                       "only the program that made the database knows the collation of \"%s\"; "
                       "check a view that selects it with COLLATE BINARY or NOCASE",
                       key->name);
}

static const BoundFilter *resolve_sql(const TargetResolver *resolver, const Filter *filter,
                                      const char *rows_sql)
{
    const Target *target = resolver->target;
    const FilterPlace place = {resolver->connection, target->table, target->alias, rows_sql};
    return filter ? filter_bind(resolver->arena, filter, &place, resolver->diagnostics) : NULL;
}

static const BoundFilter *resolve_condition(TargetResolver *resolver, const Filter *filter)
{
    size_t index;
    if (filter && resolver->conditions.items &&
        map_find(&resolver->texts, filter_phrase(filter)->text, &index))
        return resolver->conditions.items[index];
    const BoundFilter *bound = resolve_sql(resolver, filter, NULL);
    if (bound) {
        map_intern(resolver->arena, &resolver->texts, filter_phrase(filter)->text,
                   resolver->conditions.count);
        LIST_PUSH(resolver->arena, &resolver->conditions, bound);
    }
    return bound;
}

static void use_primary_key(const TargetResolver *resolver, Check *check)
{
    for (int position = 1; (size_t)position == check->parent_columns.count + 1; position++)
        FOR_EACH (column, &check->parent->columns)
            if (column->key_position == position)
                LIST_PUSH(resolver->arena, &check->parent_columns, column);
    if (check->parent_columns.count != check->rule->columns.count)
        diagnose_error(
            resolver->diagnostics, check->rule->parent,
            "%s has no primary key of %s; name those to match in \"fields\"", check->parent->name,
            text_counted(resolver->arena, (int64_t)check->rule->columns.count, "column"));
}

static void resolve_parent(const TargetResolver *resolver, Check *check)
{
    const BoundRule *rule = check->rule;
    check->parent = rule->parent ? find_table(resolver, rule->parent) : NULL;
    if (!check->parent)
        return;
    FOR_EACH (name, &rule->parent_columns)
        LIST_PUSH(resolver->arena, &check->parent_columns,
                  find_column(resolver, check->parent, *name));
    if (!rule->parent_columns.count)
        use_primary_key(resolver, check);
}

/* Telling such keys apart by their bytes would miss duplicates, and find orphans that are none. */
static void refuse_unknown_collations(const TargetResolver *resolver, const Check *check)
{
    const BoundRule *rule = check->rule;
    const size_t count = rule->parent ? check->parent_columns.count : check->columns.count;
    for (size_t i = 0; rule->metric->arguments == ARGUMENTS_COLUMNS && i < count; i++) {
        const Column *key = rule->parent ? check->parent_columns.items[i] : check->columns.items[i];
        if (key && key->collation == COLLATION_OTHER)
            diagnose_error(resolver->diagnostics,
                           rule->parent ? rule->parent : rule->columns.items[i],
                           "%s has a collation that only the program that made the database "
                           "knows; check a view that gives it COLLATE BINARY or NOCASE",
                           key->name);
    }
}

/* The SQL of a rule that has an error is checked all the same, so that all errors show at once. */
static void resolve_check(TargetResolver *resolver, Check *check)
{
    const BoundRule *rule = check->rule;
    const Target *target = resolver->target;
    const size_t first = resolver->diagnostics->count;
    *check = check_of_rule(target, rule);
    FOR_EACH (name, &rule->columns) {
        const Column *column = find_column(resolver, target->table, *name);
        LIST_PUSH(resolver->arena, &check->columns, column);
        if (rule->metric->arguments == ARGUMENTS_COLUMNS && !rule->parent)
            check_collation(resolver, column, *name);
    }
    check->filter = resolve_condition(resolver, rule->filter);
    check->condition = resolve_condition(resolver, rule->condition);
    check->expression = resolve_sql(resolver, rule->expression, NULL);
    if (rule->query || rule->failed_rows_query) {
        const char *rows = target_rows_sql(resolver->arena, target, check);
        check->query = resolve_sql(resolver, rule->query, rows);
        check->failed_rows_query = resolve_sql(resolver, rule->failed_rows_query, rows);
    }
    resolve_parent(resolver, check);
    refuse_unknown_collations(resolver, check);
    if (!check->error)
        check->error = diagnostics_first_error(resolver->diagnostics, first);
}

void target_resolve(Arena *arena, Target *target, Connection *connection, Diagnostics *diagnostics)
{
    if (!target->is_named)
        return;
    const size_t first = diagnostics->count;
    TargetResolver resolver = {
        .arena = arena, .connection = connection, .diagnostics = diagnostics, .target = target};
    target->table = find_table(&resolver, phrase_restated(arena, target->written, target->name));
    if (target->table) {
        target->from = target->alias ? arena_printf(arena, "%s AS %s", target->table->sql,
                                                    sql_name(arena, target->alias))
                                     : target->table->sql;
        target->filter = resolve_condition(&resolver, target->parsed_filter);
    }
    if (!target->error)
        target->error = diagnostics_first_error(diagnostics, first);
    for (size_t i = 0; target->table && i < target->checks.count; i++)
        resolve_check(&resolver, &target->checks.items[i]);
    diagnostics_drop_repeats(diagnostics, first);
}

Check target_try_rule(Arena *arena, const Target *target, const BoundRule *rule,
                      Connection *connection, Diagnostics *diagnostics)
{
    TargetResolver resolver = {
        .arena = arena, .connection = connection, .diagnostics = diagnostics, .target = target};
    Check check = {.rule = rule, .error = target->error};
    if (target->table)
        resolve_check(&resolver, &check);
    return check;
}

const char *target_where(Arena *arena, const Target *target, const Check *check)
{
    const BoundFilter *dataset = target->filter, *own = check ? check->filter : NULL;
    if (dataset && own)
        return arena_printf(arena, "%s AND %s", dataset->sql, own->sql);
    return dataset || own ? (dataset ? dataset : own)->sql : "1";
}

const char *target_rows_sql(Arena *arena, const Target *target, const Check *check)
{
    return arena_printf(arena, "SELECT * FROM %s WHERE %s", target->from,
                        target_where(arena, target, check));
}
