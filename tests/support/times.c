#include "tests/support/times.h"

#include "tests/support/testing.h"

#include <string.h>

static Moment moment_of(const char *iso)
{
    Moment moment;
    if (!moment_parse_iso(iso, strlen(iso), &moment))
        fail_msg("%s is not a time", iso);
    return moment;
}

WallTime wall_of(const char *iso)
{
    return moment_of(iso).wall;
}

Instant instant_of(const char *iso)
{
    const Moment moment = moment_of(iso);
    return moment_instant(&moment, zone_utc());
}

const char *wall_text(WallTime wall)
{
    Buffer text = {0};
    moment_write(&text, &(Moment){.wall = wall, .has_time = true}, ' ');
    return buffer_finish(&text, test_arena);
}

Value text_value(const char *text)
{
    return (Value){VALUE_TEXT, (uint32_t)strlen(text), .bytes = text};
}
