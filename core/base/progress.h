/* How long work tells its caller how far it is. */
#pragma once

/* Embed it as the first member of whatever listens. */
typedef struct Progress Progress;
struct Progress {
    /* Called on the thread that started the work, perhaps often. `done` runs from 0 to 1. */
    void (*update)(Progress *progress, const char *activity, double done);
};

static inline void progress_update(Progress *progress, const char *activity, double done)
{
    if (progress)
        progress->update(progress, activity, done);
}
