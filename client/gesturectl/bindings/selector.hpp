#pragma once

#include "client/gesturectl/bindings/binding.hpp"
#include "protocol/model/device.hpp"

namespace gestured::ctl {

/// Some of a Selector's bindings, in the file's order, which is also that of their addresses.
using Selection = std::vector<const Binding*>;

/// Finds the bindings that an event meets. When they fire is the Matcher's business.
class Selector {
public:
    explicit Selector(Bindings bindings);
    Selector(const Selector&) = delete;
    Selector& operator=(const Selector&) = delete;

    const Bindings& bindings() const { return bindings_; }
    std::size_t place_of(const Binding& binding) const { return &binding - bindings_.list.data(); }
    bool has(Type type) const { return !once_[index_of(type)].empty(); }

    /// Those without `repeat_mm` that the event meets, and that do not give way.
    Selection select(const Event& event, const Device& device) const;
    /// Those with `repeat_mm` that some stretch of this swipe or pinch may meet.
    Selection repeating(const Event& event, const Device& device) const;
    bool has_higher_count(Event tap, const Device& device) const;
    /// The most that any swipe or pinch asks for.
    unsigned most_moving_fingers() const { return most_moving_fingers_; }

private:
    using ByType = std::array<Selection, names<Type>.size()>;
    static std::size_t index_of(Type type) { return static_cast<std::size_t>(type); }

    Bindings bindings_;
    ByType once_;
    ByType repeating_;
    Selection multi_taps_;
    unsigned most_moving_fingers_ = 0;
};

/// An offset on the screen in millimetres.
inline Millimetres on_glass(ScreenPoint offset, const Device& device) {
    return {offset.x * device.size.x, offset.y * device.size.y};
}

/// Removes straight directions beside a diagonal, and taps of any count beside a multiple one.
void give_way(Selection& selection);
/// Removes what follows the first final binding.
void stop_at_final(Selection& selection);

} // namespace gestured::ctl
