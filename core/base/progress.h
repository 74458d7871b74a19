/* How long work tells its caller how far it is. */
#pragma once

/* Embed it as the first member of whatever listens. */
typedef struct Progress Progress;
struct Progress {
    /* Called on the thread that started the work, perhaps often. `done` runs from 0 to 1. */
    void (*update)(Progress *progress, const char *activity, double done);
};

/* Accepts NULL. */
void progress_update(Progress *progress, const char *activity, double done);

/* Shows the progress of some work as a part of the whole's, which never goes back. */
typedef struct ProgressPart {
    Progress progress;
    Progress *whole;
    double start, share, furthest;
} ProgressPart;

ProgressPart progress_part(Progress *whole, double start, double share);
