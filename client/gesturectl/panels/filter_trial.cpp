#include "client/gesturectl/panels/filter_trial.hpp"

#include "client/gesturectl/terminal/output.hpp"
#include "daemon/engine/recognition/viewpoint.hpp"
#include "protocol/wire/json.hpp"

#include <fmt/format.h>

namespace gestured::ctl {
namespace {

using filter::Ruling;

std::string_view verdict_of(const Ruling& ruling) {
    constexpr auto verdicts = words("forwarded", "held", "released", "swallowed", "retracted");
    return verdicts[static_cast<std::size_t>(ruling.kind)];
}

std::string cause_of(const Ruling& ruling) {
    constexpr auto causes = words("", "", "right click", "dark screen", "palm");
    return ruling.claim ? describe(ruling.claim->claim())
                        : std::string(causes[static_cast<std::size_t>(ruling.cause)]);
}

} // namespace

FilterTrial::FilterTrial(const Description& description, const Config& config,
                         const Options& options, bool json)
    : config_(config.for_device(description.identity)), surface_(surface_of(description)),
      geometry_(surface_, choose_size(surface_, config_.size, {}),
                calibration_for(description, config_)),
      decoder_(surface_, geometry_), arbiter_(geometry_.size(), config_.settings, config_.filter),
      rotation_(options.rotation), json_(json) {
    add_claims(claims_, options, 1, config_.settings);
    arbiter_.set_claims(Time::min(), claims_);
}

std::string_view FilterTrial::feed(const RawEvent& event) {
    lines_.clear();
    if (!config_.filter.enabled || config_.ignore)
        return lines_;
    for (auto due = arbiter_.deadline(); due && *due <= event.time; due = arbiter_.deadline())
        tell(*due, arbiter_.advance(*due));
    const Decoder::Result result = decoder_.feed(event);
    if (result == Decoder::Result::frame) {
        tell(event.time, arbiter_.feed(decoder_.frame()));
    } else if (result != Decoder::Result::nothing) {
        // Nothing more is heard of the contacts that were down.
        arbiter_ = filter::Arbiter(geometry_.size(), config_.settings, config_.filter);
        arbiter_.set_claims(event.time, claims_);
    }
    return lines_;
}

void FilterTrial::tell(Time time, std::span<const Ruling> rulings) {
    for (const Ruling& ruling : rulings) {
        const ScreenPoint at = Viewpoint{geometry_.size(), rotation_}.locate(ruling.origin);
        const std::string cause = cause_of(ruling);
        if (json_) {
            lines_ += json_text({{"type", "filter"},
                                 {"time_us", time.count()},
                                 {"verdict", verdict_of(ruling)},
                                 {"cause", cause},
                                 {"landed_us", ruling.landed.count()},
                                 {"start_x", json_number(at.x)},
                                 {"start_y", json_number(at.y)}});
        } else {
            lines_ += fmt::format("{:10.3f}  filter: the contact at {:.3f}, {:.3f} is {}",
                                  in_seconds(time), at.x, at.y, verdict_of(ruling));
            if (time > ruling.landed)
                lines_ += fmt::format(" after {:.0f} ms", in_seconds(time - ruling.landed) * 1000);
            if (!cause.empty())
                lines_ += ": " + cause;
        }
        lines_ += '\n';
    }
}

} // namespace gestured::ctl
