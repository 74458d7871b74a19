/* An item as a form: which fields it has, and each as text to type in. */
#pragma once

#include "core/filter/filter.h"
#include "core/monitor/edit.h"
#include "core/monitor/places.h"

typedef LIST(const Field *) Form;

/* How empty text is typed as a variable's value, since an empty field means that there is none. */
#define EMPTY_TEXT "''"

/* The fields that apply, and those that are set although they do not. `item` is NULL for one that
 * is yet to be made. The `open` field, which may be NULL, is always there. */
Form form_of(Arena *arena, ItemKind kind, const Item *item, const Field *open);

bool form_has(const Item *item, const Field *field);

/* The field that says the most about an item, where editing starts. */
const Field *form_main_field(ItemKind kind);

/* The field that a new item needs after `field`, or first if that is NULL. NULL at the end. */
const Field *form_next_needed(ItemKind kind, const Item *item, const Field *field);

/* Whether a new item that is asked for the field is complete without it. */
bool form_is_optional(const Field *field);

/* "" if it is not set, or `item` is NULL. The line end of a block scalar is left out. */
const char *form_text(Arena *arena, const Item *item, const Field *field);

/* What `text` sets the field to. */
FieldValue form_value(Arena *arena, const Item *item, const Field *field, const char *text);

/* Where a place in one of the field's values is in the field's `text`. */
Span form_span(Arena *arena, const Place *place, Span within, const char *text);

/* The texts that a choice can take; "" stands for no key. None for any other field. */
Strings form_choices(Arena *arena, const Field *field);

/* Which of those `text` is. SIZE_MAX if it is none. */
size_t form_choice_index(Arena *arena, const Field *field, const char *text);

bool field_is_list(const Field *field);
bool field_takes_lines(const Field *field);
bool field_takes_placeholders(const Field *field);
bool field_is(const Field *field, ItemKind kind, const char *name);

/* For a field that is SQL. */
FilterKind field_filter_kind(const Field *field);
