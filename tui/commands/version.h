/* The Makefile names the release from this too. */
#pragma once

#define DQMON_VERSION "0.1.0"
