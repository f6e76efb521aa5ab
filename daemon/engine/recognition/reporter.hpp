#pragma once

#include "daemon/engine/recognition/finger.hpp"
#include "daemon/engine/recognition/output.hpp"
#include "daemon/engine/recognition/viewpoint.hpp"

namespace gestured {

/// What a subscriber wants to hear of one zone of one device.
struct Audience {
    std::uint32_t device = 0;
    ZoneName zone;
    TypeSet types;
    Viewpoint viewpoint;
    bool shortcuts_only = false;
    Settings settings;

    friend bool operator==(const Audience&, const Audience&) = default;
};

/// A gesture as it was recognised, before it is put in a subscriber's terms.
struct Gesture {
    Type type = Type::tap;
    std::uint64_t id = 0; ///< Given when it is first heard
    Time began{};
    std::uint32_t fingers = 0;
    std::uint32_t count = 0;
    Millimetres inward; ///< The unit vector from the edge that it came in by, or zero
    bool after_hold = false;
    double scale = 1;
    double angle_deg = 0;
    MillimetresPerSecond velocity;
    Millimetres travel;
    double farthest_mm = 0;

    void travel_to(Millimetres to) {
        travel = to;
        farthest_mm = std::max(farthest_mm, length(to));
    }
};

/// The last stage for touchscreens and touchpads alike. It adds ids and direction, turns everything
/// to face the viewer, and holds back what the subscriber may not or would not hear.
class Reporter {
public:
    explicit Reporter(Output& output) : output_(&output) {}

    void address(const Audience& audience) { audience_ = audience; }
    const Audience& audience() const { return audience_; }

    /// `fingers` is empty for a touchpad.
    void gesture(Time now, Phase phase, Gesture& gesture, Fingers fingers);

    bool has_ended_shortcut_since(Time time) const { return shortcut_ended_ >= time; }

    bool wants_touches() const {
        return audience_.types.contains(Type::touch) && !audience_.shortcuts_only;
    }
    void touch(Time now, Phase phase, const Finger& finger);

    /// Records a decision, if a trace was asked for.
    void explain(Time now, Verdict verdict, Fingers fingers,
                 std::initializer_list<Measurement> measurements = {});

private:
    bool may_hear_as_shortcut(Time now, Phase phase, const Gesture& gesture, Fingers fingers);
    Event& add_event(Time now, Type type, Phase phase, Time began);
    void add_positions(Event& event, Fingers fingers) const;
    void add_motion(Event& event, Millimetres travel, MillimetresPerSecond velocity) const;
    Edge edge_of(const Gesture& gesture) const;
    Direction direction_of(const Gesture& gesture) const;

    Output* output_;
    Audience audience_;
    Time shortcut_ended_ = Time::min();
};

} // namespace gestured
