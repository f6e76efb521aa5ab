#pragma once

#include "client/gesturectl/terminal/output.hpp"
#include "protocol/model/device.hpp"

#include <deque>
#include <optional>

namespace gestured::ctl {

class Canvas;
class TouchedArea;

/// What `view` shows of one panel: its fingers, their trails and the latest gestures. It is pure.
class Picture {
public:
    struct Layout {
        int columns = 80;
        int rows = 24;
        bool ascii = false;
        Paint paint;
        const TouchedArea* coverage = nullptr; ///< Shown in place of trails and gestures
    };

    /// How long a trail stays after its finger lifts.
    static constexpr Duration afterglow = std::chrono::seconds(2);

    void feed(const Event& event);
    bool is_blank() const { return trails_.empty(); }

    /// When the next trail is due to disappear.
    std::optional<Time> deadline() const;
    void advance(Time now);

    /// At most `layout.rows` lines. The panel keeps its shape; `title` is outside text.
    std::vector<std::string> draw(std::string_view title, Millimetres size,
                                  const Layout& layout) const;

private:
    struct Trail {
        std::uint64_t touch = 0;
        int number = 1; ///< The smallest that no other finger had when it landed
        std::deque<ScreenPoint> points;
        std::optional<Time> lifted;
    };

    void follow(const Event& touch);
    void draw_trails(Canvas& canvas, bool only_fingers) const;

    std::vector<Trail> trails_;
    std::deque<Event> gestures_; ///< Newest first, each by its latest event
};

} // namespace gestured::ctl
