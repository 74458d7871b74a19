/* Rules about the table as a whole. */
#include "core/suggest/proposal.h"

#include "core/base/text.h"

enum { ROWS_FOR_FLOOR = 100 };

void advise_row_count(Profile *profile)
{
    Arena *arena = profile->arena;
    Suggestion rule = rule_of(arena, "row_count", NULL);
    const Figure count = profile_ask(profile, &rule);
    const char *rows = text_counted(arena, count.rows, "row");
    profile->advice.rows = count.rows;
    if (profile->target->dataset->tables.count > 1)
        remark(profile,
               "The rules will also run on the dataset's other tables, which were not read.");
    if (!count.rows) {
        remark(profile,
               "There are no rows to try the rules on, so there is none about their number.");
    } else if (profile->target->parsed_filter) {
        rule_set(arena, &rule, "onEmpty", "evaluate");
        propose(profile, rule, "> 0", "The filter matches %s now, and should match some.", rows);
    } else if (count.rows < ROWS_FOR_FLOOR || profile->target->table->kind == TABLE_VIEW) {
        propose(profile, rule, "> 0", "It has %s, and should not become empty.", rows);
    } else {
        propose(profile, rule,
                arena_printf(arena, ">= %s", bound_text(arena, round_down(count.value / 2))),
                "It has %s; losing most of them would be a fault.", rows);
    }
}

/* A view's types are inferred, and not in the same way by every version of SQLite. */
void advise_schema(Profile *profile)
{
    Arena *arena = profile->arena;
    Strings required = {0}, types = {0};
    FOR_EACH (sketch, &profile->sketches) {
        const Column *column = sketch->column;
        const bool is_typed = *column->type && profile->target->table->kind != TABLE_VIEW;
        LIST_PUSH(arena, is_typed ? &types : &required, column->name);
        if (is_typed)
            LIST_PUSH(arena, &types, column->type);
    }
    Suggestion rule = rule_of(arena, "schema", NULL);
    rule_set_literals(arena, &rule, "required", &required);
    rule_set_literals(arena, &rule, "types", &types);
    if (!rule.keys.count)
        return;
    const Figure complaints = profile_ask(profile, &rule);
    if (complaints.is_known && complaints.value == 0)
        propose(profile, rule, NULL, "Fails if a column is dropped%s. New ones may be added.",
                types.count ? ", renamed or retyped" : " or renamed");
}
