// Running the built command.
#ifndef KINETREE_TEST_RUN_H
#define KINETREE_TEST_RUN_H

#include "fixture.h"
#include "folder.h"

typedef struct test_outcome {
    int status;            // Negative if a signal ended the command.
    const char *out, *err; // Valid until the next run.
} test_outcome;

#define RUN(...) test_run(-1, (const char *[]){__VA_ARGS__, NULL})

// Runs `kinetree` in the test's folder. Standard output goes to the descriptor `output` unless that is -1.
test_outcome test_run(int output, const char *const *words);

void assert_contains(const char *text, const char *part);

// Returns standard output. Standard error must be empty.
const char *assert_done(test_outcome outcome);

// Standard output must be empty, and standard error one line that holds `part`.
void assert_failed(test_outcome outcome, int status, const char *part);

#endif
