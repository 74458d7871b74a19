/* One pass that copies the old text and writes anew only where the trees differ. Private to this
 * folder. */
#pragma once

#include "core/yaml/extent.h"
#include "core/yaml/write_parts.h"

typedef struct Splicer {
    Arena *arena;
    const char *text; /* the old one, with a final line end */
    size_t at;        /* how far it has been dealt with */
    YamlWriter writer;
    bool patch_scalars;       /* change a scalar of several lines from within */
    const YamlNode *anchored; /* the first that was changed, moved or removed */
} Splicer;

/* An old collection, and the one that is derived from it. */
typedef struct CollectionEdit {
    const YamlNode *old, *wanted;
    const Extent *extents; /* of the old entries */
    const bool *kept;      /* for each old entry, whether a new one continues it */
} CollectionEdit;

/* Copies the old text up to `end`. */
void copy_until(Splicer *splicer, size_t end);

/* Copies a part of it from anywhere. */
void copy_span(const Splicer *splicer, Span span);

/* Copies a comment from find_comments without the blanks before it. */
void copy_comment(const Splicer *splicer, Span comment);

/* The comments of the old entry `index` that outlive it: none of an item's, all of a key's. */
Spans orphaned_comments(const Splicer *splicer, const CollectionEdit *edit, size_t index);

/* Writes the whole extent of the old entry that `entry` continues, with its changes. */
void splice_entry(Splicer *splicer, const CollectionEdit *edit, const YamlEntry *entry);

void splice_block(Splicer *splicer, const CollectionEdit *edit);
void splice_flow(Splicer *splicer, const CollectionEdit *edit);
void splice_root(Splicer *splicer, const YamlNode *old, const YamlNode *wanted);
