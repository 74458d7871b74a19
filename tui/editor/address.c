#include "tui/editor/address.h"

Address address_of(const Item *item)
{
    bool is_nested = item->parent && item->parent->kind == ITEM_DATASET;
    return (Address){item->kind, item->index, is_nested ? item->parent->index + 1 : 0};
}

Address address_parent(Address address)
{
    return address.dataset ? (Address){ITEM_DATASET, address.dataset - 1, 0} : (Address){0};
}

static bool in_same_list(Address a, Address b)
{
    return a.kind == b.kind && a.dataset == b.dataset;
}

bool address_equal(Address a, Address b)
{
    return in_same_list(a, b) && a.index == b.index;
}

const Item *address_find(const Monitor *monitor, Address address)
{
    FOR_EACH (item, &monitor->items)
        if (address_equal(address_of(*item), address))
            return *item;
    return NULL;
}

size_t address_list_length(const Monitor *monitor, Address address)
{
    size_t length = 0;
    FOR_EACH (item, &monitor->items)
        if (in_same_list(address_of(*item), address))
            length = MAX(length, (*item)->index + 1);
    return length;
}
