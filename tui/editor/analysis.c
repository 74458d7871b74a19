#include "tui/editor/analysis.h"

#include "core/base/text.h"
#include "core/refresh/refresh.h"
#include "core/yaml/node.h"

#include <string.h>

static const Phrase *database_place(const Target *target)
{
    const DataSource *source = &target->dataset->source;
    return source->path ? source->path : source->name ? source->name : target->written;
}

/* Makes warnings of what was found since the list was as `before`. */
static void soften_since(Diagnostics *diagnostics, const Diagnostics *before)
{
    diagnostics->errors = before->errors;
    for (size_t i = before->count; i < diagnostics->count; i++)
        diagnostics->items[i].level = LEVEL_WARNING;
}

/* What would be an error once the rule is enabled stops no run until then. */
static void try_disabled_rules(Arena *arena, const Job *job, const Target *target,
                               Connection *connection, Diagnostics *diagnostics)
{
    const Diagnostics before = *diagnostics;
    FOR_EACH (bound, &job->rules) {
        const Item *owner = bound->rule->item.parent;
        bool applies = owner->kind == ITEM_MONITOR || owner == &target->dataset->item;
        if (applies && !bound->rule->enabled.index)
            target_try_rule(arena, target, bound, connection, diagnostics);
    }
    soften_since(diagnostics, &before);
}

/* A table that the first refresh will create is no error. */
static void resolve_target(Arena *arena, const Job *job, Target *target, Connection *connection,
                           Diagnostics *diagnostics)
{
    const Diagnostics before = *diagnostics;
    target_resolve(arena, target, connection, diagnostics);
    if (target->table && !target->error)
        try_disabled_rules(arena, job, target, connection, diagnostics);
    else if (!target->table && job->extract && job->extract->query)
        soften_since(diagnostics, &before);
}

static void resolve(Analysis *analysis, Job *job, Connections *connections,
                    Diagnostics *diagnostics)
{
    Arena *arena = analysis->arena;
    for (size_t i = 0; i < job->targets.count; i++) {
        Target *target = &job->targets.items[i];
        if (!target->database.path)
            continue;
        const char *error;
        Connection *connection =
            connections_get(connections, arena, &target->database, job->scope.zone, &error);
        analysis->connections[i] = connection;
        if (connection)
            resolve_target(arena, job, target, connection, diagnostics);
        else
            diagnose_error(diagnostics, database_place(target), "%s", error);
    }
}

static void resolve_extract(const Analysis *analysis, Connections *connections,
                            Diagnostics *diagnostics)
{
    const Job *job = analysis->job;
    const DataSource *written = &analysis->monitor->extract->source;
    const Phrase *place = written->path ? written->path : written->name;
    Connection *source = place ? NULL : analysis->connections[0];
    const char *error = NULL;
    if (job->extract->source.path)
        source = connections_get(connections, analysis->arena, &job->extract->source,
                                 job->scope.zone, &error);
    if (!source && error)
        diagnose_error(diagnostics, place, "%s", error);
    refresh_vet(analysis->arena, job, analysis->connections[0], source, diagnostics);
}

/* The first `unbound` of the diagnostics were found without a database. */
static void list_problems(Analysis *analysis, const Diagnostics *diagnostics, size_t unbound)
{
    const Place *places = monitor_locate(analysis->arena, analysis->monitor, diagnostics);
    for (Level level = LEVEL_ERROR; level <= LEVEL_WARNING; level++)
        for (size_t i = 0; i < diagnostics->count; i++)
            if (diagnostics->items[i].level == level)
                LIST_PUSH(analysis->arena, &analysis->problems,
                          (Problem){&diagnostics->items[i], places[i],
                                    level == LEVEL_ERROR && i < unbound});
    analysis->errors = diagnostics->errors;
}

Analysis *analysis_new(const char *path, const char *text, const Trial *trial,
                       Connections *connections)
{
    Arena *arena = arena_new();
    Analysis *analysis = ARENA_NEW(arena, Analysis);
    MonitorSnapshot *snapshot = &analysis->snapshot;
    *snapshot =
        (MonitorSnapshot){.path = arena_strdup(arena, path), .text = arena_strdup(arena, text)};
    analysis->arena = arena;

    Diagnostics diagnostics = {.arena = arena};
    analysis->monitor = snapshot_monitor(arena, snapshot, &diagnostics);
    snapshot->inputs = trial_inputs(arena, trial, analysis->monitor);
    Job *job = job_bind(arena, analysis->monitor, &snapshot->inputs, &diagnostics);
    size_t unbound = diagnostics.count;
    analysis->job = job;
    analysis->connections = ARENA_ARRAY(arena, Connection *, job->targets.count);
    if (connections)
        resolve(analysis, job, connections, &diagnostics);
    if (connections && !refresh_obstacle(job))
        resolve_extract(analysis, connections, &diagnostics);
    list_problems(analysis, &diagnostics, unbound);
    analysis->uses = monitor_variable_uses(arena, analysis->monitor);
    return analysis;
}

void analysis_free(Analysis *analysis)
{
    if (analysis)
        arena_free(analysis->arena);
}

bool analysis_has_items(const Analysis *analysis)
{
    const YamlNode *root = analysis->monitor->item.node;
    return root && (root->kind == YAML_MAPPING || root->kind == YAML_NULL);
}

const Problem *analysis_problem_of(const Analysis *analysis, const Item *item)
{
    FOR_EACH (problem, &analysis->problems)
        if (problem->place.item == item)
            return problem;
    return NULL;
}

const Problem *analysis_problem_in(const Analysis *analysis, const Item *item, const Field *field)
{
    FOR_EACH (problem, &analysis->problems)
        if (problem->place.item == item && problem->place.field == field)
            return problem;
    return NULL;
}

Span problem_source_span(const Analysis *analysis, const Problem *problem)
{
    const Diagnostic *diagnostic = problem->diagnostic;
    if (!diagnostic->phrase || diagnostic->phrase->source != analysis->monitor->source)
        return (Span){0};
    return phrase_source_span(diagnostic->phrase, diagnostic->span);
}

const char *problem_undeclared_name(const Analysis *analysis, const Problem *problem)
{
    const Place *place = &problem->place;
    FOR_EACH (use, &analysis->uses)
        if (place->value && use->place.value == place->value &&
            use->place.span.start < place->span.end && place->span.start < use->place.span.end &&
            !scope_find(&analysis->job->scope, use->name))
            return use->name;
    return NULL;
}

Targets analysis_targets(Arena *arena, const Analysis *analysis, Address address)
{
    Address owner = address.kind == ITEM_DATASET ? address : address_parent(address);
    Targets targets = {0};
    FOR_EACH (target, &analysis->job->targets)
        if (owner.kind != ITEM_DATASET || target->dataset->item.index == owner.index)
            LIST_PUSH(arena, &targets, target);
    return targets;
}

size_t analysis_target_index(const Analysis *analysis, const Target *target)
{
    return (size_t)(target - analysis->job->targets.items);
}

const Binding *analysis_missing_value(const Analysis *analysis)
{
    FOR_EACH (binding, &analysis->job->scope.bindings)
        if (!binding->text)
            return binding;
    return NULL;
}

const BoundRule *analysis_bound_rule(const Analysis *analysis, const Item *rule)
{
    return &analysis->job->rules.items[((const Rule *)rule)->number - 1];
}
