#define _POSIX_C_SOURCE 200809L

#include "run.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

extern char **environ;

test_outcome test_run(int output, const char *const *words) {
    static test_bytes out, err;
    char *arguments[16] = {TEST_COMMAND};
    for (size_t i = 0; words[i]; i++) {
        assert_true(i + 2 < COUNT_OF(arguments));
        arguments[i + 1] = (char *)words[i];
    }
    remove("stdout");
    remove("stderr");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, "stdout", O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, 2, "stderr", O_WRONLY | O_CREAT, 0600);
    if (output >= 0)
        posix_spawn_file_actions_adddup2(&actions, output, 1);
    pid_t child;
    int status;
    assert_int_equal(posix_spawn(&child, TEST_COMMAND, &actions, NULL, arguments, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    posix_spawn_file_actions_destroy(&actions);

    free(out.data);
    free(err.data);
    out = test_read_file("stdout");
    err = test_read_file("stderr");
    return (test_outcome){WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), out.data, err.data};
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("<%s> is not in <%.600s>", part, text);
}

const char *assert_done(test_outcome outcome) {
    assert_string_equal(outcome.err, "");
    assert_int_equal(outcome.status, 0);
    return outcome.out;
}

void assert_failed(test_outcome outcome, int status, const char *part) {
    assert_contains(outcome.err, part);
    assert_int_equal(outcome.status, status);
    assert_string_equal(outcome.out, "");
    assert_string_equal(strchr(outcome.err, '\n'), "\n");
}
