kinetree_add_test(rounding INTERNAL)
kinetree_add_test(status)
