#include "tui/term/user_editor.h"

#include "core/base/text.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COMMAND_NOT_FOUND = 127 };

static const char *editor_command(void)
{
    const char *visual = getenv("VISUAL"), *editor = getenv("EDITOR");
    return !text_is_blank(visual) ? visual : !text_is_blank(editor) ? editor : "vi";
}

/* Other editors would take "+12" for a file. */
static bool takes_line(Arena *arena, const char *command)
{
    static const char *const programs[] = {"vi",    "vim",         "nvim", "vis", "nano", "micro",
                                           "emacs", "emacsclient", "mg",   "kak", "joe",  "mcedit"};
    const char *program = basename(arena_copy(arena, command, strcspn(command, " ")));
    for (size_t i = 0; i < COUNT_OF(programs); i++)
        if (text_equal(program, programs[i]))
            return true;
    return false;
}

const char *user_editor_run(Arena *arena, const char *path, size_t line, const sigset_t *mask)
{
    const char *command = editor_command();
    const char *jump = line && takes_line(arena, command) ? arena_printf(arena, " +%zu", line) : "";
    /* The shell splits the command, which may have options; the path stays one word. */
    char *arguments[] = {"sh",
                         "-c",
                         arena_printf(arena, "exec %s%s \"$1\"", command, jump),
                         "sh",
                         arena_printf(arena, "%s%s", path[0] == '/' ? "" : "./", path),
                         NULL};
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t child;
    const int failure = posix_spawn(&child, "/bin/sh", NULL, &attributes, arguments, environ);
    posix_spawnattr_destroy(&attributes);
    if (failure)
        return arena_printf(arena, "cannot run %s: %s", command, strerror(failure));

    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (WIFSIGNALED(status))
        return arena_printf(arena, "%s ended: %s", command, strsignal(WTERMSIG(status)));
    if (WEXITSTATUS(status) == COMMAND_NOT_FOUND)
        return arena_printf(arena, "cannot find %s; set $EDITOR to your editor", command);
    if (WEXITSTATUS(status))
        return arena_printf(arena, "%s ended with status %d", command, WEXITSTATUS(status));
    return NULL;
}
