#include "core/filter/syntax.h"

const Phrase *filter_phrase(const Filter *filter)
{
    return filter->phrase;
}

const char *filter_text(const Filter *filter)
{
    return filter->text;
}

const Uses *filter_uses(const Filter *filter)
{
    return &filter->uses;
}

void node_flatten(Arena *arena, const Node *node, NodeKind kind, Nodes *operands)
{
    if (node->kind != kind) {
        LIST_PUSH(arena, operands, node);
        return;
    }
    FOR_EACH (piece, &node->pieces)
        node_flatten(arena, piece->node, kind, operands);
}

const char *filter_typed_part(Arena *arena, const Filter *filter, Span part)
{
    return arena_copy(arena, filter->phrase->text + part.start, part.end - part.start);
}

static size_t first_substitution_from(const Filter *filter, size_t offset)
{
    size_t low = 0, high = filter->substitutions.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (filter->substitutions.items[middle].span.start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const char *filter_filled_part(Arena *arena, const Filter *filter, Span part)
{
    const char *typed = filter->phrase->text;
    Buffer out = {0};
    size_t at = part.start;
    for (size_t i = first_substitution_from(filter, at); i < filter->substitutions.count; i++) {
        const Substitution *substitution = &filter->substitutions.items[i];
        if (substitution->span.end > part.end)
            break;
        buffer_add_bytes(&out, typed + at, substitution->span.start - at);
        buffer_add(&out, substitution->text);
        at = substitution->span.end;
    }
    buffer_add_bytes(&out, typed + at, part.end - at);
    return buffer_finish(&out, arena);
}

const char *comparator_text(Comparator comparator)
{
    static const char *const texts[] = {
        [COMPARE_LESS] = " < ",     [COMPARE_EQUAL] = " = ",     [COMPARE_GREATER] = " > ",
        [COMPARE_AT_MOST] = " <= ", [COMPARE_AT_LEAST] = " >= ", [COMPARE_UNEQUAL] = " <> ",
    };
    return texts[comparator];
}

bool comparator_orders(Comparator comparator)
{
    return comparator != COMPARE_EQUAL && comparator != COMPARE_UNEQUAL;
}

Precedence comparator_precedence(Comparator comparator)
{
    return comparator_orders(comparator) ? PRECEDENCE_ORDER : PRECEDENCE_EQUALITY;
}

Comparator comparator_mirrored(Comparator comparator)
{
    return comparator_orders(comparator) ? (Comparator)(comparator ^ COMPARE_UNEQUAL) : comparator;
}

Comparator comparator_negated(Comparator comparator)
{
    return (Comparator)(comparator ^ (COMPARE_UNEQUAL | COMPARE_EQUAL));
}
