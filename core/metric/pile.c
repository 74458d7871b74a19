#include "core/metric/pile.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FIRST_BLOCK_WORDS = 32 };

struct Budget {
    size_t bytes;
    unsigned threads;
    const Cancel *cancel;
    const char *folder;
    char *file_name; /* a pattern for mkostemp */
    atomic_size_t used;
    atomic_int failure; /* an errno */
    pthread_mutex_t lock;
    int file;
    int64_t file_size;
};

struct PileBlock {
    PileBlock *older;
    size_t size;
    uint64_t words[];
};

/* Follows each block in the file, so that a pile's chain there takes no memory. */
typedef struct Trailer {
    int64_t older_end;
    uint64_t size;
} Trailer;

static void release_budget(void *object)
{
    Budget *budget = object;
    if (budget->file >= 0)
        close(budget->file);
    pthread_mutex_destroy(&budget->lock);
}

Budget *budget_new(Arena *arena, size_t bytes, unsigned threads, const Cancel *cancel)
{
    /* Not /tmp, which is often memory itself. */
    const char *folder = getenv("TMPDIR");
    folder = folder && *folder ? folder : "/var/tmp";
    Budget *budget = ARENA_NEW(arena, Budget);
    *budget = (Budget){.bytes = bytes,
                       .threads = threads,
                       .cancel = cancel,
                       .folder = arena_strdup(arena, folder),
                       .file_name = arena_printf(arena, "%s/dqmon-XXXXXX", folder),
                       .file = -1};
    pthread_mutex_init(&budget->lock, NULL);
    arena_on_free(arena, release_budget, budget);
    return budget;
}

size_t budget_bytes(const Budget *budget)
{
    return budget->bytes;
}

unsigned budget_threads(const Budget *budget)
{
    return budget->threads;
}

void budget_take(Budget *budget, size_t bytes)
{
    budget->used += bytes;
}

void budget_give_back(Budget *budget, size_t bytes)
{
    budget->used -= bytes;
}

const char *budget_failure(Arena *arena, const Budget *budget)
{
    if (budget->failure == ECANCELED)
        return cancel_reason(budget->cancel);
    if (!budget->failure)
        return NULL;
    return arena_printf(arena,
                        "cannot use a temporary file in %s: %s; set TMPDIR or raise --memory-limit",
                        budget->folder, strerror(budget->failure));
}

/* Sets `size` bytes of the file aside, and gives where they start. */
static int64_t reserve_in_file(Budget *budget, size_t size)
{
    pthread_mutex_lock(&budget->lock);
    if (budget->file < 0 && !budget->failure) {
        budget->file = mkostemp(budget->file_name, O_CLOEXEC);
        if (budget->file < 0)
            budget->failure = errno;
        else
            unlink(budget->file_name);
    }
    const int64_t start = budget->file_size;
    budget->file_size += (int64_t)size;
    pthread_mutex_unlock(&budget->lock);
    return start;
}

static size_t block_bytes(size_t words)
{
    return words * sizeof(uint64_t) + sizeof(Trailer);
}

static void spill(Pile *pile, Budget *budget, PileBlock *block)
{
    const Trailer trailer = {pile->spilled_end, block->size};
    memcpy(block->words + block->size, &trailer, sizeof trailer);
    const size_t size = block_bytes(block->size);
    const int64_t start = reserve_in_file(budget, size);
    if (budget->failure)
        return;
    const ssize_t written = pwrite(budget->file, block->words, size, start);
    if (written != (ssize_t)size)
        budget->failure = written < 0 ? errno : ENOSPC;
    pile->spilled_end = start + (int64_t)size;
}

static void free_blocks(Pile *pile, Budget *budget)
{
    while (pile->blocks) {
        PileBlock *block = pile->blocks;
        pile->blocks = block->older;
        budget_give_back(budget, block_bytes(block->size));
        free(block);
    }
}

void pile_make_room(Pile *pile, Budget *budget)
{
    const size_t filled = pile->blocks ? pile->blocks->size : 0;
    size_t size = MIN(MAX(2 * filled, FIRST_BLOCK_WORDS), PILE_BLOCK_WORDS);
    pile->set_aside += filled;
    if (filled && budget->used + block_bytes(size) > budget->bytes) {
        for (PileBlock *block = pile->blocks; block; block = block->older)
            spill(pile, budget, block);
        free_blocks(pile, budget);
        size = filled;
    }
    PileBlock *block = heap_resize(NULL, 1, sizeof *block + block_bytes(size));
    *block = (PileBlock){pile->blocks, size};
    budget_take(budget, block_bytes(size));
    pile->blocks = block;
    pile->next = block->words;
    pile->end = block->words + size;
}

uint64_t pile_words(const Pile *pile)
{
    return pile->blocks ? pile->set_aside + (uint64_t)(pile->next - pile->blocks->words) : 0;
}

void pile_done(Pile *pile, Budget *budget)
{
    free_blocks(pile, budget);
    *pile = (Pile){0};
}

void pile_reader_init(PileReader *reader, const Pile *pile, Budget *budget)
{
    reader->pile = pile;
    reader->budget = budget;
    reader->block = pile->blocks;
    reader->spilled_end = pile->spilled_end;
}

static bool read_before(PileReader *reader, void *into, size_t size)
{
    reader->spilled_end -= (int64_t)size;
    const ssize_t got = pread(reader->budget->file, into, size, reader->spilled_end);
    if (got != (ssize_t)size)
        reader->budget->failure = got < 0 ? errno : EIO;
    return got == (ssize_t)size;
}

size_t pile_read(PileReader *reader, const uint64_t **words)
{
    if (cancel_reason(reader->budget->cancel))
        reader->budget->failure = ECANCELED;
    if (reader->budget->failure)
        return 0;
    const PileBlock *block = reader->block;
    if (block) {
        reader->block = block->older;
        *words = block->words;
        return block == reader->pile->blocks ? (size_t)(reader->pile->next - *words) : block->size;
    }
    Trailer trailer;
    if (!reader->spilled_end || !read_before(reader, &trailer, sizeof trailer) ||
        !read_before(reader, reader->buffer, trailer.size * sizeof(uint64_t)))
        return 0;
    reader->spilled_end = trailer.older_end;
    *words = reader->buffer;
    return trailer.size;
}
