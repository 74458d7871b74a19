#include "core/monitor/save.h"

#include "core/base/file.h"
#include "core/yaml/encoding.h"
#include "core/yaml/parse.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

bool monitor_file_open(Arena *arena, const char *path, MonitorFile *file, Diagnostics *diagnostics)
{
    *file = (MonitorFile){.path = arena_strdup(arena, path), .text = ""};
    const int error = yaml_read_stored(arena, path, &file->stored);
    if (error && error != ENOENT) {
        yaml_explain_unread(&file->stored, error, diagnostics);
        return false;
    }
    const Source *source = yaml_decode(arena, &file->stored, diagnostics);
    /* Text ends at a NUL, so saving would drop all that follows one. The parser says where. */
    if (!source ||
        (strlen(source->text) < source->length && !yaml_parse(arena, source, diagnostics)))
        return false;
    file->text = source->text;
    file->exists = !error;
    return true;
}

static bool holds_other_than(const char *path, const Source *expected)
{
    Arena *arena = arena_new();
    Source now;
    const int error = yaml_read_stored(arena, path, &now);
    const bool differs =
        error ? error == EFBIG
              : now.length != expected->length || memcmp(now.text, expected->text, now.length) != 0;
    arena_free(arena);
    return differs;
}

bool monitor_file_changed(const MonitorFile *file)
{
    return holds_other_than(file->path, &file->stored);
}

SaveStatus monitor_file_save(Arena *arena, MonitorFile *file, const char *text, bool overwrite,
                             const char **problem)
{
    text = arena_strdup(arena, text);
    Source bytes;
    int error = yaml_encode(arena, text, &file->stored, &bytes) ? 0 : EILSEQ;
    if (!error && !overwrite && monitor_file_changed(file) &&
        holds_other_than(file->path, &bytes)) {
        *problem = arena_printf(arena, "%s has been %s on disk since it was opened", file->path,
                                file->exists ? "changed" : "created");
        return SAVE_CONFLICT;
    }
    if (!error)
        error = file_replace(file->path, bytes.text, bytes.length, DEFFILEMODE);
    if (error) {
        *problem = arena_printf(arena, "cannot save %s: %s", file->path, strerror(error));
        return SAVE_FAILED;
    }
    *file = (MonitorFile){file->path, text, true, bytes};
    *problem = NULL;
    return SAVE_DONE;
}
