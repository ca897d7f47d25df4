# CMake before 3.31 does not know WASI, and this file's presence is all that it needs.
