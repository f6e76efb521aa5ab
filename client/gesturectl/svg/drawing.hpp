#pragma once

#include "protocol/model/device.hpp"

#include <gestured/event.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gestured::ctl {

/// A picture of the fingers' paths, coloured and numbered by the gestures that they made. Only the
/// start of a long recording is drawn: more could not be read.
class Drawing {
public:
    explicit Drawing(Device device) : device_(std::move(device)) {}

    /// Takes every event, touches included.
    void add(const Event& event);

    std::string svg(std::string_view file_name) const;

private:
    struct FingerPath {
        std::vector<ScreenPoint> path;
        std::optional<Type> type; ///< Of the last gesture that it was part of
        bool completed = false;   ///< That gesture reached its end
    };

    void add_touch(const Event& touch);
    void add_gesture(const Event& gesture);

    Device device_;
    std::optional<Time> origin_;
    std::map<std::uint64_t, FingerPath> fingers_;
    std::vector<Event> gestures_; ///< The last event of each
    std::size_t points_ = 0;
    std::size_t touches_left_out_ = 0;
};

} // namespace gestured::ctl
