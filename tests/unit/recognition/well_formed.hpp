#pragma once

#include "protocol/model/fields.hpp"
#include "protocol/wire/json.hpp"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace gestured::test {

inline bool has_sound_numbers(const Event& event) {
    const auto on_screen = [](ScreenPoint p) {
        return p.x >= 0 && p.x <= 1 && p.y >= 0 && p.y <= 1;
    };
    bool finite = true;
    for_each_field(event, [&]<typename T>(const char*, const T& value) {
        if constexpr (std::is_same_v<T, double>)
            finite = finite && std::isfinite(value);
    });
    return finite && event.fingers >= 1 && event.fingers <= max_fingers && event.scale > 0 &&
           event.duration >= Duration(0) && on_screen(event.position) && on_screen(event.start) &&
           std::ranges::all_of(event.points, on_screen);
}

/// The promises that hold for every complete sequence of one device's events. A finger that
/// the panel lost comes back as another touch.
inline testing::AssertionResult well_formed(const std::vector<Event>& events,
                                            bool fingers_return = false) {
    std::map<std::uint64_t, Event> open;
    std::set<std::uint64_t> used;
    Time now = Time::min();
    for (const Event& event : events) {
        const auto fault = [&](const char* what) {
            std::string json;
            append_json(json, event);
            return testing::AssertionFailure() << what << ": " << json;
        };
        if (event.time < std::exchange(now, event.time))
            return fault("time runs backwards");
        if (!has_sound_numbers(event))
            return fault("a number is out of range");

        if (event.phase == Phase::begin || event.type == Type::tap) {
            if (!used.insert(event.id).second)
                return fault("the id is taken");
            const auto shares_a_finger = [&](const auto& entry) {
                const std::span theirs(entry.second.touches.data(), entry.second.fingers);
                return entry.second.type != Type::touch &&
                       std::ranges::find_first_of(theirs, event.touches) != theirs.end();
            };
            if (event.type != Type::touch && event.has_position &&
                std::ranges::any_of(open, shares_a_finger))
                return fault("a finger is in two gestures at once");
            if (event.type != Type::tap)
                open[event.id] = event;
            continue;
        }
        const auto begun = open.find(event.id);
        if (begun == open.end() || begun->second.type != event.type ||
            begun->second.fingers != event.fingers ||
            (!fingers_return && begun->second.touches != event.touches) ||
            begun->second.zone != event.zone)
            return fault("no such begin");
        if (event.phase != Phase::update)
            open.erase(begun);
    }
    if (!open.empty())
        return testing::AssertionFailure() << "id " << open.begin()->first << " is never closed";
    return testing::AssertionSuccess();
}

} // namespace gestured::test
