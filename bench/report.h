// A run's figures and targets, on standard output.
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "results.h"

void report_table(const results *r);
void report_json(const results *r);

#endif
