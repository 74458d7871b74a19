#include "core/db/database_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Header {
    char magic[16];
    unsigned char page_size[2], write_version, read_version;
} Header;

enum { WAL_VERSION = 2 };

static const char *const COMPANIONS[] = {"-wal", "-shm"};

/* SQLite puts off closing a descriptor while the process has locks on its file. Opening takes no
 * lock and reads no schema. */
static sqlite3_file *file_open(const char *file, sqlite3 **handle)
{
    sqlite3_file *opened = NULL;
    if (sqlite3_open_v2(file, handle, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, NULL) ==
        SQLITE_OK)
        sqlite3_file_control(*handle, "main", SQLITE_FCNTL_FILE_POINTER, &opened);
    return opened && opened->pMethods ? opened : NULL;
}

static bool header_read(const char *file, Header *header)
{
    sqlite3 *handle;
    sqlite3_file *opened = file_open(file, &handle);
    const bool is_read =
        opened && opened->pMethods->xRead(opened, header, sizeof *header, 0) == SQLITE_OK;
    sqlite3_close(handle);
    return is_read && memcmp(header->magic, "SQLite format 3", sizeof header->magic) == 0;
}

static bool is_wal(const char *file)
{
    Header header;
    return header_read(file, &header) && header.read_version == WAL_VERSION;
}

bool file_is_database(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    char *file = realpath(path, NULL);
    Header header;
    const bool is_database = file && header_read(file, &header);
    free(file);
    return is_database;
}

static bool may(const char *path, int permission)
{
    return faccessat(AT_FDCWD, path, permission, AT_EACCESS) == 0;
}

static const char *beside(Arena *arena, const char *file, const char *suffix)
{
    return arena_printf(arena, "%s%s", file, suffix);
}

static const char *directory_of(Arena *arena, const char *file)
{
    return dirname(arena_strdup(arena, file));
}

static bool has_companions(Arena *arena, const char *file, int permission)
{
    return may(beside(arena, file, COMPANIONS[0]), permission) &&
           may(beside(arena, file, COMPANIONS[1]), permission);
}

const char *database_file_locate(Arena *arena, const char *path, bool writable,
                                 const char **complaint)
{
    struct stat status;
    char *real = NULL;
    const char *absent =
        writable ? "no such database file; to start a new one, make an empty file of that name"
                 : "no such database file";
    if (stat(path, &status) != 0)
        *complaint = errno == ENOENT ? absent : arena_printf(arena, "cannot open the database: %m");
    else if (S_ISDIR(status.st_mode))
        *complaint = "is a directory, not a database";
    else if (!S_ISREG(status.st_mode))
        *complaint = "is a pipe or a device, not a database; save it to a file first";
    else if (!may(path, R_OK) || !(real = realpath(path, NULL)))
        *complaint = arena_printf(arena, "cannot read the database: %m");
    else if (writable && !may(path, W_OK))
        *complaint = arena_printf(arena, "cannot write to the database: %m");
    else
        *complaint = NULL;
    const char *file = *complaint ? NULL : arena_strdup(arena, real);
    free(real);
    return file;
}

/* New -wal and -shm files get the database's mode, and from root its owner too. */
static bool owner_could_write_ours(Arena *arena, const char *file)
{
    struct stat status, directory;
    if (geteuid() == 0 || stat(file, &status) != 0 || status.st_uid == geteuid() ||
        status.st_mode & S_IWOTH)
        return true;
    if (stat(directory_of(arena, file), &directory) != 0)
        return false;
    const gid_t group = directory.st_mode & S_ISGID ? directory.st_gid : getegid();
    return status.st_mode & S_IWGRP && group == status.st_gid;
}

const char *database_file_guard(Arena *arena, const char *file, int (*wait)(void *, int),
                                void *waiter, sqlite3 **hold)
{
    *hold = NULL;
    if (owner_could_write_ours(arena, file) || !may(directory_of(arena, file), W_OK) ||
        !is_wal(file))
        return NULL;
    /* The owner's last connection removes the two files, unless someone holds this lock. */
    sqlite3_file *opened = file_open(file, hold);
    for (int tries = 0; opened && opened->pMethods->xLock(opened, SQLITE_LOCK_SHARED) != SQLITE_OK;
         tries++)
        if (!wait(waiter, tries))
            return "the database is locked by another program; try again when it has finished";
    if (has_companions(arena, file, F_OK))
        return NULL;
    return "this WAL database belongs to another user, and reading it now would leave -wal and "
           "-shm files that its owner cannot write; run dqmon as the owner, or while the owner has "
           "the database open, or on a copy";
}

void database_file_free_companions(Arena *arena, const char *file)
{
    struct stat status;
    if (stat(file, &status) != 0 || status.st_mode & S_IWUSR)
        return;
    for (size_t i = 0; i < COUNT_OF(COMPANIONS); i++) {
        const char *companion = beside(arena, file, COMPANIONS[i]);
        if (lstat(companion, &status) == 0 && S_ISREG(status.st_mode))
            fchmodat(AT_FDCWD, companion, (status.st_mode & ALLPERMS) | S_IWUSR,
                     AT_SYMLINK_NOFOLLOW);
    }
}

static bool has_journal(Arena *arena, const char *file)
{
    struct stat status;
    return stat(beside(arena, file, "-journal"), &status) == 0 && status.st_size > 0;
}

static bool may_roll_back(Arena *arena, const char *file)
{
    return may(file, W_OK) && may(directory_of(arena, file), W_OK) &&
           may(beside(arena, file, "-journal"), R_OK | W_OK);
}

bool database_file_recover(Arena *arena, const char *file, int (*wait)(void *, int), void *waiter)
{
    if (!has_journal(arena, file) || !may_roll_back(arena, file))
        return false;
    sqlite3 *handle;
    const bool is_recovered =
        sqlite3_open_v2(file, &handle, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL) ==
            SQLITE_OK &&
        sqlite3_busy_handler(handle, wait, waiter) == SQLITE_OK &&
        sqlite3_exec(handle, "PRAGMA schema_version", NULL, NULL, NULL) == SQLITE_OK;
    sqlite3_close(handle);
    return is_recovered;
}

const char *database_file_obstacle(Arena *arena, const char *file, bool writable)
{
    if (has_journal(arena, file) && !may_roll_back(arena, file))
        return "a writer was killed and left a journal, which only a user who may write to the "
               "database and its directory can roll back; open it once as such a user, and do not "
               "delete the -journal file";
    const bool in_wal = is_wal(file), may_create = may(directory_of(arena, file), W_OK);
    if (in_wal && has_companions(arena, file, F_OK))
        return has_companions(arena, file, writable ? R_OK | W_OK : R_OK)
                   ? NULL
                   : "the -wal and -shm files of this WAL database are closed to you; give them "
                     "the permissions of the database";
    if (in_wal && !may_create)
        return "this WAL database is in a read-only directory, where SQLite cannot make its -wal "
               "and -shm files; copy it to a directory that you can write to, or have its owner "
               "run PRAGMA journal_mode = DELETE";
    if (writable && !may_create)
        return "the database is in a read-only directory, where SQLite cannot make its journal; "
               "run dqmon as a user who may write there";
    return NULL;
}
