// Highway compiles the *-inl.hpp files once for each kind of processor, by including this file
// again.

#include "client/sweep/search.hpp"

#include "client/sweep/hull.hpp"
#include "client/sweep/mesh.hpp"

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

#include "client/sweep/gjk-inl.hpp"

#include "client/sweep/hull-inl.hpp"

#include "client/sweep/mesh-inl.hpp"

#include "client/sweep/advance-inl.hpp"

#include "client/sweep/start-inl.hpp"

#include "client/sweep/cast-inl.hpp"

#include "client/sweep/swing-inl.hpp"

#include "client/sweep/parry-inl.hpp"

#include "client/sweep/trace-inl.hpp"

} // namespace gestured::sweep::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gestured::sweep {

HWY_EXPORT(find_sphere_hits);
HWY_EXPORT(find_capsule_hits);
HWY_EXPORT(find_swing_hits);
HWY_EXPORT(find_path_hits);
HWY_EXPORT(find_cut_hits);
HWY_EXPORT(find_trace_hits);
HWY_EXPORT(find_blade_contact);

void find_hits(const Targets& targets, const Cast& cast, Search& search) {
    if (cast.shape.a == cast.shape.b)
        HWY_DYNAMIC_DISPATCH(find_sphere_hits)(targets, cast, search);
    else
        HWY_DYNAMIC_DISPATCH(find_capsule_hits)(targets, cast, search);
}

void find_hits(const Targets& targets, const BladeStep& step, Search& search) {
    HWY_DYNAMIC_DISPATCH(find_swing_hits)(targets, step, search);
}

void find_hits(const Targets& targets, const BladePath& path, Search& search) {
    HWY_DYNAMIC_DISPATCH(find_path_hits)(targets, path, search);
}

void find_hits(const Targets& targets, const Cut& cut, Search& search) {
    HWY_DYNAMIC_DISPATCH(find_cut_hits)(targets, cut, search);
}

void find_hits(const Targets& targets, const TracePath& path, Search& search) {
    HWY_DYNAMIC_DISPATCH(find_trace_hits)(targets, path, search);
}

std::optional<Contact> find_parry(const Course& course, const Course& other) {
    return HWY_DYNAMIC_DISPATCH(find_blade_contact)(course, other);
}

bool Search::ignores(Id id, Id owner) const {
    const auto has = [](std::span<const Id> list, Id wanted) {
        return std::find(list.begin(), list.end(), wanted) != list.end();
    };
    const bool owned = owner != no_owner;
    const auto is_on_it = [&](const Hit& hit) {
        return owned ? hit.owner == owner : hit.target == id;
    };
    return has(filter_.ignore, id) || (owned && has(filter_.ignore_owners, owner)) ||
           std::any_of(earlier_.begin(), earlier_.end(), is_on_it) ||
           (struck_ != nullptr && struck_->contains(id, owner));
}

void Search::add_to_heap(const Hit& hit) {
    const std::span heap = room_.first(count_);
    if (hit.owner != no_owner && struck_ == nullptr) {
        const auto same = std::find_if(heap.begin(), heap.end(),
                                       [&](const Hit& other) { return other.owner == hit.owner; });
        if (same != heap.end() && !comes_before(hit, *same))
            return;
        if (same != heap.end()) {
            *same = room_[--count_];
            std::make_heap(room_.data(), room_.data() + count_, comes_before);
        }
    }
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
