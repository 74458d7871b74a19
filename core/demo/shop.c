#include "core/demo/shop.h"

#include "core/base/file.h"
#include "core/demo/embed.h"

#include <inttypes.h>
#include <sqlite3.h>
#include <xxhash.h>

EMBED(shop_sql, "core/demo/shop.sql");
EMBED(orders_sql, "core/demo/orders.sql");
EMBED(extract_sql, "core/demo/extract.sql");

/* The header's application_id marks the file as the sample, and its user_version is the minute, in
 * Unix time, up to which it has orders. */
enum { SAMPLE_ID = 0x64716D6F, MINUTES_OF_ORDERS = 90 * 24 * 60, LOCK_WAIT_MS = 10000 };

typedef struct Shop {
    sqlite3 *db;
    int64_t since, until; /* minutes */
    int64_t answer;       /* the first value of the last row that a statement gave */
} Shop;

static void chance(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    (void)count;
    const int64_t seed[] = {sqlite3_value_int64(arguments[0]), sqlite3_value_int64(arguments[1])};
    sqlite3_result_double(context, (double)(XXH3_64bits(seed, sizeof seed) >> 11) * 0x1p-53);
}

static void one_of(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    const int index = count > 1 ? (int)(sqlite3_value_double(arguments[0]) * (count - 1)) : -1;
    if (index >= 0 && index < count - 1)
        sqlite3_result_value(context, arguments[1 + index]);
}

static void bind_time(sqlite3_stmt *statement, const char *name, int64_t minute)
{
    const int index = sqlite3_bind_parameter_index(statement, name);
    if (index)
        sqlite3_bind_int64(statement, index, minute * 60);
}

static bool run_script(Shop *shop, const char *sql)
{
    while (*sql) {
        sqlite3_stmt *statement;
        if (sqlite3_prepare_v2(shop->db, sql, -1, &statement, &sql) != SQLITE_OK)
            return false;
        if (!statement)
            break;
        bind_time(statement, ":since", shop->since);
        bind_time(statement, ":until", shop->until);
        while (sqlite3_step(statement) == SQLITE_ROW)
            shop->answer = sqlite3_column_int64(statement, 0);
        if (sqlite3_finalize(statement) != SQLITE_OK)
            return false;
    }
    return true;
}

/* Gives NULL, or why it could not. */
static const char *stock(Arena *arena, Shop *shop)
{
    if (!run_script(shop, "BEGIN IMMEDIATE; PRAGMA schema_version"))
        return sqlite3_errmsg(shop->db);
    const bool is_new = shop->answer == 0;
    if (!is_new && !(run_script(shop, "PRAGMA application_id") && shop->answer == SAMPLE_ID))
        return "it is another database, and was left as it is";
    if (!run_script(shop, "PRAGMA user_version"))
        return sqlite3_errmsg(shop->db);
    shop->since = MAX(shop->answer, shop->until - MINUTES_OF_ORDERS);
    if (!is_new && shop->since >= shop->until)
        return NULL;
    const char *commit =
        arena_printf(arena, "PRAGMA application_id = %d; PRAGMA user_version = %" PRId64 "; COMMIT",
                     SAMPLE_ID, shop->until);
    const bool is_done = (!is_new || run_script(shop, shop_sql)) && run_script(shop, orders_sql) &&
                         (!is_new || run_script(shop, extract_sql)) && run_script(shop, commit);
    return is_done ? NULL : sqlite3_errmsg(shop->db);
}

bool shop_stock(Arena *arena, const char *path, Instant now, Diagnostics *diagnostics)
{
    const int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC;
    Shop shop = {.until = now / INSTANT_MINUTE};
    const char *problem;
    if (sqlite3_open(path_real(arena, path), &shop.db) == SQLITE_OK) {
        sqlite3_busy_timeout(shop.db, LOCK_WAIT_MS);
        sqlite3_create_function(shop.db, "chance", 2, flags, NULL, chance, NULL, NULL);
        sqlite3_create_function(shop.db, "one_of", -1, flags, NULL, one_of, NULL, NULL);
        problem = stock(arena, &shop);
    } else {
        problem = sqlite3_errmsg(shop.db);
    }
    if (problem)
        diagnose_error(diagnostics, NULL,
                       "cannot put the sample shop in %s: %s; name another directory", path,
                       problem);
    sqlite3_close(shop.db);
    return !problem;
}
