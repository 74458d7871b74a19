#include "tests/fuzz/binding.h"

#include "core/bind/job.h"
#include "tests/fuzz/fuzzing.h"

void fuzz_bind(Arena *arena, const Monitor *monitor, Diagnostics *diagnostics)
{
    const Inputs inputs = {.database = "shop.db",
                           .trigger_time = phrase_new(arena, "trigger", "2025-03-30T01:30:00Z")};
    Job *job = job_bind(arena, monitor, &inputs, diagnostics);
    FOR_EACH (target, &job->targets) {
        target_resolve(arena, target, fuzz_connection(), diagnostics);
        REQUIRE(target->error ? diagnostics->errors > 0 : target->table != NULL);
        FOR_EACH (check, &target->checks)
            REQUIRE(check->error ? diagnostics->errors > 0 : check->rule->metric != NULL);
    }
    require_sound_diagnostics(diagnostics);
}
