#pragma once

#include "daemon/engine/evdev/evdev_node.hpp"

namespace gestured {

/// Notices, from the kernel's state, touches that give no frames: those that another program's
/// grab keeps from us, and those that were down before we looked.
///
/// Trying a grab of our own would tell sooner, but could take a touch from the desktop.
class UnheardInput {
public:
    /// After EvdevNode::current_state, with its result.
    void restart(const EvdevNode& node, std::span<const RawEvent> state);
    /// After each read.
    void heard(const EvdevNode& node, std::span<const RawEvent> events);

    /// Whether the panel was touched since its last event. Nothing may be waiting to be read.
    bool missed_a_touch(const EvdevNode& node);
    std::optional<Time> held_since() const { return held_since_; }

private:
    std::optional<EvdevNode::Snapshot> after_last_event_; ///< Taken at a lift, or when asked
    std::optional<Time> held_since_;
    std::vector<std::int32_t> held_ids_; ///< Empty for a panel without slots
};

} // namespace gestured
