/* The marks that screens draw, each one column wide. They are ordinary text: a terminal that cannot
 * show them gets the ASCII beside each, so no screen has to ask. */
#pragma once

#include <stdint.h>

#define GLYPH_PASS "✓"     /* + */
#define GLYPH_FAIL "✗"     /* x */
#define GLYPH_WARN "!"     /* ! */
#define GLYPH_SKIP "–"     /* - */
#define GLYPH_ERROR "?"    /* ? */
#define GLYPH_POINTER "▸"  /* > */
#define GLYPH_ELLIPSIS "…" /* ~ */
#define GLYPH_DOT "·"      /* . */
#define GLYPH_BULLET "•"   /* * */
#define GLYPH_UP "↑"       /* ^ */
#define GLYPH_DOWN "↓"     /* v */
#define GLYPH_LEFT "←"     /* < */
#define GLYPH_RIGHT "→"    /* > */
#define GLYPH_RULE "─"     /* - */

/* The ASCII that stands for one of these, or for a line or a block; else `character` itself. */
uint32_t glyph_ascii(uint32_t character);
