/* What looks like a loss. */
#pragma once

#include "core/refresh/work.h"

/* Adds the objections that the survey's figures give rise to. */
void guards_before_applying(Work *work);

/* Whether there may be a further objection once the rows are in the table; and that one. */
bool guards_need_outcome(const Work *work);
bool guards_after_applying(Work *work);

/* Whether the refresh does clearly more than the dry run did, or meets a further objection. */
bool refresh_outgrows(const Refresh *refresh, const Refresh *confirmed);
