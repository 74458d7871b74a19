/* The colour of a verdict. */
#pragma once

#include "core/run/outcome.h"
#include "tui/term/role.h"

static inline Role status_role(Status status)
{
    static const Role roles[] = {
        [STATUS_ERROR] = ROLE_ERROR, [STATUS_FAIL] = ROLE_ERROR, [STATUS_WARN] = ROLE_WARNING,
        [STATUS_PASS] = ROLE_PASS,   [STATUS_SKIP] = ROLE_SKIP,
    };
    return roles[status];
}
