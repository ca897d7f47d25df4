kinetree_core_sources(pool.c)
