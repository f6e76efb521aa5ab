#pragma once

#include "protocol/model/notice.hpp"

#include <gestured/event.hpp>

#include <functional>
#include <span>

namespace gestured {

/// A way to one subscriber. It never blocks: it refuses what the subscriber has no room for.
class Channel {
public:
    virtual ~Channel() = default;

    /// Returns how many it took.
    virtual std::size_t send(std::span<const Event> events) = 0;
    virtual bool send(Notice notice) = 0;

    /// Called from the event loop when there is room again after a refusal.
    std::function<void()> on_room;
};

} // namespace gestured
