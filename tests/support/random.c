#include "test.h"

#include <math.h>

// SplitMix64, for which every seed is a good one.
uint64_t test_random_bits(test_random *random) {
    random->state += 0x9e3779b97f4a7c15u;
    uint64_t bits = random->state;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

uint32_t test_random_below(test_random *random, uint32_t bound) {
    return (uint32_t)(((test_random_bits(random) >> 32) * bound) >> 32);
}

float test_random_float(test_random *random, float low, float high) {
    float unit = (float)(test_random_bits(random) >> 40) * 0x1p-24f;
    return low + unit * (high - low);
}

knt_vec3 test_random_vec3(test_random *random, float low, float high) {
    knt_vec3 v;
    v.x = test_random_float(random, low, high);
    v.y = test_random_float(random, low, high);
    v.z = test_random_float(random, low, high);
    return v;
}

knt_quat test_random_quat(test_random *random) {
    for (;;) {
        knt_vec3 v = test_random_vec3(random, -1, 1);
        float w = test_random_float(random, -1, 1);
        float length = sqrtf(v.x * v.x + v.y * v.y + v.z * v.z + w * w);
        if (length > 0.1f && length <= 1)
            return (knt_quat){v.x / length, v.y / length, v.z / length, w / length};
    }
}
