/* The screen of the rows that break a rule. */
#pragma once

#include "tui/screens/screen.h"
#include "tui/tasks/monitor_snapshot.h"

/* `rule` is an enabled rule of that target, in a job made from `snapshot`. */
void failed_rows_show(App *app, const MonitorSnapshot *snapshot, size_t target,
                      const BoundRule *rule);
