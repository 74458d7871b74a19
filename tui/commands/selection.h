/* --table and --rule beside a monitor file, where they pick some of its checks. */
#pragma once

#include "core/bind/job.h"

/* Keeps only the named tables and the rules with these numbers or names. An empty list keeps all.
 * What matches nothing is an error. */
void job_select(Arena *arena, Job *job, const Strings *tables, const Strings *rules,
                Diagnostics *diagnostics);
