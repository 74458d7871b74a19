/* A series in one line of text, for reports and for the editor alike. */
#pragma once

#include "core/base/buffer.h"

/* Adds exactly `width` columns: the last values, one in each, ending at the right. The marks run
 * from the least of them to the greatest, in ASCII if the locale wants it. NAN is a gap. */
void sparkline_add(Buffer *out, const double *values, size_t count, size_t width);
