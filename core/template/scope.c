#include "core/template/scope.h"

#include "core/base/text.h"
#include "core/template/time_reader.h"

#include <string.h>

const char *const variable_type_names[] = {"String", "Number", "Date", "Boolean", NULL};

/* Comparing each of many mistakes with each of many names would take quadratic time. */
enum { MOST_COMPARED = 100 };

bool scope_declare(Arena *arena, Scope *scope, Binding binding)
{
    const size_t index = scope->bindings.count;
    if (map_intern(arena, &scope->names, binding.name, index) != index)
        return false;
    LIST_PUSH(arena, &scope->bindings, binding);
    return true;
}

const char *scope_nearest(const Scope *scope, const char *name)
{
    Nearest nearest = {.typed = name};
    for (size_t i = 0; i < MIN(scope->bindings.count, MOST_COMPARED); i++)
        nearest_offer(&nearest, scope->bindings.items[i].name);
    return nearest.best;
}

const Binding *scope_find(const Scope *scope, const char *name)
{
    size_t index;
    return map_find(&scope->names, name, &index) ? &scope->bindings.items[index] : NULL;
}

/* Each of these is given a binding with its text, and is false if that is not of the type. */
static bool read_string(Arena *arena, Binding *binding)
{
    (void)arena, (void)binding;
    return true;
}

static bool read_number(Arena *arena, Binding *binding)
{
    (void)arena;
    return number_parse(binding->text, strlen(binding->text), &binding->number);
}

static bool read_date(Arena *arena, Binding *binding)
{
    Moment moment;
    if (!moment_parse_compact(binding->text, strlen(binding->text), &moment))
        return moment_parse_iso(binding->text, strlen(binding->text), &moment);
    Buffer dashed = {0};
    moment_write(&dashed, &moment, ' ');
    binding->text = buffer_finish(&dashed, arena);
    return true;
}

static bool read_boolean(Arena *arena, Binding *binding)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    (void)arena;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (text_same_name(binding->text, words[i])) {
            binding->text = words[i % 2];
            binding->number = number_integer((int64_t)(i % 2));
            return true;
        }
    return false;
}

static const struct {
    bool (*read)(Arena *arena, Binding *binding);
    const char *wanted;
} TYPES[] = {
    [VARIABLE_STRING] = {read_string, "text"},
    [VARIABLE_NUMBER] = {read_number, "a Number, such as 5, -2.5 or 1e6"},
    [VARIABLE_DATE] = {read_date,
                       "a real Date, such as 2025-06-15, 20250615 or 2025-06-15T08:00:00Z"},
    [VARIABLE_BOOLEAN] = {read_boolean, "a Boolean: true, false, yes, no, on, off, 1 or 0"},
};

/* "today" is a likely way to write {{{today}}}. */
static void suggest_braces(const Phrase *value, const Scope *scope, Diagnostics *diagnostics,
                           Diagnostic *error)
{
    Arena *arena = diagnostics->arena;
    Diagnostics ignored = {.arena = arena};
    Filling filling;
    if (macro_expression_evaluate(arena, value, phrase_whole(value), scope, &filling, &ignored))
        diagnostic_suggest(diagnostics, error, arena_printf(arena, "{{{%s}}}", value->text));
}

/* As binding_assign, for whatever `subject` names. */
static bool assign(Arena *arena, Binding *binding, const char *subject, const Phrase *value,
                   bool is_default, const Scope *scope, Diagnostics *diagnostics)
{
    const VariableType type = binding->type;
    *binding = (Binding){binding->name, .type = type};
    const Span span =
        type == VARIABLE_STRING ? phrase_whole(value) : span_trimmed(value, phrase_whole(value));
    const char *given = arena_copy(arena, value->text + span.start, span.end - span.start);
    Filling filling = {.text = given};
    Uses uses = {0};
    if (is_default || type == VARIABLE_DATE) {
        if (!placeholders_fill_value(arena, value, scope, &filling, &uses, diagnostics))
            return false;
        const size_t spaces = value->length - (span.end - span.start);
        filling.text = arena_copy(arena, filling.text + span.start, strlen(filling.text) - spaces);
    }
    Binding read = {binding->name, type, filling.text, .follows_trigger = uses.trigger,
                    .is_date = type == VARIABLE_STRING && filling.is_date};
    if (TYPES[type].read(arena, &read)) {
        *binding = read;
        return true;
    }
    Diagnostic *error = diagnose_error(diagnostics, value, "%s must be %s, not \"%s\"", subject,
                                       TYPES[type].wanted, filling.text);
    if (type == VARIABLE_DATE)
        suggest_braces(value, scope, diagnostics, error);
    return false;
}

bool binding_assign(Arena *arena, Binding *binding, const Phrase *value, bool is_default,
                    const Scope *scope, Diagnostics *diagnostics)
{
    const char *subject =
        arena_printf(arena, "the %s of %s", is_default ? "default" : "value", binding->name);
    return assign(arena, binding, subject, value, is_default, scope, diagnostics);
}

bool trigger_time_parse(const Phrase *phrase, const Zone *zone, Instant *trigger,
                        Diagnostics *diagnostics)
{
    const Span span = span_trimmed(phrase, phrase_whole(phrase));
    const Value text = {VALUE_TEXT, (uint32_t)(span.end - span.start),
                        .bytes = phrase->text + span.start};
    if ((text.length == 10 || text.length == 13) &&
        strspn(text.bytes, "0123456789") == text.length && value_as_instant(&text, zone, trigger))
        return true;

    const Scope now = {instant_now(), .zone = zone};
    Binding date = {.type = VARIABLE_DATE};
    Moment moment;
    if (!assign(diagnostics->arena, &date, "the trigger time", phrase, false, &now, diagnostics) ||
        !moment_parse_iso(date.text, strlen(date.text), &moment))
        return false;
    *trigger = moment_instant(&moment, zone);
    return true;
}

static bool is_used(const Uses *uses, const char *name)
{
    FOR_EACH (used, &uses->variables)
        if (text_equal(*used, name))
            return true;
    return false;
}

void uses_merge(Arena *arena, Uses *into, const Uses *from)
{
    into->trigger |= from->trigger;
    FOR_EACH (name, &from->variables)
        if (!is_used(into, *name))
            LIST_PUSH(arena, &into->variables, *name);
}
