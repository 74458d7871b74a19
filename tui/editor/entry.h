/* A field while it is being typed. Each key gives a tentative text for the whole file, always
 * spliced into the text as it was at the start, so that clearing and retyping leaves no trace. */
#pragma once

#include "tui/editor/address.h"
#include "tui/editor/form.h"
#include "tui/widgets/text_field.h"

typedef struct Entry {
    Arena *arena;
    Address address;
    const Field *field; /* NULL when it is the whole file that is typed */
    TextField input;
    const char *original;
    const Monitor *base;
    const Item *item;  /* in `base`; NULL while the item is yet to be made */
    FieldValues seeds; /* what else a new item starts with */
    size_t spelt;      /* letters of a choice's name that have been typed */
    bool has_crlf;     /* the whole file's line ends, which `input` holds as line feeds */
} Entry;

/* Each copies `text`, the file's. */
Entry *entry_of_field(const char *path, const char *text, Address address, const Field *field);
Entry *entry_of_new_item(const char *path, const char *text, Address address, const Field *field);
Entry *entry_of_file(const char *path, const char *text);

/* Accepts NULL. */
void entry_free(Entry *entry);

const char *entry_text(const Entry *entry);
bool entry_is_changed(const Entry *entry);
bool entry_is_new_item(const Entry *entry);

/* The file with what is typed so far. */
Edited entry_splice(Arena *arena, const Entry *entry);

/* For a whole file: where a span of the file is in what is typed. */
Span entry_file_span(const Entry *entry, const char *file, Span span);

/* For a whole file: takes `file` as one edit, and leaves the cursor about where it was. */
void entry_replace_file(Entry *entry, const char *file);

/* Drops the white space around what was typed, where it means nothing. False if there is none. */
bool entry_trim(Entry *entry);

TextResult entry_key(Entry *entry, Key key);
void entry_paste(Entry *entry, const char *text);
