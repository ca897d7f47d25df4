// The command line.
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include "results.h"

typedef struct options {
    const char *workloads; ///< Patterns between commas, or NULL for all.
    unsigned rounds;       ///< 0: each workload's own.
    bool json;
    bool smoke;
} options;

/// Also fills in the contenders of `out`. Ends the program on bad usage, and after --help or --list.
options options_parse(int argc, char **argv, results *out);

bool options_select(const options *o, const workload *w);

#endif
