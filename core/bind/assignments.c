#include "core/bind/assignments.h"

#include "core/value/number.h"
#include "core/yaml/parse.h"

#include <jansson.h>
#include <string.h>

void assignments_add(Arena *arena, Assignments *assignments, const char *argument,
                     Diagnostics *diagnostics)
{
    const Phrase *whole = phrase_new(arena, "--var", argument);
    const size_t sign = strcspn(argument, "=");
    if (sign == 0 || sign == whole->length)
        diagnose_error(diagnostics, whole, "expected NAME=VALUE");
    else
        LIST_PUSH(arena, assignments,
                  (Assignment){phrase_part(arena, whole, (Span){0, sign}),
                               phrase_part(arena, whole, (Span){sign + 1, whole->length}),
                               GIVEN_AS_TEXT});
}

/* NULL for a list or an object. */
static const char *text_of(Arena *arena, const json_t *value)
{
    if (json_is_boolean(value))
        return json_is_true(value) ? "true" : "false";
    if (json_is_integer(value))
        return number_text(arena, number_integer(json_integer_value(value)));
    if (json_is_real(value))
        return number_text(arena, number_real(json_real_value(value)));
    return json_string_value(value);
}

static GivenAs given_as(const json_t *value)
{
    if (json_is_boolean(value))
        return GIVEN_AS_BOOLEAN;
    return json_is_real(value) ? GIVEN_AS_REAL : GIVEN_AS_TEXT;
}

/* Jansson keeps no positions, so each member is shown as the --var that it stands for. */
static void add_member(Arena *arena, Assignments *assignments, const char *origin, const char *name,
                       const json_t *value, Diagnostics *diagnostics)
{
    const char *text = text_of(arena, value);
    const Phrase *whole =
        phrase_new(arena, origin, arena_printf(arena, "%s=%s", name, text ? text : "..."));
    const size_t sign = strlen(name);
    const Assignment assignment = {phrase_part(arena, whole, (Span){0, sign}),
                                   phrase_part(arena, whole, (Span){sign + 1, whole->length}),
                                   given_as(value)};
    if (text)
        LIST_PUSH(arena, assignments, assignment);
    else if (!json_is_null(value))
        diagnose_error(diagnostics, assignment.value,
                       "%s is given %s, but a variable holds one value", name,
                       json_is_array(value) ? "a list" : "an object");
}

void assignments_read(Arena *arena, Assignments *assignments, const char *path,
                      Diagnostics *diagnostics)
{
    const Source *source = yaml_read(arena, path, diagnostics);
    if (!source)
        return;
    Phrase *file = ARENA_NEW(arena, Phrase);
    *file = (Phrase){.text = source->text, .length = source->length, .source = source};
    const size_t start = source_line(source, 0).start; /* after any byte-order mark */
    json_error_t error;
    json_t *payload =
        json_loadb(source->text + start, source->length - start, JSON_REJECT_DUPLICATES, &error);
    const size_t end = start + (size_t)error.position;
    if (!payload)
        diagnose(diagnostics, LEVEL_ERROR, file, (Span){end - (end > start), end}, "bad JSON: %s",
                 json_error_code(&error) == json_error_null_character
                     ? "text cannot hold the character U+0000"
                     : error.text);
    else if (!json_is_object(payload))
        diagnose(diagnostics, LEVEL_ERROR, file, (Span){start, start + 1},
                 "expected a JSON object, such as {\"NAME\": \"value\"}");
    const char *name, *origin = arena_printf(arena, "--vars %s", path);
    json_t *value;
    json_object_foreach (payload, name, value)
        add_member(arena, assignments, origin, name, value, diagnostics);
    json_decref(payload);
}
