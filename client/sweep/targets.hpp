#pragma once

#include "client/sweep/slot_index.hpp"
#include "client/sweep/solid.hpp"

namespace gestured::sweep {

/// When a target last moved. Until that is long ago, its bounds also hold its way. This step and
/// the last swap names, so that a new step need not visit the targets that keep moving.
enum class Moved : std::uint8_t { long_ago, even_step, odd_step };

struct alignas(64) Target {
    [[no_unique_address]] Solid solid; ///< At the end of the step
    Moved moved = Moved::long_ago;
    bool turned = false; ///< In the step in which it moved
    bool present = false;
    bool owned = false;
    Id id = 0;
    Vec3 origin{}; ///< Its centre when that step began
};
static_assert(sizeof(Target) == 128, "two cache lines");

/// A target's turn about its centre during the step.
struct Spin {
    Vec3 axis{};
    double angle = 0;
};

/// What a World holds.
class Targets {
public:
    /// Unlike a copy, this keeps the promise that only `add` allocates.
    void assign(const Targets& other);

    void add(Id id, const Shape& shape, Layers layers, Id owner);
    void remove(Id id);
    void set_layers(Id id, Layers layers) { tree_.set_layers(slot_of(id), layers); }
    void set_owner(Id id, Id owner);
    void move(Id id, const Shape& shape);
    void move_by(Id id, const Vec3& travel);
    void teleport(Id id, const Shape& shape);
    void next_step();
    void optimize() { tree_.rebuild(); }

    bool contains(Id id) const { return slots_.find(id) != SlotIndex::none; }
    std::size_t size() const { return targets_.size() - free_slots_.size(); }
    const Tree& tree() const { return tree_; }
    const Target& operator[](Slot slot) const { return targets_[slot]; }
    /// With the slots that are not in use.
    std::span<const Target> all() const { return targets_; }
    bool is_moving(const Target& target) const { return target.moved == this_step_; }
    Vec3 travel_of(const Target& target) const {
        return is_moving(target) ? target.solid.center - target.origin : Vec3{};
    }
    Vec3 travel_of(Id id) const { return travel_of(targets_[slot_of(id)]); }
    Spin spin_of(Slot slot) const;
    /// The furthest that a point of any target goes in this step. It visits those that move.
    double longest_way() const;

    Id owner_of(Slot slot) const { return targets_[slot].owned ? owners_[slot] : no_owner; }
    /// A target that is not there has none.
    Id owner_with_id(Id id) const {
        const Slot slot = slots_.find(id);
        return slot == SlotIndex::none ? no_owner : owner_of(slot);
    }
    /// Of a hull or a mesh.
    const TargetGeometry& geometry_of(Slot slot) const { return *geometries_[slot]; }
    /// How far the core reaches from the centre.
    double reach_of(Slot slot) const {
        const Solid& solid = targets_[slot].solid;
        return length(solid.half) + (solid.has_geometry() ? length(geometry_of(slot).middle) : 0);
    }

private:
    /// Which way a solid faces.
    struct Facing {
        Vec3 half{};
        Quaternion rotation{};
    };

    using SharedGeometry = std::shared_ptr<const TargetGeometry>;

    /// Calls `work(solid)`, or `work(solid, geometry)` for a shape that has one.
    template <typename Work>
    static void with_solid(const Shape& shape, Work work);

    Slot slot_of(Id id) const;
    void reserve(std::size_t slots);
    void make_room();
    void start_moving(Slot slot);
    void stop_moving(Target& target);
    void reshape(Slot slot, const Solid& solid);
    Floats resting_extents(Slot slot) const;
    Bounds bounds_of(Slot slot, const Vec3& from, const Vec3& to) const;
    void rest(Slot slot);
    void cover_way(Slot slot, const Vec3& center);

    std::vector<Target> targets_;
    std::vector<Floats>
        extents_; ///< How far each reaches from its middle, or did in its latest turn
    std::vector<Facing> facings_; ///< Of targets that turned, when that step began
    std::vector<Id> owners_;
    std::vector<SharedGeometry> geometries_;
    std::vector<Slot> free_slots_;
    std::vector<Slot> movers_; ///< Every slot whose `moved` is not long ago
    std::size_t moving_ = 0;   ///< How many of those moved in this step
    Moved this_step_ = Moved::even_step, last_step_ = Moved::odd_step;
    SlotIndex slots_;
    Tree tree_;
};

} // namespace gestured::sweep
