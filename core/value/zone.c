/* The C library knows one zone at a time and is slow to ask, so each zone's offsets are copied from
 * it, about a year at a time, and are then read without a lock. */
#include "core/value/zone.h"

#include "core/base/nearest.h"
#include "core/base/text.h"

#include <glob.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { BLOCK_BITS = 45 }; /* of microseconds: 407 days */
#define BLOCK_COUNT ((size_t)((WALL_LAST - WALL_FIRST) >> BLOCK_BITS) + 1)

/* No zone has ever changed its offset and changed it back in less time. */
#define PROBE_STEP (3 * INSTANT_DAY)

typedef struct Period {
    Instant end; /* INT64_MAX for the last of a block */
    int offset;
} Period;

typedef LIST(Period) Periods;

struct Zone {
    const char *name;
    char *setting;                   /* "TZ=:path" */
    _Atomic(const Period *) *blocks; /* each NULL until it is read; UTC has none */
};

static const Zone UTC = {.name = "UTC"};

/* The lock guards the C library's zone, and the two variables after it. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Arena *lasting;
static LIST(const Zone *) zones;

static int library_offset(Instant instant)
{
    const time_t seconds = floor_divide(instant, INSTANT_SECOND);
    struct tm local;
    return localtime_r(&seconds, &local) ? (int)local.tm_gmtoff : 0;
}

/* The first instant after `before`, which has `offset`, with another, as `after` has. */
static Instant find_change(Instant before, Instant after, int offset)
{
    int64_t low = floor_divide(before, INSTANT_SECOND), high = floor_divide(after, INSTANT_SECOND);
    while (high - low > 1) {
        const int64_t middle = low + (high - low) / 2;
        if (library_offset(middle * INSTANT_SECOND) == offset)
            low = middle;
        else
            high = middle;
    }
    return high * INSTANT_SECOND;
}

static const Period *read_block(size_t block)
{
    Instant at = WALL_FIRST + ((int64_t)block << BLOCK_BITS);
    const Instant end = at + (INT64_C(1) << BLOCK_BITS);
    Periods periods = {0};
    int offset = library_offset(at);
    while (at < end) {
        Instant next = at + PROBE_STEP;
        if (library_offset(next) != offset) {
            next = find_change(at, next, offset);
            LIST_PUSH(lasting, &periods, (Period){next, offset});
            offset = library_offset(next);
        }
        at = next;
    }
    LIST_PUSH(lasting, &periods, (Period){INT64_MAX, offset});
    return periods.items;
}

/* Other threads may be in getenv, which setenv would disturb; so the environment is swapped whole
 * for a copy that is never released. */
static void read_blocks(const Zone *zone, size_t first, size_t last)
{
    char **const original = environ;
    LIST(char *) swapped = {0};
    LIST_PUSH(lasting, &swapped, zone->setting);
    for (char **entry = original; entry && *entry; entry++)
        LIST_PUSH(lasting, &swapped, *entry);
    LIST_PUSH(lasting, &swapped, NULL);

    environ = swapped.items;
    tzset();
    for (size_t block = first; block <= last; block++)
        if (!atomic_load(&zone->blocks[block]))
            atomic_store(&zone->blocks[block], read_block(block));
    environ = original;
    tzset();
}

static size_t block_of(Instant instant)
{
    return (size_t)((MIN(MAX(instant, WALL_FIRST), WALL_LAST) - WALL_FIRST) >> BLOCK_BITS);
}

/* Reads its neighbours too, since switching zones costs more than a block does. */
__attribute__((cold)) static const Period *load_block(const Zone *zone, size_t block)
{
    enum { NEIGHBOURS = 7 };
    pthread_mutex_lock(&lock);
    read_blocks(zone, block & ~(size_t)NEIGHBOURS, MIN(block | NEIGHBOURS, BLOCK_COUNT - 1));
    pthread_mutex_unlock(&lock);
    return atomic_load(&zone->blocks[block]);
}

static inline int offset_at(const Zone *zone, Instant instant)
{
    const size_t block = block_of(instant);
    const Period *period = atomic_load_explicit(&zone->blocks[block], memory_order_acquire);
    if (!period)
        period = load_block(zone, block);
    while (instant >= period->end && period->end != INT64_MAX)
        period++;
    return period->offset;
}

int zone_offset(const Zone *zone, Instant instant)
{
    return zone->blocks ? offset_at(zone, instant) : 0;
}

WallTime zone_to_wall(const Zone *zone, Instant instant)
{
    return instant + zone_offset(zone, instant) * INSTANT_SECOND;
}

Instant zone_to_instant(const Zone *zone, WallTime wall)
{
    if (!zone->blocks)
        return wall;
    const int before = offset_at(zone, wall - INSTANT_DAY);
    const Instant unchanged = wall - before * INSTANT_SECOND;
    const int after = offset_at(zone, unchanged);
    if (after == before)
        return unchanged;
    const Instant changed = wall - after * INSTANT_SECOND;
    return offset_at(zone, changed) == after ? changed : unchanged;
}

static const char *zone_folder(void)
{
    const char *folder = getenv("TZDIR");
    return folder && *folder ? folder : "/usr/share/zoneinfo";
}

/* Every part of an IANA name starts with a capital, which rules out "..", "localtime" and the
 * folder of zones with leap seconds. */
static bool is_zone_name(const char *name)
{
    while (*name >= 'A' && *name <= 'Z') {
        name = strchr(name, '/');
        if (!name)
            return true;
        name++;
    }
    return false;
}

/* The C library would take any other file for UTC. */
static bool is_zone_file(const char *path)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    char magic[4];
    const bool is_zone =
        fread(magic, sizeof magic, 1, file) == 1 && memcmp(magic, "TZif", sizeof magic) == 0;
    fclose(file);
    return is_zone;
}

static const Zone *zone_new(const char *name, const char *path)
{
    lasting = lasting ? lasting : arena_new();
    Zone *zone = ARENA_NEW(lasting, Zone);
    *zone = (Zone){arena_strdup(lasting, name), arena_printf(lasting, "TZ=:%s", path),
                   heap_alloc(BLOCK_COUNT, sizeof *zone->blocks)};
    /* The usual years are read now, so that the library's zone seldom changes during a scan. */
    const Instant now = instant_now();
    read_blocks(zone, block_of(now - 30 * (366 * INSTANT_DAY)), block_of(now) + 1);
    LIST_PUSH(lasting, &zones, zone);
    return zone;
}

const Zone *zone_find(const char *name)
{
    if (text_same_name(name, UTC.name))
        return &UTC;
    if (!is_zone_name(name))
        return NULL;
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", zone_folder(), name);
    const Zone *found = NULL;
    pthread_mutex_lock(&lock);
    FOR_EACH (zone, &zones)
        if (text_equal((*zone)->name, name))
            found = *zone;
    if (!found && is_zone_file(path.bytes))
        found = zone_new(name, path.bytes);
    pthread_mutex_unlock(&lock);
    buffer_done(&path);
    return found;
}

const Zone *zone_utc(void)
{
    return &UTC;
}

const char *zone_name(const Zone *zone)
{
    return zone->name;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

Strings zone_names(Arena *arena)
{
    const char *folder = zone_folder();
    Strings names = {0};
    LIST_PUSH(arena, &names, UTC.name);
    glob_t files = {0};
    glob(arena_printf(arena, "%s/[[:upper:]]{*,*/*,*/*/*}", folder), GLOB_BRACE | GLOB_NOSORT, NULL,
         &files);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        const char *name = files.gl_pathv[i] + strlen(folder) + 1;
        if (!text_equal(name, UTC.name) && is_zone_name(name) && is_zone_file(files.gl_pathv[i]))
            LIST_PUSH(arena, &names, arena_strdup(arena, name));
    }
    globfree(&files);
    qsort(names.items, names.count, sizeof *names.items, compare_names);
    return names;
}

const char *zone_nearest(Arena *arena, const char *name)
{
    const Strings names = zone_names(arena);
    const char *slash = strrchr(name, '/'), *by_city = NULL;
    Nearest whole = {.typed = name}, city = {.typed = slash ? slash + 1 : name};
    FOR_EACH (known, &names) {
        nearest_offer(&whole, *known);
        slash = strrchr(*known, '/');
        if (!slash)
            continue;
        nearest_offer(&city, slash + 1);
        by_city = city.best == slash + 1 ? *known : by_city;
    }
    return whole.best && (!by_city || whole.distance <= city.distance) ? whole.best : by_city;
}
