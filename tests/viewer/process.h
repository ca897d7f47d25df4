// Other programs, run from a test.
#ifndef TESTS_VIEWER_PROCESS_H
#define TESTS_VIEWER_PROCESS_H

#include <sys/types.h>

/// Starts `program` with `words`, which are split at spaces. What it prints goes to the files "out.txt"
/// and "err.txt" of the present folder.
pid_t process_start(const char *program, const char *words);

/// Waits for it and returns its exit status. It must not have been killed.
int process_wait(pid_t process);

/// The content of a small file, valid until the next call.
const char *process_read(const char *path);

#endif
