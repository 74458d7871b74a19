#include "core/demo/demo.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/demo/embed.h"
#include "core/demo/shop.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

EMBED(customers_yaml, "core/demo/customers.yaml");
EMBED(extract_yaml, "core/demo/extract.yaml");
EMBED(orders_yaml, "core/demo/orders.yaml");
EMBED(products_yaml, "core/demo/products.yaml");
EMBED(sales_yaml, "core/demo/sales.yaml");

static const struct {
    const char *name, *text;
} monitors[] = {
    {"customers.yaml", customers_yaml}, {"extract.yaml", extract_yaml},
    {"orders.yaml", orders_yaml},       {"products.yaml", products_yaml},
    {"sales.yaml", sales_yaml},
};

/* Gives 0 or an errno. */
static int offer_monitor(Arena *arena, const char *path, const char *text, Demo *demo)
{
    LIST_PUSH(arena, &demo->monitors, path);
    struct stat status;
    if (lstat(path, &status) != 0)
        return errno == ENOENT ? file_replace(path, text, strlen(text), 0666) : errno;
    Source found;
    if (file_read(arena, path, strlen(text), &found) != 0 || !text_equal(found.text, text))
        LIST_PUSH(arena, &demo->kept, path);
    return 0;
}

bool demo_prepare(Arena *arena, const char *directory, Instant now, Demo *demo,
                  Diagnostics *diagnostics)
{
    const bool has_slash = *directory && directory[strlen(directory) - 1] == '/';
    const char *folder = arena_printf(arena, "%s%s", directory, has_slash ? "" : "/");
    *demo = (Demo){.database = arena_printf(arena, "%sshop.db", folder)};

    const char *path = directory;
    int error = file_make_folders(demo->database);
    if (!error && !shop_stock(arena, demo->database, now, diagnostics))
        return false;
    for (size_t i = 0; !error && i < COUNT_OF(monitors); i++) {
        path = arena_printf(arena, "%s%s", folder, monitors[i].name);
        error = offer_monitor(arena, path, monitors[i].text, demo);
    }
    if (error)
        diagnose_error(diagnostics, NULL, "cannot write %s: %s", path, strerror(error));
    return !error;
}
