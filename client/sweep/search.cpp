// Highway compiles the *-inl.hpp files once for each kind of processor, by including this file
// again.

#include "client/sweep/search.hpp"

#include <bit>
#include <limits>
#include <utility>

// Highway's NEON target asks at run time for crypto instructions that some boards lack, SVE vectors
// cannot be members of a struct, and 32-bit ARM's NEON has no doubles.
#if defined(__x86_64__) || defined(__i386__)
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3_DL)
#elif defined(__aarch64__)
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#else
#define HWY_COMPILE_ONLY_SCALAR
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "client/sweep/search.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gestured::sweep::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Each builds on those before it.
#include "client/sweep/cores-inl.hpp"

#include "client/sweep/walk-inl.hpp"

#include "client/sweep/cast-inl.hpp"

#include "client/sweep/swing-inl.hpp"

#include "client/sweep/trace-inl.hpp"

} // namespace gestured::sweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gestured::sweep {

HWY_EXPORT(find_sphere_hits);
HWY_EXPORT(find_capsule_hits);
HWY_EXPORT(find_swing_hits);
HWY_EXPORT(find_trace_hits);

void find_hits(const Targets& targets, const Cast& cast, Search& search) {
    if (cast.shape.a == cast.shape.b)
        HWY_DYNAMIC_DISPATCH(find_sphere_hits)(targets, cast, search);
    else
        HWY_DYNAMIC_DISPATCH(find_capsule_hits)(targets, cast, search);
}

void find_hits(const Targets& targets, const BladeStep& step, Search& search) {
    HWY_DYNAMIC_DISPATCH(find_swing_hits)(targets, step, search);
}

void find_hits(const Targets& targets, std::span<const BoxCast> boxes, Search& search) {
    HWY_DYNAMIC_DISPATCH(find_trace_hits)(targets, boxes, search);
}

void Search::add_to_heap(const Hit& hit) {
    if (count_ == room_.size()) {
        if (!comes_before(hit, room_[0]))
            return;
        std::pop_heap(room_.data(), room_.data() + count_--, comes_before);
    }
    room_[count_++] = hit;
    std::push_heap(room_.data(), room_.data() + count_, comes_before);
    if (count_ == room_.size())
        horizon_ = room_[0].t;
}

} // namespace gestured::sweep
#endif
