// Sequences of API calls against the reference model of tests/model. Each input is played twice, and the
// vector update must give the bits that the getters work out by themselves.
#include "script.h"
#include "target.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    BIG_TREE = 0xf0 // With these bits in the first byte. Most inputs keep to small trees, which are quick.
};

static uint64_t play(const uint8_t *data, size_t size, script_settings settings) {
    settings.most_nodes = size > 0 && (data[0] & BIG_TREE) == BIG_TREE ? 400 : 24;
    settings.trace = getenv("KINETREE_TRACE") != NULL;
    script_outcome outcome = script_play(data, size, settings);
    if (outcome.failure[0]) {
        fprintf(stderr, "%s\n", outcome.failure);
        abort();
    }
    return outcome.hash;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    knt_isa isa = (knt_isa)(size % (KNT_ISA_AVX512 + 1));
    script_settings updating = {.isa = knt_isa_is_supported(isa) ? isa : KNT_ISA_BEST};
    if (play(data, size, updating) !=
        play(data, size, (script_settings){.isa = KNT_ISA_SCALAR, .skip_updates = true})) {
        fprintf(stderr, "the update and the getters give different bits\n");
        abort();
    }
    return 0;
}
