/* How many rows a filter matches, term by term: an estimate at once, then the exact count. */
#pragma once

#include "core/run/run.h"

/* Keeps connections, counts, matched rows and measurements from one call to the next, until the
 * database changes. It holds no lock between calls. One thread uses it at a time. */
typedef struct Previewer Previewer;

typedef struct TermCount {
    const char *text;
    int64_t matched; /* by this term together with those before it */
} TermCount;

typedef struct Preview {
    const char *error; /* why there are no figures */
    bool exact;
    double done; /* from 0 to 1 */
    int64_t total, matched;
    LIST(TermCount) terms;
    Strings notes;
    const Sample *sample; /* the first matching rows, long values cut short; NULL until known */
} Preview;

/* Embed it as the first member of whatever listens. */
typedef struct PreviewListener PreviewListener;
struct PreviewListener {
    /* Called on the caller's thread with each better estimate, which is lent for the call. */
    void (*update)(PreviewListener *listener, const Preview *preview);
};

typedef struct PreviewRequest {
    const Job *job;
    Target *target;
    const Check *check;    /* whose filter follows the dataset's (its rule is enough); or NULL */
    const Filter *instead; /* a filter to count in place of both, such as preClean; or NULL */
    size_t sample_size;
    PreviewListener *listener; /* or NULL */
} PreviewRequest;

Previewer *previewer_new(void);
void previewer_free(Previewer *previewer);

/* Resolves the target, if need be, and counts. A cancellation gives an error. */
const Preview *previewer_count(Arena *arena, Previewer *previewer, const PreviewRequest *request,
                               const RunOptions *options, Diagnostics *diagnostics);

/* As run_job, but what was measured before is not measured again, so a new threshold needs no
 * scan. The outcome borrows from the previewer until its next call. */
Outcome *previewer_run(Arena *arena, Previewer *previewer, Job *job, const RunOptions *options,
                       Diagnostics *diagnostics);
