#pragma once

#include "daemon/engine/recognition/finger.hpp"
#include "daemon/engine/recognition/output.hpp"
#include "daemon/engine/recognition/velocity.hpp"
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
    Time began{};
    std::uint32_t fingers = 0;
    std::uint32_t count = 0;
    Millimetres start;  ///< The centre of the fingers
    Millimetres inward; ///< The unit vector from the edge that it came in by, or zero
    bool after_hold = false;
    double scale = 1;
    double angle_deg = 0;
};

/// The last stage for touchscreens and touchpads alike. It adds ids, direction and velocity, turns
/// everything to face the viewer, and holds back what the subscriber may not or would not hear.
class Reporter {
public:
    explicit Reporter(Output& output) : output_(&output) {}

    void address(const Audience& audience) { audience_ = audience; }
    const Audience& audience() const { return audience_; }

    /// Follows the fingers' travel, from before there is a gesture: a flick is over in three
    /// frames.
    void follow_from(Time now, Millimetres travel);
    void follow(Time now, Millimetres travel);
    /// Takes a travel that says nothing about the velocity.
    void correct(Millimetres travel);
    bool is_moving(Time now) const { return length(velocity_.at(now, audience_.settings)) > 0; }

    /// `fingers` is empty for a touchpad.
    void gesture(Time now, Phase phase, const Gesture& gesture, Fingers fingers);
    void touch(Time now, Phase phase, const Finger& finger) {
        if (audience_.types.contains(Type::touch) && !audience_.shortcuts_only)
            add_touch(now, phase, finger);
    }

    /// Records a decision, if a trace was asked for.
    void explain(Time now, std::string_view verdict, Fingers fingers,
                 std::span<const Evidence> evidence);

private:
    void add_touch(Time now, Phase phase, const Finger& finger);
    Event& add_event(Time now, Type type, Phase phase, Time began);
    void add_positions(Event& event, Fingers fingers, Millimetres start) const;
    Direction direction() const;

    Output* output_;
    Audience audience_;
    std::uint64_t gesture_id_ = 0;
    Millimetres travel_;
    double distance_mm_ = 0;
    double farthest_mm_ = 0;
    VelocityFit velocity_;
};

} // namespace gestured
