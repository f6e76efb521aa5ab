#include "client/gesturectl/svg/drawing.hpp"

#include "client/gesturectl/panels/explanation.hpp"
#include "client/gesturectl/terminal/output.hpp"
#include "protocol/base/text.hpp"
#include "protocol/model/names.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gestured::ctl {
namespace {

constexpr std::size_t most_strokes = 500;
constexpr std::size_t most_listed_gestures = 200;
constexpr std::size_t most_points = 200'000;
/// Of the screen: about a pixel of the picture.
constexpr double least_step = 0.001;

using Pixels = Vector2<struct PageSpace>;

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

class Page {
public:
    explicit Page(Millimetres screen)
        : per_mm_(std::min((page_width - 2 * page_margin) / screen.x, tallest_screen / screen.y)),
          screen_{screen.x * per_mm_, screen.y * per_mm_},
          corner_{(page_width - screen_.x) / 2, screen_top} {}

    Pixels place(ScreenPoint point) const {
        return corner_ + Pixels{point.x * screen_.x, point.y * screen_.y};
    }

    template <typename... Args>
    void element(fmt::format_string<Args...> format, Args&&... args) {
        body_ += fmt::format(format, std::forward<Args>(args)...) + '\n';
    }

    void text(Pixels at, std::string_view style, std::string_view content) {
        element(R"(<text x="{:.1f}" y="{:.1f}" {}>{}</text>)", at.x, at.y, style,
                xml_text(content));
    }

    void screen() {
        const double pitch = 10 * per_mm_;
        element(R"(<pattern id="grid" x="{0:.1f}" y="{1:.1f}" width="{2:.3f}" height="{2:.3f}" )"
                R"(patternUnits="userSpaceOnUse"><path d="M{2:.3f} 0H0V{2:.3f}" fill="none" )"
                R"(stroke="#ddd"/></pattern>)",
                corner_.x, corner_.y, pitch);
        element(
            R"svg(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="url(#grid)" )svg"
            R"(stroke="#333"/>)",
            corner_.x, corner_.y, screen_.x, screen_.y);
    }

    void stroke(std::span<const ScreenPoint> path, std::string_view ink, bool dashed) {
        std::string points;
        for (const ScreenPoint point : path)
            points += fmt::format("{:.1f},{:.1f} ", place(point).x, place(point).y);
        element(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="2" )"
                R"(stroke-linejoin="round" opacity="0.85"{}/>)",
                points, ink, dashed ? R"( stroke-dasharray="5 4")" : "");
        const Pixels start = place(path.front());
        element(R"(<circle cx="{:.1f}" cy="{:.1f}" r="4.5" fill="white" stroke="{}" )"
                R"(stroke-width="2"/>)",
                start.x, start.y, ink);
        arrowhead(path, ink);
    }

    void badge(Pixels at, std::size_t number, std::string_view ink) {
        element(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}" fill="{}"/>)", at.x, at.y, badge_radius,
                ink);
        text(at + Pixels{0, 3.5}, R"(font-size="10" fill="white" text-anchor="middle")",
             std::to_string(number));
    }

    /// A badge tied to `point`, spiralling out until it covers no other.
    void label(ScreenPoint point, std::size_t number, std::string_view ink) {
        const Pixels from = place(point);
        Pixels at;
        const auto covered = [&](Pixels other) { return length(other - at) < 2 * badge_radius; };
        for (int turn = 0; turn == 0 || std::ranges::any_of(labels_, covered); ++turn) {
            at = from + Pixels{std::cos(turn - 0.8), std::sin(turn - 0.8)} * (20 + 1.5 * turn);
            at.x = std::clamp(at.x, badge_radius, page_width - badge_radius);
            at.y = std::max(at.y, screen_top - badge_radius);
        }
        labels_.push_back(at);
        element(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}" stroke-width="0.6"/>)",
                from.x, from.y, at.x, at.y, ink);
        badge(at, number, ink);
    }

    std::string finish(double height) const {
        return fmt::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1:.0f}" )"
            R"(viewBox="0 0 {0} {1:.0f}" font-family="sans-serif" font-size="13" )"
            "xml:space=\"preserve\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n"
            "{2}</svg>\n",
            page_width, height, body_);
    }

private:
    void arrowhead(std::span<const ScreenPoint> path, std::string_view ink) {
        constexpr double size = 10;
        const Pixels tip = place(path.back());
        const auto tail = std::find_if(path.rbegin(), path.rend(), [&](ScreenPoint point) {
            return length(place(point) - tip) > size;
        });
        if (tail == path.rend())
            return;
        const Pixels back = (place(*tail) - tip) / length(place(*tail) - tip) * size;
        const Pixels left = tip + back + Pixels{-back.y, back.x} / 2;
        const Pixels right = tip + back - Pixels{-back.y, back.x} / 2;
        element(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}L{:.1f} {:.1f}z" fill="{}"/>)", tip.x,
                tip.y, left.x, left.y, right.x, right.y, ink);
    }

    double per_mm_;
    Pixels screen_;
    Pixels corner_;
    std::string body_;
    std::vector<Pixels> labels_;
};

void draw_key(Page& page, Pixels at) {
    for (const Type type : {Type::tap, Type::hold, Type::swipe, Type::pinch, Type::touch}) {
        page.text(at, fmt::format(R"(font-weight="bold" fill="{}")", ink_of(type)),
                  type == Type::touch ? "no gesture" : name_of(type));
        at.x += 56;
    }
    page.text({page_width - page_margin, at.y}, R"(fill="#555" text-anchor="end")",
              "ring: landing    arrow: lift    dashed: cancelled    grid: 10 mm");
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
        if (strokes_.size() < most_strokes && gestures_.size() < most_listed_gestures &&
            points_ < most_points)
            strokes_[touch.id].path.push_back(touch.position);
        else
            ++touches_left_out_;
    } else if (const auto found = strokes_.find(touch.id); found != strokes_.end()) {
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
        const auto found = strokes_.find(id);
        if (found == strokes_.end())
            continue;
        is_drawn = true;
        if (FingerPath& stroke = found->second; !stroke.completed || gesture.phase == Phase::end) {
            stroke.type = gesture.type;
            stroke.completed = gesture.phase == Phase::end;
        }
    }
    if (is_drawn && gestures_.size() < most_listed_gestures)
        gestures_.push_back(gesture);
}

std::string Drawing::svg(std::string_view file_name) const {
    Page page(device_.size);
    page.text({page_margin, 32}, R"(font-size="17" font-weight="bold")", file_name);
    page.text({page_margin, 54}, R"(fill="#555")",
              fmt::format("{}, {}", quote(device_.name), describe_panel(device_)));
    page.screen();
    for (const auto& [id, stroke] : strokes_)
        page.stroke(stroke.path, ink_of(stroke.type), stroke.type && !stroke.completed);

    Pixels row{page_margin, page.place({0, 1}).y + 2 * row_height};
    draw_key(page, row);
    row.y += row_height / 2;
    for (std::size_t i = 0; i < gestures_.size(); ++i) {
        const Event& gesture = gestures_[i];
        const std::string_view ink = ink_of(gesture.type);
        page.label(gesture.points[0], i + 1, ink);
        row.y += row_height;
        page.badge(row + Pixels{badge_radius, -4.5}, i + 1, ink);
        const std::chrono::duration<double> when = gesture.time - *origin_;
        page.text(row + Pixels{90, 0}, R"(fill="#555" text-anchor="end")",
                  fmt::format("{:.3f} s", when.count()));
        page.text(row + Pixels{104, 0}, fmt::format(R"(font-weight="bold" fill="{}")", ink),
                  name_of(gesture.type));
        page.text(row + Pixels{160, 0}, "",
                  describe(gesture) + (gesture.phase == Phase::cancel ? "  (cancelled)" : ""));
    }
    if (touches_left_out_ > 0) {
        row.y += row_height;
        page.text(row, "", fmt::format("{} later touches are not drawn.", touches_left_out_));
    }
    return page.finish(row.y + page_margin);
}

} // namespace gestured::ctl
