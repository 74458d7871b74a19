#include "core/value/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    MATCH_LIMIT = 10 * 1000 * 1000,
    FIRST_STACK_BYTES = 32 * 1024,
    MOST_STACK_BYTES = 64 * 1024 * 1024,
    LONGEST_MESSAGE = 256,
};

struct Regex {
    const char *pattern;
    pcre2_code *code;
    bool is_native; /* compiled to machine code */
};

/* What a thread needs to run any regex. */
typedef struct Workspace {
    pcre2_match_data *match;
    pcre2_match_context *context;
    pcre2_jit_stack *stack;
} Workspace;

static _Thread_local Workspace workspace;
static pthread_key_t workspace_key;

static void release_workspace(void *object)
{
    Workspace *space = object;
    pcre2_match_data_free(space->match);
    pcre2_match_context_free(space->context);
    pcre2_jit_stack_free(space->stack);
    *space = (Workspace){0};
}

static void make_workspace_key(void)
{
    pthread_key_create(&workspace_key, release_workspace);
}

static void make_workspace(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_workspace_key);
    workspace = (Workspace){pcre2_match_data_create(1, NULL), pcre2_match_context_create(NULL),
                            pcre2_jit_stack_create(FIRST_STACK_BYTES, MOST_STACK_BYTES, NULL)};
    if (!workspace.match || !workspace.context)
        abort();
    pcre2_set_match_limit(workspace.context, MATCH_LIMIT);
    pcre2_set_heap_limit(workspace.context, MOST_STACK_BYTES / 1024);
    pcre2_jit_stack_assign(workspace.context, NULL, workspace.stack);
    pthread_setspecific(workspace_key, &workspace);
}

static void release_code(void *code)
{
    pcre2_code_free(code);
}

const Regex *regex_compile(Arena *arena, const char *pattern, RegexProblem *problem)
{
    const uint32_t options = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_NEVER_BACKSLASH_C;
    int error;
    size_t offset;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, options, &error, &offset, NULL);
    if (!code) {
        char *message = ARENA_ARRAY(arena, char, LONGEST_MESSAGE);
        pcre2_get_error_message(error, (PCRE2_UCHAR *)message, LONGEST_MESSAGE);
        *problem = (RegexProblem){message, MIN(offset, strlen(pattern))};
        return NULL;
    }
    arena_on_free(arena, release_code, code);
    size_t native_size = 0;
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
    pcre2_pattern_info(code, PCRE2_INFO_JITSIZE, &native_size);
    Regex *regex = ARENA_NEW(arena, Regex);
    *regex = (Regex){arena_strdup(arena, pattern), code, native_size > 0};
    return regex;
}

const char *regex_pattern(const Regex *regex)
{
    return regex->pattern;
}

RegexResult regex_search(const Regex *regex, const char *text, size_t length)
{
    if (!workspace.match)
        make_workspace();
    const int found = (regex->is_native ? pcre2_jit_match : pcre2_match)(
        regex->code, (PCRE2_SPTR)text, length, 0, 0, workspace.match, workspace.context);
    if (found >= 0)
        return REGEX_MATCH;
    return found == PCRE2_ERROR_NOMATCH ? REGEX_NO_MATCH : REGEX_GAVE_UP;
}
