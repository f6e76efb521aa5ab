#pragma once

#include "apples.hpp"

#include <gestured/controls.hpp>
#include <gestured/gestured.hpp>

#include <ostream>

using gestured::controls::Camera2D;

/// Where the sword was at some time.
struct Stroke {
    gestured::Time time;
    Blade blade;
};

/// Where a wall stopped the sword.
struct Clash {
    gestured::Time time;
    Point point;
};

/// The rules. They run on the events' own times and never on frames, so the frame rate changes
/// nothing.
class Game {
public:
    static constexpr Point view_size{960, 540};
    static constexpr Rect minimap{{784, 16}, Field::size / 10};
    static constexpr Rect debug_button{{16, 492}, {84, 32}};
    static constexpr double reach = 150;
    static constexpr double full_charge_s = 1.5;

    /// What happens is also told to `log`, if there is one.
    Game(gestured::Input& input, std::ostream* log);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    /// Once a frame, after its events.
    void update(gestured::Time now);

    /// From 0 to 1.
    double charge(gestured::Time now) const;

    Field field;
    Apples apples;
    Camera2D camera;
    Point hero = Field::size / 2;
    std::optional<std::size_t> picked;
    std::vector<Stroke> trail; ///< The latest swing
    std::optional<Clash> clash;
    int score = 0;
    bool debug = false;

private:
    bool take_sword(const gestured::InputEvent& first);
    void on_swipe(const gestured::InputEvent& swipe);
    void on_hold(const gestured::InputEvent& hold);
    void on_tap(const gestured::InputEvent& tap);
    void spin(double blade_length, gestured::Time time);
    void swing_to(Point direction, double blade_length, gestured::Time time);
    void tell(std::string_view what, std::size_t number) const;

    std::ostream* log_;
    std::optional<gestured::Time> charging_since_;
    std::optional<std::uint64_t> swinging_; ///< The swipe that holds the sword
    gestured::controls::Button debug_button_;
    std::vector<gestured::Registration> registrations_;
};
