#include "tui/editor/outline.h"

#include "tui/editor/form.h"

typedef struct Builder {
    Arena *arena;
    Outline rows;
    const Address *pending;
} Builder;

static void add_invitation(Builder *builder, Address address)
{
    LIST_PUSH(builder->arena, &builder->rows, (OutlineRow){.address = address});
}

static void add_pending(Builder *builder, Address address)
{
    if (builder->pending && address_equal(*builder->pending, address))
        add_invitation(builder, address);
}

static void add_item(Builder *builder, const Item *item)
{
    Address address = address_of(item);
    add_pending(builder, address);
    LIST_PUSH(builder->arena, &builder->rows, (OutlineRow){.address = address, .item = item});
}

static void add_heading(Builder *builder, const char *heading)
{
    LIST_PUSH(builder->arena, &builder->rows, (OutlineRow){.heading = heading});
}

/* `end` is the address after a list's last item. An empty list invites its first. */
static void end_list(Builder *builder, Address end)
{
    if (end.index == 0)
        add_invitation(builder, end);
    else
        add_pending(builder, end);
}

static void add_dataset(Builder *builder, const Dataset *dataset)
{
    add_item(builder, &dataset->item);
    FOR_EACH (rule, &dataset->rules)
        add_item(builder, &(*rule)->item);
    add_pending(builder, (Address){ITEM_RULE, dataset->rules.count, dataset->item.index + 1});
}

Outline outline_of(Arena *arena, const Monitor *monitor, const Address *pending)
{
    Builder builder = {.arena = arena, .pending = pending};
    add_item(&builder, &monitor->item);
    FOR_EACH (dataset, &monitor->datasets)
        add_dataset(&builder, *dataset);
    end_list(&builder, (Address){ITEM_DATASET, monitor->datasets.count, 0});

    add_heading(&builder, "Variables");
    FOR_EACH (variable, &monitor->variables)
        add_item(&builder, &(*variable)->item);
    end_list(&builder, (Address){ITEM_VARIABLE, monitor->variables.count, 0});

    add_heading(&builder, monitor->datasets.count > 1 ? "Rules for every table" : "Rules");
    FOR_EACH (rule, &monitor->rules)
        add_item(&builder, &(*rule)->item);
    end_list(&builder, (Address){ITEM_RULE, monitor->rules.count, 0});

    if (monitor->extract)
        add_item(&builder, &monitor->extract->item);
    else
        add_invitation(&builder, (Address){.kind = ITEM_EXTRACT});
    return builder.rows;
}

size_t outline_find(const Outline *outline, Address address)
{
    size_t nearest = 0;
    for (size_t i = 0; i < outline->count; i++) {
        const OutlineRow *row = &outline->items[i];
        if (row->heading)
            continue;
        if (address_equal(row->address, address))
            return i;
        if ((row->address.kind == address.kind && row->address.dataset == address.dataset) ||
            address_equal(row->address, address_parent(address)))
            nearest = i;
    }
    return nearest;
}

const char *outline_label(Arena *arena, const Item *item)
{
    if (item->kind == ITEM_MONITOR)
        return monitor_name(arena, (const Monitor *)item);
    if (item->kind == ITEM_EXTRACT)
        return outline_kind_title(ITEM_EXTRACT);
    if (item->kind == ITEM_RULE && ((const Rule *)item)->name)
        return ((const Rule *)item)->name->text;
    return form_text(arena, item, form_main_field(item->kind));
}

const char *outline_kind_title(ItemKind kind)
{
    static const char *const titles[] = {[ITEM_MONITOR] = "Monitor",
                                         [ITEM_VARIABLE] = "Variable",
                                         [ITEM_DATASET] = "Dataset",
                                         [ITEM_RULE] = "Rule",
                                         [ITEM_EXTRACT] = "Refresh"};
    return titles[kind];
}
