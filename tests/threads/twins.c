#include "twins.h"

#include <stdlib.h>

static void run_on_pool(void *user, knt_task *task, void *context, uint32_t count) {
    twins *t = user;
    knt_jobs jobs = knt_pool_jobs(t->pool);
    t->jobs_run++;
    jobs.run(jobs.user, task, context, count);
}

knt_node twins_create(twins *t, knt_node parent) {
    knt_node node = knt_node_create(t->single, parent);
    assert_true(knt_node_equal(node, knt_node_create(t->threaded, parent)));
    knt_transform local = knt_transform_identity();
    local.position = test_random_vec3(&t->random, -1, 1);
    local.rotation = test_random_quat(&t->random);
    uint32_t kind = test_random_below(&t->random, 400);
    local.shear.x = kind == 0 ? 0.25f : 0;
    local.scale.y = kind == 1 ? -1 : kind == 2 ? 0 : 1;
    ON_BOTH(t, knt_node_set_local_transform(tree, node, local))
    ON_BOTH(t, knt_node_set_inheritance(tree, node, kind / 16 == 1 ? kind % 16 : 0, KNT_KEEP_LOCAL))
    return node;
}

static knt_node parent_for(twins *t, twin_shape shape, size_t index) {
    size_t first = shape == TWIN_FOREST ? index - index % 50 : 0;
    if (index == first) {
        return KNT_ROOT;
    }
    size_t earlier = first + test_random_below(&t->random, (uint32_t)(index - first));
    return t->nodes[shape == TWIN_WIDE ? 0 : shape == TWIN_CHAIN ? index - 1 : earlier];
}

void twins_open(twins *t, knt_tree_desc desc, twin_shape shape, size_t count) {
    *t = (twins){.single = knt_tree_create(&desc), .count = count, .random = {shape}};
    assert_ok(knt_pool_create(&(knt_pool_desc){.workers = TWIN_WORKERS}, &t->pool));
    desc.jobs = (knt_jobs){run_on_pool, t, TWIN_WORKERS};
    t->threaded = knt_tree_create(&desc);
    t->nodes = calloc(count + 1, sizeof *t->nodes);
    for (size_t i = 0; t->nodes && i < count; i++) {
        t->nodes[i] = twins_create(t, parent_for(t, shape, i));
    }
    assert_int_equal(knt_tree_node_count(t->threaded), count);
}

void twins_close(twins *t) {
    knt_tree_destroy(t->threaded);
    knt_tree_destroy(t->single);
    knt_pool_destroy(t->pool);
    free(t->nodes);
}

void twins_assert_same(twins *t) {
    ON_BOTH(t, knt_tree_update(tree))
    uint64_t computed = knt_tree_computed_count(t->threaded);
    knt_node node = KNT_ROOT;
    while (!knt_node_is_none(node = knt_node_next(t->single, node, KNT_ROOT))) {
        knt_mat4 actual = knt_node_local_to_world(t->threaded, node);
        knt_mat4 expected = knt_node_local_to_world(t->single, node);
        assert_memory_equal(&actual, &expected, sizeof actual);
    }
    assert_true(knt_tree_computed_count(t->threaded) == computed);
}
