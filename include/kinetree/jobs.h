/// @file
/// The hook through which a job system runs a tree's work on several threads.
#ifndef KINETREE_JOBS_H
#define KINETREE_JOBS_H

#include <kinetree/base.h>

KNT_BEGIN_DECLS

/// One piece of work. Pieces never wait for each other, so any order and any thread will do.
typedef void knt_task(void *context, uint32_t index);

/// A job system. Results have the same bits with any number of workers, and with none.
typedef struct knt_jobs {
    /// Calls `task(context, i)` once for each i below `count`, and returns when all have finished.
    /// Small amounts of work never get here: they stay on the caller's thread.
    void (*run)(void *user, knt_task *task, void *context, uint32_t count);
    void *user;
    /// How many tasks can run at once, the calling thread included. Below 2, `run` is not used.
    uint32_t workers;
} knt_jobs;

KNT_END_DECLS

#endif
