/* Reports as JSON. Each function that gives a json_t gives a new reference. */
#pragma once

#include "core/report/subject.h"

#include <jansson.h>

/* Null for NULL. A byte that is not UTF-8 becomes U+FFFD. */
json_t *json_of_text(const char *text);
json_t *json_of_texts(const Strings *texts);

/* JSON has no infinities, so they are the strings "Infinity" and "-Infinity". */
json_t *json_of_number(Number number);

/* The keys for rows with these columns: a repeated name gets a suffix, as in "id:2". */
Strings json_row_keys(Arena *arena, const Strings *columns);

/* An object. A blob is {"hex": "00ff"}. */
json_t *json_of_row(const Strings *keys, const Value *row);

/* An array of such objects. */
json_t *json_of_sample(Arena *arena, const Sample *sample);

/* An object with the keys that every report has. */
json_t *json_of_subject(Arena *arena, const Subject *subject);

/* An object that says which rule it is, and on which table. */
json_t *json_of_check(const Target *target, const Check *check);

/* Sets the value and status, and what explains them. */
void json_set_verdict(json_t *item, const Result *result);

/* Sets "status", "score" and "results". A NULL outcome is that of an invalid monitor. */
void json_set_outcome(Arena *arena, json_t *report, const Outcome *outcome);

/* Adds it on one line, with each real in its shortest exact form. */
void json_write(Buffer *out, json_t *json);

/* The same for what stands between an object's braces, to go on with one that is streamed. */
void json_write_members(Buffer *out, json_t *object);
