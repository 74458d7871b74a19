#include "core/run/outcome.h"

const char *status_name(Status status)
{
    static const char *const names[] = {
        [STATUS_ERROR] = "error", [STATUS_FAIL] = "fail", [STATUS_WARN] = "warn",
        [STATUS_PASS] = "pass",   [STATUS_SKIP] = "skip",
    };
    return names[status];
}

Status outcome_status(const Outcome *outcome)
{
    Status status = STATUS_SKIP;
    FOR_EACH (result, &outcome->results)
        status = MIN(status, result->status);
    return status;
}

bool outcome_score(const Outcome *outcome, double *score)
{
    size_t passed = 0, judged = 0;
    FOR_EACH (result, &outcome->results) {
        passed += result->status == STATUS_PASS;
        judged += result->status != STATUS_SKIP;
    }
    *score = 100 * (double)passed / (double)MAX(judged, 1);
    return judged;
}

ExitStatus outcome_exit_status(const Outcome *outcome, bool strict)
{
    const Status status = outcome_status(outcome);
    if (status == STATUS_ERROR)
        return EXIT_ERRED;
    if (status == STATUS_FAIL || (strict && status == STATUS_WARN))
        return EXIT_FAILED;
    FOR_EACH (result, &outcome->results)
        if (result->unchecked)
            return EXIT_UNCHECKED;
    return EXIT_PASSED;
}

ExitStatus exit_status_worse(ExitStatus a, ExitStatus b)
{
    static const int gravity[] = {[EXIT_PASSED] = 0,
                                  [EXIT_UNCHECKED] = 1,
                                  [EXIT_FAILED] = 2,
                                  [EXIT_ERRED] = 3,
                                  [EXIT_INVALID] = 4};
    return gravity[a] >= gravity[b] ? a : b;
}
