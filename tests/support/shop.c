#include "tests/support/shop.h"

void shop_create(void)
{
    if (file_exists("shop.db"))
        return;
    run_sql("shop.db",
            "CREATE TABLE customers(id INTEGER PRIMARY KEY, name TEXT);"
            "INSERT INTO customers VALUES (1, 'Ada'), (2, 'Bo');"
            "CREATE TABLE orders(id INTEGER PRIMARY KEY, customer INTEGER, day TEXT,"
            "                    status TEXT, email TEXT, amount REAL);"
            "INSERT INTO orders VALUES (1, 1, '2025-06-14', 'paid', 'ada@a.example', 10.5),"
            "(2, 1, '2025-06-14', 'new', 'ada@b.example', 20.5),"
            "(3, 2, '2025-06-15', 'paid', NULL, 30.5),"
            "(4, 2, '2025-06-15', 'paid', 'bo@d.example', 40.5),"
            "(5, 2, '2025-06-15', 'new', 'bo@e.example', 50.5),"
            "(6, 9, '2025-06-15', 'lost', 'eve@f.example', 60.5)");
}

void shop_open(const char *monitor)
{
    shop_create();
    write_file("m.yaml", monitor);
    screen_start("m.yaml");
    screen_wait("^S save");
}

const char *shop_save(void)
{
    screen_press("Ctrl-S");
    screen_wait_idle();
    screen_wait("Saved m.yaml");
    return read_file("m.yaml");
}
