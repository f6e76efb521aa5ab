#include "client/sweep/tree.hpp"

namespace gestured::sweep {
namespace {

/// A leaf's box that has to grow gains this much of its size as well, so that it need not again at
/// once.
constexpr float leaf_slack = 1.0F / 12;

/// Only the sides that were passed move.
Bounds grown(Bounds outer, const Bounds& inner, float slack) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        float &center = outer.center[axis], &half = outer.half[axis];
        const float apart = inner.center[axis] - center, spare = half - inner.half[axis];
        const auto move_by = [&](float excess) {
            return std::max(excess + std::copysign(2 * half * slack, excess), 0.0F);
        };
        const float up = move_by(apart - spare), down = move_by(-apart - spare);
        center += (up - down) / 2;
        half += (up + down) / 2;
        half += float_margin * (std::abs(center) + half);
    }
    return outer;
}

} // namespace

Tree::Tree() : nodes_(1), states_(1) {}

void Tree::reserve(std::size_t slots) {
    if (slots <= places_.size())
        return;
    // Leaves are built with 7 targets or more, inner nodes are fewer than leaves, and the root is
    // rebuilt before half as many targets again have come.
    const std::size_t most_nodes = slots / 2 + 16;
    nodes_.reserve(most_nodes);
    states_.reserve(most_nodes);
    free_nodes_.reserve(most_nodes);
    collected_.reserve(slots);
    places_.resize(slots);
}

void Tree::insert(Slot slot, const Bounds& bounds, Layers layers) {
    ++clock_;
    const Entry entry{bounds, slot, layers};
    const std::uint32_t leaf = best_leaf(bounds);
    grow_above(leaf, bounds, layers);
    if (states_[leaf].lanes < Node::width)
        append(leaf, entry);
    else
        rebuild(leaf, &entry);
    rebuild_stale_above(places_[slot].node, 1);
}

void Tree::remove(Slot slot) {
    const Place place = places_[slot];
    const Place last{place.node, --states_[place.node].lanes % Node::width};
    put(place, entry_at(last));
    nodes_[last.node].layers[last.lane] = 0;
    rebuild_stale_above(place.node, 1);
}

void Tree::set_layers(Slot slot, Layers layers) {
    const Place place = places_[slot];
    nodes_[place.node].layers[place.lane] = layers;
    grow_above(place.node, bounds_at(place), layers);
}

Bounds Tree::bounds_of(std::uint32_t node) const {
    return nodes_[node].around(states_[node].lanes);
}

Tree::Entry Tree::entry_at(Place place) const {
    const Node& node = nodes_[place.node];
    return {node.bounds(place.lane), node.child[place.lane], node.layers[place.lane]};
}

void Tree::put(Place place, const Entry& entry) {
    Node& node = nodes_[place.node];
    node.set_bounds(place.lane, entry.bounds);
    node.child[place.lane] = entry.child;
    node.layers[place.lane] = entry.layers;
    if (states_[place.node].leaf)
        places_[entry.child] = place;
    else
        states_[Link{entry.child}.node()].interior = entry.bounds.interior();
}

/// Goes down the lanes that would grow least. Where several would not, the nearest centre decides,
/// which keeps one lane from creeping over its neighbours.
std::uint32_t Tree::best_leaf(const Bounds& bounds) const {
    Link link = root_;
    while (!link.is_leaf()) {
        const Node& inner = node(link);
        Node::Row<float> costs{};
        for (std::size_t axis = 0; axis < 3; ++axis)
            for (std::uint32_t lane = 0; lane < Node::width; ++lane) {
                const float apart = std::abs(inner.center[axis][lane] - bounds.center[axis]);
                costs[lane] +=
                    apart + 16 * std::max(apart + bounds.half[axis] - inner.half[axis][lane], 0.0F);
            }
        const auto* best =
            std::min_element(costs.begin(), costs.begin() + states_[link.node()].lanes);
        link = {inner.child[best - costs.begin()]};
    }
    return link.node();
}

/// For a target that has left its leaf's box.
void Tree::follow(Slot slot) {
    const std::uint32_t leaf = places_[slot].node;
    const Entry entry = entry_at(places_[slot]);
    if (states_[leaf].interior.overlaps(entry.bounds)) {
        grow_above(leaf, entry.bounds, entry.layers);
        rebuild_stale_above(leaf, 0);
    } else {
        remove(slot);
        insert(slot, entry.bounds, entry.layers);
    }
}

void Tree::grow_above(std::uint32_t node, Bounds bounds, Layers layers) {
    while (node != root_node) {
        NodeState& state = states_[node];
        const Place place = state.parent;
        node = place.node;
        nodes_[node].layers[place.lane] |= layers;
        if (state.interior.holds(bounds))
            continue;
        const Bounds old = bounds_at(place);
        bounds = grown(old, bounds, state.leaf ? leaf_slack : 0);
        state.interior = bounds.interior();
        nodes_[node].set_bounds(place.lane, bounds);
        states_[node].spare_area -= bounds.area() - old.area();
    }
}

/// Rebuilds the highest node that needs it, if any is.
void Tree::rebuild_stale_above(std::uint32_t node, std::uint32_t changes) {
    std::optional<std::uint32_t> stale;
    while (node != root_node) {
        node = states_[node].parent.node;
        states_[node].changes += changes;
        if (needs_rebuild(states_[node]))
            stale = node;
    }
    if (stale)
        rebuild(*stale);
}

bool Tree::needs_rebuild(const NodeState& state) const {
    // One restless target must not have a large node rebuilt again and again.
    const bool paid_for = clock_ - state.built_at > state.built_size;
    return state.changes > state.built_size / 2 || (state.spare_area < 0 && paid_for);
}

} // namespace gestured::sweep
