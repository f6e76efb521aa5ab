#pragma once

#include "client/gesturectl/bindings/selector.hpp"

#include <functional>

namespace gestured::ctl {

/// Cuts one open swipe or pinch into stretches for the bindings with `repeat_mm`. Each stretch is
/// matched as a gesture of its own, so that turning back fires the opposite binding.
class Repeater {
public:
    using Fire = std::function<void(const Binding&, const Event&)>;

    Repeater(const Event& begin, Device device, const Selector& selector);

    std::uint64_t id() const { return latest_.id; }
    /// A stretch under way goes on if its length is still bound. Others start from here.
    void rebind(const Selector& selector);
    void follow(const Event& event, const Selector& selector, const Fire& fire);

    /// The place in the file of the first final binding that has fired, or else SIZE_MAX.
    std::size_t first_final() const { return first_final_; }

private:
    /// Bindings with one `repeat_mm` share their stretches.
    struct Group {
        double repeat_mm;
        Millimetres reached; ///< Where on the path the last stretch ended
        Selection bindings;
    };

    void extend_path(const Event& event);
    bool may_yet_be_a_tap() const;
    bool may_yet_gain_fingers(const Selector& selector) const;
    void fire_stretch(Group& group, const Selector& selector, const Fire& fire);

    Event latest_;
    Device device_;
    double first_span_mm_;
    /// A swipe's travel. For a pinch, how much its span has grown, and the arc that it has turned.
    Millimetres path_;
    bool is_committed_ = false;
    Selection candidates_;
    std::vector<Group> groups_;
    std::size_t first_final_ = SIZE_MAX;
};

} // namespace gestured::ctl
