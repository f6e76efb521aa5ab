// Builds a node from the top down, by halving its targets along their longest axis.

#include "client/sweep/tree.hpp"

#include <bit>
#include <cstring>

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

std::size_t divide_up(std::size_t count, std::size_t by) {
    return (count + by - 1) / by;
}

/// g++ makes std::swap store member by member and load whole, which stalls the next swap: adding a
/// target takes 20% longer.
template <typename T>
void swap_whole(T& a, T& b) {
    using Bytes = std::array<std::byte, sizeof(T)>;
    const auto first = std::bit_cast<Bytes>(a), second = std::bit_cast<Bytes>(b);
    std::memcpy(&a, second.data(), sizeof(T));
    std::memcpy(&b, first.data(), sizeof(T));
}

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

/// Puts first the `count` targets that are lowest along the axis on which they are spread widest.
void Tree::split(std::span<Entry> targets, std::size_t count) {
    Floats low = targets[0].bounds.center, high = low;
    for (const Entry& target : targets)
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], target.bounds.center[axis]);
            high[axis] = std::max(high[axis], target.bounds.center[axis]);
        }
    const Floats spread{high[0] - low[0], high[1] - low[1], high[2] - low[2]};
    const auto axis = std::max_element(spread.begin(), spread.end()) - spread.begin();

    // Guessing the boundary from an even spread narrows the search fast, and without branches.
    float least = low[axis], most = high[axis];
    for (int round = 0; round < 6 && targets.size() > 3 && count > 0; ++round) {
        const float guess =
            least + (most - least) * static_cast<float>(count) / static_cast<float>(targets.size());
        std::size_t below = 0;
        for (Entry& target : targets) {
            const bool is_below = target.bounds.center[axis] < guess;
            swap_whole(target, targets[below]);
            below += is_below ? 1 : 0;
        }
        if (below <= count) {
            targets = targets.subspan(below);
            count -= below;
            least = guess;
        } else {
            targets = targets.first(below);
            most = guess;
        }
    }
    if (count > 0)
        std::nth_element(targets.data(), targets.data() + count, targets.data() + targets.size(),
                         [axis](const Entry& a, const Entry& b) {
                             return a.bounds.center[axis] < b.bounds.center[axis];
                         });
}

} // namespace gestured::sweep
