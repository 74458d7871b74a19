/* The input's lines are a value, a trigger time, and a date to read with the value as a pattern.
 * The value is filled in as text, and given to a variable of each type. */
#include "core/filter/filter.h"
#include "core/filter/token.h"
#include "core/template/time_expression.h"
#include "core/value/zone.h"
#include "tests/fuzz/fuzzing.h"

#include <string.h>

/* The SQL's tokens, with a "?" for each string. */
static const char *shape_of(Arena *arena, const char *sql)
{
    const Tokens tokens = tokens_scan(arena, sql, strlen(sql), 0);
    Buffer shape = {0};
    FOR_EACH (token, &tokens)
        if (token->kind == TOKEN_STRING && !token->is_open)
            buffer_add(&shape, "?");
        else
            buffer_add_bytes(&shape, sql + token->span.start, token->span.end - token->span.start);
    return buffer_finish(&shape, arena);
}

/* NULL if it is refused. */
static const char *sql_with(Arena *arena, const char *text, Binding binding, const Scope *others)
{
    Scope scope = {others->trigger, .zone = others->zone};
    scope_declare(arena, &scope, binding);
    Connection *connection = fuzz_connection();
    const FilterPlace place = {connection,
                               .table = catalog_find(connection_catalog(connection), NULL, "t")};
    Diagnostics diagnostics = {.arena = arena};
    const Filter *filter = filter_parse(arena, phrase_new(arena, "filter", text), FILTER_CONDITION,
                                        &scope, &diagnostics);
    const BoundFilter *bound = filter ? filter_bind(arena, filter, &place, &diagnostics) : NULL;
    require_sound_diagnostics(&diagnostics);
    REQUIRE(!bound || bound->terms.count == 2);
    return bound ? bound->sql : NULL;
}

static void check_stays_data(Arena *arena, const Binding *binding, const Scope *scope)
{
    static const char inside_string[] = "s LIKE '<${V}>' AND id > 0 -- ${V}";
    const Binding harmless = {"V", VARIABLE_STRING, .text = "word"};
    const char *sql = sql_with(arena, inside_string, *binding, scope);
    REQUIRE(sql);
    REQUIRE(text_equal(shape_of(arena, sql),
                       shape_of(arena, sql_with(arena, inside_string, harmless, scope))));
    sql_with(arena, "d >= '${V}' AND 1 -${V} IN (${V}, n)", *binding, scope);
    sql_with(arena, "\"${V}\" IS NULL AND EXISTS (SELECT 1 FROM ${V})", *binding, scope);
}

static void check_value(Arena *arena, const Phrase *value, VariableType type, bool is_default,
                        const Scope *scope)
{
    Diagnostics diagnostics = {.arena = arena};
    Binding binding = {"V", .type = type}, again = binding;
    const bool is_taken = binding_assign(arena, &binding, value, is_default, scope, &diagnostics);
    REQUIRE(is_taken == !diagnostics.errors);
    require_sound_diagnostics(&diagnostics);
    if (!is_taken)
        return;
    REQUIRE(binding_assign(arena, &again, phrase_new(arena, "value", binding.text), false, scope,
                           &diagnostics));
    REQUIRE(text_equal(again.text, binding.text));
    check_stays_data(arena, &binding, scope);
}

static void check_pattern(Arena *arena, const char *text, PatternFamily family, const char *date)
{
    PatternProblem problem;
    const DatePattern *pattern = date_pattern_compile(arena, text, family, &problem);
    Moment moment;
    Buffer written = {0};
    if (!pattern)
        require_within(problem.span, strlen(text));
    else if (date_pattern_read(pattern, date, strlen(date), &moment))
        date_pattern_write(pattern, &moment, &written);
    buffer_done(&written);
}

void fuzz_one(Arena *arena, const Source *input)
{
    static const char *const zones[] = {"UTC", "Europe/Berlin", "Pacific/Apia", "America/Havana"};
    const char *rest = input->text;
    const Phrase *value = phrase_new(arena, "value", fuzz_line(arena, &rest));
    const Phrase *trigger = phrase_new(arena, "trigger", fuzz_line(arena, &rest));
    const uint64_t hash = fuzz_hash(input);
    Scope scope = fuzz_scope(arena);
    scope.zone = zone_find(zones[hash % COUNT_OF(zones)]);

    Diagnostics diagnostics = {.arena = arena};
    REQUIRE(trigger_time_parse(trigger, scope.zone, &scope.trigger, &diagnostics) ==
            !diagnostics.errors);
    const size_t errors = diagnostics.errors;
    const char *filled = placeholders_fill(arena, value, &scope, NULL, &diagnostics);
    REQUIRE(!filled == (diagnostics.errors > errors));
    require_sound_diagnostics(&diagnostics);

    for (VariableType type = VARIABLE_STRING; type <= VARIABLE_BOOLEAN; type++)
        check_value(arena, value, type, hash >> 32 & 1, &scope);
    for (PatternFamily family = PATTERN_JAVA; family <= PATTERN_OFFSET; family++)
        check_pattern(arena, value->text, family, rest);
}
