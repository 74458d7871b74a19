#include "core/report/json.h"

#include "core/base/map.h"
#include "core/report/diagnostics.h"
#include "core/report/figure.h"

#include <math.h>
#include <string.h>

static json_t *json_of_bytes(const char *bytes, size_t length)
{
    Buffer valid = {0};
    for (size_t at = 0; at < length;) {
        uint32_t character;
        at += utf8_decode(bytes + at, length - at, &character);
        utf8_append(&valid, character);
    }
    json_t *string = json_stringn_nocheck(buffer_text(&valid), valid.length);
    buffer_done(&valid);
    return string;
}

json_t *json_of_text(const char *text)
{
    return text ? json_of_bytes(text, strlen(text)) : json_null();
}

json_t *json_of_texts(const Strings *texts)
{
    json_t *array = json_array();
    for (size_t i = 0; i < texts->count; i++)
        json_array_append_new(array, json_of_text(texts->items[i]));
    return array;
}

json_t *json_of_number(Number number)
{
    if (!number.is_real)
        return json_integer(number.integer);
    if (isinf(number.real))
        return json_string(number.real > 0 ? "Infinity" : "-Infinity");
    return isnan(number.real) ? json_null() : json_real(number.real);
}

static json_t *json_of_value(const Value *value)
{
    if (value->type == VALUE_TEXT)
        return json_of_bytes(value->bytes, value->length);
    if (value->type == VALUE_BLOB) {
        Buffer hex = {0};
        buffer_add_hex(&hex, value->bytes, value->length);
        json_t *blob = json_pack("{s:s}", "hex", buffer_text(&hex));
        buffer_done(&hex);
        return blob;
    }
    Number number;
    return value_as_number(value, &number) ? json_of_number(number) : json_null();
}

Strings json_row_keys(Arena *arena, const Strings *columns)
{
    Strings keys = {0};
    Map taken = {0};
    for (size_t i = 0; i < columns->count; i++) {
        Buffer printable = {0};
        buffer_add_printable(&printable, columns->items[i], strlen(columns->items[i]));
        const char *name = buffer_finish(&printable, arena), *key = name;
        for (size_t copy = 2; map_intern(arena, &taken, key, i) != i; copy++)
            key = arena_printf(arena, "%s:%zu", name, copy);
        LIST_PUSH(arena, &keys, key);
    }
    return keys;
}

json_t *json_of_row(const Strings *keys, const Value *row)
{
    json_t *object = json_object();
    for (size_t i = 0; i < keys->count; i++)
        json_object_set_new(object, keys->items[i], json_of_value(&row[i]));
    return object;
}

json_t *json_of_sample(Arena *arena, const Sample *sample)
{
    const Strings keys = json_row_keys(arena, &sample->columns);
    json_t *rows = json_array();
    for (size_t i = 0; i < sample->rows.count; i++)
        json_array_append_new(rows, json_of_row(&keys, sample->rows.items[i]));
    return rows;
}

static json_t *json_of_binding(const Binding *binding)
{
    if (binding->text && binding->type == VARIABLE_NUMBER)
        return json_of_number(binding->number);
    if (binding->text && binding->type == VARIABLE_BOOLEAN)
        return json_boolean(binding->number.integer);
    return json_of_text(binding->text);
}

static json_t *integer_if(bool is_known, int64_t integer)
{
    return is_known ? json_integer(integer) : json_null();
}

static json_t *json_of_diagnostics(Arena *arena, const Diagnostics *diagnostics)
{
    json_t *array = json_array();
    Locations all = diagnostics_locate(arena, diagnostics, 0);
    FOR_EACH (located, &all) {
        const Source *source = located->source;
        json_t *item = json_object();
        json_object_set_new(item, "level", json_string(level_name(located->diagnostic->level)));
        json_object_set_new(item, "message", json_of_text(located->diagnostic->message));
        json_object_set_new(item, "file", json_of_text(source ? source->name : NULL));
        json_object_set_new(item, "line", integer_if(source, (int64_t)located->position.line));
        json_object_set_new(item, "column", integer_if(source, (int64_t)located->position.column));
        json_array_append_new(array, item);
    }
    return array;
}

json_t *json_of_subject(Arena *arena, const Subject *subject)
{
    const Scope *scope = subject->job ? &subject->job->scope : NULL;
    json_t *variables = json_object(), *report = json_object();
    for (size_t i = 0; scope && i < scope->bindings.count; i++)
        json_object_set_new(variables, scope->bindings.items[i].name,
                            json_of_binding(&scope->bindings.items[i]));
    const char *trigger = scope ? instant_text(arena, scope->trigger, scope->zone) : NULL;
    json_object_set_new(report, "name", json_of_text(subject_name(subject)));
    json_object_set_new(report, "file", json_of_text(subject->path));
    json_object_set_new(report, "triggerTime", json_of_text(trigger));
    json_object_set_new(report, "variables", variables);
    json_object_set_new(report, "diagnostics", json_of_diagnostics(arena, subject->diagnostics));
    return report;
}

json_t *json_of_check(const Target *target, const Check *check)
{
    const BoundRule *rule = check->rule;
    json_t *item = json_object();
    json_object_set_new(item, "rule", json_integer((json_int_t)rule->number));
    json_object_set_new(item, "name", json_of_text(rule->name));
    json_object_set_new(item, "table", json_of_text(target->name));
    json_object_set_new(item, "assertion", json_of_text(rule->assertion));
    json_object_set_new(item, "severity", json_string(rule->is_high ? "High" : "Normal"));
    return item;
}

void json_set_verdict(json_t *item, const Result *result)
{
    json_object_set_new(item, "value",
                        result->has_value ? json_of_number(result->value) : json_null());
    json_object_set_new(item, "status", json_string(status_name(result->status)));
    json_object_set_new(item, "notes", json_of_texts(&result->notes));
    json_object_set_new(item, "threshold", json_of_text(result->threshold));
    if (result->has_measured && result->check->rule->baseline.kind != BASELINE_NONE)
        json_object_set_new(item, "measured", json_of_number(result->measured));
    if (result->has_band)
        json_object_set_new(item, "band",
                            json_pack("{s:o, s:o}", "low",
                                      json_of_number(number_real(result->band_low)), "high",
                                      json_of_number(number_real(result->band_high))));
}

static json_t *json_of_result(Arena *arena, const Result *result)
{
    json_t *item = json_of_check(result->target, result->check);
    json_object_set_new(item, "filter",
                        json_of_text(effective_filter(arena, result->target, result->check)));
    json_object_set_new(item, "rows", integer_if(result->has_rows, result->rows));
    json_set_verdict(item, result);
    if (result->failed_rows)
        json_object_set_new(item, "failedRows", json_of_sample(arena, result->failed_rows));
    return item;
}

void json_set_outcome(Arena *arena, json_t *report, const Outcome *outcome)
{
    double score;
    const bool has_score = outcome && outcome_score(outcome, &score);
    const Status status = outcome ? outcome_status(outcome) : STATUS_ERROR;
    json_t *results = json_array();
    for (size_t i = 0; outcome && i < outcome->results.count; i++)
        json_array_append_new(results, json_of_result(arena, &outcome->results.items[i]));
    json_object_set_new(report, "status", json_string(status_name(status)));
    json_object_set_new(report, "score", has_score ? json_real(score) : json_null());
    json_object_set_new(report, "results", results);
}

static int add_dumped(const char *bytes, size_t length, void *out)
{
    buffer_add_bytes(out, bytes, length);
    return 0;
}

/* Jansson escapes the control codes of ASCII, but leaves those from U+0080 as they are. */
static bool has_high_controls(const json_t *json)
{
    const char *bytes = json_string_value(json);
    for (size_t i = 1; i < json_string_length(json); i++)
        if ((uint8_t)bytes[i - 1] == 0xC2 && (uint8_t)bytes[i] < 0xA0)
            return true;
    return false;
}

void json_write_members(Buffer *out, json_t *object)
{
    const char *separator = "";
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        json_t *key = json_string(json_object_iter_key(at));
        buffer_add(out, separator);
        json_write(out, key);
        buffer_add_char(out, ':');
        json_write(out, json_object_iter_value(at));
        json_decref(key);
        separator = ",";
    }
}

/* Jansson would print 412.07 as 412.06999999999999, so the containers are walked here. */
void json_write(Buffer *out, json_t *json)
{
    if (json_is_object(json)) {
        buffer_add_char(out, '{');
        json_write_members(out, json);
        buffer_add_char(out, '}');
    } else if (json_is_array(json)) {
        buffer_add_char(out, '[');
        for (size_t i = 0; i < json_array_size(json); i++) {
            buffer_add(out, i ? "," : "");
            json_write(out, json_array_get(json, i));
        }
        buffer_add_char(out, ']');
    } else if (json_is_real(json)) {
        buffer_add_number(out, number_real(json_real_value(json)));
    } else {
        json_dump_callback(json, add_dumped, out,
                           JSON_ENCODE_ANY | (has_high_controls(json) ? JSON_ENSURE_ASCII : 0));
    }
}
