/* Compiles date patterns. A mistaken one is read as it was meant, and spelt out again rightly. */
#include "core/value/date_steps.h"

#include "core/base/text.h"
#include "core/value/ascii.h"

#include <string.h>

typedef struct PatternLetters {
    const char *spelling;
    DatePart part;
    int width;
} PatternLetters;

/* clang-format off */
static const PatternLetters JAVA_TOKENS[] = {
    {"yyyy", PART_YEAR, 4}, {"y", PART_YEAR, 4}, {"uuuu", PART_YEAR, 4}, {"yy", PART_SHORT_YEAR, 2},
    {"YYYY", PART_WEEK_YEAR, 4}, {"Q", PART_QUARTER, 1}, {"ww", PART_WEEK, 2}, {"w", PART_WEEK, 1},
    {"MM", PART_MONTH, 2}, {"M", PART_MONTH, 1},
    {"MMMM", PART_MONTH_NAME, 0}, {"MMM", PART_MONTH_NAME, 3},
    {"dd", PART_DAY, 2}, {"d", PART_DAY, 1},
    {"DDD", PART_DAY_OF_YEAR, 3}, {"DD", PART_DAY_OF_YEAR, 2}, {"D", PART_DAY_OF_YEAR, 1},
    {"EEEE", PART_WEEKDAY_NAME, 0}, {"EEE", PART_WEEKDAY_NAME, 3}, {"EE", PART_WEEKDAY_NAME, 3},
    {"E", PART_WEEKDAY_NAME, 3},
    {"HH", PART_HOUR, 2}, {"H", PART_HOUR, 1},
    {"hh", PART_HOUR_OF_12, 2}, {"h", PART_HOUR_OF_12, 1}, {"a", PART_HALF_OF_DAY, 0},
    {"mm", PART_MINUTE, 2}, {"m", PART_MINUTE, 1}, {"ss", PART_SECOND, 2}, {"s", PART_SECOND, 1},
    {"SSS", PART_FRACTION, 3}, {"S", PART_FRACTION, 1}, {"SS", PART_FRACTION, 2},
    {"SSSS", PART_FRACTION, 4}, {"SSSSS", PART_FRACTION, 5}, {"SSSSSS", PART_FRACTION, 6},
    {"SSSSSSS", PART_FRACTION, 7}, {"SSSSSSSS", PART_FRACTION, 8}, {"SSSSSSSSS", PART_FRACTION, 9},
    {"XXX", PART_OFFSET_OR_Z, 6}, {"XX", PART_OFFSET_OR_Z, 5}, {"X", PART_OFFSET_OR_Z, 5},
    {"xxx", PART_OFFSET, 6}, {"xx", PART_OFFSET, 5}, {"Z", PART_OFFSET, 5}, {"ZZZ", PART_OFFSET, 5},
    {0}};

static const PatternLetters MYSQL_TOKENS[] = {
    {"%Y", PART_YEAR, 4}, {"%y", PART_SHORT_YEAR, 2}, {"%x", PART_WEEK_YEAR, 4},
    {"%m", PART_MONTH, 2}, {"%c", PART_MONTH, 1},
    {"%M", PART_MONTH_NAME, 0}, {"%b", PART_MONTH_NAME, 3}, {"%v", PART_WEEK, 2},
    {"%d", PART_DAY, 2}, {"%e", PART_DAY, 1}, {"%D", PART_DAY_ORDINAL, 1},
    {"%j", PART_DAY_OF_YEAR, 3}, {"%w", PART_WEEKDAY, 1},
    {"%W", PART_WEEKDAY_NAME, 0}, {"%a", PART_WEEKDAY_NAME, 3},
    {"%H", PART_HOUR, 2}, {"%k", PART_HOUR, 1}, {"%h", PART_HOUR_OF_12, 2},
    {"%I", PART_HOUR_OF_12, 2}, {"%l", PART_HOUR_OF_12, 1}, {"%p", PART_HALF_OF_DAY, 0},
    {"%i", PART_MINUTE, 2}, {"%s", PART_SECOND, 2}, {"%S", PART_SECOND, 2},
    {"%f", PART_FRACTION, 6},
    {0}};

static const PatternLetters OFFSET_TOKENS[] = {
    {"yyyy", PART_YEAR, 4}, {"yy", PART_SHORT_YEAR, 2}, {"mm", PART_MONTH, 2}, {"dd", PART_DAY, 2},
    {"hh24", PART_HOUR, 2}, {"hh12", PART_HOUR_OF_12, 2}, {"hh", PART_HOUR_OF_12, 2},
    {"mi", PART_MINUTE, 2}, {"ss", PART_SECOND, 2}, {"Z", PART_OFFSET_OR_Z, 6},
    {0}};
/* clang-format on */

static const struct {
    const PatternLetters *tokens;
    const char *name, *example;
} FAMILIES[] = {
    [PATTERN_JAVA] = {JAVA_TOKENS, "Java's", "yyyy-MM-dd HH:mm:ss"},
    [PATTERN_MYSQL] = {MYSQL_TOKENS, "MySQL's", "%Y-%m-%d %H:%i:%s"},
    [PATTERN_OFFSET] = {OFFSET_TOKENS, "a time expression's", "yyyy-mm-dd hh24:mi:ss"},
};

static const unsigned FIELDS[PART_COUNT] = {
    [PART_YEAR] = DATE_YEAR,       [PART_SHORT_YEAR] = DATE_YEAR, [PART_WEEK_YEAR] = DATE_YEAR,
    [PART_QUARTER] = DATE_MONTH,   [PART_MONTH] = DATE_MONTH,     [PART_MONTH_NAME] = DATE_MONTH,
    [PART_WEEK] = DATE_DAY,        [PART_DAY] = DATE_DAY,         [PART_DAY_ORDINAL] = DATE_DAY,
    [PART_DAY_OF_YEAR] = DATE_DAY, [PART_WEEKDAY] = DATE_DAY,     [PART_WEEKDAY_NAME] = DATE_DAY,
    [PART_HOUR] = DATE_HOUR,       [PART_HOUR_OF_12] = DATE_HOUR, [PART_HALF_OF_DAY] = DATE_HOUR,
    [PART_MINUTE] = DATE_MINUTE,   [PART_SECOND] = DATE_SECOND,   [PART_FRACTION] = DATE_SECOND,
};

typedef struct Compiler {
    Arena *arena;
    const char *text;
    DatePattern *pattern;
    Span unknown; /* the first piece that the family lacks; empty if there is none */
} Compiler;

/* A T that stands alone is taken as ISO 8601's, and needs no quotes. */
static bool is_pattern_letter(char byte)
{
    return is_letter(byte) && byte != 'T';
}

static size_t add_literal(Compiler *compiler, char byte, Span span)
{
    LIST_PUSH(compiler->arena, &compiler->pattern->steps,
              (DateStep){.literal = byte, .span = span});
    return span.end;
}

static size_t add_unknown(Compiler *compiler, Span span)
{
    if (!compiler->unknown.end)
        compiler->unknown = span;
    return span.end;
}

static const PatternLetters *token_spelt(const PatternLetters *tokens, const char *text,
                                         size_t length)
{
    for (const PatternLetters *token = tokens; token->spelling; token++)
        if (strlen(token->spelling) == length && memcmp(token->spelling, text, length) == 0)
            return token;
    return NULL;
}

static size_t add_token(Compiler *compiler, const PatternLetters *token, Span span)
{
    if (!token)
        return add_unknown(compiler, span);
    compiler->pattern->fields |= FIELDS[token->part];
    LIST_PUSH(compiler->arena, &compiler->pattern->steps,
              (DateStep){token->part, token->width, .span = span});
    return span.end;
}

static size_t read_quoted(Compiler *compiler, size_t start)
{
    const char *text = compiler->text;
    if (text[start + 1] == '\'')
        return add_literal(compiler, '\'', (Span){start, start + 2});
    size_t at = start + 1;
    for (; text[at] && (text[at] != '\'' || text[at + 1] == '\''); at += text[at] == '\'' ? 2 : 1)
        add_literal(compiler, text[at], (Span){at, at + 1});
    return text[at] ? at + 1 : add_unknown(compiler, (Span){start, at});
}

/* Each of these reads the piece that starts `at`, and gives its end. */
static size_t read_java(Compiler *compiler, size_t at)
{
    const char *text = compiler->text + at;
    if (*text == '\'')
        return read_quoted(compiler, at);
    if (!is_pattern_letter(*text) && !strchr("[]{}#", *text))
        return add_literal(compiler, *text, (Span){at, at + 1});
    const size_t length = strspn(text, (char[]){*text, '\0'});
    return add_token(compiler, token_spelt(JAVA_TOKENS, text, length), (Span){at, at + length});
}

static size_t read_mysql(Compiler *compiler, size_t at)
{
    const char *text = compiler->text + at;
    if (*text != '%' || !text[1])
        return add_literal(compiler, *text, (Span){at, at + 1});
    const Span span = {at, at + 2};
    if (!is_letter(text[1]))
        return add_literal(compiler, text[1], span);
    const char *pieces = text[1] == 'T' ? "%H:%i:%s" : text[1] == 'r' ? "%h:%i:%s %p" : NULL;
    if (!pieces)
        return add_token(compiler, token_spelt(MYSQL_TOKENS, text, 2), span);
    for (; *pieces; pieces++)
        if (*pieces == '%')
            add_token(compiler, token_spelt(MYSQL_TOKENS, pieces++, 2), span);
        else
            add_literal(compiler, *pieces, span);
    return span.end;
}

static size_t read_offset(Compiler *compiler, size_t at)
{
    const char *text = compiler->text + at;
    if (!is_pattern_letter(*text))
        return add_literal(compiler, *text, (Span){at, at + 1});
    for (const PatternLetters *token = OFFSET_TOKENS; token->spelling; token++)
        if (text_is_name(text, strlen(token->spelling), token->spelling))
            return add_token(compiler, token, (Span){at, at + strlen(token->spelling)});
    size_t length = 1;
    while (is_letter(text[length]))
        length++;
    return add_unknown(compiler, (Span){at, at + length});
}

static Compiler read_as(Arena *arena, const char *text, PatternFamily family)
{
    static size_t (*const readers[])(Compiler *, size_t) = {
        [PATTERN_JAVA] = read_java, [PATTERN_MYSQL] = read_mysql, [PATTERN_OFFSET] = read_offset};
    Compiler compiler = {arena, text, .pattern = ARENA_NEW(arena, DatePattern)};
    compiler.pattern->family = family;
    for (size_t at = 0; text[at];)
        at = readers[family](&compiler, at);
    return compiler;
}

static bool has_offset_token(const char *text)
{
    return strcasestr(text, "hh24") || strcasestr(text, "hh12") || strcasestr(text, "mi");
}

/* The family that the text was written in, where one of `wanted` was asked for. */
static PatternFamily family_written(Arena *arena, const char *text, PatternFamily wanted)
{
    const char *percent = strchr(text, '%');
    if (percent && (wanted == PATTERN_MYSQL || wanted == PATTERN_EITHER || is_letter(percent[1])))
        return PATTERN_MYSQL;
    if (has_offset_token(text) && !read_as(arena, text, PATTERN_OFFSET).unknown.end)
        return PATTERN_OFFSET;
    if (wanted != PATTERN_OFFSET)
        return PATTERN_JAVA;
    const bool is_all_capitals = strpbrk(text, "YDS") && !strpbrk(text, "ymdhs");
    return (strstr(text, "MM") || strstr(text, "HH")) && !is_all_capitals ? PATTERN_JAVA
                                                                          : PATTERN_OFFSET;
}

unsigned date_pattern_fields(const DatePattern *pattern)
{
    return pattern->fields;
}

/* What is shown just before (`side` -1) or after (1) a step. */
static unsigned field_beside(const DatePattern *pattern, size_t index, int side)
{
    for (index += (size_t)side; index < pattern->steps.count; index += (size_t)side)
        if (pattern->steps.items[index].part != PART_LITERAL)
            return FIELDS[pattern->steps.items[index].part];
    return 0;
}

static bool has_part(unsigned parts, DatePart part)
{
    return parts >> part & 1;
}

/* If a step was surely meant as another, makes it that one and says what was wrong with it. */
static const char *mend_step(DatePattern *pattern, size_t index, unsigned parts)
{
    DateStep *step = &pattern->steps.items[index];
    if (step->part == PART_LITERAL)
        return NULL;
    const unsigned before = field_beside(pattern, index, -1),
                   after = field_beside(pattern, index, 1);
    const bool has_month = has_part(parts, PART_MONTH) || has_part(parts, PART_MONTH_NAME);
    const bool in_time = before == DATE_HOUR || after == DATE_SECOND;
    const bool in_date = (before | after) & (DATE_YEAR | DATE_DAY);
    const struct {
        bool applies;
        DatePart part;
        int width;
        const char *complaint;
    } slips[] = {
        {step->part == PART_MINUTE && in_date && !in_time && (!has_month || before == DATE_YEAR),
         PART_MONTH, step->width, "minutes, not the month"},
        {FIELDS[step->part] == DATE_MONTH && in_time && !(after & (DATE_YEAR | DATE_DAY)),
         PART_MINUTE, 2, "the month, not minutes"},
        {step->part == PART_WEEK_YEAR && !has_part(parts, PART_WEEK), PART_YEAR, 4,
         "the year of the ISO week, not of the date"},
        {step->part == PART_DAY_OF_YEAR && step->width <= 2 &&
             (before | after) & (DATE_MONTH | DATE_MINUTE),
         PART_DAY, step->width, "the day of the year, not of the month"},
        {step->part == PART_FRACTION && before == DATE_MINUTE, PART_SECOND, 2,
         "a fraction of a second, not seconds"},
    };
    for (size_t i = 0; i < COUNT_OF(slips); i++)
        if (slips[i].applies) {
            *step = (DateStep){slips[i].part, slips[i].width, .span = step->span};
            return slips[i].complaint;
        }
    return NULL;
}

/* Mends every step, and gives the complaint about the first that needed it. */
static const char *mend(DatePattern *pattern, Span *span)
{
    unsigned parts = 0;
    FOR_EACH (step, &pattern->steps)
        parts |= 1U << step->part;
    const char *first = NULL;
    for (size_t i = 0; i < pattern->steps.count; i++) {
        const char *complaint = mend_step(pattern, i, parts);
        if (complaint && !first) {
            first = complaint;
            *span = pattern->steps.items[i].span;
        }
    }
    return first;
}

static const PatternLetters *token_for(const DateStep *step, PatternFamily family)
{
    const PatternLetters *best = NULL;
    for (const PatternLetters *token = FAMILIES[family].tokens; token->spelling; token++)
        if (token->part == step->part &&
            (!best || (best->width != step->width && token->width == step->width)))
            best = token;
    return best;
}

/* NULL if the family cannot say the same. */
static const char *spell(Arena *arena, const DatePattern *pattern, PatternFamily family)
{
    Buffer text = {0};
    bool is_quoting = false, is_whole = true;
    FOR_EACH (step, &pattern->steps) {
        const char byte = step->literal;
        const bool needs_quotes =
            family == PATTERN_JAVA && (is_pattern_letter(byte) || (is_quoting && byte == '\''));
        buffer_repeat(&text, "'", needs_quotes != is_quoting);
        is_quoting = needs_quotes;
        const PatternLetters *token = token_for(step, family);
        is_whole &= step->literal || token;
        const bool is_doubled = byte == (family == PATTERN_MYSQL ? '%' : '\'');
        buffer_repeat(&text, token ? token->spelling : (char[]){byte, '\0'}, 1U + is_doubled);
    }
    buffer_repeat(&text, "'", is_quoting);
    const char *spelt = buffer_finish(&text, arena);
    return is_whole ? spelt : NULL;
}

static bool can_stand_for(PatternFamily written, PatternFamily wanted)
{
    if (wanted == PATTERN_EITHER)
        return written != PATTERN_OFFSET;
    return written == wanted || (wanted == PATTERN_OFFSET && written == PATTERN_JAVA);
}

const DatePattern *date_pattern_compile(Arena *arena, const char *text, PatternFamily family,
                                        PatternProblem *problem)
{
    const PatternFamily written = family_written(arena, text, family);
    const bool fits = can_stand_for(written, family);
    const PatternFamily wanted = fits ? written : family == PATTERN_EITHER ? PATTERN_JAVA : family;
    const Compiler read = read_as(arena, text, written);
    const bool shows_nothing = !date_pattern_fields(read.pattern);

    Span span = read.unknown;
    const char *slip = span.end ? NULL : mend(read.pattern, &span);
    const char *piece = arena_copy(arena, text + span.start, span.end - span.start), *complaint;
    if (!fits)
        complaint = arena_printf(arena, "the date pattern \"%s\" is %s, but %s is needed here",
                                 text, FAMILIES[written].name, FAMILIES[wanted].name);
    else if (slip)
        complaint = arena_printf(arena, "in the date pattern \"%s\", %s is %s", text, piece, slip);
    else if (*piece == '\'')
        complaint = arena_printf(arena, "a quote in the date pattern \"%s\" is not closed", text);
    else if (*piece)
        complaint = arena_printf(arena, "unknown \"%s\" in the date pattern \"%s\"", piece, text);
    else if (shows_nothing)
        complaint = arena_printf(arena, "the date pattern \"%s\" shows no part of a date", text);
    else
        return read.pattern;

    const char *right =
        read.unknown.end || shows_nothing ? NULL : spell(arena, read.pattern, wanted);
    *problem = (PatternProblem){right ? arena_printf(arena, "%s; write \"%s\"", complaint, right)
                                      : arena_printf(arena, "%s; a pattern looks like \"%s\"",
                                                     complaint, FAMILIES[wanted].example),
                                fits && span.end ? span : (Span){0, strlen(text)}, right};
    return NULL;
}
