/* What the fuzz targets share. Each defines fuzz_one, and aborts when a promise is broken. */
#pragma once

#include "core/base/text.h"
#include "core/db/catalog.h"
#include "core/template/scope.h"

/* `input` is terminated, and may hold any bytes. The arena is freed afterwards. */
void fuzz_one(Arena *arena, const Source *input);

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
_Noreturn void fuzz_fail(const char *file, int line, const char *condition);

/* A number that the input decides, for choices that its text does not spell out. */
uint64_t fuzz_hash(const Source *input);

/* Takes the next line off `*text`; "" when there are no more. */
const char *fuzz_line(Arena *arena, const char **text);

void require_within(Span span, size_t length);

/* Each has a message, and its place and its fix lie within the text. */
void require_sound_diagnostics(const Diagnostics *diagnostics);

const char *text_replaced(Arena *arena, const char *text, Span span, const char *replacement);

/* A small shop with the tables "t" and "u" and the view "v", open until the process ends. */
Connection *fuzz_connection(void);

/* On the night that Berlin's clocks go forward, with the variables S, N, D, B and EMPTY. */
Scope fuzz_scope(Arena *arena);
