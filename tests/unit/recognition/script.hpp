#pragma once

#include "daemon/engine/recognition/recognizer.hpp"
#include "daemon/engine/recognition/repair.hpp"
#include "protocol/model/names.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>
#include <string>

namespace gestured::test {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

/// "swipe 2 end", or "tap 1 x2" for a double tap.
inline std::string describe(const Event& event) {
    const std::string zone = event.zone.empty() ? "" : fmt::format("{}: ", event.zone.view());
    if (event.type != Type::tap)
        return fmt::format("{}{} {} {}", zone, name_of(event.type), event.fingers,
                           name_of(event.phase));
    return fmt::format("{}tap {}{}", zone, event.fingers,
                       event.count > 1 ? fmt::format(" x{}", event.count) : "");
}

/// Everything but the updates.
inline std::vector<std::string> outline(const std::vector<Event>& events) {
    std::vector<std::string> lines;
    for (const Event& event : events)
        if (event.phase != Phase::update)
            lines.push_back(describe(event));
    return lines;
}

/// Fingers on a 300 by 200 mm panel that reports at 100 Hz. A finger is named by its slot.
class Script {
public:
    using Places = std::map<std::uint16_t, Millimetres>;

    explicit Script(const Options& options = {}) : recognizer(output, 1, {300, 200}, {}, options) {}

    Script& down(const Places& places) { return send(Contact::Change::landed, places); }
    Script& to(const Places& places) { return send(Contact::Change::moved, places); }
    Script& relocate(const Places& places) { return send(Contact::Change::relocated, places); }
    Script& palm(std::uint16_t slot) { return send(Contact::Change::rejected, {{slot, {}}}); }

    Script& up(std::initializer_list<std::uint16_t> slots) {
        Places places;
        for (const std::uint16_t slot : slots)
            places[slot] = {};
        return send(Contact::Change::lifted, places);
    }

    Script& wait(Duration duration) {
        recognizer.advance(now += duration);
        return *this;
    }

    /// Moves each finger by its travel, at an even speed.
    Script& drag(const Places& travels, Duration duration) {
        const auto steps = duration / 10ms;
        for (int step = 0; step < steps; ++step) {
            Places places;
            for (const auto& [slot, travel] : travels)
                places[slot] = where_[slot] + travel / static_cast<double>(steps);
            wait(10ms).to(places);
        }
        return *this;
    }

    Script& tap(Millimetres place, std::uint16_t slot = 0) {
        return down({{slot, place}}).wait(80ms).up({slot});
    }

    Script& send(Contact::Change change, const Places& places) {
        std::vector<Contact> contacts;
        for (const auto& [slot, place] : places)
            contacts.push_back({change, slot, where_[slot] = place});
        return feed(contacts);
    }
    Script& feed(const std::vector<Contact>& contacts) {
        recognizer.feed(repair ? repair->mend({now, contacts}) : Frame{now, contacts});
        return *this;
    }
    /// From now on the frames are a real panel's, which go through Repair.
    Script& from_panel(bool resistive = false, const Settings& settings = {}) {
        repair.emplace(PanelTraits{{300, 200}, resistive}, max_slots, settings);
        return *this;
    }

    /// The outline, once nothing more can come.
    std::vector<std::string> finish() { return outline(wait(10s).output.events); }
    /// The same, of the gestures that reach their end.
    std::vector<std::string> completed() {
        std::vector<Event> ends = wait(10s).output.events;
        std::erase_if(ends, [](const Event& event) { return event.phase != Phase::end; });
        return outline(ends);
    }

    const Event& last() const { return output.events.at(output.events.size() - 1); }

    Output output;
    Recognizer recognizer;
    std::optional<Repair> repair;
    Time now = 1000s;

private:
    Places where_;
};

} // namespace gestured::test
