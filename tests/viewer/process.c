#include "process.h"

#include "test.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

pid_t process_start(const char *program, const char *words) {
    char line[1024];
    char *arguments[64] = {line};
    size_t count = 1;
    (void)snprintf(line, sizeof line, "%s%c%s", program, '\0', words);
    for (char *word = strtok(line + strlen(line) + 1, " "); word; word = strtok(NULL, " ")) {
        arguments[count++] = word;
    }
    (void)fflush(NULL);
    pid_t process = fork();
    assert_true(process >= 0);
    if (process == 0) {
#ifdef __linux__
        // Nothing may outlive a test that fails or times out.
        prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
        if (freopen("out.txt", "w", stdout) && freopen("err.txt", "w", stderr)) {
            execvp(program, arguments);
        }
        _exit(127);
    }
    return process;
}

int process_wait(pid_t process) {
    int status = 0;
    assert_int_equal(waitpid(process, &status, 0), process);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

const char *process_read(const char *path) {
    static char text[1 << 16];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    assert_int_equal(fclose(file), 0);
    return text;
}
