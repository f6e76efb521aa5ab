// Builds a node from the top down, by halving its targets along their longest axis.

#include "client/sweep/split.hpp"
#include "client/sweep/tree.hpp"

namespace gestured::sweep {
namespace {

/// Leaves are built with room for a few more.
constexpr std::size_t leaf_fill = 14;
/// Of a fresh tree with `max_targets`.
constexpr std::uint32_t most_levels = 7;
/// A node is rebuilt when its lanes' area has grown by this fraction.
constexpr float allowed_growth = 1;
/// A node with more targets than this is not in the cache, so each lane met in vain costs more.
constexpr std::uint32_t cached_size = 2048;
constexpr float allowed_growth_uncached = 0.4F;

} // namespace

void Tree::rebuild(std::uint32_t node, const Entry* added) {
    if (states_[node].depth + most_levels > max_depth)
        node = root_node;
    collected_.clear();
    if (added)
        collected_.push_back(*added);
    collect_targets(node);

    const std::size_t size = collected_.size();
    const Entry built =
        build(node, collected_, size <= Node::width ? 1 : divide_up(size, leaf_fill));
    if (node == root_node) {
        root_ = {built.child};
    } else {
        const Place place = states_[node].parent;
        put(place, built);
        grow_above(place.node, built.bounds, built.layers);
    }
}

/// Moves the targets under a node to `collected_`, and frees the nodes between.
void Tree::collect_targets(std::uint32_t node) {
    for (std::uint32_t lane = 0; lane < states_[node].lanes; ++lane) {
        if (states_[node].leaf) {
            collected_.push_back(entry_at({node, lane}));
        } else {
            const std::uint32_t child = Link{nodes_[node].child[lane]}.node();
            collect_targets(child);
            free_nodes_.push_back(child);
        }
    }
}

/// Returns the entry for the node's parent.
Tree::Entry Tree::build(std::uint32_t node, std::span<Entry> targets, std::size_t leaves) {
    const bool leaf = leaves == 1;
    states_[node] = {.parent = states_[node].parent,
                     .depth = states_[node].depth,
                     .leaf = leaf,
                     .built_size = static_cast<std::uint32_t>(targets.size()),
                     .built_at = clock_};
    nodes_[node].layers = {};
    if (leaf) {
        for (const Entry& target : targets)
            append(node, target);
    } else {
        // The lower levels are kept full, since most of the nodes are there.
        std::size_t leaves_a_child = 1;
        while (leaves_a_child * Node::width < leaves)
            leaves_a_child *= Node::width;
        build_children(node, targets, leaves, divide_up(leaves, leaves_a_child));
    }
    Layers layers = 0;
    for (const Layers each : nodes_[node].layers)
        layers |= each;
    return {bounds_of(node), Link::to(node, leaf).bits, layers};
}

void Tree::build_children(std::uint32_t node, std::span<Entry> targets, std::size_t leaves,
                          std::size_t children) {
    if (children == 1) {
        const std::uint32_t child = new_node();
        states_[child].parent = {node, states_[node].lanes};
        states_[child].depth = states_[node].depth + 1;
        const Entry entry = build(child, targets, leaves);
        append(node, entry);
        const bool cached = states_[node].built_size <= cached_size;
        states_[node].spare_area +=
            (cached ? allowed_growth : allowed_growth_uncached) * entry.bounds.area();
        return;
    }
    const std::size_t first_children = children / 2;
    const std::size_t first_leaves = leaves * first_children / children;
    const std::size_t first_targets = targets.size() * first_leaves / leaves;
    split(targets, first_targets);
    build_children(node, targets.first(first_targets), first_leaves, first_children);
    build_children(node, targets.subspan(first_targets), leaves - first_leaves,
                   children - first_children);
}

std::uint32_t Tree::new_node() {
    if (free_nodes_.empty()) {
        nodes_.emplace_back();
        states_.emplace_back();
        return static_cast<std::uint32_t>(nodes_.size() - 1);
    }
    const std::uint32_t node = free_nodes_.back();
    free_nodes_.pop_back();
    return node;
}

} // namespace gestured::sweep
