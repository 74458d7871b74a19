/* The table that a refresh fills. */
#pragma once

#include "core/refresh/work.h"

/* Opens its database. The caller closes the connection, also after a failure. */
bool destination_open(Work *work, bool writable);

/* Begins the transaction, and waits until no one else can write to the table. */
bool destination_lock(Work *work);

/* Finds the table, which may be missing if there is a query, and binds the cleaning filters. */
bool destination_resolve(Work *work);

/* Looks at the data that those filters read as numbers or dates. */
bool destination_probe(Work *work);

/* Creates the missing table for the staged rows, and resolves it. */
bool destination_create(Work *work);
