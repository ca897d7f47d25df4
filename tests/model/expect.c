// Verdicts on what the tree returns.
#include "session.h"

#include <stdio.h>
#include <string.h>

// The estimates count one rounding a level, where the library makes several and may drop a tiny shear.
#define MARGIN 32
// Up to this condition number nothing may be called singular.
#define WELL_CONDITIONED 50

bool expect(session *s, bool condition, const char *what) {
    s->outcome.comparisons++;
    if (!condition && !s->outcome.failure[0]) {
        snprintf(s->outcome.failure, sizeof s->outcome.failure, "step %zu, %s: %s", s->outcome.steps,
                 s->step_name, what);
    }
    return condition;
}

static void add_to_hash(session *s, uint32_t word) {
    s->outcome.hash = (s->outcome.hash ^ word) * 0x100000001b3U;
    s->outcome.hash ^= s->outcome.hash >> 29;
}

/// A NaN, which only input of insane size can bring, has no promised bits.
static uint32_t word_at(const void *floats, size_t offset) {
    uint32_t word;
    memcpy(&word, (const char *)floats + offset, sizeof word);
    return (word & 0x7fffffffU) > 0x7f800000U ? 0x7fc00000U : word;
}

void observe(session *s, const void *floats, size_t size) {
    for (size_t offset = 0; offset < size; offset += sizeof(float)) {
        add_to_hash(s, word_at(floats, offset));
    }
}

void expect_same_bits(session *s, const void *pair, size_t size, const char *what) {
    bool same = true;
    for (size_t offset = 0; offset < size; offset += sizeof(float)) {
        same = same && word_at(pair, offset) == word_at(pair, size + offset);
    }
    observe(s, pair, size);
    expect(s, same, what);
}

bool expect_status(session *s, knt_status actual, knt_status expected) {
    char what[120] = "";
    if (actual != expected) {
        snprintf(what, sizeof what, "'%s' instead of '%s'", knt_status_text(actual),
                 knt_status_text(expected));
    }
    add_to_hash(s, (uint32_t)actual);
    return expect(s, actual == expected, what);
}

void expect_close(session *s, double gap, double error, const char *what) {
    if (!isfinite(error)) {
        s->outcome.waived++;
        return;
    }
    char text[160] = "";
    bool close = gap <= MARGIN * error + FLT_MIN;
    if (!close) {
        snprintf(text, sizeof text, "%s is off by %g, where about %g is expected", what, gap, error);
    }
    expect(s, close, text);
}

void expect_alike(session *s, double gap, double error, const char *what) {
    expect_close(s, gap, error < VAGUE ? error : INFINITY, what);
}

bool expect_odds(session *s, knt_status actual, odds chance) {
    bool excusable = actual == KNT_SINGULAR || actual == KNT_NO_DIRECTION || actual == KNT_INVALID_ARGUMENT;
    knt_status expected = chance == MUST_FAIL               ? KNT_SINGULAR
                          : chance == MAY_FAIL && excusable ? actual
                                                            : KNT_OK;
    return expect_status(s, actual, expected) && actual == KNT_OK;
}

odds worse(odds a, odds b) {
    return a > b ? a : b;
}

odds odds_of_inverting(const frame *f) {
    if (f->flat) {
        return f->sane ? MUST_FAIL : MAY_FAIL;
    }
    return f->parts_error < VAGUE && condition(f->axes) < WELL_CONDITIONED ? CANNOT_FAIL : MAY_FAIL;
}

odds odds_of_writing(session *s, node *parent, unsigned ignored, unsigned parts) {
    frame above = model_frame(&s->model, parent);
    odds chance = above.sane ? CANNOT_FAIL : MAY_FAIL;
    if (parts & KNT_PART_POSITION && !(ignored & KNT_IGNORE_POSITION)) {
        chance = odds_of_inverting(&above);
    }
    if (parts & ~(unsigned)KNT_PART_POSITION) {
        frame inherited = frame_inherited(&above, ignored);
        chance = worse(chance, odds_of_inverting(&inherited));
    }
    return chance;
}

odds odds_of_matching(session *s, node *parent, unsigned ignored, const frame *wanted) {
    frame above = model_frame(&s->model, parent);
    double strain =
        condition(frame_inherited(&above, ignored).axes) * skewness(shearing(wanted->parts.shear));
    bool plain = !wanted->under_flat && wanted->parts_error < VAGUE && strain < WELL_CONDITIONED;
    odds chance = worse(odds_of_writing(s, parent, ignored, ALL_PARTS), plain ? CANNOT_FAIL : MAY_FAIL);
    return wanted->sane ? chance : MAY_FAIL;
}
