// A real window on an X server of the test's own, worked through xdotool.
//
// The window belongs to this process, so each step runs frames until its effect can be seen in the scene.
// Nothing depends on how fast the machine is.
#include "window.h"
#include "fixture.h"
#include "process.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    PATIENCE_SECONDS = 90
};

static pid_t server;
static window shown;
static viewer *v;
static document *d;

#define AWAIT(condition)                                                                                     \
    for (time_t since = time(NULL); !(condition);)                                                           \
    run_frame(since, #condition)

static void run_frame(time_t since, const char *awaited) {
    problem why;
    if (time(NULL) - since > PATIENCE_SECONDS) {
        fail_msg("this never came true: %s", awaited);
    }
    assert_true(window_frame(&shown, &why));
}

static void xdotool(const char *words) {
    assert_int_equal(process_wait(process_start("xdotool", words)), 0);
}

static void focus_window(void) {
    xdotool("search --sync --onlyvisible --name Kinetree windowmove 0 0 windowfocus --sync");
}

static void point_at(knt_vec2 at) {
    char words[64];
    (void)snprintf(words, sizeof words, "mousemove %d %d", (int)(at.x * v->pixels_per_point),
                   (int)(at.y * v->pixels_per_point));
    xdotool(words);
    AWAIT(knt_vec2_near(v->ui.pointer, at, 2.5F));
}

static void click(knt_vec2 at) {
    point_at(at);
    xdotool("click 1");
}

static int start_server(void **state) {
    int ends[2];
    char words[96];
    char display[16] = ":";
    if (fixture_enter_folder(state) != 0 || pipe(ends) != 0) {
        return 1;
    }
    // The server picks a free display, and writes its number once it is ready.
    (void)snprintf(words, sizeof words, "-displayfd %d -screen 0 1024x768x24 -nolisten tcp -noreset",
                   ends[1]);
    server = process_start("Xvfb", words);
    close(ends[1]);
    FILE *from_server = fdopen(ends[0], "r");
    bool ready = fgets(display + 1, sizeof display - 1, from_server) != NULL;
    (void)fclose(from_server);
    display[strcspn(display, "\n")] = '\0';
    return !ready || setenv("DISPLAY", display, 1) != 0 || unsetenv("WAYLAND_DISPLAY") != 0;
}

static int stop_server(void **state) {
    kill(server, SIGTERM);
    waitpid(server, NULL, 0);
    return fixture_leave_folder(state);
}

// The window is small, to be quick with a software renderer.
static int open_window(void **state) {
    (void)state;
    problem why;
    document first = fixture_open_demo("solar");
    if (!window_open(&shown, 450, 270, &why) ||
        !window_start(&shown, &first, &(viewer_desc){.figures = 5}, &why)) {
        print_error("%s\n", why.text);
        return 1;
    }
    v = shown.viewer;
    d = &v->document;
    focus_window();
    return 0;
}

static int close_window(void **state) {
    (void)state;
    window_close(&shown);
    return 0;
}

// The sign of the turn about Y that an axis or the position of the earth makes in the next moment.
static float earth_turn(knt_vec3 (*part_of)(knt_mat4)) {
    knt_vec3 before = part_of(fixture_world(d, "earth"));
    demo_seek(&d->run, d->time + 0.05);
    float turn = knt_vec3_cross(before, part_of(fixture_world(d, "earth"))).y;
    document_pose(d);
    return turn;
}

TEST(the_keys_of_the_solar_system_reverse_it_turn_the_view_and_quit) {
    xdotool("key shift+d");
    AWAIT(earth_turn(knt_mat4_x_axis) < 0);
    assert_true(earth_turn(knt_mat4_position) > 0);
    xdotool("key shift+y");
    AWAIT(earth_turn(knt_mat4_position) < 0);
    xdotool("key d");
    AWAIT(earth_turn(knt_mat4_x_axis) > 0);
    assert_true(earth_turn(knt_mat4_position) < 0);
    xdotool("key y");
    AWAIT(earth_turn(knt_mat4_position) > 0);

    static const struct {
        const char *words;
        knt_vec2 way;
    } arrows[] = {{"key Left", {-1, 0}}, {"key Right", {1, 0}}, {"key Down", {0, -1}}, {"key Up", {0, 1}}};
    for (size_t i = 0; i < COUNT_OF(arrows); i++) {
        const orbit_camera *camera = &v->framing.camera;
        v->framing.camera.yaw = v->framing.camera.pitch = 0;
        xdotool(arrows[i].words);
        AWAIT(knt_vec2_dot((knt_vec2){camera->yaw, camera->pitch}, arrows[i].way) > 0);
        AWAIT(!memchr(v->held, true, sizeof v->held));
    }
    xdotool("key Escape");
    AWAIT(v->finished);
}

TEST(number_keys_switch_demos_and_each_demo_has_its_keys) {
    xdotool("key 2 m");
    AWAIT(d->run.demo == &demo_solar2d && strcmp(fixture_parent_name(d, "moon"), "sun") == 0);

    xdotool("key 3 space");
    AWAIT(d->run.demo == &demo_golems && !d->playing);
    knt_mat4 red = fixture_world(d, "red");
    xdotool("key w");
    AWAIT(knt_vec3_dot(knt_vec3_sub(knt_mat4_position(fixture_world(d, "red")), knt_mat4_position(red)),
                       knt_mat4_z_axis(red)) > 0);

    xdotool("key 4 space");
    AWAIT(d->run.demo == &demo_attach && !d->playing);
    float size = knt_mat4_determinant(fixture_world(d, "sword"));
    xdotool("key e");
    AWAIT(knt_mat4_determinant(fixture_world(d, "sword")) > size);
    assert_near(knt_mat4_determinant(fixture_world(d, "torch")), 1, 1e-4);

    xdotool("key 5 g z b l x h Tab");
    AWAIT(d->run.demo == &demo_crowd && !v->panels);
    assert_int_equal(v->framing.show, SHOW_WIREFRAME | SHOW_BONES | SHOW_LINKS | SHOW_AXES);
    assert_true(v->help);
    xdotool("key 1");
    AWAIT(d->run.demo == &demo_solar);

    xdotool("search --name Kinetree windowsize 500 400");
    AWAIT(v->picture.width == 500 && v->picture.height == 400);
}

TEST(a_node_is_selected_edited_reparented_restored_and_saved) {
    xdotool("key 3 space");
    AWAIT(d->run.demo == &demo_golems && !d->playing);
    knt_node green = fixture_node(d, "green");
    view seen = viewer_shot(v).view;
    knt_vec2 at;
    assert_true(view_project(&seen, knt_node_world_position(d->scene->tree, green), &at));
    click(at);
    AWAIT(knt_node_equal(v->selection, green));

    click(fixture_spot(v, SPOT_FIELD, 1));
    xdotool("key 4 period 5 Return");
    AWAIT(knt_mat4_position(fixture_world(d, "green")).y == 4.5F);
    knt_mat4 edited = fixture_world(d, "green");

    point_at(fixture_row(v, "green"));
    xdotool("mousedown 1");
    point_at(fixture_row(v, "red_head"));
    xdotool("mouseup 1");
    AWAIT(strcmp(fixture_parent_name(d, "green"), "red_head") == 0);
    assert_mat4_near(fixture_world(d, "green"), edited, 1e-4);

    xdotool("key ctrl+z");
    AWAIT(strcmp(fixture_parent_name(d, "green"), "/") == 0);
    xdotool("key ctrl+z");
    AWAIT(knt_mat4_position(fixture_world(d, "green")).y < 2);
    xdotool("key ctrl+y Escape");
    AWAIT(v->dialog == DIALOG_UNSAVED);
    assert_false(v->finished);
    xdotool("key Return Return");
    AWAIT(v->finished);
    document saved = fixture_open_file("golems.gltf");
    assert_mat4_near(fixture_world(&saved, "green"), edited, 1e-6);
    document_close(&saved);
}

TEST(the_commands_open_a_window_that_escape_closes) {
    static const char *const commands[] = {"demo solar --size 300x200", "view rig.gltf --size 300x200"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        pid_t command = process_start(KINETREE_COMMAND, commands[i]);
        focus_window();
        xdotool("key Escape");
        assert_int_equal(process_wait(command), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_keys_of_the_solar_system_reverse_it_turn_the_view_and_quit,
                                        open_window, close_window),
        cmocka_unit_test_setup_teardown(number_keys_switch_demos_and_each_demo_has_its_keys, open_window,
                                        close_window),
        cmocka_unit_test_setup_teardown(a_node_is_selected_edited_reparented_restored_and_saved, open_window,
                                        close_window),
        cmocka_unit_test(the_commands_open_a_window_that_escape_closes),
    };
    return cmocka_run_group_tests(tests, start_server, stop_server);
}
