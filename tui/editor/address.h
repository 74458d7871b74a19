/* Which item is meant, in a way that holds from one loading of the text to the next. */
#pragma once

#include "core/monitor/monitor.h"

/* Zeroed, it is the monitor itself. */
typedef struct Address {
    ItemKind kind;
    size_t index;   /* in its list */
    size_t dataset; /* for a rule inside a dataset, which one, from 1; else 0 */
} Address;

Address address_of(const Item *item);

/* Of the monitor, or a rule's dataset. */
Address address_parent(Address address);

bool address_equal(Address a, Address b);

/* NULL if there is no such item. */
const Item *address_find(const Monitor *monitor, Address address);

/* How many items are in the list that `address` points into. */
size_t address_list_length(const Monitor *monitor, Address address);
