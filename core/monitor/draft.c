/* A draft is one line, then the monitor's text:
 *
 *     # dqmon draft 1 <when, in Unix seconds> <XXH3-64 of the text that the edits began from>
 *
 * Its name, too, is part of the format: the start of the monitor's own, and the XXH3-64 of its
 * real path. */
#include "core/monitor/draft.h"

#include "core/base/file.h"
#include "core/base/text.h"
#include "core/yaml/parse.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

static const char SIGNATURE[] = "# dqmon draft 1 ";

static uint64_t hash_of(const char *text)
{
    return XXH3_64bits(text, strlen(text));
}

static const char *draft_path(Arena *arena, const MonitorFile *file)
{
    const char *real = path_real(arena, file->path);
    return path_in_state(
        arena, arena_printf(arena, "drafts/%.100s.%016" PRIx64, path_name(real), hash_of(real)));
}

const char *draft_write(Arena *arena, const MonitorFile *file, const char *text)
{
    const char *path = draft_path(arena, file);
    if (!path)
        return "cannot keep a draft: neither XDG_STATE_HOME nor HOME is set";
    Buffer draft = {0};
    buffer_printf(&draft, "%s%jd %016" PRIx64 "\n%s", SIGNATURE, (intmax_t)time(NULL),
                  hash_of(file->text), text);
    int error = file_make_folders(path);
    if (!error)
        error = file_replace(path, draft.bytes, draft.length, S_IRUSR | S_IWUSR);
    buffer_done(&draft);
    return error ? arena_printf(arena, "cannot keep a draft in %s: %s",
                                path_beside(arena, path, ""), strerror(error))
                 : NULL;
}

static const Draft *parse_draft(Arena *arena, const Source *stored, const MonitorFile *file)
{
    if (!text_starts_with(stored->text, SIGNATURE) || strlen(stored->text) < stored->length)
        return NULL;
    char *end;
    Draft *draft = ARENA_NEW(arena, Draft);
    draft->written = (time_t)strtoimax(stored->text + strlen(SIGNATURE), &end, 10);
    draft->file_changed = strtoumax(end, &end, 16) != hash_of(file->text);
    draft->text = end + 1;
    return *end == '\n' ? draft : NULL;
}

const char *draft_set_aside(Arena *arena, const MonitorFile *file)
{
    const char *path = draft_path(arena, file);
    if (!path)
        return NULL;
    const char *aside = arena_printf(arena, "%s.%jd.unread", path, (intmax_t)time(NULL));
    return rename(path, aside) ? NULL : aside;
}

const Draft *draft_find(Arena *arena, const MonitorFile *file, Diagnostics *diagnostics)
{
    const char *path = draft_path(arena, file);
    Source stored;
    const int error = path ? file_read(arena, path, 2 * (size_t)YAML_MAX_BYTES, &stored) : ENOENT;
    if (error == ENOENT || error == ENOTDIR)
        return NULL;
    const Draft *draft = error ? NULL : parse_draft(arena, &stored, file);
    if (draft)
        return text_equal(draft->text, file->text) ? NULL : draft;
    const char *aside = draft_set_aside(arena, file);
    diagnose(diagnostics, LEVEL_WARNING, NULL, (Span){0}, "cannot read the draft %s: %s",
             aside ? aside : path,
             error ? strerror(error) : "it is damaged, or from a newer dqmon");
    return NULL;
}

void draft_discard(const MonitorFile *file)
{
    Arena *arena = arena_new();
    const char *path = draft_path(arena, file);
    if (path)
        unlink(path);
    arena_free(arena);
}
