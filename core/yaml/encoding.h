/* Files as they are stored: UTF-8, or UTF-16 with a byte-order mark. */
#pragma once

#include "core/base/diagnostic.h"

/* The bytes of a file within the size limit. Gives 0 or an errno, as file_read does. */
int yaml_read_stored(Arena *arena, const char *path, Source *stored);

/* Reports that error, naming the file. */
void yaml_explain_unread(const Source *stored, int error, Diagnostics *diagnostics);

/* UTF-16 as UTF-8, with its mark; anything else as it is. NULL after an error. */
const Source *yaml_decode(Arena *arena, const Source *stored, Diagnostics *diagnostics);

/* The bytes that store `text` in the encoding of `stored`. False if it is not UTF-8. */
bool yaml_encode(Arena *arena, const char *text, const Source *stored, Source *encoded);
