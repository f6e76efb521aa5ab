#pragma once

// What most touch games need, built on Input. Each control listens for as long as it lives, may
// outlive its Input, and runs on the events' own times, so the frame rate changes nothing. Points
// are in the game's coordinates. Bad options throw std::invalid_argument.

#include <gestured/input.hpp>

namespace gestured::controls {

struct ButtonOptions {
    Rect area{};
    /// For each finger that lands on it.
    Callback on_press{};
    /// When its last finger lifts, unless that has slid off or was cancelled.
    Callback on_click{};
    int priority = 0; ///< Among the touch recipients
    bool when_paused = false;
};

/// Claims the fingers that land on it, so they are no part of any gesture.
class GESTURED_EXPORT Button {
public:
    Button(Input& input, ButtonOptions options);

    /// Whether a finger that landed on it is still down.
    bool down() const { return *fingers_ > 0; }

private:
    std::unique_ptr<int> fingers_;
    Registration touches_;
};

struct JoystickOptions {
    Rect area{};       ///< Where the thumb may land
    double radius = 0; ///< The travel for a full tilt; by default half the area's shorter side
    double dead_zone = 0.15; ///< The share of the radius that is no tilt
    bool floating = false;   ///< Its centre is where the thumb lands, and not the area's
    int priority = 0;        ///< Among the touch recipients
    bool when_paused = false;
};

/// Follows the first finger that lands in its area, wherever that then goes. It claims the others
/// too, and ignores them.
class GESTURED_EXPORT Joystick {
public:
    struct State {
        bool held = false;
        /// Along the game's axes. Its length grows from 0 at the dead zone to 1 at the radius.
        Point tilt;
        Point centre; ///< Where to draw the base
        Point knob;   ///< Under the thumb, but within the radius
    };

    Joystick(Input& input, const JoystickOptions& options);

    const State& state() const { return *state_; }
    Point tilt() const { return state_->tilt; }

private:
    std::unique_ptr<State> state_;
    Registration touches_;
};

struct CameraOptions {
    /// The part of the picture that it fills. By default all, at the size that it had when the
    /// camera was made.
    Rect view{};
    std::optional<Rect> bounds{}; ///< The view stays within this part of the world
    double min_zoom = 0.25;
    double max_zoom = 4;
    /// A fling glides as far as it would go in this time at its first speed. Zero is no gliding.
    Duration inertia = std::chrono::milliseconds(325);
    /// A hold, or the pointer, this near the view's edge scrolls towards it. Zero is never.
    double edge_margin = 0;
    double edge_speed = 0; ///< Per second, at the very edge; by default the view's width
    /// What starts in one of these, such as a minimap, neither moves nor stops it.
    std::vector<Rect> no_scroll{};
    /// Asked as a swipe, pinch or hold begins: false leaves that gesture to the game.
    std::function<bool(const InputEvent&)> accepts{};
};

/// A view of a flat world: dragged, pinched about the fingers, and flung until a touch stops it.
/// Of several gestures at once it follows the earliest. It starts with world and view the same.
class GESTURED_EXPORT Camera2D {
public:
    explicit Camera2D(Input& input, CameraOptions options = {});
    Camera2D(Camera2D&&) noexcept;
    Camera2D& operator=(Camera2D&&) noexcept;
    ~Camera2D();

    /// Glides and scrolls up to `now`. Call it once a frame, after dispatching, with Input::now.
    void update(Time now);

    /// A point of the world is at `world * zoom() + offset()` in the picture.
    double zoom() const;
    Point offset() const;
    Point to_view(Point world) const { return world * zoom() + offset(); }
    Point to_world(Point view) const { return (view - offset()) / zoom(); }
    /// Whether `update` has still to move it.
    bool moving() const;

    /// Puts a point of the world in the middle, as far as the limits allow, and stops gliding.
    void look_at(Point world, std::optional<double> zoom = {});
    /// Scrolls at the edge for a point of the game's choosing, such as a hovering mouse or a
    /// claimed finger that carries something. It counts from the latest update or event.
    void set_pointer(std::optional<Point> pointer);
    void set_options(CameraOptions options);

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

/// Says where each finger, claimed or not, is about to be. Drawing there hides the display's lag.
class GESTURED_EXPORT Predictor {
public:
    /// No guess is made further ahead than this.
    static constexpr Duration max_ahead = std::chrono::milliseconds(50);

    explicit Predictor(Input& input);
    Predictor(Predictor&&) noexcept;
    Predictor& operator=(Predictor&&) noexcept;
    ~Predictor();

    /// Where the finger with this id will be `ahead` after `now`, which is Input::now. A finger
    /// that has stopped stays where it is. None if it is not down, or landed before this was made.
    std::optional<Point> position(std::uint64_t touch, Time now, Duration ahead) const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace gestured::controls
