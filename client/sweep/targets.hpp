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
    void add(Id id, const Solid& solid, Layers layers);
    void remove(Id id);
    void set_layers(Id id, Layers layers) { tree_.set_layers(slot_of(id), layers); }
    void move(Id id, const Shape& shape);
    void move_by(Id id, const Vec3& travel);
    void teleport(Id id, const Solid& solid);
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
    /// Of a target that turned in this step.
    Spin spin_of(Slot slot) const;

private:
    /// Which way a solid faces.
    struct Facing {
        Vec3 half{};
        Quaternion rotation{};
    };

    Slot slot_of(Id id) const;
    void make_room();
    void start_moving(Slot slot);
    void stop_moving(Target& target);
    void reshape(Slot slot, const Solid& solid);
    void move_to(Slot slot, const Solid& solid);
    void rest(Slot slot);
    void cover_way(Slot slot, const Vec3& center);

    std::vector<Target> targets_;
    std::vector<Floats>
        extents_; ///< How far each reaches from its centre, or did in its latest turn
    std::vector<Facing> facings_; ///< Of targets that turned, when that step began
    std::vector<Slot> free_slots_;
    std::vector<Slot> movers_; ///< Every slot whose `moved` is not long ago
    std::size_t moving_ = 0;   ///< How many of those moved in this step
    Moved this_step_ = Moved::even_step, last_step_ = Moved::odd_step;
    SlotIndex slots_;
    Tree tree_;
};

} // namespace gestured::sweep
