/* Times and values, written briefly. */
#pragma once

#include "core/value/moment.h"

/* Each fails the test if the text is not ISO 8601. With no zone, an instant is in UTC. */
WallTime wall_of(const char *iso);
Instant instant_of(const char *iso);

/* "2025-06-15 08:00:00" */
const char *wall_text(WallTime wall);

Value text_value(const char *text);
