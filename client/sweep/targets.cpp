#include "client/sweep/targets.hpp"

#include "client/sweep/hull.hpp"

namespace gestured::sweep {
namespace {

Floats extents_of(const Vec3& core_extents, double radius) {
    return Bounds::around({}, core_extents + splat(radius)).half;
}

bool is_only_shifted(const Solid& solid, const Solid& old) {
    // A capsule's ends round differently wherever it goes, which is not a turn.
    return solid.kind == old.kind && solid.radius == old.radius &&
           manhattan(solid.half - old.half) < negligible && solid.rotation == old.rotation;
}

} // namespace

Slot Targets::slot_of(Id id) const {
    const Slot slot = slots_.find(id);
    if (slot == SlotIndex::none)
        refuse("no target has the id {}", id);
    return slot;
}

template <typename Work>
void Targets::with_solid(const Shape& shape, Work work) {
    const auto instance = [&](const auto& placed, const SharedGeometry& geometry) {
        work(solid_of(*geometry, placed.position, placed.rotation), geometry);
    };
    std::visit(
        [&](const auto& each) {
            if constexpr (requires { each.hull; })
                instance(each, each.hull.geometry_);
            else if constexpr (requires { each.mesh; })
                instance(each, each.mesh.geometry_);
            else
                work(solid_of(each));
        },
        shape);
}

/// Around a target whose centre goes from one point to another.
inline Bounds Targets::bounds_of(Slot slot, const Vec3& from, const Vec3& to) const {
    const Solid& solid = targets_[slot].solid;
    if (!solid.has_geometry()) [[likely]]
        return Bounds::along(from, to, extents_[slot]);
    const Vec3 middle = Axes::of(solid.rotation).to_world(geometry_of(slot).middle);
    return Bounds::along(from + middle, to + middle, extents_[slot]);
}

/// A hull at rest is worth measuring by its vertices.
Floats Targets::resting_extents(Slot slot) const {
    const Solid& solid = targets_[slot].solid;
    if (solid.kind != Kind::hull)
        return extents_of(solid.core_extents(), solid.radius);
    const auto& hull = static_cast<const HullGeometry&>(geometry_of(slot));
    const Axes axes = Axes::of(solid.rotation);
    Vec3 extents{};
    for (std::size_t i = 0; i < hull.vertices.size() * HullGeometry::VertexBlock::width; ++i)
        extents = max(extents, abs(axes.to_world(hull.vertex(i))));
    return extents_of(extents, 0);
}

void Targets::assign(const Targets& other) {
    // All that can fail comes first.
    reserve(other.targets_.capacity());
    *this = other;
    reserve(targets_.capacity());
}

void Targets::add(Id id, const Shape& shape, Layers layers, Id owner) {
    with_solid(shape, [&](const Solid& solid, const SharedGeometry& geometry = {}) {
        if (contains(id))
            refuse("another target has the id {}", id);
        if (free_slots_.empty())
            make_room();
        const Slot slot = free_slots_.back();
        slots_.insert(id, slot);
        free_slots_.pop_back();

        Target& target = targets_[slot];
        target.solid = solid;
        target.id = id;
        target.present = true;
        target.owned = owner != no_owner;
        owners_[slot] = owner;
        geometries_[slot] = geometry;
        extents_[slot] = resting_extents(slot);
        tree_.insert(slot, bounds_of(slot, solid.center, solid.center), layers);
    });
}

/// Whatever so many targets will ever need is allocated here.
void Targets::reserve(std::size_t slots) {
    tree_.reserve(slots);
    slots_.reserve(slots);
    extents_.reserve(slots);
    facings_.reserve(slots);
    owners_.reserve(slots);
    geometries_.reserve(slots);
    free_slots_.reserve(slots);
    movers_.reserve(slots);
    targets_.reserve(slots);
}

/// Frees one more slot.
void Targets::make_room() {
    const std::size_t size = targets_.size();
    if (size == max_targets)
        refuse("a world holds at most {} targets", max_targets);
    if (size == targets_.capacity())
        reserve(std::max<std::size_t>(2 * size, Node::width));
    targets_.emplace_back();
    extents_.emplace_back();
    facings_.emplace_back();
    owners_.emplace_back();
    geometries_.emplace_back();
    free_slots_.push_back(static_cast<Slot>(size));
}

void Targets::remove(Id id) {
    const Slot slot = slot_of(id);
    Target& target = targets_[slot];
    target.present = false;
    geometries_[slot].reset();
    stop_moving(target);
    slots_.erase(slot);
    free_slots_.push_back(slot);
    tree_.remove(slot);
}

void Targets::set_owner(Id id, Id owner) {
    const Slot slot = slot_of(id);
    targets_[slot].owned = owner != no_owner;
    owners_[slot] = owner;
}

void Targets::teleport(Id id, const Shape& shape) {
    const Slot slot = slot_of(id);
    with_solid(shape, [&](const Solid& solid, const SharedGeometry& geometry = {}) {
        targets_[slot].solid = solid;
        geometries_[slot] = geometry;
    });
    stop_moving(targets_[slot]);
    rest(slot);
}

void Targets::rest(Slot slot) {
    const Solid& solid = targets_[slot].solid;
    extents_[slot] = resting_extents(slot);
    tree_.update(slot, bounds_of(slot, solid.center, solid.center));
}

inline void Targets::start_moving(Slot slot) {
    Target& target = targets_[slot];
    if (is_moving(target))
        return;
    if (target.moved == Moved::long_ago)
        movers_.push_back(slot);
    target.moved = this_step_;
    ++moving_;
    target.turned = false;
    target.origin = target.solid.center;
}

void Targets::stop_moving(Target& target) {
    if (!is_moving(target))
        return;
    target.moved = last_step_;
    --moving_;
}

/// Puts the centre at the end of its way, and the bounds around all of that.
inline void Targets::cover_way(Slot slot, const Vec3& center) {
    targets_[slot].solid.center = {center.x, center.y, center.z};
    tree_.update(slot, bounds_of(slot, targets_[slot].origin, center));
}

/// Gives a moving target its new facing and size.
inline void Targets::reshape(Slot slot, const Solid& solid) {
    Target& target = targets_[slot];
    Facing& before = facings_[slot];
    if (!target.turned)
        before = {target.solid.half, target.solid.rotation};
    target.turned = solid.kind == target.solid.kind && solid.kind != Kind::sphere;
    // g++ copies a whole Solid through the stack, which makes a move 10% slower.
    target.solid.half = solid.half;
    target.solid.radius = solid.radius;
    target.solid.rotation = solid.rotation;
    target.solid.kind = solid.kind;

    Vec3 extents = solid.core_extents();
    if (target.turned) {
        // No point of the core strays further than the chord of its arc.
        const double reach = solid.has_geometry() ? reach_of(slot) : length(solid.half);
        const double stray =
            solid.kind >= Kind::box
                ? reach * std::sqrt(std::abs(1 - square(dot(before.rotation, solid.rotation))))
                : length(solid.half - before.half);
        extents = min(extents + splat(2 * stray), splat(solid.has_geometry() ? 2 * reach : reach));
    }
    extents_[slot] = extents_of(extents, solid.radius);
}

[[gnu::flatten]] void Targets::move(Id id, const Shape& shape) {
    const Slot slot = slot_of(id);
    with_solid(shape, [&](const Solid& solid, const SharedGeometry& geometry = {}) {
        start_moving(slot);
        if (solid.has_geometry() || !is_only_shifted(solid, targets_[slot].solid)) {
            if (solid.has_geometry() || targets_[slot].solid.has_geometry())
                geometries_[slot] = geometry;
            reshape(slot, solid);
        }
        cover_way(slot, solid.center);
    });
}

void Targets::move_by(Id id, const Vec3& travel) {
    const Slot slot = slot_of(id);
    const Vec3 center = targets_[slot].solid.center + travel;
    check_point("the target's new center", center);
    start_moving(slot);
    cover_way(slot, center);
}

void Targets::next_step() {
    // A target that keeps moving gets new bounds anyway, so only those that stopped are shrunk.
    if (moving_ < movers_.size()) {
        std::size_t kept = 0;
        for (const Slot slot : movers_) {
            Target& target = targets_[slot];
            if (is_moving(target)) {
                movers_[kept++] = slot;
            } else {
                target.moved = Moved::long_ago;
                if (target.present)
                    rest(slot);
            }
        }
        movers_.resize(kept);
    }
    moving_ = 0;
    std::swap(this_step_, last_step_);
}

double Targets::longest_way() const {
    double longest = 0;
    for (const Slot slot : movers_)
        if (const Target& target = targets_[slot]; is_moving(target))
            longest =
                std::max(longest, length(travel_of(target)) + spin_of(slot).angle * reach_of(slot));
    return longest;
}

Spin Targets::spin_of(Slot slot) const {
    const Solid& solid = targets_[slot].solid;
    const Facing& before = facings_[slot];
    if (!is_moving(targets_[slot]) || !targets_[slot].turned)
        return {};
    if (solid.kind == Kind::capsule) {
        if (std::min(length(before.half), length(solid.half)) < negligible)
            return {};
        const Vec3 from = unit(before.half), to = unit(solid.half), normal = cross(from, to);
        return {perpendicular(to, length(normal) > negligible ? normal : world_axes[2]),
                std::atan2(length(normal), dot(from, to))};
    }
    // The new rotation times the inverse of the old one.
    const Quaternion &p = before.rotation, &q = solid.rotation;
    const Vec3 from{p.x, p.y, p.z}, to{q.x, q.y, q.z};
    const Vec3 sine = to * p.w - from * q.w + cross(from, to);
    const double cosine = dot(p, q);
    return {unit(cosine < 0 ? -sine : sine), 2 * std::atan2(length(sine), std::abs(cosine))};
}

} // namespace gestured::sweep
