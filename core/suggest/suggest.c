#include "core/suggest/suggest.h"

#include "core/suggest/profile.h"

/* In the order of their rules. The first asks the first question, which has no filter. */
static Adviser *const ADVISERS[] = {
    advise_row_count, advise_timeliness, advise_keys,   advise_references,
    advise_presence,  advise_validity,   advise_schema,
};

/* Shows each pass as most of what is left, since it is not known whether another will follow. */
typedef struct PassProgress {
    Progress progress;
    Progress *whole;
    double done;
} PassProgress;

static const double PASS_SHARE = 0.85;

static void update_pass(Progress *progress, const char *activity, double done)
{
    const PassProgress *passes = (PassProgress *)progress;
    progress_update(passes->whole, activity, passes->done + (1 - passes->done) * PASS_SHARE * done);
}

static void consult(Profile *profile, const Inputs *inputs, const RunOptions *given)
{
    PassProgress passes = {{update_pass}, given->progress, 0};
    const RunOptions options = {given->jobs, given->memory_limit, given->cancel,
                                .progress = &passes.progress};
    for (bool is_learning = true; is_learning; passes.done += (1 - passes.done) * PASS_SHARE) {
        profile->advice = (Advice){0};
        for (size_t i = 0; i < COUNT_OF(ADVISERS); i++)
            ADVISERS[i](profile);
        is_learning = profile_measure(profile, inputs, &options);
    }
}

/* Gives NULL, or why it cannot. */
static const char *survey(Arena *samples, Profile *profile, Target *target, Connection *connection)
{
    Diagnostics in_the_target = {.arena = profile->arena};
    target->checks.count = 0;
    target_resolve(profile->arena, target, connection, &in_the_target);
    const char *error = target->error;
    if (!error)
        error = declared_read(profile->arena, connection, target->table, &profile->declared);
    if (!error)
        error = table_sketch(samples, connection, target->table, profile->job->scope.trigger,
                             &profile->sketches);
    FOR_EACH (key, &profile->declared.foreign) {
        FOR_EACH (name, &key->columns) {
            Sketch *sketch = sketch_find(&profile->sketches, *name);
            if (sketch)
                sketch->is_reference = true;
        }
    }
    return error ? arena_strdup(profile->arena, error) : NULL;
}

Advice suggest_rules(Arena *arena, const Monitor *monitor, const Inputs *inputs, size_t index,
                     const RunOptions *options)
{
    Diagnostics in_the_job = {.arena = arena};
    Job *job = job_bind(arena, monitor, inputs, &in_the_job);
    Target *target = &job->targets.items[index];
    const char *error = target->error;
    const ConnectionOptions reading = {.zone = job->scope.zone, .cancel = options->cancel};
    Connection *connection =
        error ? NULL : connection_open(arena, &target->database, reading, &error);
    if (!connection)
        return (Advice){.error = error};

    Inputs pinned = *inputs;
    pinned.trigger_time =
        phrase_new(arena, "", instant_text(arena, job->scope.trigger, job->scope.zone));
    Arena *samples = arena_new();
    Profile profile = {arena, job, .target = target};
    profile.advice.error = survey(samples, &profile, target, connection);
    if (!profile.advice.error)
        consult(&profile, &pinned, options);
    arena_free(samples);
    connection_close(connection);
    return profile.advice.error ? (Advice){.error = profile.advice.error} : profile.advice;
}
