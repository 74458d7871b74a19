/* A small shop for the editor's screen tests. */
#pragma once

#include "tests/support/screen.h"

/* A monitor's dataset for the table `orders`. More of its keys may follow. */
#define SHOP_DATASET "datasets:\n  - tables: [orders]\n    dataSource: {path: shop.db}\n"

/* Makes shop.db, unless it is there. Its six orders, of which three are paid and one has no email,
 * are from the 14th and 15th of June 2025. */
void shop_create(void);

/* Writes the monitor as m.yaml, and opens it in the editor. */
void shop_open(const char *monitor);

/* Saves, and gives the file's text. */
const char *shop_save(void);
