#pragma once

#include "field.hpp"

#include <gestured/input_event.hpp>

/// Apples that are tossed across the view every few seconds, for any swipe to slice in flight.
class Apples {
public:
    static constexpr std::size_t count = 5;
    static constexpr double radius = 20;

    struct Cut {
        gestured::Time time;
        Point across; ///< The way that its halves part
    };

    Apples();

    /// Starts a volley at once.
    void toss(gestured::Time time);
    void follow(const gestured::InputEvent& swipe) { slicer_.add(swipe); }
    /// Once a frame. The hits are the same at any frame rate.
    std::span<const gestured::sweep::Hit> fly_until(gestured::Time now);

    Point centre(std::size_t apple, gestured::Time time) const;
    const std::optional<Cut>& cut(std::size_t apple) const { return cuts_[apple]; }
    void draw_hit_test(const gestured::sweep::DrawLine& draw_line) const;

private:
    gestured::sweep::Sphere sphere(std::size_t apple, gestured::Time time) const;

    gestured::Time tossed_{}, last_frame_{};
    std::array<std::optional<Cut>, count> cuts_;
    gestured::sweep::World world_;
    gestured::sweep::Slicer slicer_{{.radius = 2}};
};
