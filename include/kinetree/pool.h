/// @file
/// A small thread pool, for programs that have no job system of their own.
#ifndef KINETREE_POOL_H
#define KINETREE_POOL_H

#include <kinetree/jobs.h>

KNT_BEGIN_DECLS

/// The most workers that a pool can have.
#define KNT_POOL_MAX_WORKERS 256

/// Threads that help whoever runs a job. Several trees and threads may share a pool: it serves one job at
/// a time, and a job that finds it busy runs on its own caller.
typedef struct knt_pool knt_pool;

/// Options of a pool. Zero means the default.
typedef struct knt_pool_desc {
    /// How many tasks run at once, the calling thread included. Default: one for each processor.
    uint32_t workers;
    /// How long a thread stays awake after a job. Within that time it joins the next one at once; later
    /// the system must wake it, and the job starts without it. Default: 250.
    uint32_t spin_microseconds;
    knt_allocator allocator;
    void *reserved[4];
} knt_pool_desc;

/// Starts the threads; `desc` may be NULL. Fails with KNT_LIMIT for too many workers, and with KNT_NO_MEMORY
/// if memory or a thread is refused. Where there are no threads, as on wasm32-wasi, a pool has one worker.
KNT_API knt_status knt_pool_create(const knt_pool_desc *desc, knt_pool **out);

/// Ends the threads. No job may be running, and no tree may use the pool afterwards. NULL is ignored.
KNT_API void knt_pool_destroy(knt_pool *pool);

/// The hook to put in knt_tree_desc. Its `run` takes your own tasks too, and never allocates.
/// A NULL pool gives a hook that runs everything on the caller.
KNT_API knt_jobs knt_pool_jobs(knt_pool *pool);

KNT_END_DECLS

#endif
