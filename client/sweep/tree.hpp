#pragma once

// A tree of bounding boxes, wide enough for a node to be tested in a few vector operations.
//
// A change only ever grows the boxes above it, which is cheap. Each node counts its changes, and is
// rebuilt with everything under it once they have paid for that.

#include "client/sweep/bounds.hpp"

#include <vector>

namespace gestured::sweep {

/// Where a target is stored.
using Slot = std::uint32_t;

struct alignas(64) Node {
    static constexpr std::uint32_t width = 16;
    template <typename T>
    using Row = std::array<T, width>;

    std::array<Row<float>, 3> center{};
    std::array<Row<float>, 3> half{};
    Row<Layers> layers{};       ///< Of everything in the lane; none in an unused one
    Row<std::uint32_t> child{}; ///< A Slot in a leaf, and a Link elsewhere

    Bounds bounds(std::uint32_t lane) const {
        return {{center[0][lane], center[1][lane], center[2][lane]},
                {half[0][lane], half[1][lane], half[2][lane]}};
    }

    /// Around the first `lanes`, or the first if that is 0.
    Bounds around(std::uint32_t lanes) const {
        Vec3 low = bounds(0).low(), high = bounds(0).high();
        for (std::uint32_t lane = 1; lane < lanes; ++lane) {
            low = min(low, bounds(lane).low());
            high = max(high, bounds(lane).high());
        }
        return Bounds::between(low, high);
    }

    /// As a loop, this makes a move 10% slower.
    void set_bounds(std::uint32_t lane, const Bounds& box) {
        const auto set = [&](std::size_t axis) {
            center[axis][lane] = box.center[axis];
            half[axis][lane] = box.half[axis];
        };
        set(0);
        set(1);
        set(2);
    }
};

/// A node's index, and whether it is a leaf.
struct Link {
    std::uint32_t bits;

    static constexpr Link to(std::uint32_t node, bool leaf) { return {node * 2 + (leaf ? 1 : 0)}; }
    std::uint32_t node() const { return bits / 2; }
    bool is_leaf() const { return bits % 2 != 0; }
};

class Tree {
public:
    static constexpr std::uint32_t max_depth = 24;

    Tree();

    /// After this, nothing that concerns the first `slots` slots allocates or throws.
    void reserve(std::size_t slots);

    void insert(Slot slot, const Bounds& bounds, Layers layers);
    void remove(Slot slot);
    void set_layers(Slot slot, Layers layers);
    void rebuild() { rebuild(root_node); }

    void update(Slot slot, const Bounds& bounds) {
        const Place place = places_[slot];
        const bool has_left = !states_[place.node].interior.holds(bounds);
        nodes_[place.node].set_bounds(place.lane, bounds);
        ++clock_;
        if (has_left && place.node != root_node)
            follow(slot);
    }

    Link root() const { return root_; }
    const Node& node(Link link) const { return nodes_[link.node()]; }
    const Node& leaf(Link link) const { return node(link); }
    /// Around every target.
    Bounds bounds() const { return bounds_of(root_node); }

private:
    static constexpr std::uint32_t root_node = 0;

    struct Place {
        std::uint32_t node : 28;
        std::uint32_t lane : 4;
    };

    /// What queries do not need to know of a node.
    struct alignas(64) NodeState {
        Place parent{};
        Bounds interior{};       ///< Of its bounds, which its parent spreads over six cache lines
        std::uint32_t lanes = 0; ///< In use, from the first
        std::uint32_t depth = 0;
        bool leaf = true;
        std::uint32_t built_size = 0;
        std::uint32_t changes = 0; ///< Targets that came or went since it was built
        float spare_area = 0;      ///< By which its lanes may still grow
        std::uint64_t built_at = 0;
    };

    /// The content of one lane.
    struct Entry {
        Bounds bounds;
        std::uint32_t child;
        Layers layers;

        const Floats& center() const { return bounds.center; }
    };

    Bounds bounds_at(Place place) const { return nodes_[place.node].bounds(place.lane); }
    Bounds bounds_of(std::uint32_t node) const;
    Entry entry_at(Place place) const;
    void put(Place place, const Entry& entry);
    void append(std::uint32_t node, const Entry& entry) {
        put({node, states_[node].lanes++}, entry);
    }

    std::uint32_t best_leaf(const Bounds& bounds) const;
    void follow(Slot slot);
    void grow_above(std::uint32_t node, Bounds bounds, Layers layers);
    void rebuild_stale_above(std::uint32_t node, std::uint32_t changes);
    bool needs_rebuild(const NodeState& state) const;

    void rebuild(std::uint32_t node, const Entry* added = nullptr);
    void collect_targets(std::uint32_t node);
    Entry build(std::uint32_t node, std::span<Entry> targets, std::size_t leaves);
    void build_children(std::uint32_t node, std::span<Entry> targets, std::size_t leaves,
                        std::size_t children);
    std::uint32_t new_node();

    std::vector<Node> nodes_;
    std::vector<NodeState> states_;
    std::vector<Place> places_; ///< By slot
    std::vector<std::uint32_t> free_nodes_;
    std::vector<Entry> collected_; ///< The targets of the node that is being rebuilt
    Link root_ = Link::to(root_node, true);
    std::uint64_t clock_ = 0; ///< Counts updates
};

} // namespace gestured::sweep
