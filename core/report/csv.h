/* Rows as CSV that a spreadsheet will not run: text that could start a formula gets a leading '. */
#pragma once

#include "core/base/buffer.h"
#include "core/value/value.h"

void csv_add_heading(Buffer *out, const Strings *columns);

/* NULL is an empty field, empty text is "", and a blob is x'00ff'. */
void csv_add_row(Buffer *out, const Value *row, size_t count);
