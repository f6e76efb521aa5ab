#include "client/controls/checks.hpp"
#include "protocol/base/clock.hpp"

#include <gestured/controls.hpp>

#include <algorithm>
#include <limits>
#include <numeric>

namespace gestured::controls {
namespace {

/// After this many times its inertia, a glide has a thousandth of its way left, and stops.
constexpr double glide_length = 7;

Rect whole_picture(const Viewport& viewport) {
    const Pixels pixels = viewport.picture().size;
    return {{}, viewport.size != Point{} ? viewport.size : Point{pixels.x, pixels.y}};
}

CameraOptions completed(CameraOptions options, const Rect& default_view) {
    if (options.view == Rect{})
        options.view = default_view;
    require_area(options.view, "the camera's view");
    if (options.bounds)
        require_area(*options.bounds, "bounds");
    if (const bool ordered = options.min_zoom > 0 && options.min_zoom <= options.max_zoom;
        !ordered || !std::isfinite(options.max_zoom))
        throw InvalidInput("min_zoom is {} and max_zoom {}, but they must be above 0 and in order",
                           options.min_zoom, options.max_zoom);
    require_not_negative(in_seconds(options.inertia), "inertia");
    require_not_negative(options.edge_margin, "edge_margin");
    require_not_negative(options.edge_speed, "edge_speed");
    if (options.edge_speed == 0)
        options.edge_speed = options.view.size.x;
    return options;
}

std::pair<Point, double> centre_and_spread(std::span<const Point> points) {
    const Point centre =
        std::accumulate(points.begin(), points.end(), Point{}) / static_cast<double>(points.size());
    double spread = 0;
    for (const Point point : points)
        spread += length(point - centre);
    return {centre, spread};
}

/// Goes by the fingers that the two events share. A gesture that takes over another's fingers
/// begins with movement that was followed already, and fingers that spread during a swipe are a
/// pinch only later.
InputEvent::Change change_since(const InputEvent& last, const InputEvent& gesture) {
    std::array<Point, max_fingers> before;
    std::array<Point, max_fingers> after;
    std::size_t shared = 0;
    for (std::size_t now = 0; now < gesture.fingers; ++now)
        for (std::size_t then = 0; then < last.fingers; ++then)
            if (gesture.touches[now] == last.touches[then]) {
                before[shared] = last.points[then];
                after[shared++] = gesture.points[now];
            }
    InputEvent::Change change = gesture.change;
    if (shared == 0 || (gesture.type == Type::pinch && gesture.phase != Phase::begin))
        return change;
    const auto [from, first_spread] = centre_and_spread(std::span(before).first(shared));
    const auto [to, spread] = centre_and_spread(std::span(after).first(shared));
    change.zoom = first_spread > 0 && spread > 0 ? spread / first_spread : 1;
    if (gesture.phase == Phase::begin)
        change.travel = to - from;
    return change;
}

} // namespace

/// Between events its place is a formula of the time, which no frame alters. So the frames may
/// fall anywhere, and a touch that is heard late still stops it where it was then.
class [[gnu::visibility("hidden")]] Camera2D::Impl {
public:
    Impl(Input& input, CameraOptions options)
        : default_view_(whole_picture(input.viewport())), since_(input.now()), shown_at_(since_) {
        set_options(std::move(options));
        const auto drag = [this](const InputEvent& gesture) { on_drag(gesture); };
        registrations_ = {
            input.bind(Type::swipe, any_fingers, On::any, drag),
            input.bind(Type::pinch, any_fingers, On::any, drag),
            input.bind(Type::hold, 1, On::any, [this](const InputEvent& hold) { on_hold(hold); }),
            // Last of all, so that a finger on a button does not stop it.
            input.on_touch(On::down, [this](const InputEvent& touch) { on_landing(touch); },
                           {.priority = std::numeric_limits<int>::min()})};
    }

    void update(Time now) {
        if (now < shown_at_) { // The game's clock has gone back.
            start_from(shown_at_);
            since_ = now;
        }
        shown_at_ = now;
        offset = offset_at(now);
    }

    bool moving() const { return offset_at(shown_at_ + std::chrono::seconds(1)) != offset; }

    void look_at(Point world, double new_zoom) {
        require_finite(world, "the point to look at");
        require_not_negative(new_zoom, "zoom");
        start_from(shown_at_);
        fling_ = {};
        place(world, options_.view.origin + options_.view.size / 2, new_zoom);
    }

    void set_pointer(std::optional<Point> pointer) {
        require_finite(pointer.value_or(Point{}), "the pointer");
        pointer_ = pointer;
        steer(shown_at_);
    }

    void set_options(CameraOptions options) {
        const bool fills_picture = options.view == Rect{};
        options = completed(std::move(options), default_view_);
        fills_picture_ = fills_picture;
        start_from(shown_at_);
        options_ = std::move(options);
        const Point middle = options_.view.origin + options_.view.size / 2;
        place((middle - offset) / zoom, middle, zoom);
        steer(shown_at_);
    }

    Point offset;
    double zoom = 1;

private:
    void on_landing(const InputEvent& touch) {
        if (touch.id <= last_drag_.id) // Another source has started its ids again.
            last_drag_ = {};
        if (!is_in_view(touch.position))
            return;
        start_from(touch.time);
        fling_ = {};
    }

    void on_drag(const InputEvent& gesture) {
        if (gesture.phase == Phase::begin && takes(gesture))
            drags_.push_back(gesture.id);
        const bool leads = !drags_.empty() && drags_.front() == gesture.id;
        if (gesture.phase == Phase::end || gesture.cancelled())
            std::erase(drags_, gesture.id);
        if (!leads)
            return;
        start_from(gesture.time);
        // The part of the world that is under the fingers stays under them.
        const InputEvent::Change change = change_since(last_drag_, gesture);
        place((gesture.position - change.travel - offset) / zoom, gesture.position,
              zoom * change.zoom);
        last_drag_ = gesture;
        fling_ = gesture.phase == Phase::end && drags_.empty() ? gesture.velocity : Point{};
        steer(gesture.time);
    }

    void on_hold(const InputEvent& hold) {
        if (hold.phase == Phase::begin && !hold_ && edge_velocity(hold.position) != Point{} &&
            takes(hold))
            hold_ = {hold.id, hold.position};
        if (!hold_ || hold_->id != hold.id)
            return;
        hold_->position = hold.position;
        if (hold.phase == Phase::end || hold.cancelled())
            hold_.reset();
        steer(hold.time);
    }

    bool takes(const InputEvent& first) const {
        return first.has_position && is_in_view(first.start) &&
               (!options_.accepts || options_.accepts(first));
    }

    bool is_in_view(Point point) const {
        return (fills_picture_ || options_.view.contains(point)) && !is_fixed(point);
    }

    bool is_fixed(Point point) const {
        return std::ranges::any_of(options_.no_scroll,
                                   [&](const Rect& area) { return area.contains(point); });
    }

    /// Scrolls at the edge from `now` on, or stops doing so.
    void steer(Time now) {
        const auto pointer = hold_ ? hold_->position : pointer_;
        const Point scroll = pointer && drags_.empty() ? edge_velocity(*pointer) : Point{};
        if (scroll == scroll_)
            return;
        start_from(now);
        scroll_ = scroll;
        if (scroll != Point{})
            fling_ = {};
    }

    Point edge_velocity(Point pointer) const {
        if (options_.edge_margin == 0 || is_fixed(pointer))
            return {};
        const auto depth = [&](double gap) {
            return std::clamp(1 - gap / options_.edge_margin, 0.0, 1.0);
        };
        const Point before = pointer - options_.view.origin;
        const Point after = options_.view.size - before;
        return Point{depth(before.x) - depth(after.x), depth(before.y) - depth(after.y)} *
               options_.edge_speed;
    }

    /// The share of a fling's speed that is left after so many seconds.
    double decay(double seconds) const {
        const double inertia = in_seconds(options_.inertia);
        return inertia > 0 ? std::exp(-std::min(seconds / inertia, glide_length)) : 1;
    }

    Point offset_at(Time time) const {
        if (fling_ == Point{} && scroll_ == Point{})
            return start_offset_;
        const double seconds = in_seconds(std::max(time - since_, Duration::zero()));
        return bounded(start_offset_ + scroll_ * seconds +
                       fling_ * (in_seconds(options_.inertia) * (1 - decay(seconds))));
    }

    /// Takes the motion up to `time` into the formula's start.
    void start_from(Time time) {
        if (time < since_) { // The game's clock has gone back.
            start_from(shown_at_);
            since_ = time;
        }
        offset = start_offset_ = offset_at(time);
        if (fling_ != Point{}) {
            const double seconds = in_seconds(std::max(time - since_, Duration::zero()));
            const bool over = seconds >= glide_length * in_seconds(options_.inertia);
            fling_ = over ? Point{} : fling_ * decay(seconds);
        }
        since_ = shown_at_ = time;
    }

    void place(Point world, Point in_view, double new_zoom) {
        zoom = std::clamp(new_zoom, options_.min_zoom, options_.max_zoom);
        offset = start_offset_ = bounded(in_view - world * zoom);
    }

    /// Where the bounds are smaller than the view, they are in its middle.
    Point bounded(Point wanted) const {
        if (!options_.bounds)
            return wanted;
        const Point most = options_.view.origin - options_.bounds->origin * zoom;
        const Point least = most + options_.view.size - options_.bounds->size * zoom;
        const auto within = [](double value, double low, double high) {
            return low <= high ? std::clamp(value, low, high) : (low + high) / 2;
        };
        return {within(wanted.x, least.x, most.x), within(wanted.y, least.y, most.y)};
    }

    struct Hold {
        std::uint64_t id;
        Point position;
    };

    Rect default_view_;
    bool fills_picture_ = false; ///< Then every touch is in view, even if the picture has grown
    CameraOptions options_;
    Point start_offset_; ///< At `since_`, as `fling_` is
    Point fling_;        ///< Per second, as `scroll_` is
    Point scroll_;
    Time since_;
    Time shown_at_; ///< The time of `offset`
    std::vector<std::uint64_t> drags_;
    InputEvent last_drag_; ///< The latest event that was followed
    std::optional<Hold> hold_;
    std::optional<Point> pointer_;
    std::array<Registration, 4> registrations_;
};

Camera2D::Camera2D(Input& input, CameraOptions options)
    : impl_(std::make_unique<Impl>(input, std::move(options))) {}
Camera2D::Camera2D(Camera2D&&) noexcept = default;
Camera2D& Camera2D::operator=(Camera2D&&) noexcept = default;
Camera2D::~Camera2D() = default;

void Camera2D::update(Time now) {
    impl_->update(now);
}

double Camera2D::zoom() const {
    return impl_->zoom;
}

Point Camera2D::offset() const {
    return impl_->offset;
}

bool Camera2D::moving() const {
    return impl_->moving();
}

void Camera2D::look_at(Point world, std::optional<double> zoom) {
    impl_->look_at(world, zoom.value_or(impl_->zoom));
}

void Camera2D::set_pointer(std::optional<Point> pointer) {
    impl_->set_pointer(pointer);
}

void Camera2D::set_options(CameraOptions options) {
    impl_->set_options(std::move(options));
}

} // namespace gestured::controls
