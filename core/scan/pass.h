/* Answering questions about one selection of rows, in one pass unless a rule's own SQL fails. */
#pragma once

#include "core/scan/measure.h"
#include "core/scan/route.h"

typedef struct Pass {
    const Measuring *measuring;
    Selection selection;
    Shortcut shortcut;
    bool has_rule_filter; /* the selection takes in the one filter of all the checks */
    Questions questions;
} Pass;

typedef enum PassEnd { PASS_FOUND_ROWS, PASS_FOUND_NO_ROWS, PASS_FAILED } PassEnd;

PassEnd pass_run(const Pass *pass);
