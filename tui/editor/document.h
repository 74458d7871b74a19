/* The text of the file being edited, which is the only truth, with the texts before and after. */
#pragma once

#include "core/monitor/save.h"
#include "tui/editor/address.h"

/* The text on the other side of one change. */
typedef struct Revision {
    char *text;
    char *change;  /* "deleting row_count > 0" */
    Address place; /* what is selected on that side */
} Revision;

typedef struct Revisions {
    Revision *items;
    size_t count, bytes;
} Revisions;

typedef struct Document {
    Arena *arena; /* of `file` */
    MonitorFile file;
    char *text;
    Revisions undo, redo;
} Document;

/* False after an error. Either way it needs document_done. */
bool document_open(Document *document, const char *path, Diagnostics *diagnostics);
void document_done(Document *document);

bool document_is_saved(const Document *document);

/* Makes `text` the current one. `place` is where an undo returns to. */
void document_change(Document *document, const char *text, const char *change, Address place);

/* Sets aside a text that was turned down, so that a redo can still bring it. */
void document_set_aside(Document *document, const char *text, const char *change, Address place);

/* Each gives the change's description, lent until the next change, and moves `*place` to where it
 * was made. NULL if there is none. */
const char *document_undo(Document *document, Address *place);
const char *document_redo(Document *document, Address *place);

/* Takes what is on disk now, as a change that can be undone. False after an error. */
bool document_reload(Document *document, Address place, Diagnostics *diagnostics);

/* Forgets the texts before and after, whose relative paths hold in one folder alone. */
void document_forget_revisions(Document *document);
