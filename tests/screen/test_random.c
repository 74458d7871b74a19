/* Random keys, pastes and sizes. It finds most when built with the sanitizers; DQMON_TEST_ROUNDS
 * makes it run longer. */
#include "tests/support/screen.h"

#include <signal.h>
#include <stdlib.h>

enum { STEPS = 250, USUAL_ROUNDS = 3 };

static const char monitor[] = "name: Orders\n"
                              "variables:\n"
                              "  - {name: LOW, type: Number, default: 1}\n"
                              "datasets:\n"
                              "  - tables: [orders]\n"
                              "    filter: id >= ${LOW} AND name <> '中'\n"
                              "    dataSource: {path: shop.db}\n"
                              "rules:\n"
                              "  - row_count > 1  # a comment\n"
                              "  - assertion: missing_count(name) = 0\n"
                              "    warn: when > 1\n";

/* Neither a slash nor a tilde is ever typed into a path, so nothing is saved outside the folder. */
static const char *const keys[] = {
    "Up",     "Down",   "Down",   "Down",      "Left",      "Right",  "Enter",  "Enter",
    "Enter",  "Esc",    "Esc",    "Tab",       "Shift-Tab", "Home",   "End",    "PgUp",
    "PgDn",   "Delete", "Space",  "F1",        "Ctrl-P",    "Ctrl-R", "Ctrl-S", "Backspace",
    "Ctrl-X", "Ctrl-U", "Ctrl-J", "Ctrl-C",    "Ctrl-L",    "Ctrl-T", "Ctrl-W", "Ctrl-Y",
    "Ctrl-_", "f",      "f",      "Ctrl-Left",
};

static const char *const texts[] = {" AND ", "id", "'",       "(",  "${", "$[",
                                    " = ",   "中", "e\u0301", "\n", "1"};

static void act(Random *random)
{
    const size_t kind = random_below(random, 100);
    const char letter = (char)('a' + random_below(random, 26));
    if (kind < 60)
        screen_press(RANDOM_PICK(random, keys));
    else if (kind < 84)
        screen_type(arena_printf(test_arena, "%c", kind < 80 ? letter : letter - 'a' + 'A'));
    else if (kind < 90)
        screen_type(RANDOM_PICK(random, texts));
    else if (kind < 94)
        screen_paste(RANDOM_PICK(random, texts));
    else if (kind < 95)
        screen_resize(1 + (int)random_below(random, 40), 1 + (int)random_below(random, 12));
    else
        screen_resize(40 + (int)random_below(random, 90), 12 + (int)random_below(random, 24));
}

static void play(const char *path, uint64_t seed)
{
    write_file("m.yaml", monitor);
    const ScreenOptions options = {.arguments = path,
                                   .environment = "EDITOR=true UBSAN_OPTIONS=halt_on_error=1"};
    screen_start_with(options);
    screen_wait("dqmon");
    Random random = {seed};
    for (int step = 0; step < STEPS; step++) {
        act(&random);
        if (step % 3 || screen_wait_idle_or_exit())
            continue;
        /* The keys happened to quit. */
        if (screen_wait_exit() != 0)
            break;
        screen_start_with(options);
        screen_wait("dqmon");
    }
    if (screen_wait_idle_or_exit())
        screen_signal(SIGTERM);
    const int status = screen_wait_exit();
    if (status != 0 && status != 128 + SIGTERM)
        fail_msg("%s with seed %d ended with %d:\n%s", path, (int)seed, status, screen_report());
}

static void nothing_crashes(void **state)
{
    static const char *const paths[] = {"m.yaml", ".", "new.yaml", "m.yaml", "shop.db"};
    run_sql("shop.db", "CREATE TABLE orders(id INTEGER PRIMARY KEY, name TEXT, dt TEXT);"
                       "INSERT INTO orders VALUES (1, '中文', '2025-06-15'), (2, NULL, x'00ff')");
    const char *asked = getenv("DQMON_TEST_ROUNDS");
    const uint64_t rounds = asked ? strtoul(asked, NULL, 10) : USUAL_ROUNDS;
    for (uint64_t round = 0; round < rounds; round++)
        play(paths[round % COUNT_OF(paths)], round + 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(nothing_crashes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
