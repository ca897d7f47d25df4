// Failed allocations, a full disk and a kill lose nothing.
#define _XOPEN_SOURCE 700

#include "built_tree.h"
#include "files.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <kinetree/gltf_check.h>

// The inputs of the calls under test. They are big enough that no allocation hides in a shared block.
typedef struct rig {
    test_heap heap;
    knt_gltf_save_desc desc;
    knt_gltf *asset;
    const knt_gltf *item;
    knt_gltf_editor *editor;
    knt_tree *tree;
    knt_node *nodes;
} rig;

static size_t refusal_count;

static void open_rig(rig *r) {
    const char *path = write_figure("figure");
    for (int i = 0; i < 300; i++)
        patch_json(path, "nodes/999", i % 8 ? "{}" : "{'matrix':[1,0,0,0,1,1,0,0,0,0,1,0,0,0,0,1]}");
    save(edit(path), "in/big.gltf");
    r->desc.allocator = test_heap_allocator(&r->heap);
    knt_gltf_desc desc = {.allocator = r->desc.allocator, .skip_images = true};
    assert_ok(knt_gltf_load("in/big.gltf", &desc, &r->asset, NULL));
    r->item = load(path);
    r->tree = new_tree(true);
    r->nodes = instantiate(r->asset, r->tree, KNT_ROOT);
    knt_node more[40];
    build_random_tree(r->tree, &(test_random){5}, more, COUNT_OF(more));
    assert_ok(knt_node_set_parent(r->tree, r->nodes[BIRD], r->nodes[LAMP], KNT_KEEP_WORLD));
}

static void close_rig(rig *r) {
    knt_gltf_editor_destroy(r->editor);
    knt_gltf_destroy(r->asset);
    assert_int_equal(r->heap.live_blocks, 0);
    print_message("%zu allocations refused so far\n", refusal_count);
}

static void ignore_finding(void *user, const knt_gltf_finding *finding) {
    (void)user;
    (void)finding;
}

static knt_status run_call(rig *r, int call) {
    switch (call) {
    case 0:
        return knt_gltf_save_tree(r->tree, KNT_ROOT, "out/a.gltf", &r->desc, &failure);
    case 1:
        return knt_gltf_save(r->asset, r->tree, KNT_ROOT, r->nodes, "out/a.gltf", &r->desc, &failure);
    case 2:
        r->desc.format = KNT_GLTF_FORMAT_BINARY;
        return knt_gltf_save(r->asset, r->tree, KNT_ROOT, r->nodes, "out/a.gltf", &r->desc, &failure);
    default:
        return knt_gltf_check(r->asset, ignore_finding, NULL,
                              &(knt_gltf_check_desc){.allocator = r->desc.allocator}, &failure);
    }
}

// Whether the armed refusal has happened. If so, the call must have said so, or else have done without.
static bool was_refused(rig *r, knt_status status) {
    size_t refusals = r->heap.refusals;
    refusal_count += refusals;
    test_heap_fail_nth(&r->heap, 0);
    if (status != KNT_OK) {
        assert_status(status, KNT_NO_MEMORY);
        assert_status(failure.status, KNT_NO_MEMORY);
        assert_true(refusals > 0);
    }
    return refusals > 0;
}

TEST(each_allocation_of_a_save_or_a_check_may_fail) {
    rig r = {0};
    open_rig(&r);
    size_t blocks = r.heap.live_blocks;
    for (int call = 0; call < 4; call++) {
        assert_ok(run_call(&r, call));
        assert_int_equal(rename("out/a.gltf", "in/expected"), 0);
        bool refused = true;
        for (size_t nth = 1; refused; nth++) {
            write_bytes("out/a.gltf", "old", 3);
            test_heap_fail_nth(&r.heap, nth);
            knt_status status = run_call(&r, call);
            refused = was_refused(&r, status);
            if (status == KNT_OK && call < 3)
                assert_same_files("out/a.gltf", "in/expected");
            else
                assert_string_equal(read_bytes("out/a.gltf", NULL), "old");
            assert_int_equal(r.heap.live_blocks, blocks);
            assert_int_equal(count_files("out"), 1);
        }
    }
    close_rig(&r);
}

static knt_status run_edit(rig *r, int step) {
    knt_gltf_attach_desc socket = {.name = "a name for a socket", .keep_size = true};
    switch (step) {
    case 0:
        return knt_gltf_editor_create(r->asset, &(knt_gltf_editor_desc){.allocator = r->desc.allocator},
                                      &r->editor, &failure);
    case 1:
        return knt_gltf_editor_scale(r->editor, 2, &failure);
    case 2:
        return knt_gltf_editor_reparent(r->editor, RIG, LAMP, KNT_KEEP_WORLD, &failure);
    case 3:
        return knt_gltf_editor_reparent(r->editor, ARM, TABLE, KNT_KEEP_WORLD, &failure);
    case 4:
        return knt_gltf_editor_attach(r->editor, r->item, HAND, &socket, NULL, &failure);
    case 5:
        return knt_gltf_editor_set_name(r->editor, LAMP, "a longer name than before", &failure);
    case 6:
        return knt_gltf_editor_freeze(r->editor, 0, 0.5f, &failure);
    default:
        return knt_gltf_editor_save(r->editor, "out/edited.glb", NULL, &failure);
    }
}

// A failed call may leave room behind for the next, so each attempt starts from a new editor.
static bool attempt_edit(rig *r, int step, size_t nth) {
    knt_gltf_editor_destroy(r->editor);
    r->editor = NULL;
    for (int i = 0; i < step; i++)
        assert_ok(run_edit(r, i));
    test_heap_fail_nth(&r->heap, nth);
    knt_status status = run_edit(r, step);
    bool refused = was_refused(r, status);
    if (status != KNT_OK && step > 0)
        assert_same_files(save(r->editor, "out/now.glb"), "out/before.glb");
    if (status != KNT_OK)
        assert_ok(run_edit(r, step));
    save(r->editor, "out/now.glb");
    return refused;
}

TEST(each_allocation_of_an_edit_may_fail) {
    rig r = {0};
    open_rig(&r);
    for (int step = 0; step < 8; step++) {
        attempt_edit(&r, step, 0);
        assert_int_equal(rename("out/now.glb", "out/after.glb"), 0);
        for (size_t nth = 1; attempt_edit(&r, step, nth); nth++)
            assert_same_files("out/now.glb", "out/after.glb");
        assert_int_equal(rename("out/after.glb", "out/before.glb"), 0);
    }
    close_rig(&r);
}

TEST(each_allocation_of_loading_the_extension_may_fail) {
    test_heap heap = {0};
    knt_status status = KNT_NO_MEMORY;
    for (size_t nth = 1; status != KNT_OK; nth++) {
        knt_gltf *asset = NULL;
        test_heap_fail_nth(&heap, nth);
        status = knt_gltf_load(FIXTURES "/version_1.gltf",
                               &(knt_gltf_desc){.allocator = test_heap_allocator(&heap)}, &asset, NULL);
        assert_status(status, heap.refusals > 0 ? KNT_NO_MEMORY : KNT_OK);
        knt_gltf_destroy(asset);
        assert_int_equal(heap.live_blocks, 0);
    }
}

// Saves in a child process whose files cannot grow past `limit`, as on a full disk. Unless the child ignores
// the signal for that, it is killed in the middle of the write. Returns its wait status.
static int save_with_limit(knt_gltf_editor *editor, const char *path, rlim_t limit, bool is_killed) {
    pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, is_killed ? SIG_DFL : SIG_IGN);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit, limit});
        _exit((int)knt_gltf_editor_save(editor, path, &(knt_gltf_save_desc){.embed = true}, NULL));
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

TEST(a_full_disk_or_a_kill_leaves_the_old_file_whole) {
    const char *path = write_figure("figure");
    knt_gltf_editor *editor = edit(path);
    const char *old = read_bytes(path, NULL);
    for (rlim_t limit = 0; limit < strlen(old); limit += 333) {
        int status = save_with_limit(editor, path, limit, false);
        assert_true(WIFEXITED(status) && WEXITSTATUS(status) == KNT_IO_ERROR);
        assert_string_equal(read_bytes(path, NULL), old);
        assert_int_equal(count_files("in"), 3);
    }
    assert_true(WIFSIGNALED(save_with_limit(editor, path, 1000, true)));
    assert_string_equal(read_bytes(path, NULL), old);
    assert_int_equal(save_with_limit(editor, path, 1 << 20, false), 0);
    assert_says(read_bytes(path, NULL), "base64");
}

TEST(replacing_a_file_keeps_its_permissions_and_the_links_to_it) {
    knt_gltf_editor *editor = edit(write_figure("figure"));
    char leftover[64];
    snprintf(leftover, sizeof leftover, "out/.kinetree-%ld-0.tmp", (long)getpid());
    write_bytes(leftover, "other", 5);
    write_bytes("out/real.glb", "old", 3);
    assert_int_equal(chmod("out/real.glb", 0640) | symlink("real.glb", "out/link.glb"), 0);
    save(editor, "out/link.glb");
    struct stat info;
    assert_true(lstat("out/link.glb", &info) == 0 && S_ISLNK(info.st_mode));
    assert_true(stat("out/real.glb", &info) == 0 && (info.st_mode & 0777) == 0640);
    assert_int_equal(load("out/real.glb")->node_count, FIGURE_NODES);
    assert_string_equal(read_bytes(leftover, NULL), "other");
}

TEST(what_is_not_ours_to_replace_is_left_alone) {
    knt_gltf_editor *editor = edit(write_figure("figure"));
    char *long_path = memset(test_memory(5000), 'a', 5000);
    long_path[4998] = '/';
    assert_int_equal(mkfifo("out/pipe", 0600), 0);
    assert_refused(knt_gltf_editor_save(editor, "out/pipe", NULL, &failure), KNT_IO_ERROR,
                   "not a regular file");
    assert_refused(knt_gltf_editor_save(editor, "out", NULL, &failure), KNT_IO_ERROR, "folder");
    assert_status(knt_gltf_editor_save(editor, "gone/a.glb", NULL, NULL), KNT_IO_ERROR);
    assert_status(knt_gltf_editor_save(editor, long_path, NULL, NULL), KNT_IO_ERROR);
    assert_status(knt_gltf_editor_save(editor, "", NULL, NULL), KNT_IO_ERROR);
    assert_refused(knt_gltf_editor_save(editor, "in/figure data.bin", NULL, &failure), KNT_INVALID_ARGUMENT,
                   "refers to");
    assert_refused(knt_gltf_editor_save(editor, "out/../in/figure é.png", NULL, &failure),
                   KNT_INVALID_ARGUMENT, "refers to");
    assert_int_equal(count_files(".") + count_files("in") + count_files("out"), 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FILE_TEST(each_allocation_of_a_save_or_a_check_may_fail),
        FILE_TEST(each_allocation_of_an_edit_may_fail),
        FILE_TEST(each_allocation_of_loading_the_extension_may_fail),
        FILE_TEST(a_full_disk_or_a_kill_leaves_the_old_file_whole),
        FILE_TEST(replacing_a_file_keeps_its_permissions_and_the_links_to_it),
        FILE_TEST(what_is_not_ours_to_replace_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
