/* The inside of a Connection, for the files of this folder. */
#pragma once

#include "core/db/catalog.h"

/* What the authorizer lets through. */
typedef enum Access {
    ACCESS_ALL,    /* dqmon's own SQL */
    ACCESS_SELECT, /* users' SQL, which has yet to show that it is a SELECT */
    ACCESS_READ,   /* users' SQL that has */
    ACCESS_NONE,   /* whatever follows it */
} Access;

struct Connection {
    Arena *arena;
    sqlite3 *handle;
    Database database;
    Strings files; /* real paths: the database's, then those of its attachments */
    ConnectionOptions options;
    Catalog *catalog; /* NULL until it is asked for */
    Access access;
    const char *refusal;  /* why connection_prepare last turned SQL away */
    double waiting_since; /* for a lock */
    double writer_since;  /* when one was first seen behind our read lock, or 0 */
};

/* Why the last call failed, with the remedy. Unlike connection_error, it names no file. */
const char *connection_failure(Arena *arena, const Connection *connection, const char *file);
