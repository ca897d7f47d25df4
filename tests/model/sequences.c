// Long random edit sequences against the model. Each is played several ways, which must all read the same
// bits: on every instruction set, on several threads, and with the getters doing all the work.
#include "script.h"
#include "test.h"

#include <stdlib.h>

typedef struct counted_jobs {
    knt_jobs inner;
    size_t runs;
} counted_jobs;

static void run_counted(void *user, knt_task *task, void *context, uint32_t count) {
    counted_jobs *jobs = user;
    jobs->runs++;
    jobs->inner.run(jobs->inner.user, task, context, count);
}

static script_outcome play_seed(size_t seed, size_t size, script_settings settings) {
    test_random random = {seed};
    uint8_t *bytes = malloc(size);
    assert_non_null(bytes);
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(i == 0 ? seed % SCRIPT_KINDS : test_random_bits(&random));
    }
    script_outcome outcome = script_play(bytes, size, settings);
    free(bytes);
    if (outcome.failure[0]) {
        fail_msg("seed %zu on %s: %s", seed, knt_isa_name(settings.isa), outcome.failure);
    }
    return outcome;
}

/// Returns how many jobs went to the threads.
static size_t play_every_way(size_t seeds, size_t size, size_t most_nodes) {
    knt_pool *pool = NULL;
    assert_ok(knt_pool_create(&(knt_pool_desc){.workers = 3}, &pool));
    counted_jobs counted = {knt_pool_jobs(pool), 0};
    size_t first_nodes = most_nodes * 3 / 4;
    size_t comparisons = 0;
    size_t waived = 0;
    for (size_t seed = 0; seed < seeds; seed++) {
        script_outcome lazy =
            play_seed(seed, size, (script_settings){most_nodes, first_nodes, .skip_updates = true});
        comparisons += lazy.comparisons;
        waived += lazy.waived;
        for (knt_isa isa = KNT_ISA_SCALAR; knt_isa_name(isa); isa++) {
            if (knt_isa_is_supported(isa)) {
                script_settings settings = {most_nodes, first_nodes, .isa = isa};
                settings.jobs = (knt_jobs){run_counted, &counted, (seed + isa) % 2 ? 3 : 1};
                if (play_seed(seed, size, settings).hash != lazy.hash) {
                    fail_msg("seed %zu: %s and the getters alone give different bits", seed,
                             knt_isa_name(isa));
                }
            }
        }
    }
    knt_pool_destroy(pool);
    print_message("%zu comparisons a way, and %zu waived\n", comparisons, waived);
    assert_true(waived * 20 < comparisons);
    return counted.runs;
}

TEST(a_few_nodes_follow_the_model) {
    play_every_way(test_rounds(32), 10000, 6);
}

TEST(small_trees_follow_the_model) {
    play_every_way(test_rounds(32), 10000, 40);
}

TEST(trees_of_thousands_follow_the_model_through_bursts_and_trickles) {
    play_every_way(test_rounds(SCRIPT_KINDS), 5000, 3000);
}

TEST(a_tree_that_is_big_enough_for_threads_follows_the_model) {
    assert_true(play_every_way(1, 2000, 26000) > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_nodes_follow_the_model),
        cmocka_unit_test(small_trees_follow_the_model),
        cmocka_unit_test(trees_of_thousands_follow_the_model_through_bursts_and_trickles),
        cmocka_unit_test(a_tree_that_is_big_enough_for_threads_follows_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
