#include "tests/support/program.h"

#include <fcntl.h>
#include <jansson.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

Running program_start(Call call)
{
    static unsigned calls;
    const char *program = call.program ? call.program : getenv("DQMON");
    if (!program) {
        fail_msg("DQMON must name the program to test");
        abort();
    }
    Strings words = {0};
    LIST_PUSH(test_arena, &words, program);
    for (const char *const *argument = call.arguments; argument && *argument; argument++)
        LIST_PUSH(test_arena, &words, *argument);
    LIST_PUSH(test_arena, &words, NULL);

    const char *in = arena_printf(test_arena, ".in-%u", ++calls);
    Running running = {.out = call.output ? NULL : arena_printf(test_arena, ".out-%u", calls),
                       .err = arena_printf(test_arena, ".err-%u", calls)};
    write_file(in, call.input ? call.input : "");

    const int writing = O_WRONLY | O_CREAT | O_TRUNC;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, in, O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO,
                                     call.output ? call.output : running.out, writing, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, running.err, writing, 0600);
    const int error = posix_spawnp(&running.process, program, &actions, NULL,
                                   (char *const *)words.items, environ);
    posix_spawn_file_actions_destroy(&actions);
    assert_int_equal(error, 0);
    return running;
}

Ran program_wait(Running running)
{
    int status;
    assert_int_equal(waitpid(running.process, &status, 0), running.process);
    const Ran ran = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                     running.out ? read_file(running.out) : "", read_file(running.err)};
    /* A sanitizer's own exit status could be taken for a verdict. */
    assert_lacks(ran.err, "Sanitizer");
    return ran;
}

Ran program_run(Call call)
{
    return program_wait(program_start(call));
}

Ran run_script(const char *script)
{
    const char *whole = arena_printf(test_arena, "dqmon() { \"$DQMON\" \"$@\"; }\n%s", script);
    return program_run((Call){ARGUMENTS("-c", whole), .program = "bash"});
}

void check_exits(Ran ran, int wanted, const char *file, int line)
{
    if (ran.status == wanted)
        return;
    fprintf(stderr, "exit status %d, not %d, after:\n%s%s", ran.status, wanted, ran.out, ran.err);
    _fail(file, line);
}

static const char *part_text(const json_t *json)
{
    if (!json || json_is_string(json))
        return json ? arena_strdup(test_arena, json_string_value(json)) : "absent";
    char *text = json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY);
    arena_on_free(test_arena, free, text);
    return text;
}

static const char *part_at(const json_t *json, const char *path)
{
    if (!json || !*path)
        return part_text(json);
    const size_t length = strcspn(path, ".");
    const char *rest = path + length + (path[length] == '.');
    if (!json_is_array(json))
        return part_at(json_object_getn(json, path, length), rest);
    if (*path != '*')
        return part_at(json_array_get(json, strtoul(path, NULL, 10)), rest);
    Strings parts = {0};
    for (size_t i = 0; i < json_array_size(json); i++)
        LIST_PUSH(test_arena, &parts, part_at(json_array_get(json, i), rest));
    return text_join(test_arena, &parts, " ");
}

const char *json_at(const char *document, const char *path)
{
    json_error_t error;
    json_t *json = json_loads(document, JSON_ALLOW_NUL | JSON_REJECT_DUPLICATES, &error);
    if (!json)
        fail_msg("%s in %s", error.text, document);
    const char *text = part_at(json, path);
    json_decref(json);
    return text;
}
