kinetree_core_sources(memory.c status.c version.c)
