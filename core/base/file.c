#include "core/base/file.h"

#include "core/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

static int read_stream(FILE *stream, size_t limit, Buffer *bytes)
{
    char block[16384];
    for (size_t length; (length = fread(block, 1, sizeof block, stream));) {
        if (length > limit - bytes->length)
            return EFBIG;
        buffer_add_bytes(bytes, block, length);
    }
    return ferror(stream) ? errno : 0;
}

int file_read(Arena *arena, const char *path, size_t limit, Source *content)
{
    const bool is_input = text_equal(path, "-");
    *content = (Source){.name = is_input ? "<stdin>" : arena_strdup(arena, path), .text = ""};
    FILE *stream = is_input ? stdin : fopen(path, "rbe");
    if (!stream)
        return errno;
    Buffer bytes = {0};
    const int error = read_stream(stream, limit, &bytes);
    if (!is_input)
        fclose(stream);
    if (!error) {
        content->length = bytes.length;
        content->text = buffer_finish(&bytes, arena);
    }
    buffer_done(&bytes);
    return error;
}

static int write_durably(int descriptor, const char *bytes, size_t length)
{
    while (length) {
        const ssize_t written = write(descriptor, bytes, length);
        if (written < 0 && errno != EINTR)
            return errno;
        bytes += MAX(written, 0);
        length -= (size_t)MAX(written, 0);
    }
    return fsync(descriptor) ? errno : 0;
}

static int copy_access(int descriptor, const struct stat *old)
{
    mode_t mode = old->st_mode & ALLPERMS;
    /* If not even the group can be kept, its rights must not pass to another group. */
    if (fchown(descriptor, old->st_uid, old->st_gid) && fchown(descriptor, (uid_t)-1, old->st_gid))
        mode = (mode & ~(mode_t)S_IRWXG) | (mode & S_IRWXO) << 3;
    return fchmod(descriptor, mode) ? errno : 0;
}

/* Makes a rename last. Some file systems cannot, and the file is in place all the same. */
static void sync_folder(const char *folder)
{
    const int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

static int replace(Arena *arena, const char *path, const char *bytes, size_t length, mode_t mode)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (!exists && errno != ENOENT)
        return errno;
    if (exists && !S_ISREG(old.st_mode))
        return S_ISDIR(old.st_mode) ? EISDIR : ENOTSUP;
    /* A rename would succeed on a file that its owner has made read-only. */
    if (exists && eaccess(path, W_OK))
        return errno;

    unsigned long long tag;
    if (getentropy(&tag, sizeof tag))
        return errno;
    const char *temporary = path_beside(arena, path, arena_printf(arena, ".dqmon-%llx", tag));
    const int descriptor =
        open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? S_IRUSR | S_IWUSR : mode);
    if (descriptor < 0)
        return errno;
    int error = exists ? copy_access(descriptor, &old) : 0;
    if (!error)
        error = write_durably(descriptor, bytes, length);
    if (close(descriptor) && !error)
        error = errno;
    if (!error && rename(temporary, path))
        error = errno;
    if (error)
        unlink(temporary);
    else
        sync_folder(path_beside(arena, path, "."));
    return error;
}

int file_replace(const char *path, const char *bytes, size_t length, mode_t mode)
{
    Arena *arena = arena_new();
    const int error = replace(arena, path_real(arena, path), bytes, length, mode);
    arena_free(arena);
    return error;
}

int file_make_folders(const char *path)
{
    char *folder = heap_strdup(path);
    int error = 0;
    for (char *slash = folder; !error && *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (access(folder, F_OK) && mkdir(folder, S_IRWXU) && errno != EEXIST)
            error = errno;
        *slash = '/';
    }
    free(folder);
    return error;
}

static const char *path_in(Arena *arena, const char *variable, const char *usual, const char *name)
{
    const char *base = getenv(variable);
    if (base && base[0] == '/') /* the XDG specification has relative paths ignored */
        return arena_printf(arena, "%s/dqmon/%s", base, name);
    const char *home = getenv("HOME");
    if (text_is_blank(home)) {
        const struct passwd *user = getpwuid(getuid());
        home = user ? user->pw_dir : NULL;
    }
    return home ? arena_printf(arena, "%s/%s/dqmon/%s", home, usual, name) : NULL;
}

const char *path_in_state(Arena *arena, const char *name)
{
    return path_in(arena, "XDG_STATE_HOME", ".local/state", name);
}

const char *path_in_config(Arena *arena, const char *name)
{
    return path_in(arena, "XDG_CONFIG_HOME", ".config", name);
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_beside(Arena *arena, const char *holder, const char *path)
{
    const int folder = path[0] == '/' || !holder ? 0 : (int)(path_name(holder) - holder);
    return arena_printf(arena, "%.*s%s", folder, folder ? holder : "", path);
}

/* Where a chain of links ends, even if there is no file there yet. */
static const char *follow_links(Arena *arena, const char *path)
{
    char *target = ARENA_ARRAY(arena, char, PATH_MAX);
    for (int i = 0; i < MAX_LINKS; i++) {
        const ssize_t length = readlink(path, target, PATH_MAX);
        if (length < 0)
            break;
        path = path_beside(arena, path, arena_copy(arena, target, (size_t)length));
    }
    return path;
}

const char *path_real(Arena *arena, const char *path)
{
    path = follow_links(arena, path);
    /* Resolve the longest start that exists, and keep the rest as it is. */
    char *start = arena_printf(arena, "%s%s", path[0] == '/' ? "/." : "./", path);
    const char *whole = arena_strdup(arena, start);
    char *real;
    while (!(real = realpath(start, NULL))) {
        char *slash = strrchr(start, '/');
        if (!slash)
            return path;
        *slash = '\0';
    }
    const char *rest = whole + strlen(start);
    const char *joined = arena_printf(arena, "%s%s", *rest && !real[1] ? "" : real, rest);
    free(real);
    return joined;
}

static const char *real_folder(Arena *arena, const char *path)
{
    const char *inside = path_real(arena, path_beside(arena, path, ".dqmon-"));
    return path_beside(arena, inside, "");
}

const char *path_from(Arena *arena, const char *holder, const char *path)
{
    const char *from = real_folder(arena, holder);
    const char *to = arena_printf(arena, "%s%s", real_folder(arena, path), path_name(path));
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/')
            shared = i + 1;
    if (shared <= 1 && from[shared]) /* with only the root in common, they will not move together */
        return to;
    Buffer relative = {0};
    for (const char *at = from + shared; (at = strchr(at, '/')); at++)
        buffer_add(&relative, "../");
    buffer_add(&relative, to + shared);
    return buffer_finish(&relative, arena);
}
