/* The trigger time, the time zone and the variables' values. */
#include "core/bind/binder.h"

#include "core/base/map.h"
#include "core/value/zone.h"

static const Zone *bind_zone(JobBinder *binder, const Phrase *name)
{
    if (!name)
        return zone_utc();
    const Zone *zone = zone_find(name->text);
    if (zone)
        return zone;
    const char *nearest = zone_nearest(binder->arena, name->text);
    const char *remedy = nearest ? ""
                         : zone_names(binder->arena).count > 1
                             ? "; give an IANA name such as Europe/Paris"
                             : "; this machine has none but UTC, so install its tzdata package";
    diagnostic_suggest(
        binder->diagnostics,
        diagnose_error(binder->diagnostics, name, "no time zone \"%s\"%s", name->text, remedy),
        nearest);
    return zone_utc();
}

static void refuse_undeclared(JobBinder *binder, const Phrase *name)
{
    diagnostic_suggest(binder->diagnostics,
                       diagnose_error(binder->diagnostics, name,
                                      "the monitor declares no variable \"%s\"", name->text),
                       scope_nearest(&binder->job->scope, name->text));
}

/* JSON's true is no Number, nor anything else but a Boolean or, as text, a String. */
static void assign(JobBinder *binder, Binding *binding, const Assignment *assignment)
{
    if (assignment->given_as == GIVEN_AS_BOOLEAN && binding->type != VARIABLE_BOOLEAN &&
        binding->type != VARIABLE_STRING)
        diagnose_error(binder->diagnostics, assignment->value, "%s is a %s, but was given %s",
                       binding->name, variable_type_names[binding->type], assignment->value->text);
    else if (assignment->given_as == GIVEN_AS_REAL && binding->type == VARIABLE_STRING)
        diagnose_error(
            binder->diagnostics, assignment->value,
            "%s is a String, but was given a number, which may have lost digits; put it in quotes",
            binding->name);
    else
        binding_assign(binder->arena, binding, assignment->value, false, &binder->job->scope,
                       binder->diagnostics);
}

/* A default is checked even when it is not needed, since a wrong one makes the monitor invalid. */
static void give_value(JobBinder *binder, Binding *binding, const Variable *variable,
                       const Assignment *assignment)
{
    Binding spare = *binding;
    if (variable->item.error)
        return;
    if (variable->fallback)
        binding_assign(binder->arena, assignment ? &spare : binding, variable->fallback, true,
                       &binder->job->scope, binder->diagnostics);
    if (assignment)
        assign(binder, binding, assignment);
    else if (!variable->fallback && !binder->inputs->values_may_be_missing)
        diagnose_error(binder->diagnostics, variable->name,
                       "%s has no value; give it a default, or pass --var %s=VALUE", binding->name,
                       binding->name);
}

static void bind_variables(JobBinder *binder)
{
    Arena *arena = binder->arena;
    Scope *scope = &binder->job->scope;
    LIST(const Variable *) declared = {0};
    FOR_EACH (variable, &binder->job->monitor->variables) {
        const Phrase *name = (*variable)->name;
        const VariableType type = (VariableType)(*variable)->type.index;
        if (name && scope_declare(arena, scope, (Binding){.name = name->text, .type = type}))
            LIST_PUSH(arena, &declared, *variable);
    }
    const Assignment **given = ARENA_ARRAY(arena, const Assignment *, declared.count);
    FOR_EACH (assignment, &binder->inputs->assignments) {
        size_t index;
        if (map_find(&scope->names, assignment->name->text, &index))
            given[index] = assignment;
        else if (!binder->inputs->values_may_be_missing)
            refuse_undeclared(binder, assignment->name);
    }
    for (size_t i = 0; i < declared.count; i++)
        give_value(binder, &scope->bindings.items[i], declared.items[i], given[i]);
}

void bind_scope(JobBinder *binder)
{
    Scope *scope = &binder->job->scope;
    scope->zone = bind_zone(binder, binder->job->monitor->timezone);
    scope->trigger = instant_now() / INSTANT_SECOND * INSTANT_SECOND;
    if (binder->inputs->trigger_time)
        trigger_time_parse(binder->inputs->trigger_time, scope->zone, &scope->trigger,
                           binder->diagnostics);
    bind_variables(binder);
}
