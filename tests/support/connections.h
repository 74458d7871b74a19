/* Connections to a test's own databases. */
#pragma once

#include "core/db/connection.h"

/* Closed with the test's arena. Fails the test if it cannot be opened. */
Connection *connection_to(const Database *database, ConnectionOptions options);

/* The first value of users' SQL as text, "NULL", "no row", or "error: " and why it failed. */
const char *connection_answer(Connection *connection, const char *sql);
