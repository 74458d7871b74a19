#include "core/refresh/key_screen.h"

#include <string.h>
#include <xxhash.h>

/* It fits a core's cache. Millions of keys fill it, which costs time but changes no result. */
enum { WORDS = 1 << 16 };

typedef struct KeyScreen {
    Work *work;
    int64_t tried;
    uint64_t words[WORDS];
} KeyScreen;

/* The same for any two texts that BINARY, NOCASE or RTRIM takes for equal. */
static uint64_t hash_text(const Value *text, uint64_t hash)
{
    size_t length = strnlen(text->bytes, text->length);
    while (length && text->bytes[length - 1] == ' ')
        length--;
    for (size_t i = 0; i < length; i++)
        hash = hash * 131 + ((unsigned char)text->bytes[i] | 0x20U);
    return XXH3_64bits(&hash, sizeof hash);
}

static uint64_t hash_value(const Value *value, uint64_t hash)
{
    if (value->type == VALUE_TEXT)
        return hash_text(value, hash);
    if (value->type == VALUE_BLOB)
        return XXH3_64bits_withSeed(value->bytes, value->length, hash);
    /* An integer is equal to a real, and adding 0 takes the sign off a zero. */
    const double number = value->type == VALUE_INTEGER ? (double)value->integer
                          : value->type == VALUE_REAL  ? value->real + 0.0
                                                       : 0;
    return XXH3_64bits_withSeed(&number, sizeof number, hash);
}

/* Gives the key's word, and its three bits in it. */
static uint64_t *locate(KeyScreen *screen, int count, sqlite3_value **key, uint64_t *bits)
{
    uint64_t hash = 0;
    for (int i = 0; i < count; i++) {
        const Value value = value_of_argument(key[i]);
        hash = hash_value(&value, hash);
    }
    *bits = 1ULL << (hash >> 58) | 1ULL << (hash >> 52 & 63) | 1ULL << (hash >> 46 & 63);
    return &screen->words[hash % WORDS];
}

static void add_key(sqlite3_context *context, int count, sqlite3_value **key)
{
    uint64_t bits;
    uint64_t *word = locate(sqlite3_user_data(context), count, key, &bits);
    *word |= bits;
}

static void try_key(sqlite3_context *context, int count, sqlite3_value **key)
{
    KeyScreen *screen = sqlite3_user_data(context);
    uint64_t bits;
    const uint64_t *word = locate(screen, count, key, &bits);
    sqlite3_result_int(context, (*word & bits) == bits);
    if (++screen->tried % ROWS_PER_REPORT == 0)
        work_report(screen->work, STEP_SURVEY, "matching keys",
                    (double)screen->tried / (double)screen->work->refresh->figures.before);
}

bool key_screen_install(Work *work)
{
    KeyScreen *screen = ARENA_NEW(work->arena, KeyScreen);
    screen->work = work;
    return work_define(work, "dqmon_add_key", -1, add_key, screen) &&
           work_define(work, MAYBE_STAGED, -1, try_key, screen) &&
           work_execute(work, "SELECT 1 FROM " STAGE " WHERE dqmon_add_key(%s)",
                        work_column_list(work, "c#", column_is_key));
}
