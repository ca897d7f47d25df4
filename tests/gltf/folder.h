// A temporary folder that is the working directory of a group of tests.
#ifndef KINETREE_TEST_FOLDER_H
#define KINETREE_TEST_FOLDER_H

#include "builder.h"

// A group's setup and teardown. Leaving removes the folder with all that is in it.
int test_enter_folder(void **state);
int test_leave_folder(void **state);

// Makes the folders on the way, and frees `bytes`.
void test_write_file(const char *path, test_bytes bytes);

test_bytes test_read_file(const char *path);

#endif
