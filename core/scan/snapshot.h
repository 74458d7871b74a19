/* Several connections that all read one state of a database, whoever is writing. */
#pragma once

#include "core/db/connection.h"

typedef struct Snapshot Snapshot;

/* Borrows `first`. Further connections are opened if the database is large enough to gain by them,
 * and closed with the arena. `threads` is 0 for one a core. */
Snapshot *snapshot_new(Arena *arena, Connection *first, unsigned threads);

/* Takes the read locks, and gives NULL or why it cannot. If `first` is in a transaction already,
 * that is the snapshot, on one thread, and snapshot_end leaves it open. */
const char *snapshot_begin(Arena *arena, Snapshot *snapshot);
void snapshot_end(Snapshot *snapshot);

/* Whether the read locks keep writers waiting, as they do except in WAL mode. */
bool snapshot_blocks_writers(const Snapshot *snapshot);

/* Lets a waiting writer in, then goes on with the same threads. NULL, or why it cannot. */
const char *snapshot_pause(Arena *arena, Snapshot *snapshot);

/* Differs from one beginning or pause to the next if, and only if, others changed the data. */
int64_t snapshot_version(const Snapshot *snapshot);

size_t snapshot_threads(const Snapshot *snapshot);

/* That of thread 0 is `first`. */
Connection *snapshot_connection(const Snapshot *snapshot, size_t thread);
