#include "core/filter/builtins.h"

#include "core/base/text.h"

const Builtin builtins[] = {
    {"abs", "(number)", BUILTIN_NUMBER},
    {"avg", "(number)", BUILTIN_NUMBER | BUILTIN_AGGREGATE},
    {"ceil", "(number)", BUILTIN_NUMBER},
    {"ceiling", "(number)", BUILTIN_NUMBER},
    {"coalesce", "(value, value, ...)", BUILTIN_CHOICE},
    {"count", "(value)", BUILTIN_NUMBER | BUILTIN_AGGREGATE},
    {"date", "(time, modifier, ...)", BUILTIN_DATE | BUILTIN_CLOCK},
    {"datetime", "(time, modifier, ...)", BUILTIN_DATE | BUILTIN_CLOCK},
    {"exp", "(number)", BUILTIN_NUMBER},
    {"floor", "(number)", BUILTIN_NUMBER},
    {"group_concat", "(text, separator)", BUILTIN_AGGREGATE},
    {"hex", "(value)", 0},
    {"ifnull", "(value, otherwise)", BUILTIN_CHOICE},
    {"iif", "(condition, then, otherwise)", BUILTIN_CHOICE},
    {"instr", "(text, part)", BUILTIN_NUMBER},
    {"json_array_length", "(json, path)", BUILTIN_NUMBER},
    {"json_extract", "(json, path)", 0},
    {"json_valid", "(text)", BUILTIN_NUMBER},
    {"julianday", "(time, modifier, ...)", BUILTIN_NUMBER | BUILTIN_CLOCK},
    {"length", "(text)", BUILTIN_NUMBER},
    {"ln", "(number)", BUILTIN_NUMBER},
    {"log", "(base, number)", BUILTIN_NUMBER},
    {"lower", "(text)", 0},
    {"ltrim", "(text, characters)", 0},
    {"max", "(value, ...)", BUILTIN_CHOICE | BUILTIN_AGGREGATE},
    {"min", "(value, ...)", BUILTIN_CHOICE | BUILTIN_AGGREGATE},
    {"mod", "(number, divisor)", BUILTIN_NUMBER},
    {"nullif", "(value, unwanted)", BUILTIN_CHOICE},
    {"pow", "(number, exponent)", BUILTIN_NUMBER},
    {"power", "(number, exponent)", BUILTIN_NUMBER},
    {"printf", "(format, value, ...)", 0},
    {"random", "()", BUILTIN_NUMBER | BUILTIN_RANDOM},
    {"randomblob", "(bytes)", BUILTIN_RANDOM},
    {"replace", "(text, old, new)", 0},
    {"round", "(number, digits)", BUILTIN_NUMBER},
    {"rtrim", "(text, characters)", 0},
    {"sign", "(number)", BUILTIN_NUMBER},
    {"sqrt", "(number)", BUILTIN_NUMBER},
    {"strftime", "(format, time, modifier, ...)", BUILTIN_CLOCK},
    {"substr", "(text, start, length)", 0},
    {"sum", "(number)", BUILTIN_NUMBER | BUILTIN_AGGREGATE},
    {"time", "(time, modifier, ...)", BUILTIN_CLOCK},
    {"total", "(number)", BUILTIN_NUMBER | BUILTIN_AGGREGATE},
    {"trim", "(text, characters)", 0},
    {"trunc", "(number)", BUILTIN_NUMBER},
    {"typeof", "(value)", 0},
    {"unicode", "(text)", BUILTIN_NUMBER},
    {"unixepoch", "(time, modifier, ...)", BUILTIN_NUMBER | BUILTIN_CLOCK},
    {"upper", "(text)", 0},
};

const size_t builtin_count = COUNT_OF(builtins);

const Builtin *builtin_find(const char *name)
{
    for (size_t i = 0; i < builtin_count; i++)
        if (text_same_name(builtins[i].name, name))
            return &builtins[i];
    return NULL;
}
