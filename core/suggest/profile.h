/* What is known of a table so far.
 *
 * An adviser asks for the figures that it needs, and proposes rules from those that it gets. A new
 * question gets no answer, but is measured with all the others in one pass, after which every
 * adviser is called afresh. So one that asks all its questions at once costs no pass of its own. */
#pragma once

#include "core/base/map.h"
#include "core/suggest/declared.h"
#include "core/suggest/sketch.h"
#include "core/suggest/suggest.h"

typedef struct Figure {
    bool is_known; /* it has been measured, with no error or warning */
    double value;
    int64_t rows; /* that it was measured on */
} Figure;

typedef struct Probe {
    Suggestion rule;
    const char *within; /* a filter for the dataset; or NULL */
    bool was_tried;
    Figure figure;
} Probe;

typedef struct Profile {
    Arena *arena;
    const Job *job;
    const Target *target; /* resolved */
    Sketches sketches;
    Declared declared;

    LIST(Probe) probes;
    Map probe_keys;
    Advice advice;
} Profile;

typedef void Adviser(Profile *profile);

Adviser advise_row_count, advise_timeliness, advise_keys, advise_references, advise_presence,
    advise_validity, advise_schema;

/* The metric of a rule that has no condition yet, for the rows after the dataset's filter. */
Figure profile_ask(Profile *profile, const Suggestion *rule);

/* The same under a filter for a dataset that has none. Each such filter takes a pass. */
Figure profile_ask_within(Profile *profile, const Suggestion *rule, const char *filter);

/* Measures the open questions that share the first one's filter. False if there are none, or after
 * setting the advice's error. */
bool profile_measure(Profile *profile, const Inputs *inputs, const RunOptions *options);
