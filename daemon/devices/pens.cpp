#include "daemon/devices/pens.hpp"

#include "protocol/base/text.hpp"

#include <fmt/format.h>
#include <syslog.h>

#include <algorithm>

namespace gestured {

void Pens::add(ListedPen entry) {
    Known& known = pens_[entry.syspath];
    known.entry = std::move(entry);
}

bool Pens::remove(std::string_view syspath) {
    return std::erase_if(pens_, [&](const auto& known) { return known.first == syspath; }) > 0;
}

void Pens::rescan() {
    pens_.clear();
    for (ListedPen& entry : list_pens(context_.udev.get()))
        add(std::move(entry));
}

void Pens::update(std::span<const std::string> groups_in_use) {
    for (auto& [syspath, known] : pens_) {
        if (std::ranges::count(groups_in_use, known.entry.group) == 0 ||
            context_.config.for_device(known.entry.identity).ignore)
            known.pen.reset();
        else if (!known.pen)
            open(known);
    }
}

void Pens::open(Known& known) {
    known.changed = monotonic_now();
    try {
        known.pen.emplace(context_.loop.get(), context_.udev.get(), known.entry,
                          [this, &known](Time time) {
                              known.changed = time;
                              on_change_(known.entry.group, time);
                          });
    } catch (const DeviceError& error) {
        report_(LOG_WARNING, fmt::format("{}: {}; a hand beside this pen will make gestures",
                                         quote(known.entry.identity.name), error.what()));
    }
}

bool Pens::is_near(std::string_view group) const {
    return std::ranges::any_of(pens_, [&](const auto& entry) {
        const Known& known = entry.second;
        return known.entry.group == group && known.pen && known.pen->is_near();
    });
}

/// Some pens never say that they have left.
void Pens::inspect(Inspection& inspection) const {
    constexpr Duration longer_than_writing = std::chrono::minutes(5);
    for (const auto& [syspath, known] : pens_) {
        if (known.pen && known.pen->is_near() &&
            monotonic_now() - known.changed > longer_than_writing)
            inspection.problems.push_back(
                {"pen-near", true,
                 fmt::format("the pen {} has been near the screen for minutes, and meanwhile "
                             "touches make no gesture",
                             quote(known.entry.identity.name)),
                 "take it away; if it is away, give it \"ignore\": true in the configuration"});
    }
}

} // namespace gestured
