#include "client/gesturectl/svg/drawing.hpp"

#include "client/gesturectl/panels/explanation.hpp"
#include "client/gesturectl/svg/svg.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "protocol/model/names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gestured::ctl {
namespace {

constexpr std::size_t most_touches = 500;
constexpr std::size_t most_listed_gestures = 200;
constexpr std::size_t most_points = 200'000;
/// Of the screen: about a pixel of the picture.
constexpr double least_step = 0.001;

constexpr double page_width = 960;
constexpr double page_margin = 30;
constexpr double screen_top = 84;
constexpr double tallest_screen = 700;
constexpr double row_height = 22;
constexpr double badge_radius = 9;

/// By type, then for a touch that made no gesture. They differ to the colour-blind too.
constexpr auto inks = words("#009e73", "#e69f00", "#0072b2", "#cc3d8e", "#888888");

std::string_view ink_of(std::optional<Type> type) {
    return inks[static_cast<std::size_t>(type.value_or(Type::touch))];
}

/// The screen on a page, and the marks that are made on it.
class Page : public Svg {
public:
    explicit Page(Millimetres screen)
        : per_mm_(std::min((page_width - 2 * page_margin) / screen.x, tallest_screen / screen.y)),
          screen_{screen.x * per_mm_, screen.y * per_mm_},
          corner_{(page_width - screen_.x) / 2, screen_top} {}

    PagePoint place(ScreenPoint point) const {
        return corner_ + PagePoint{point.x * screen_.x, point.y * screen_.y};
    }

    void screen() { grid(corner_, screen_, 10 * per_mm_); }

    void finger(std::span<const ScreenPoint> path, std::string_view ink, bool dashed) {
        std::vector<PagePoint> points;
        for (const ScreenPoint point : path)
            points.push_back(place(point));
        polyline(points,
                 pen(ink, 2) + " opacity='0.85'" + (dashed ? " stroke-dasharray='4 5'" : ""));
        circle(points.front(), 4.5, fmt::format("fill='white' stroke='{}' stroke-width='2'", ink));
        arrowhead(points, ink);
    }

    void badge(PagePoint at, std::size_t number, std::string_view ink) {
        circle(at, badge_radius, fmt::format("fill='{}'", ink));
        text(at + PagePoint{0, 3.5}, std::to_string(number),
             "font-size='10' fill='white' text-anchor='middle'");
    }

    /// A badge tied to `point`, spiralling out until it covers no other.
    void label(ScreenPoint point, std::size_t number, std::string_view ink) {
        const PagePoint from = place(point);
        PagePoint at;
        const auto covered = [&](PagePoint other) { return length(other - at) < 2 * badge_radius; };
        for (int turn = 0; turn == 0 || std::ranges::any_of(labels_, covered); ++turn) {
            at = from + PagePoint{std::cos(turn - 0.8), std::sin(turn - 0.8)} * (20 + 1.5 * turn);
            at.x = std::clamp(at.x, badge_radius, page_width - badge_radius);
            at.y = std::max(at.y, screen_top - badge_radius);
        }
        labels_.push_back(at);
        lines({{from, at}}, pen(ink, 0.6));
        badge(at, number, ink);
    }

private:
    double per_mm_;
    PagePoint screen_;
    PagePoint corner_;
    std::vector<PagePoint> labels_;
};

constexpr std::string_view grey_to_the_left = "fill='#555' text-anchor='end'";

std::string bold_in(std::string_view ink) {
    return fmt::format("font-weight='bold' fill='{}'", ink);
}

void draw_key(Page& page, PagePoint at) {
    for (const Type type : {Type::tap, Type::hold, Type::swipe, Type::pinch, Type::touch}) {
        page.text(at, type == Type::touch ? "no gesture" : name_of(type), bold_in(ink_of(type)));
        at.x += 56;
    }
    page.text({page_width - page_margin, at.y},
              "ring: landing    arrow: lift    dashed: cancelled    grid: 10 mm", grey_to_the_left);
}

} // namespace

void Drawing::add(const Event& event) {
    origin_ = origin_.value_or(event.time);
    if (event.type == Type::touch)
        add_touch(event);
    else if (event.phase == Phase::end || event.phase == Phase::cancel)
        add_gesture(event);
}

void Drawing::add_touch(const Event& touch) {
    if (touch.phase == Phase::begin) {
        if (fingers_.size() < most_touches && gestures_.size() < most_listed_gestures &&
            points_ < most_points)
            fingers_[touch.id].path.push_back(touch.position);
        else
            ++touches_left_out_;
    } else if (const auto found = fingers_.find(touch.id); found != fingers_.end()) {
        std::vector<ScreenPoint>& path = found->second.path;
        // Where it landed may have been a guess, which has since been put right.
        if (const ScreenPoint correction = touch.start - path.front(); length(correction) > 1e-9)
            for (ScreenPoint& point : path)
                point += correction;
        if (length(touch.position - path.back()) >= least_step && points_++ < most_points)
            path.push_back(touch.position);
    }
}

void Drawing::add_gesture(const Event& gesture) {
    bool is_drawn = false;
    for (const std::uint64_t id : std::span(gesture.touches.data(), gesture.fingers)) {
        const auto found = fingers_.find(id);
        if (found == fingers_.end())
            continue;
        is_drawn = true;
        if (FingerPath& finger = found->second; !finger.completed || gesture.phase == Phase::end) {
            finger.type = gesture.type;
            finger.completed = gesture.phase == Phase::end;
        }
    }
    if (is_drawn && gestures_.size() < most_listed_gestures)
        gestures_.push_back(gesture);
}

std::string Drawing::svg(std::string_view file_name) const {
    Page page(device_.size);
    page.text({page_margin, 32}, file_name, "font-size='17' font-weight='bold'");
    page.text({page_margin, 54}, describe_panel(device_), "fill='#555'");
    page.screen();
    for (const auto& [id, finger] : fingers_)
        page.finger(finger.path, ink_of(finger.type), finger.type && !finger.completed);

    PagePoint row{page_margin, page.place({0, 1}).y + 2 * row_height};
    draw_key(page, row);
    row.y += row_height / 2;
    for (std::size_t i = 0; i < gestures_.size(); ++i) {
        const Event& gesture = gestures_[i];
        const std::string_view ink = ink_of(gesture.type);
        page.label(gesture.points[0], i + 1, ink);
        row.y += row_height;
        page.badge(row + PagePoint{badge_radius, -4.5}, i + 1, ink);
        page.text(row + PagePoint{90, 0},
                  fmt::format("{:.3f} s", in_seconds(gesture.time - *origin_)), grey_to_the_left);
        page.text(row + PagePoint{104, 0}, name_of(gesture.type), bold_in(ink));
        page.text(row + PagePoint{160, 0},
                  describe(gesture) + (gesture.phase == Phase::cancel ? "  (cancelled)" : ""));
    }
    if (touches_left_out_ > 0) {
        row.y += row_height;
        page.text(row, fmt::format("{} later touches are not drawn.", touches_left_out_));
    }
    return page.finish({page_width, row.y + page_margin});
}

} // namespace gestured::ctl
