#include "core/base/progress.h"

#include "core/base/memory.h"

void progress_update(Progress *progress, const char *activity, double done)
{
    if (progress)
        progress->update(progress, activity, done);
}

static void update_part(Progress *progress, const char *activity, double done)
{
    ProgressPart *part = (ProgressPart *)progress;
    part->furthest = MIN(MAX(part->furthest, part->start + part->share * done), 1);
    progress_update(part->whole, activity, part->furthest);
}

ProgressPart progress_part(Progress *whole, double start, double share)
{
    return (ProgressPart){
        .progress = {update_part}, .whole = whole, .start = start, .share = share};
}
