kinetree_add_test(rounding INTERNAL)
