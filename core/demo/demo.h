/* The sample: a small shop's database, and monitors that find its faults. */
#pragma once

#include "core/base/diagnostic.h"
#include "core/value/instant.h"

typedef struct Demo {
    const char *database;
    Strings monitors;
    Strings kept; /* those of the monitors that were there already, with other text */
} Demo;

/* Writes what `directory` lacks, and adds the orders placed since the last time, up to `now`.
 * Nothing that is there is replaced or deleted. False, with a diagnostic, on failure. */
bool demo_prepare(Arena *arena, const char *directory, Instant now, Demo *demo,
                  Diagnostics *diagnostics);
