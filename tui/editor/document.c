#include "tui/editor/document.h"

#include "core/base/text.h"

#include <stdlib.h>
#include <string.h>

/* Past this the oldest texts are forgotten. It is some thousands of changes to a usual monitor. */
enum { REVISIONS_MAX_BYTES = 32 << 20 };

static void forget_oldest(Revisions *revisions, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        revisions->bytes -= strlen(revisions->items[i].text);
        free(revisions->items[i].text);
        free(revisions->items[i].change);
    }
    revisions->count -= count;
    if (count && revisions->count)
        memmove(revisions->items, revisions->items + count, revisions->count * sizeof(Revision));
}

static void push(Revisions *revisions, Revision revision)
{
    revisions->items = heap_resize(revisions->items, revisions->count + 1, sizeof(Revision));
    revisions->items[revisions->count++] = revision;
    revisions->bytes += strlen(revision.text);
    while (revisions->bytes > REVISIONS_MAX_BYTES && revisions->count > 1)
        forget_oldest(revisions, 1);
}

bool document_open(Document *document, const char *path, Diagnostics *diagnostics)
{
    *document = (Document){.arena = arena_new()};
    path = arena_strdup(document->arena, path);
    if (!monitor_file_open(document->arena, path, &document->file, diagnostics))
        return false;
    document->text = heap_strdup(document->file.text);
    return true;
}

void document_forget_revisions(Document *document)
{
    forget_oldest(&document->undo, document->undo.count);
    forget_oldest(&document->redo, document->redo.count);
}

void document_done(Document *document)
{
    document_forget_revisions(document);
    free(document->undo.items);
    free(document->redo.items);
    free(document->text);
    arena_free(document->arena);
}

bool document_is_saved(const Document *document)
{
    return text_equal(document->text, document->file.text);
}

void document_change(Document *document, const char *text, const char *change, Address place)
{
    if (text_equal(text, document->text))
        return;
    push(&document->undo, (Revision){document->text, heap_strdup(change), place});
    document->text = heap_strdup(text);
    forget_oldest(&document->redo, document->redo.count);
}

void document_set_aside(Document *document, const char *text, const char *change, Address place)
{
    forget_oldest(&document->redo, document->redo.count);
    push(&document->redo, (Revision){heap_strdup(text), heap_strdup(change), place});
}

static const char *travel(Document *document, Revisions *from, Revisions *to, Address *place)
{
    if (!from->count)
        return NULL;
    Revision revision = from->items[--from->count];
    from->bytes -= strlen(revision.text);
    push(to, (Revision){document->text, revision.change, revision.place});
    document->text = revision.text;
    *place = revision.place;
    return revision.change;
}

const char *document_undo(Document *document, Address *place)
{
    return travel(document, &document->undo, &document->redo, place);
}

const char *document_redo(Document *document, Address *place)
{
    return travel(document, &document->redo, &document->undo, place);
}

bool document_reload(Document *document, Address place, Diagnostics *diagnostics)
{
    MonitorFile file;
    if (!monitor_file_open(document->arena, document->file.path, &file, diagnostics))
        return false;
    document->file = file;
    document_change(document, file.text, "loading the file again", place);
    return true;
}
