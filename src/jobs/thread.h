// Threads, sleep and atomic counters over Win32 or pthreads. KNTI_THREADS is 0 where there is neither, or
// where the build defines KNT_NO_THREADS. Every atomic operation is sequentially consistent.
#ifndef KNTI_THREAD_H
#define KNTI_THREAD_H

#include <kinetree/base.h>

#if defined(KNT_NO_THREADS) || (defined(__wasm__) && !defined(_REENTRANT))
#define KNTI_THREADS 0
#elif defined(_WIN32)
#define KNTI_THREADS 1

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>

#define KNTI_THREAD_BODY(name, argument) static DWORD WINAPI name(void *(argument))

typedef HANDLE knti_thread;
typedef volatile LONG knti_atomic;

// Where threads sleep until a condition holds.
typedef struct knti_bell {
    SRWLOCK lock;
    CONDITION_VARIABLE rung;
} knti_bell;

// Returns the value before.
static inline uint32_t knti_atomic_add(knti_atomic *counter, int32_t amount) {
    return (uint32_t)InterlockedExchangeAdd(counter, amount);
}

static inline uint32_t knti_atomic_load(knti_atomic *counter) {
    uint32_t value = (uint32_t)*counter;
    MemoryBarrier();
    return value;
}

static inline void knti_atomic_store(knti_atomic *counter, uint32_t value) {
    InterlockedExchange(counter, (LONG)value);
}

static inline bool knti_thread_start(knti_thread *thread, LPTHREAD_START_ROUTINE body, void *argument) {
    *thread = CreateThread(NULL, 0, body, argument, 0, NULL);
    return *thread != NULL;
}

static inline void knti_thread_join(knti_thread thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

static inline void knti_thread_yield(void) {
    SwitchToThread();
}

static inline void knti_thread_pause(void) {
    YieldProcessor();
}

static inline long knti_processor_count(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (long)system.dwNumberOfProcessors;
}

static inline uint64_t knti_microseconds(void) {
    LARGE_INTEGER now;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&frequency);
    return (uint64_t)((double)now.QuadPart * 1e6 / (double)frequency.QuadPart);
}

static inline bool knti_bell_create(knti_bell *bell) {
    InitializeSRWLock(&bell->lock);
    InitializeConditionVariable(&bell->rung);
    return true;
}

static inline void knti_bell_destroy(knti_bell *bell) {
    (void)bell;
}

// Sleeps while `counter` holds `value`. Whoever changes the counter rings afterwards.
static inline void knti_bell_wait(knti_bell *bell, knti_atomic *counter, uint32_t value) {
    AcquireSRWLockExclusive(&bell->lock);
    while (knti_atomic_load(counter) == value) {
        SleepConditionVariableSRW(&bell->rung, &bell->lock, INFINITE, 0);
    }
    ReleaseSRWLockExclusive(&bell->lock);
}

// Passing through the lock waits out a thread that has seen the old value and is not yet asleep.
static inline void knti_bell_ring(knti_bell *bell) {
    AcquireSRWLockExclusive(&bell->lock);
    ReleaseSRWLockExclusive(&bell->lock);
    WakeAllConditionVariable(&bell->rung);
}

#else
#define KNTI_THREADS 1

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

#define KNTI_THREAD_BODY(name, argument) static void *name(void *(argument))

typedef pthread_t knti_thread;
typedef _Atomic uint32_t knti_atomic;

typedef struct knti_bell {
    pthread_mutex_t lock;
    pthread_cond_t rung;
} knti_bell;

static inline uint32_t knti_atomic_add(knti_atomic *counter, int32_t amount) {
    return atomic_fetch_add(counter, (uint32_t)amount);
}

static inline uint32_t knti_atomic_load(knti_atomic *counter) {
    return atomic_load(counter);
}

static inline void knti_atomic_store(knti_atomic *counter, uint32_t value) {
    atomic_store(counter, value);
}

static inline bool knti_thread_start(knti_thread *thread, void *(*body)(void *), void *argument) {
    return pthread_create(thread, NULL, body, argument) == 0;
}

static inline void knti_thread_join(knti_thread thread) {
    pthread_join(thread, NULL);
}

static inline void knti_thread_yield(void) {
    sched_yield();
}

static inline void knti_thread_pause(void) {
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__i386__))
    __builtin_ia32_pause();
#elif defined(__GNUC__) && defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

static inline long knti_processor_count(void) {
    return sysconf(_SC_NPROCESSORS_ONLN);
}

// Strict C11 hides the monotonic clock. If this one is set, a thread only goes to sleep early.
static inline uint64_t knti_microseconds(void) {
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

static inline bool knti_bell_create(knti_bell *bell) {
    if (pthread_mutex_init(&bell->lock, NULL) != 0) {
        return false;
    }
    if (pthread_cond_init(&bell->rung, NULL) != 0) {
        pthread_mutex_destroy(&bell->lock);
        return false;
    }
    return true;
}

static inline void knti_bell_destroy(knti_bell *bell) {
    pthread_cond_destroy(&bell->rung);
    pthread_mutex_destroy(&bell->lock);
}

static inline void knti_bell_wait(knti_bell *bell, knti_atomic *counter, uint32_t value) {
    pthread_mutex_lock(&bell->lock);
    while (knti_atomic_load(counter) == value) {
        pthread_cond_wait(&bell->rung, &bell->lock);
    }
    pthread_mutex_unlock(&bell->lock);
}

static inline void knti_bell_ring(knti_bell *bell) {
    pthread_mutex_lock(&bell->lock);
    pthread_mutex_unlock(&bell->lock);
    pthread_cond_broadcast(&bell->rung);
}

#endif

#endif
