kinetree_add_test(pool)
