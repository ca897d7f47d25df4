kinetree_add_test(pool)
kinetree_add_test(update SOURCES twins.c)
kinetree_add_test(crowd SOURCES twins.c)
kinetree_add_test(readers SOURCES twins.c)
