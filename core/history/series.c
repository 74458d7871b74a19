#include "core/history/series.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/template/placeholder.h"
#include "core/value/zone.h"

#include <ctype.h>
#include <string.h>
#include <xxhash.h>

/* Each part is hashed together with those before it, so what a target's rules share is read once.
 */
typedef XXH128_canonical_t Digest;

typedef struct Description {
    Arena *arena;
    const Job *job;
    Digest series, slice;
    bool is_sliced, follows_trigger;
} Description;

/* A part that is absent leaves no trace, so that a key added in a later release keeps old series.
 */
static void digest_add(Digest *digest, const char *label, const char *text)
{
    if (!text)
        return;
    Buffer bytes = {0};
    buffer_add_bytes(&bytes, (const char *)digest->digest, sizeof digest->digest);
    buffer_printf(&bytes, "%s=%s", label, text);
    XXH128_canonicalFromHash(digest, XXH3_128bits(bytes.bytes, bytes.length));
    buffer_done(&bytes);
}

/* With one space for each run of white space outside quotes, so that SQL can be laid out anew. */
static const char *respaced(Arena *arena, const char *sql)
{
    char *const start = ARENA_ARRAY(arena, char, strlen(sql) + 1);
    char *end = start;
    char quote = 0;
    bool after_space = false;
    for (; *sql; sql++) {
        if (!quote && isascii(*sql) && isspace(*sql)) {
            after_space = end != start;
            continue;
        }
        if (after_space)
            *end++ = ' ';
        after_space = false;
        *end++ = *sql;
        if (*sql == quote)
            quote = 0;
        else if (!quote && strchr("'\"`", *sql))
            quote = *sql;
    }
    return start;
}

static const Phrase *default_of(const Job *job, const Binding *binding)
{
    FOR_EACH (variable, &job->monitor->variables)
        if ((*variable)->name && text_equal((*variable)->name->text, binding->name))
            return (*variable)->fallback;
    return NULL;
}

static bool read_date(const char *text, const Zone *zone, Instant *instant)
{
    const Value value = {VALUE_TEXT, (uint32_t)strlen(text), .bytes = text};
    return value_as_instant(&value, zone, instant);
}

/* Whether the variable says which time a run is about. A date that the file fixes does not. */
static bool names_the_time(const Job *job, const Binding *binding)
{
    if (binding->follows_trigger || binding->type != VARIABLE_DATE)
        return binding->follows_trigger;
    const Phrase *fallback = default_of(job, binding);
    Instant fixed, given;
    return !fallback || !binding->text || !read_date(fallback->text, job->scope.zone, &fixed) ||
           !read_date(binding->text, job->scope.zone, &given) || fixed != given;
}

static bool depends_on_time(const Job *job, const Uses *uses)
{
    bool depends = uses->trigger;
    FOR_EACH (name, &uses->variables)
        depends = depends || names_the_time(job, scope_find(&job->scope, *name));
    return depends;
}

static void add_variables(Description *description, const Uses *uses)
{
    FOR_EACH (name, &uses->variables) {
        const Binding *binding = scope_find(&description->job->scope, *name);
        if (binding->type == VARIABLE_DATE)
            continue;
        const Phrase *fallback = default_of(description->job, binding);
        digest_add(&description->series, "variable",
                   binding->follows_trigger && fallback ? fallback->text : binding->text);
    }
}

static void add_to_slice(Description *description, const Uses *uses, const char *resolved)
{
    digest_add(&description->slice, "text", resolved);
    description->is_sliced = true;
    description->follows_trigger = description->follows_trigger || uses->trigger;
}

/* CURRENT_DATE and CURRENT_TIMESTAMP stay as they are in a filter's text, so their value is added.
 */
static void add_clock(Description *description, const char *sql)
{
    const Scope *scope = &description->job->scope;
    int64_t reading = scope->trigger;
    if (!strcasestr(sql, "current_time")) {
        if (!strcasestr(sql, "current_date"))
            return;
        reading = wall_midnight(zone_to_wall(scope->zone, scope->trigger));
    }
    digest_add(&description->slice, "clock",
               number_text(description->arena, number_integer(reading)));
}

static void add_sql(Description *description, const char *label, const Filter *sql)
{
    if (!sql)
        return;
    digest_add(&description->series, label, respaced(description->arena, filter_phrase(sql)->text));
    add_variables(description, filter_uses(sql));
}

/* SQL that decides which rows are measured. */
static void add_selection(Description *description, const char *label, const Filter *sql)
{
    add_sql(description, label, sql);
    if (!sql || !depends_on_time(description->job, filter_uses(sql)))
        return;
    add_to_slice(description, filter_uses(sql), respaced(description->arena, filter_text(sql)));
    add_clock(description, filter_text(sql));
}

static const char *fill(Description *description, const Phrase *phrase, Uses *uses)
{
    Diagnostics reported_before = {.arena = description->arena};
    return placeholders_fill(description->arena, phrase, &description->job->scope, uses,
                             &reported_before);
}

/* A table or file with a date in its name, orders_$[yyyymmdd], is one series from day to day. */
static const char *undated(Description *description, const Phrase *written, const char *resolved)
{
    Uses uses = {0};
    if (!written || !fill(description, written, &uses) || !depends_on_time(description->job, &uses))
        return resolved;
    add_variables(description, &uses);
    add_to_slice(description, &uses, resolved);
    return written->text;
}

static const char *main_database(Description *description, const Target *target)
{
    Arena *arena = description->arena;
    const char *holder = description->job->monitor->path;
    const Phrase *written = target->dataset->source.path;
    const char *filled = written ? fill(description, written, NULL) : NULL;
    if (!filled || !text_equal(path_name(filled), path_name(target->database.path)))
        return target->database.path;
    const char *path = undated(description, written, filled);
    if (path == filled)
        return target->database.path;
    return holder ? path_beside(arena, holder, path) : path;
}

static void add_table(Description *description, const Target *target)
{
    Arena *arena = description->arena;
    const char *table = text_folded(arena, undated(description, target->written, target->name));
    const char *database = NULL;
    FOR_EACH (attachment, &target->database.attachments)
        if (text_starts_with(table,
                             arena_printf(arena, "%s.", text_folded(arena, attachment->schema))))
            database = attachment->path;
    if (database || text_starts_with(table, "main."))
        table = strchr(table, '.') + 1;
    if (!database && target->database.path)
        database = main_database(description, target);
    digest_add(&description->series, "database", database ? path_real(arena, database) : NULL);
    digest_add(&description->series, "table", table);
}

static void add_names(Description *description, const char *label, const Phrases *names)
{
    FOR_EACH (name, names)
        digest_add(&description->series, label, text_folded(description->arena, (*name)->text));
}

static void add_setting(Description *description, const char *group, const char *key,
                        const Phrase *value)
{
    if (!value)
        return;
    Uses uses = {0};
    fill(description, value, &uses);
    digest_add(&description->series, arena_printf(description->arena, "%s.%s", group, key),
               value->text);
    add_variables(description, &uses);
}

static void add_test(Description *description, const char *group, const TestKeys *test)
{
    FOR_EACH (value, &test->values)
        add_setting(description, group, "values", *value);
    FOR_EACH (format, &test->formats)
        add_setting(description, group, "format", *format);
    add_setting(description, group, "regex", test->regex);
    add_setting(description, group, "min", test->min);
    add_setting(description, group, "max", test->max);
    add_setting(description, group, "length", test->length);
    add_setting(description, group, "minLength", test->min_length);
    add_setting(description, group, "maxLength", test->max_length);
}

static void add_metric(Description *description, const BoundRule *rule)
{
    Digest *series = &description->series;
    digest_add(series, "metric", rule->metric == &custom_metric ? NULL : rule->metric->name);
    add_names(description, "column", &rule->columns);
    if (rule->metric->arguments == ARGUMENTS_COLUMN_AND_FRACTION)
        digest_add(series, "fraction", number_text(description->arena, rule->fraction));
    digest_add(series, "missing.empty", rule->tests.empty_is_missing ? "true" : NULL);
    add_test(description, "missing", &rule->rule->missing);
    add_test(description, "valid", &rule->rule->valid);
    add_test(description, "invalid", &rule->rule->invalid);
    if (rule->parent)
        digest_add(series, "references.table", text_folded(description->arena, rule->parent->text));
    add_names(description, "references.fields", &rule->parent_columns);
    add_sql(description, "condition", rule->condition);
    add_sql(description, "expression", rule->expression);
    add_selection(description, "query", rule->query);
}

/* Counted in the monitor, since a backfill leaves targets out of its jobs. */
static size_t count_tables(const Monitor *monitor, const Rule *rule)
{
    size_t count = 0;
    FOR_EACH (dataset, &monitor->datasets)
        if (rule->item.parent == &monitor->item || rule->item.parent == &(*dataset)->item)
            count += (*dataset)->tables.count;
    return count;
}

/* An identity stands for all else, but a rule that runs on several tables has a series on each. */
static Digest identified(const Description *dataset, const BoundRule *rule)
{
    const bool is_shared = count_tables(dataset->job->monitor, rule->rule) > 1;
    Digest digest = is_shared ? dataset->series : (Digest){0};
    digest_add(&digest, "identity", rule->identity);
    return digest;
}

static Slice slice_of(const Digest *digest)
{
    return (Slice)(XXH128_hashFromCanonical(digest).low64 >> 1 | 1);
}

/* Whether another dataset holds the same table, so that only their filters tell them apart. */
static bool is_repeated(const Monitor *monitor, const Target *target)
{
    FOR_EACH (dataset, &monitor->datasets)
        FOR_EACH (table, &(*dataset)->tables)
            if (*dataset != target->dataset &&
                text_same_name((*table)->text, target->written->text))
                return true;
    return false;
}

const Series *series_of_target(Arena *arena, const Job *job, const Target *target)
{
    Series *all = ARENA_ARRAY(arena, Series, target->checks.count);
    const Phrase *filter = target->dataset->filter;
    if (!target->name || (filter && !text_is_blank(filter->text) && !target->parsed_filter))
        return all;
    Description table = {.arena = arena_new(), .job = job};
    add_table(&table, target);
    Description filtered = table;
    add_selection(&filtered, "filter", target->parsed_filter);
    for (size_t i = 0; i < target->checks.count; i++) {
        const BoundRule *rule = target->checks.items[i].rule;
        if (rule->error)
            continue;
        Description whole = rule->metric->takes & METRIC_KEY_FILTER ? filtered : table;
        add_selection(&whole, "filter", rule->filter);
        add_metric(&whole, rule);
        if (rule->identity)
            whole.series = identified(is_repeated(job->monitor, target) ? &filtered : &table, rule);
        memcpy(all[i].key.bytes, whole.series.digest, sizeof all[i].key.bytes);
        all[i].slice = whole.is_sliced ? slice_of(&whole.slice) : NO_SLICE;
        all[i].follows_trigger = whole.follows_trigger;
    }
    arena_free(table.arena);
    return all;
}
